"""Alpha-beta's transposition table: a fixed number of slots, each for the latest position."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING, Final, final

if TYPE_CHECKING:
    from mypy_extensions import i64

# A search that was cut short knows only a bound on the score.
AT_LEAST: Final = 1
AT_MOST: Final = 2
EXACT: Final = AT_LEAST | AT_MOST


@final
class Entry:
    """What a search learned about a position."""

    def __init__(self) -> None:
        self.score: i64 = 0
        self.bound: i64 = 0
        self.guessed = False  # the score rests on an evaluation somewhere
        self.depth: i64 = 0
        self.best: i64 = 0  # the label of the best move


@final
class Table:
    """Entries packed into an array, three numbers each, out of the garbage collector's way."""

    def __init__(self, slots: i64) -> None:
        """`slots` is a power of two, or 0 for a table that remembers nothing."""
        self.slots: i64 = slots
        self.numbers = array("q", [-1, 0, 0]) * slots
        self.entry = Entry()

    def find(self, fingerprint: i64) -> Entry | None:
        """A position's entry, which lasts until the next one is asked for."""
        place = 3 * (fingerprint & (self.slots - 1))
        if not self.slots:
            return None
        held: i64 = self.numbers[place]
        if held != fingerprint:
            return None
        entry = self.entry
        entry.score = self.numbers[place + 1]
        packed: i64 = self.numbers[place + 2]
        entry.bound, entry.guessed = packed & 3, packed & 4 != 0
        entry.depth, entry.best = (packed >> 3) & 0xFF, packed >> 11
        return entry

    def store(
        self, fingerprint: i64, score: i64, bound: i64, guessed: bool, depth: i64, best: i64
    ) -> None:
        if self.slots:
            place = 3 * (fingerprint & (self.slots - 1))
            self.numbers[place] = fingerprint
            self.numbers[place + 1] = score
            self.numbers[place + 2] = (
                bound + (4 if guessed else 0) + (depth << 3) + best * (1 << 11)
            )
