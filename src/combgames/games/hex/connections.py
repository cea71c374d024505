"""Virtual connections, found by Vadim Anshelevich's H-search.

A point is an empty cell, or a group of one player's stones, or one of his sides. Two points have a
full connection if he can join them even when the opponent moves first, and a semi-connection if he
can by moving first, on its key. The empty cells that he needs for it are its carrier.

Neighbours are fully connected, with no carrier. Two rules make all the rest.

AND: two full connections that meet at a point, and share no cell, join their far ends. If they
meet at a group that is a full connection, and if at an empty cell, a semi-connection with that key.

OR: semi-connections between the same ends, with no cell common to all, make a full one. Whichever
cell the opponent takes, one of them is left. So two neighbours in common make a bridge.
"""

from __future__ import annotations

from typing import Final, final

from combgames.core.bits import count_bits
from combgames.core.words import extend, i64, vec
from combgames.games.hex.kernel import COLOUR, WALL, Rules

MOST_CELLS: Final = 63  # A carrier is a word, with a bit for each cell.
_EVERYWHERE: Final = -1

_SIDES: Final = 2  # The first points are the sides, and then come the cells, and then the groups.
_NO_POINT: Final = -1

# Most connections are of no use, so only the smallest few are kept. To miss one is always safe.
_CELL_REACH: Final = 3  # the largest carrier between two empty cells
_GROUP_REACH: Final = 10  # and from a group, unless it leads to a side
_MOST_OR: Final = 4  # semi-connections in one full one

# The words that are kept about a pair of points.
_FULL_COUNT: Final = 0
_SEMI_COUNT: Final = 1
_COMMON: Final = 2  # the cells that all its semi-connections need
_FULL: Final = 3  # where the carriers start: the full ones, and then the rest


def _with_room(words: vec[i64], length: i64) -> vec[i64]:
    while len(words) < length:
        words = extend(words, words[:])
    return words


@final
class _Waiting:
    """Full connections that the AND rule has yet to use. The smallest comes out first."""

    def __init__(self) -> None:
        sizes = MOST_CELLS + 1
        self.latest = vec[i64]([0] * sizes)  # for each size, where its last entry starts
        self.entries = vec[i64]([0] * 4)  # two ends, a carrier, and the entry before
        self.used: i64 = 0
        self.size: i64 = 0  # No entry is smaller.

    def clear(self) -> None:
        for size in range(len(self.latest)):
            self.latest[size] = 0
        self.used = self.size = 0

    def add(self, start: i64, end: i64, carrier: i64, size: i64) -> None:
        entry = self.used = self.used + 4
        if entry == len(self.entries):
            self.entries = _with_room(self.entries, entry + 4)
        entries = self.entries
        entries[entry] = start
        entries[entry + 1] = end
        entries[entry + 2] = carrier
        entries[entry + 3] = self.latest[size]
        self.latest[size] = entry
        self.size = min(self.size, size)

    def take(self) -> i64:
        """Where the next entry starts, or 0 if there is none."""
        while self.size <= MOST_CELLS:
            if entry := self.latest[self.size]:
                self.latest[self.size] = self.entries[entry + 3]
                return entry
            self.size += 1
        return 0


@final
class Connections:
    """Finds how a player can join his sides, on one board after another."""

    def __init__(self, rules: Rules, most_full: i64) -> None:
        self.rules = rules
        self.most_full: i64 = most_full  # between two points, and twice as many semi-connections
        self.most_meeting: i64 = 16 * most_full  # full connections at one point
        # What `search` has found between the sides.
        self.is_found = False
        self.key: i64 = 0  # the spot to play, or 0 if they are joined already
        self.must_play: i64 = _EVERYWHERE  # the cells that every way needs, bit by bit
        self.longest: i64 = 0  # the most cells that one of those ways needs, with its key
        self.steps: i64 = 0  # a measure of the work

        self.cells = vec[i64]()
        self.most: i64 = 0
        self.is_to_move = False
        self.is_finished = False
        self.points: i64 = 0
        spots, most_points = len(rules.blank), _SIDES + rules.area
        self.point_at = vec[i64]([_NO_POINT] * spots)
        self.bits = vec[i64]([0] * most_points)  # Only an empty cell has one.
        self.reach = vec[i64]([0] * most_points)
        self.pair_at = vec[i64]([0])  # for two points, where their words start in `pairs`, or 0
        self.pairs = vec[i64]([0])
        self.pairs_used: i64 = 0
        self.waiting = _Waiting()
        self.meeting_count = vec[i64]([0] * most_points)
        self.meeting = vec[i64]([0])  # at each point: far ends, with their carriers and sizes

    def search(
        self, marks: bytearray, player: i64, cells: vec[i64], most: i64, is_to_move: bool
    ) -> None:
        """Look for ways that need at most `most` of the empty `cells`. One is enough for the
        player to move. For the other, it goes on until no cell would stop them all."""
        self.cells, self.most, self.is_to_move = cells, most, is_to_move
        self.is_found = self.is_finished = False
        self.key = self.longest = self.steps = 0
        self.must_play = _EVERYWHERE
        self._find_points(marks, player)
        if not self.is_finished:
            self._join_neighbours()
        waiting = self.waiting
        while not self.is_finished and (entry := waiting.take()):
            start, end, size = waiting.entries[entry], waiting.entries[entry + 1], waiting.size
            carrier = waiting.entries[entry + 2]
            if self._is_kept(self._pair(start, end), carrier):
                self._and_rule(start, end, carrier, size)
                self._and_rule(end, start, carrier, size)

    # The points

    def _find_points(self, marks: bytearray, player: i64) -> None:
        rules, point_at = self.rules, self.point_at
        for spot in range(len(point_at)):
            point_at[spot] = _NO_POINT
        self.points = 0
        first, second = (rules.left, rules.right) if player else (rules.top, rules.bottom)
        self._gather(marks, first[0], self._new_point(0, self.most))
        if point_at[second[0]] != _NO_POINT:
            self._join_sides(0, 0, 1)
            return
        self._gather(marks, second[0], self._new_point(0, self.most))
        for index in range(len(self.cells)):
            point_at[self.cells[index]] = self._new_point(1 << index, _CELL_REACH)
        for spot in self.cells:
            for step in rules.steps:
                near = spot + step
                if point_at[near] == _NO_POINT and marks[near] & (COLOUR | WALL) == player + 1:
                    self._gather(marks, near, self._new_point(0, _GROUP_REACH))

    def _new_point(self, bit: i64, reach: i64) -> i64:
        point = self.points
        self.bits[point] = bit
        self.reach[point] = min(reach, self.most)
        self.meeting_count[point] = 0
        self.points += 1
        return point

    def _gather(self, marks: bytearray, spot: i64, point: i64) -> None:
        """Give a point all the stones, and any side, that this one is joined to."""
        self.point_at[spot] = point
        colour: i64 = marks[spot] & COLOUR
        for step in self.rules.steps:
            if marks[spot + step] & COLOUR == colour and self.point_at[spot + step] == _NO_POINT:
                self._gather(marks, spot + step, point)  # At most 400 stones deep.

    def _join_neighbours(self) -> None:
        pairs = self.points * self.points
        pair_at = self.pair_at = _with_room(self.pair_at, pairs)
        for pair in range(pairs):
            pair_at[pair] = 0
        self.pairs_used = 1
        self.meeting = _with_room(self.meeting, 3 * self.most_meeting * self.points)
        self.waiting.clear()
        for spot in self.cells:
            for step in self.rules.steps:
                if self.point_at[spot + step] != _NO_POINT:
                    self._add_full(self.point_at[spot], self.point_at[spot + step], 0)

    # The two rules

    def _and_rule(self, start: i64, middle: i64, carrier: i64, size: i64) -> None:
        """Extend a full connection by each of those that met at `middle` before it."""
        if middle < _SIDES:
            return  # A way along a side is seldom of use.
        meeting, bits, reach = self.meeting, self.bits, self.reach
        key, count = bits[middle], self.meeting_count[middle]
        taken, size_so_far = carrier | bits[start], size + int(key != 0)
        place = 3 * self.most_meeting * middle
        last = place + 3 * count
        self.steps += count
        while place < last:
            end, onward = meeting[place], meeting[place + 1]
            total = size_so_far + meeting[place + 2]
            place += 3
            if (onward | bits[end]) & taken or end == start:
                continue
            if total > reach[start] and total > reach[end]:
                continue
            if start < _SIDES and end < _SIDES:
                self._join_sides(carrier | onward, key, total + int(key == 0))
            elif key:
                self._add_semi(start, end, carrier | onward | key)
            else:
                self._add_full(start, end, carrier | onward)
        if count < self.most_meeting:
            meeting[last] = start
            meeting[last + 1] = carrier
            meeting[last + 2] = size
            self.meeting_count[middle] = count + 1

    def _or_rule(self, start: i64, end: i64, union: i64, common: i64, more: i64) -> None:
        """Add up to `more` semi-connections to some that all need the `common` cells."""
        pair = self._pair(start, end)
        semis = pair + _FULL + self.most_full
        cell = common & -common  # One of those to come must do without it.
        self.steps += self.pairs[pair + _SEMI_COUNT]
        for place in range(semis, semis + self.pairs[pair + _SEMI_COUNT]):
            semi = self.pairs[place]
            if semi & cell:
                continue
            if not semi & common:
                self._add_full(start, end, union | semi)
            elif more > 1 and not self._has_within(pair, union | semi):
                self._or_rule(start, end, union | semi, common & semi, more - 1)

    def _join_sides(self, carrier: i64, key: i64, size: i64) -> None:
        """Note a way from side to side. A full connection has no key, and nothing stops it."""
        if self.is_finished or size > self.most:
            return
        must_play: i64 = 0
        if key:
            must_play = self.must_play & (carrier | key)
        else:
            self.longest = 0
            key = carrier & -carrier  # Any stone will do, but this one is not wasted.
        if must_play != self.must_play:
            self.must_play, self.longest = must_play, max(self.longest, size)
        if key:
            self.key = self.cells[count_bits(key - 1)]
        self.is_found = True
        self.is_finished = self.is_to_move or not must_play

    # What is kept

    def _pair(self, start: i64, end: i64) -> i64:
        """Where the words about two points start."""
        index = min(start, end) * self.points + max(start, end)
        pair = self.pair_at[index]
        if not pair:
            pair = self.pair_at[index] = self.pairs_used
            self.pairs_used += _FULL + 3 * self.most_full
            if self.pairs_used > len(self.pairs):
                self.pairs = _with_room(self.pairs, self.pairs_used)
            self.pairs[pair + _FULL_COUNT] = self.pairs[pair + _SEMI_COUNT] = 0
            self.pairs[pair + _COMMON] = _EVERYWHERE
        return pair

    def _has_within(self, pair: i64, cells: i64) -> bool:
        """Whether a pair is fully connected with no other cells than these."""
        for place in range(pair + _FULL, pair + _FULL + self.pairs[pair + _FULL_COUNT]):
            if not self.pairs[place] & ~cells:
                return True
        return False

    def _is_kept(self, pair: i64, carrier: i64) -> bool:
        for place in range(pair + _FULL, pair + _FULL + self.pairs[pair + _FULL_COUNT]):
            if self.pairs[place] == carrier:
                return True
        return False

    def _add_full(self, start: i64, end: i64, carrier: i64) -> None:
        pair = self._pair(start, end)
        if self._has_within(pair, carrier):
            return
        count = self._drop_larger(pair + _FULL, self.pairs[pair + _FULL_COUNT], carrier)
        if count < self.most_full:
            self.pairs[pair + _FULL + count] = carrier
            self.pairs[pair + _FULL_COUNT] = count + 1
            self.waiting.add(start, end, carrier, count_bits(carrier))

    def _add_semi(self, start: i64, end: i64, carrier: i64) -> None:
        pair = self._pair(start, end)
        if self._has_within(pair, carrier):
            return
        pairs, semis = self.pairs, pair + _FULL + self.most_full
        count = pairs[pair + _SEMI_COUNT]
        for place in range(semis, semis + count):
            if not pairs[place] & ~carrier:
                return
        if not pairs[pair + _COMMON] & carrier:
            self._or_rule(start, end, carrier, carrier, _MOST_OR - 1)
        count = self._drop_larger(semis, count, carrier)
        if count < 2 * self.most_full:
            pairs[semis + count] = carrier
            pairs[pair + _SEMI_COUNT] = count + 1
            pairs[pair + _COMMON] &= carrier

    def _drop_larger(self, first: i64, count: i64, carrier: i64) -> i64:
        """Drop the carriers of a list that hold all of this one, and say how many are left."""
        pairs = self.pairs
        kept: i64 = 0
        for place in range(first, first + count):
            if carrier & ~pairs[place]:
                pairs[first + kept] = pairs[place]
                kept += 1
        return kept
