"""The kernel: Grundy values of heaps 0, 1, 2, ..., each the mex of its options' values.

It also finds where a table's last values stood before, which is how a period is proven.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, final

from combgames.core.errors import BudgetError
from combgames.core.words import append, i16, i64, u8, vec

_STEPS_PER_HEAP: Final = 30  # charged on top of its options, so a budget bounds memory too
_MAX_VALUE: Final = 0xFFFF


class HeapTable:
    """The values found so far. A step of work is one option looked at."""

    def __init__(self) -> None:
        self.values = vec[i16]()  # The top bit is the sign, so each is masked when it is read.
        self.steps: i64 = 0
        # A power of two above every value, and so above the xor of any two.
        self.bound: i64 = 1

    @final
    def count(self) -> i64:
        return len(self.values)

    @final
    def value(self, heap: i64) -> i64:
        return i64(self.values[heap]) & _MAX_VALUE

    @final
    def grow(self, count: i64, steps: i64) -> None:
        """Add values until there are `count`, or until the work done in all reaches `steps`."""
        while len(self.values) < count and self.steps < steps:
            value = self.work_out(len(self.values))
            if value > _MAX_VALUE:
                raise BudgetError(f"values above {_MAX_VALUE} cannot be tabulated")
            if value >= self.bound:
                self.bound *= 2
            self.steps += _STEPS_PER_HEAP
            self.values = append(self.values, i16(value - (value >> 15 << 16)))

    def work_out(self, heap: i64) -> i64:
        """The value of the next heap."""
        raise NotImplementedError

    @final
    def recurrence(self, length: int, first: int) -> tuple[int, int] | None:
        """The preperiod and period, if the last `length` values stand earlier too, from `first`."""
        count = len(self.values)
        if first + length >= count:
            return None
        width = 1 if self.bound <= 256 else 2
        backwards = self._backwards(width)
        tail = memoryview(backwards)[: length * width]
        end = len(backwards) - first * width
        shift = backwards.find(tail, width, end)  # in linear time, which rfind is not
        while shift > 0 and shift % width:
            shift = backwards.find(tail, shift + 1, end)
        if shift < 0:
            return None
        period = shift // width
        preperiod = count - length - period
        while preperiod and self.value(preperiod - 1) == self.value(preperiod - 1 + period):
            preperiod -= 1
        return preperiod, period

    @final
    def _backwards(self, width: i64) -> bytearray:
        """The values from last to first, as text to search, with `width` bytes to each."""
        count = self.count()
        text = bytearray(count * width)
        for place in range(count):
            value = self.value(count - 1 - place)
            text[place * width] = value & 255
            if width > 1:
                text[place * width + 1] = value >> 8
        return text


def unmarked(length: i64) -> vec[u8]:
    """A mark for each value below `length`, with none set."""
    return vec[u8]([0] * length)


@final
class SubtractionTable(HeapTable):
    """The values of a subtraction game, whose takes may be too many to list."""

    def __init__(self, takes: Sequence[int]) -> None:
        super().__init__()
        self.takes = takes
        self.usable = vec[i64]()
        self.next_take: i64 = takes[0]

    def work_out(self, heap: i64) -> i64:
        if heap == self.next_take:
            self.usable = append(self.usable, heap)
            self.next_take = -1 if heap == self.takes[-1] else self.takes[len(self.usable)]
        seen = unmarked(self.bound + 1)
        for take in self.usable:
            seen[self.value(heap - take)] = 1
        self.steps += len(self.usable)
        value: i64 = 0
        while seen[value]:
            value += 1
        return value
