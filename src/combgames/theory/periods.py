"""Proofs that a table of values repeats for ever."""

from typing import NamedTuple

from combgames.theory.tables import Table


class Cycle(NamedTuple):
    """G(n + period) = G(n) for every n from `preperiod` on, and both are the least possible."""

    preperiod: int
    period: int

    def fold(self, heap: int) -> int:
        """The smallest heap that the cycle gives the same value."""
        preperiod, period = self
        return heap if heap < preperiod else preperiod + (heap - preperiod) % period


def prove_subtraction(table: Table, largest_take: int) -> Cycle | None:
    """A value depends only on the `largest_take` before it. If those recur, so does all after."""
    return _cycle_if_tail_recurs(table, largest_take, first=0)


def prove_octal(table: Table, largest_take: int) -> Cycle | None:
    """Apply the theorem of Guy and Smith.

    If G(n + p) = G(n) for all n with e <= n < 2e + p + t, where e >= 1 and t is the largest take,
    then it holds for all n >= e. For a table of N = 2e + 2p + t values, that says that its last
    (N + t) / 2 values also stand p places earlier.
    """
    return _cycle_if_tail_recurs(table, (table.count + largest_take + 1) // 2, first=1)


def _cycle_if_tail_recurs(table: Table, length: int, first: int) -> Cycle | None:
    """The cycle, if the last `length` values also stand earlier, from heap `first` on."""
    if first + length >= table.count:
        return None
    backwards, width = _backwards(table)
    tail = memoryview(backwards)[: length * width]
    end = len(backwards) - first * width
    shift = backwards.find(tail, width, end)  # in linear time, which rfind is not
    while shift > 0 and shift % width:
        shift = backwards.find(tail, shift + 1, end)
    if shift < 0:
        return None
    period = shift // width
    return Cycle(table.count - period - _agreement(backwards, shift) // width, period)


def _backwards(table: Table) -> tuple[bytearray, int]:
    """The values from last to first, and how many bytes each one takes."""
    low = table.low[table.count - 1 :: -1]
    if table.bound <= 256:
        return low, 1
    both = bytearray(2 * table.count)
    both[0::2], both[1::2] = low, table.high[table.count - 1 :: -1]
    return both, 2


def _agreement(data: bytearray, shift: int) -> int:
    """For how many bytes `data` agrees with itself shifted, found by bisection."""
    view = memoryview(data)
    agreed, most = 0, len(data) - shift
    while agreed < most:
        middle = (agreed + most + 1) // 2
        if data.startswith(view[agreed:middle], shift + agreed):
            agreed = middle
        else:
            most = middle - 1
    return agreed
