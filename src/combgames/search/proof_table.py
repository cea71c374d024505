"""The solver's transposition table: what has been proven. Nothing in it is ever a guess.

A position has a value for the player to move: NEVER - n for a win in n plies, as much below zero
for a loss, and 0 for a draw. A proof seldom finds the value itself, so the table keeps bounds.
"""

from __future__ import annotations

from typing import Final, final

from combgames.core.bits import COMPILED
from combgames.core.cursor import NEVER, Cursor, Words
from combgames.core.words import i64
from combgames.search.word_table import ENTRY_BYTES, WordTable

_SAMPLE: Final = 256  # positions are weighed once in this many
_UNKNOWN: Final = 2 * NEVER  # the widest bounds, both in one number


@final
class Bounds:
    """The bounds on one position's value. A search fills the same few again and again.

    Positions that differ in whose turn it is may share a key, so bounds speak of "the mover"
    and "the other player", not of the first and the second.
    """

    def __init__(self) -> None:
        self.key: object = None
        self.words = Words()  # in place of the key, if `is_packed`
        self.is_packed = False
        self.is_new = True
        self.lower: i64 = -NEVER
        self.upper: i64 = NEVER

    def identity(self) -> object:
        """The key, in whichever form it has."""
        return (self.words.first, self.words.second) if self.is_packed else self.key

    def at_least(self, for_mover: bool) -> i64:
        """The plies before which a player cannot force a win."""
        return NEVER - max(self.upper if for_mover else -self.lower, 0)

    def at_most(self, for_mover: bool) -> i64:
        """The plies within which a player can force a win, or NEVER if that is not proven."""
        return NEVER - max(self.lower if for_mover else -self.upper, 0)

    def note(self, for_mover: bool, wins: bool, plies: i64) -> None:
        """A player wins in at most `plies`, or else needs at least that many."""
        value: i64 = NEVER - plies if for_mover else plies - NEVER
        if wins == for_mover:
            self.lower = value
        else:
            self.upper = value


def pack_key(cursor: Cursor, words: Words) -> bool:
    """Whether the position's key is now in `words`. Uncompiled, nothing is quicker than a dict."""
    return COMPILED and cursor.pack_key(words)


@final
class ProofTable:
    """The entries for one game, under their exact keys."""

    def __init__(self, rules_key: object) -> None:
        self.rules_key = rules_key
        self.scored = False  # A proof has met an ending with a margin.
        self.entries: dict[object, int] = {}
        self.packed_entries = WordTable()
        self.weighed: i64 = 0
        self.position_bytes: i64 = 0
        self.held_bytes: i64 = 0

    def load(self, cursor: Cursor, bounds: Bounds) -> None:
        """Fill `bounds` for the cursor's position."""
        bounds.is_packed = pack_key(cursor, bounds.words)
        if bounds.is_packed:
            both = self.packed_entries.get(bounds.words.first, bounds.words.second, _UNKNOWN)
        else:
            bounds.key = cursor.key()
            both = self.entries.get(bounds.key, _UNKNOWN)
        bounds.is_new = both == _UNKNOWN
        bounds.lower = (both >> 31) - NEVER
        bounds.upper = (both & 0x7FFFFFFF) - NEVER

    def save(self, cursor: Cursor, bounds: Bounds) -> None:
        both = ((bounds.lower + NEVER) << 31) | (bounds.upper + NEVER)
        if not bounds.is_packed:
            self.entries[bounds.key] = both
            if bounds.is_new:
                self.held_bytes += self.weigh(cursor)
        elif self.packed_entries.put(bounds.words.first, bounds.words.second, both):
            self.held_bytes += ENTRY_BYTES

    def weigh(self, cursor: Cursor) -> i64:
        """Roughly the bytes that it takes to keep a position like the cursor's."""
        if self.weighed % _SAMPLE == 0:
            self.position_bytes = cursor.position_bytes()
        self.weighed += 1
        return self.position_bytes

    def forget(self) -> None:
        self.entries.clear()
        self.packed_entries = WordTable()
        self.held_bytes = 0
