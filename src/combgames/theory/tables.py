"""The kernel: Grundy values of heaps 0, 1, 2, ..., each the mex of its options' values.

It also finds where a table's last values stood before, which is how a period is proven.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, final

from combgames.core.bits import count_bits
from combgames.core.errors import BudgetError
from combgames.core.words import append, i16, i64, u8, vec

_STEPS_PER_HEAP: Final = 30  # charged on top of its options, so a budget bounds memory too
_MAX_VALUE: Final = 0xFFFF
_LEAST_BATCH: Final = 16  # of splits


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


def _unmarked(length: i64) -> vec[u8]:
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
        seen = _unmarked(self.bound + 1)
        for take in self.usable:
            seen[self.value(heap - take)] = 1
        self.steps += len(self.usable)
        value: i64 = 0
        while seen[value]:
            value += 1
        return value


@final
class _Splits:
    """The values seen so far among the ways to make two heaps out of `rest` counters."""

    def __init__(self, rest: i64, bound: i64) -> None:
        self.rest = rest
        self.seen = _unmarked(bound + 1)
        self.next_part: i64 = 1  # every split with a smaller part than this has been tried


@final
class OctalTable(HeapTable):
    """The values of an octal game, by the sparse-space method.

    A heap of n splits in n/2 ways, so trying them all takes quadratic time. But call a value
    *common* if an odd number of its bits lie under some mask, and *rare* otherwise. In many games
    there is a mask under which very few heaps are rare. Two common values xor to a rare one, so
    every split with a common value has a rare heap in it, and those are quickly listed. That gives
    the least common value that no option has. It is the mex, once each rare value below it has
    turned up among the other splits, which most often happens early.

    The mask affects only the speed: the values are exact under any.
    """

    def __init__(self, clearing: list[int], shrinking: list[int], splitting: list[int]) -> None:
        """Each list holds, in rising order, the takes that may leave no heap, one and two."""
        super().__init__()
        self.clearing = clearing
        self.shrinking = shrinking
        self.splitting = splitting
        # If the splitting takes are all odd or all even, a heap's parity can be under the mask too.
        self.parity_bit: i64 = 1 if len({take % 2 for take in splitting}) == 1 else 0
        self.parity_shift: i64 = splitting[0] if splitting else 0
        self.mask: i64 = 0  # under 0 nothing is common, and every split is tried
        self.rare_heaps = vec[i64]()
        self.next_review: i64 = 0
        self.reviewed_bound: i64 = 0
        # Several takes come to split the same rest, each from another heap, so the work is kept.
        self.kept: list[_Splits] = []

    def work_out(self, heap: i64) -> i64:
        if heap >= self.next_review or self.bound != self.reviewed_bound:
            self.choose_mask()
        seen = self.unsplit_values(heap)
        splits = [self.splits_of(heap - take) for take in self.splitting if take < heap]
        value: i64 = 0
        while True:
            if _is_among(value, splits) or seen[value]:
                value += 1
            elif self.is_common(value, heap):
                return value
            elif not self.try_more(splits):
                if self.mask:
                    self.rare_heaps = append(self.rare_heaps, heap)
                return value

    def unsplit_values(self, heap: i64) -> vec[u8]:
        """The values of the options that leave no heap or one."""
        seen = _unmarked(self.bound + 1)
        for take in self.clearing:
            if take == heap:
                seen[0] = 1
        for take in self.shrinking:
            if take < heap:
                seen[self.value(heap - take)] = 1
        self.steps += len(self.clearing) + len(self.shrinking) + len(self.splitting)
        return seen

    def splits_of(self, rest: i64) -> _Splits:
        """The splits of `rest`, with at least those tried that have a rare heap in them."""
        slot = rest % len(self.kept)
        splits = self.kept[slot]
        if splits.rest == rest:
            return splits
        splits = _Splits(rest, self.bound)
        seen, values = splits.seen, self.values
        for part in self.rare_heaps:
            if part >= rest:
                break
            seen[i64(values[part] ^ values[rest - part]) & _MAX_VALUE] = 1
        self.steps += len(self.rare_heaps)
        self.kept[slot] = splits
        return splits

    def try_more(self, all_splits: list[_Splits]) -> bool:
        """Try a batch of the untried splits. False if there were none."""
        steps_before = self.steps
        values = self.values
        for splits in all_splits:
            seen, rest, first = splits.seen, splits.rest, splits.next_part
            stop = min(first + first // 8 + _LEAST_BATCH, rest // 2 + 1)
            for part in range(first, stop):
                seen[i64(values[part] ^ values[rest - part]) & _MAX_VALUE] = 1
            splits.next_part = stop
            self.steps += stop - first
        return self.steps > steps_before

    def marked(self, value: i64, heap: i64) -> i64:
        """A value with the parity bit added. A split's is the xor of its two heaps'."""
        return value << 1 | (heap + self.parity_shift) & self.parity_bit

    def is_common(self, value: i64, heap: i64) -> bool:
        return count_bits(self.marked(value, heap) & self.mask) & 1 == 1

    def choose_mask(self) -> None:
        """Take the mask under which the fewest heaps so far are rare, if they are few enough."""
        count = self.count()
        self.reviewed_bound = 0  # so that the review is done again if it is interrupted
        balance = [0] * (2 * self.bound)
        for heap in range(1, count):
            balance[self.marked(self.value(heap), heap)] += 1
        _walsh_hadamard(balance)
        best = min(balance)
        self.mask = balance.index(best) if self.splitting and -2 * best > count else 0
        self.rare_heaps = vec[i64]()
        for heap in range(1, count if self.mask else 0):
            if not self.is_common(self.value(heap), heap):
                self.rare_heaps = append(self.rare_heaps, heap)
        self.kept = [_Splits(0, 0)] * (max(self.splitting, default=0) + 1)
        self.next_review = 2 * count + 64
        self.reviewed_bound = self.bound


def _is_among(value: i64, all_splits: list[_Splits]) -> bool:
    for splits in all_splits:  # noqa: SIM110 (a plain loop compiles to less)
        if splits.seen[value]:
            return True
    return False


def _walsh_hadamard(counts: list[int]) -> None:
    """Turn the count of each value into, for each mask, its rare heaps less its common ones."""
    bit = 1
    while bit < len(counts):
        for index in range(len(counts)):
            if not index & bit:
                even, odd = counts[index], counts[index | bit]
                counts[index], counts[index | bit] = even + odd, even - odd
        bit *= 2
