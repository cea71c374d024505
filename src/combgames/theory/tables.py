"""The kernel: Grundy values of heaps 0, 1, 2, ..., each the mex of its options' values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, final

from combgames.core.errors import BudgetError
from combgames.core.words import i64

_STEPS_PER_HEAP: Final = 30  # charged on top of its options, so a budget bounds memory too
_MAX_VALUE: Final = 0xFFFF


class Table:
    """The values found so far. A step of work is one option looked at."""

    def __init__(self) -> None:
        # Bytes are the only compact array that mypyc reads quickly, so a value is kept in two.
        self.low = bytearray()
        self.high = bytearray()
        self.count: i64 = 0
        self.steps: i64 = 0
        # A power of two above every value, and so above the xor of any two.
        self.bound: i64 = 1

    @final
    def value(self, heap: i64) -> i64:
        low: i64 = self.low[heap]
        if self.bound <= 256:
            return low
        high: i64 = self.high[heap]
        return high << 8 | low

    @final
    def grow(self, count: i64, steps: i64) -> None:
        """Add values until there are `count`, or until the work done in all reaches `steps`."""
        while self.count < count and self.steps < steps:
            heap = self.count
            if heap == len(self.low):
                self.high = self.high + bytes(heap // 4 + 64)
                self.low = self.low + bytes(heap // 4 + 64)
            value = self.work_out(heap)
            if value > _MAX_VALUE:
                raise BudgetError(f"values above {_MAX_VALUE} cannot be tabulated")
            if value >= self.bound:
                self.bound *= 2
            self.low[heap] = value & 255
            self.high[heap] = value >> 8
            self.steps += _STEPS_PER_HEAP
            self.count = heap + 1

    def work_out(self, heap: i64) -> i64:
        """The value of the next heap."""
        raise NotImplementedError


@final
class SubtractionTable(Table):
    """The values of a subtraction game, whose takes may be too many to list."""

    def __init__(self, takes: Sequence[int]) -> None:
        super().__init__()
        self.takes = takes
        self.usable: list[int] = []
        self.next_take: i64 = takes[0]

    def work_out(self, heap: i64) -> i64:
        if heap == self.next_take:
            self.usable.append(heap)
            self.next_take = -1 if heap == self.takes[-1] else self.takes[len(self.usable)]
        seen = bytearray(self.bound + 1)
        for take in self.usable:
            size: i64 = take
            seen[self.value(heap - size)] = 1
        self.steps += len(self.usable)
        return seen.index(0)
