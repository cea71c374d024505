"""A hash table from two machine words to one.

A dict makes an object of every key and every value, and a compiled search would spend half of its
time on them. This table keeps whole keys and drops nothing, so it answers just as a dict would.
"""

from __future__ import annotations

from typing import Final, final

from combgames.core.bits import scramble
from combgames.core.words import i64, vec

_SLOT: Final = 3  # words: two of key, and the value
_FREE: Final = -(1 << 62)  # in place of a value, which is always above it
_SHELVES: Final = 256
_FIRST_SLOTS: Final = 8

# A shelf that has just doubled is three-eighths full.
ENTRY_BYTES: Final = 66


@final
class WordTable:
    """A key's hash names a shelf, and a slot there. If that is taken, so is the next free one.

    Each shelf grows alone. So the table is never held twice, and a search that is told to stop
    never waits for all of it to be moved.
    """

    def __init__(self) -> None:
        self.shelves = vec[vec[i64]]([_new_shelf(1)] * _SHELVES)
        self.counts = vec[i64]([0] * _SHELVES)

    def get(self, first: i64, second: i64, default: i64) -> i64:
        hashed = _hash(first, second)
        shelf = self.shelves[hashed % _SHELVES]
        value = shelf[_find(shelf, hashed, first, second) + 2]
        if value == _FREE:
            return default
        return value

    def put(self, first: i64, second: i64, value: i64) -> bool:
        """Set a key's value, and say whether the key is new."""
        hashed = _hash(first, second)
        number = hashed % _SHELVES
        shelf = self.shelves[number]
        # On a shelf over three-quarters full, the walk to a free slot is long.
        if 4 * _SLOT * (self.counts[number] + 1) > 3 * len(shelf):
            shelf = self.shelves[number] = _doubled(shelf)
        is_new = _fill(shelf, hashed, first, second, value)
        if is_new:
            self.counts[number] += 1
        return is_new


def _hash(first: i64, second: i64) -> i64:
    return scramble(scramble(first) ^ second)


def _new_shelf(slots: i64) -> vec[i64]:
    length = _SLOT * slots
    return vec[i64]([_FREE] * length)


def _find(shelf: vec[i64], hashed: i64, first: i64, second: i64) -> i64:
    """Where a key's slot starts, or else the free one that it would take."""
    last = len(shelf) // _SLOT - 1
    slot = hashed // _SHELVES
    while True:
        place = _SLOT * (slot & last)
        if shelf[place + 2] == _FREE or (shelf[place] == first and shelf[place + 1] == second):
            return place
        slot += 1


def _fill(shelf: vec[i64], hashed: i64, first: i64, second: i64, value: i64) -> bool:
    place = _find(shelf, hashed, first, second)
    was_free = shelf[place + 2] == _FREE
    shelf[place] = first
    shelf[place + 1] = second
    shelf[place + 2] = value
    return was_free


def _doubled(old: vec[i64]) -> vec[i64]:
    new = _new_shelf(max(2 * len(old) // _SLOT, _FIRST_SLOTS))
    for place in range(0, len(old), _SLOT):
        first, second, value = old[place], old[place + 1], old[place + 2]
        if value != _FREE:
            _fill(new, _hash(first, second), first, second, value)
    return new
