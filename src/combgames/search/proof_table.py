"""The solver's transposition table: what has been proven. Nothing in it is ever a guess.

A position has a value for the player to move: NEVER - n for a win in n plies, as much below zero
for a loss, and 0 for a draw. A proof seldom finds the value itself, so the table keeps bounds.

Keys are whole, so no collision can decide a result. When memory is short, the table forgets the
entries that took least work to prove. So whoever reads it must be ready to prove a thing again.
"""

from __future__ import annotations

from typing import Final, final

from combgames.core.bits import COMPILED, scramble
from combgames.core.cursor import NEVER, Cursor, Words
from combgames.core.words import i64, vec

# An entry is one word: two bounds of 29 bits, and the bit length of the nodes that they cost.
_COSTS: Final = 32
MOST_COST: Final = _COSTS - 1
_BOUND: Final = (1 << 28) - 1  # the largest that fits
_NEAR_ZERO: Final = 1 << 22  # Values lie this near to 0, as margins do, or else near an end.
_UNKNOWN: Final = (-_BOUND << 34) | (2 * _BOUND << 5)

_SAMPLE: Final = 256  # positions are weighed once in this many

_SLOT: Final = 3  # words: two of key, and the entry
_FREE: Final = -(1 << 62)  # in place of an entry, which is always above it
_SHELVES: Final = 256
ENTRY_BYTES: Final = 66  # on a shelf that has just doubled, and so is three-eighths full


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
        self.cost: i64 = 0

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

    def note_work(self, nodes: i64) -> None:
        while self.cost < MOST_COST and nodes >> self.cost:
            self.cost += 1


def pack_key(cursor: Cursor, words: Words) -> bool:
    """Whether the position's key is now in `words`. Uncompiled, nothing is quicker than a dict."""
    return COMPILED and cursor.pack_key(words)


@final
class ProofTable:
    """The entries for one game, under their exact keys."""

    def __init__(self) -> None:
        self.scored = False  # A proof has met an ending with a margin.
        self.has_forgotten = False
        self.entries: dict[object, int] = {}
        self.entry_bytes: i64 = 0
        self.packed_entries = WordTable()
        self.written: i64 = 0  # the weight of every position that has been added
        self.weighed: i64 = 0
        self.position_bytes: i64 = 0

    def load(self, cursor: Cursor, bounds: Bounds) -> None:
        """Fill `bounds` for the cursor's position."""
        bounds.is_packed = pack_key(cursor, bounds.words)
        if bounds.is_packed:
            entry = self.packed_entries.get(bounds.words.first, bounds.words.second, _UNKNOWN)
        else:
            bounds.key = cursor.key()
            entry = self.entries.get(bounds.key, _UNKNOWN)
        bounds.is_new = entry == _UNKNOWN
        bounds.lower = _widened(entry >> 34)
        bounds.upper = _widened(((entry >> 5) & (2 * _BOUND + 1)) - _BOUND)
        bounds.cost = entry & MOST_COST

    def save(self, cursor: Cursor, bounds: Bounds) -> None:
        lower, upper = _narrowed(bounds.lower), _narrowed(bounds.upper)
        entry = (lower << 34) | ((upper + _BOUND) << 5) | bounds.cost
        if bounds.is_packed:
            self.packed_entries.put(bounds.words.first, bounds.words.second, entry)
        else:
            self.entries[bounds.key] = entry
        if bounds.is_new:
            weight = self.weigh(cursor)
            self.written += weight
            if not bounds.is_packed:
                self.entry_bytes += weight

    def weigh(self, cursor: Cursor) -> i64:
        """Roughly the bytes that it takes to keep a position like the cursor's in a dict."""
        if self.weighed % _SAMPLE == 0:
            self.position_bytes = cursor.position_bytes()
        self.weighed += 1
        return self.position_bytes

    def held_bytes(self) -> i64:
        return self.entry_bytes + ENTRY_BYTES * self.packed_entries.count

    def forget_some(self) -> None:
        """Drop the cheaper half of the dict or, if packed entries take more room, of one shelf."""
        self.has_forgotten = True
        if 2 * self.entry_bytes < self.held_bytes():
            self.packed_entries.thin_a_shelf()
            return
        before, tally = len(self.entries), vec[i64]([0] * _COSTS)
        entry: i64
        for entry in self.entries.values():
            tally[entry & MOST_COST] = tally[entry & MOST_COST] + 1
        least = int(_least_cost_kept(tally, before))
        self.entries = {key: e for key, e in self.entries.items() if e & MOST_COST >= least}
        self.entry_bytes = int(self.entry_bytes) * len(self.entries) // before

    def forget_all(self) -> None:
        self.has_forgotten = True
        self.entries.clear()
        self.entry_bytes = 0
        self.packed_entries = WordTable()


def _narrowed(value: i64) -> i64:
    """A value with the unused ones between it and 0 left out, so that it needs fewer bits."""
    if value > _NEAR_ZERO:
        return value - (NEVER - _BOUND)
    if value < -_NEAR_ZERO:
        return value + (NEVER - _BOUND)
    return value


def _widened(value: i64) -> i64:
    if value > _NEAR_ZERO:
        return value + (NEVER - _BOUND)
    if value < -_NEAR_ZERO:
        return value - (NEVER - _BOUND)
    return value


def _least_cost_kept(tally: vec[i64], count: i64) -> i64:
    """The cost from which at most half of the entries remain, given how many have each."""
    cost: i64 = 0
    dropped: i64 = 0
    while 2 * dropped < count:
        dropped += tally[cost]
        cost += 1
    return cost


@final
class WordTable:
    """A hash table from two words to one. A dict would make an object of every key and value, and
    a compiled search would spend half of its time on them.

    A key's hash names a shelf, and a slot there. If that is taken, so is the next free one. Each
    shelf grows and shrinks alone. So the table is never held twice, and a search that is told to
    stop never waits for all of it to be moved.
    """

    def __init__(self) -> None:
        self.shelves = vec[vec[i64]]([_new_shelf(1)] * _SHELVES)
        self.counts = vec[i64]([0] * _SHELVES)
        self.count: i64 = 0
        self.thinned: i64 = 0  # the shelf that was thinned last

    def get(self, first: i64, second: i64, default: i64) -> i64:
        hashed = _hash(first, second)
        shelf = self.shelves[hashed % _SHELVES]
        entry = shelf[_find(shelf, hashed, first, second) + 2]
        if entry == _FREE:
            return default
        return entry

    def put(self, first: i64, second: i64, entry: i64) -> None:
        hashed = _hash(first, second)
        number = hashed % _SHELVES
        if _is_crowded(self.counts[number], len(self.shelves[number]) // _SLOT):
            self._move(number, 0)
        if _fill(self.shelves[number], hashed, first, second, entry):
            self.counts[number] += 1
            self.count += 1

    def thin_a_shelf(self) -> None:
        """Drop the cheaper half of the entries on the next shelf."""
        number = self.thinned = (self.thinned + 1) % _SHELVES
        shelf, tally = self.shelves[number], vec[i64]([0] * _COSTS)
        for place in range(2, len(shelf), _SLOT):
            if shelf[place] != _FREE:
                tally[shelf[place] & MOST_COST] = tally[shelf[place] & MOST_COST] + 1
        least = _least_cost_kept(tally, self.counts[number])
        for cost in range(least):
            self.counts[number] -= tally[cost]
            self.count -= tally[cost]
        self._move(number, least)

    def _move(self, number: i64, least_cost: i64) -> None:
        """Move the entries of a shelf that cost so much to a new one, just large enough."""
        slots: i64 = 8
        while _is_crowded(self.counts[number], slots):
            slots *= 2
        old, new = self.shelves[number], _new_shelf(slots)
        for place in range(0, len(old), _SLOT):
            first, second, entry = old[place], old[place + 1], old[place + 2]
            if entry != _FREE and entry & MOST_COST >= least_cost:
                _fill(new, _hash(first, second), first, second, entry)
        self.shelves[number] = new


def _is_crowded(count: i64, slots: i64) -> bool:
    """On a shelf over three-quarters full, the walk to a free slot is long."""
    return 4 * (count + 1) > 3 * slots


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


def _fill(shelf: vec[i64], hashed: i64, first: i64, second: i64, entry: i64) -> bool:
    """Write an entry, and say whether its key is new."""
    place = _find(shelf, hashed, first, second)
    was_free = shelf[place + 2] == _FREE
    shelf[place] = first
    shelf[place + 1] = second
    shelf[place + 2] = entry
    return was_free
