"""The kernel: Grundy values of heaps 0, 1, 2, ..., each the mex of its options' values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final, final

from combgames.core._bits import count_bits
from combgames.core._errors import BudgetError

if TYPE_CHECKING:
    from mypy_extensions import i64

_STEPS_PER_HEAP: Final = 30  # charged on top of its options, so a budget bounds memory too
_MAX_VALUE: Final = 0xFFFF
_BATCH: Final = 16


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


def _first_unseen(seen: bytearray, start: i64) -> i64:
    while seen[start]:
        start += 1
    return start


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
        return _first_unseen(seen, 0)


@final
class OctalTable(Table):
    """The values of an octal game, by the sparse-space method.

    A heap of n splits in n/2 ways, so trying them all takes quadratic time. But call a value
    *common* if an odd number of its bits lie under some mask, and *rare* otherwise. In many games
    a mask exists under which very few heaps have rare values. Two common values xor to a rare
    one, so every option with a common value has a rare heap in it, and those are quickly listed.
    That gives the least common value that no option has. It is the mex, once each rare value
    below it has turned up among the other splits, which most often happens early.

    The mask affects only the speed: the values are exact under any.
    """

    def __init__(self, clearing: list[int], shrinking: list[int], splitting: list[int]) -> None:
        """Each list holds the takes that may leave no heap, one heap and two heaps."""
        super().__init__()
        self.clearing = clearing
        self.shrinking = shrinking
        self.splitting = splitting
        self.common = bytearray(2)  # by value, up to twice the bound
        self.rare_heaps: list[int] = []
        self.sparse = False
        self.next_review: i64 = 64

    def work_out(self, heap: i64) -> i64:
        if heap >= self.next_review or len(self.common) < 2 * self.bound:
            self.choose_mask()
        seen = bytearray(2 * self.bound)
        self.see_unsplit(heap, seen)
        if not self.sparse:
            for take in self.splitting:
                self.see_all_splits(heap - take, seen)
            return _first_unseen(seen, 0)
        for take in self.splitting:
            self.see_rare_splits(heap - take, seen)
        value = self.settle(heap, seen)
        if not self.common[value]:
            self.rare_heaps.append(heap)
        return value

    def see_unsplit(self, heap: i64, seen: bytearray) -> None:
        for take in self.clearing:
            if take == heap:
                seen[0] = 1
        for take in self.shrinking:
            if take < heap:
                seen[self.value(heap - take)] = 1
        self.steps += len(self.clearing) + len(self.shrinking) + len(self.splitting)

    def see_all_splits(self, rest: i64, seen: bytearray) -> None:
        part: i64 = 1
        while 2 * part <= rest:
            seen[self.value(part) ^ self.value(rest - part)] = 1
            part += 1
        self.steps += part - 1

    def see_rare_splits(self, rest: i64, seen: bytearray) -> None:
        for rare in self.rare_heaps:
            part: i64 = rare
            if part < rest:
                seen[self.value(part) ^ self.value(rest - part)] = 1
        self.steps += len(self.rare_heaps)

    def settle(self, heap: i64, seen: bytearray) -> i64:
        """The mex, given that `seen` holds every common value among the options."""
        least = _first_unseen(seen, 0)
        part: i64 = 1
        while not self.common[least] and 2 * part <= heap:
            # A rare value is missing. Try some more splits, and look again.
            for take in self.splitting:
                self.see_some_splits(heap - take, part, seen)
            part += _BATCH
            least = _first_unseen(seen, least)
        return least

    def see_some_splits(self, rest: i64, first: i64, seen: bytearray) -> None:
        stop = min(first + _BATCH, rest)
        for part in range(first, stop):
            seen[self.value(part) ^ self.value(rest - part)] = 1
        self.steps += _BATCH

    def choose_mask(self) -> None:
        """Take the mask under which the fewest heaps so far are rare."""
        balance = [0] * self.bound
        for heap in range(1, self.count):
            balance[self.value(heap)] += 1
        _walsh_hadamard(balance)
        mask: i64 = balance.index(min(balance))
        common = bytearray([count_bits(value & mask) & 1 for value in range(2 * self.bound)])
        self.rare_heaps = [heap for heap in range(1, self.count) if not common[self.value(heap)]]
        self.sparse = len(self.splitting) > 0 and 4 * len(self.rare_heaps) < self.count
        self.common = common
        self.next_review = self.count + self.count // 2 + 64


def _walsh_hadamard(counts: list[int]) -> None:
    """Turn the count of each value into, for each mask, its rare heaps less its common ones."""
    bit = 1
    while bit < len(counts):
        for index in range(len(counts)):
            if not index & bit:
                even, odd = counts[index], counts[index | bit]
                counts[index], counts[index | bit] = even + odd, even - odd
        bit *= 2
