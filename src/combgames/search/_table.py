"""Alpha-beta's transposition table: a fixed number of slots, each for the latest position."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

if TYPE_CHECKING:
    from mypy_extensions import i64

# A search that was cut short knows only a bound on the score.
AT_LEAST: Final = 1
AT_MOST: Final = 2
EXACT: Final = AT_LEAST | AT_MOST


@final
class Entry:
    def __init__(self) -> None:
        self.fingerprint: i64 = -1
        self.score: i64 = 0
        self.bound: i64 = 0
        self.depth: i64 = 0
        self.best: i64 = 0  # the label of the best move
        self.guessed = False  # the score rests on an evaluation somewhere


@final
class Table:
    def __init__(self, slots: i64) -> None:
        """`slots` is a power of two, or 0 for a table that remembers nothing."""
        self.mask: i64 = slots - 1
        self.entries: list[Entry | None] = [None] * slots

    def find(self, fingerprint: i64) -> Entry | None:
        if self.mask < 0:
            return None
        entry = self.entries[fingerprint & self.mask]
        return entry if entry is not None and entry.fingerprint == fingerprint else None

    def claim(self, fingerprint: i64) -> Entry:
        """The entry to fill in for a position, taken from whichever had its slot."""
        if self.mask < 0:
            return Entry()
        entry = self.entries[fingerprint & self.mask]
        if entry is None:
            entry = Entry()
            self.entries[fingerprint & self.mask] = entry
        entry.fingerprint = fingerprint
        return entry
