"""Cells that are not worth playing, told by the six cells round them.

A cell is dead if both players can go round it, so that its colour will never matter. Two empty
cells are captured by a player who can answer a stone on either with one on the other that kills
it. Filling such cells changes how long the game lasts, but not who wins it.
"""

from __future__ import annotations

from functools import cache
from itertools import product
from typing import Final, final

from combgames.core.words import append, i64, vec
from combgames.games.hex.kernel import BLACK, COLOUR, EMPTY, WHITE, Board

_RINGS: Final = 1 << 12


def ring_of(marks: bytearray, width: i64, spot: i64) -> i64:
    """The colours round a cell, clockwise from the right, in two bits each from the lowest."""
    ring: i64 = marks[spot - width + 1] & COLOUR
    ring = (ring << 2) | (marks[spot - width] & COLOUR)
    ring = (ring << 2) | (marks[spot - 1] & COLOUR)
    ring = (ring << 2) | (marks[spot + width - 1] & COLOUR)
    ring = (ring << 2) | (marks[spot + width] & COLOUR)
    return (ring << 2) | (marks[spot + 1] & COLOUR)


def is_dead(ring: i64) -> bool:
    """Whether neither player could ever need an empty cell that has this ring."""
    ring |= ring << 12  # Twice round, so that no pattern is cut in two.
    while ring >> 12:
        own = ring & COLOUR
        other = own ^ COLOUR
        if own and (
            ring & 0b11111111 == own * 0b01010101  # four in a row
            or ring & 0b1100111111 == own * 0b010101 + other * 0b0100000000  # three, facing one
            or ring & 0b1111001111 == own * 0b0101 + other * 0b0101000000  # two, facing two
        ):
            return True
        ring >>= 2
    return False


@final
class _Killers:
    """For each colour and ring, a bit for each direction in which a stone would kill the cell."""

    def __init__(self) -> None:
        self.dead = bytearray(_RINGS)
        self.directions = bytearray((WHITE + 1) * _RINGS)
        for colours in product((EMPTY, BLACK, WHITE), repeat=6):
            ring = sum([colour << 2 * direction for direction, colour in enumerate(colours)])
            self.dead[ring] = int(is_dead(ring))
            for direction, found in enumerate(colours):
                for colour in (BLACK, WHITE):
                    if found == EMPTY and is_dead(ring | colour << 2 * direction):
                        self.directions[colour * _RINGS + ring] |= 1 << direction


@cache
def _killers() -> _Killers:
    return _Killers()


@final
class Filling:
    """A copy of a board's marks, on which dead and captured cells can be filled."""

    def __init__(self, board: Board) -> None:
        self.rules = board.rules
        self.marks = board.marks[:]
        self.killers = _killers()
        self.captured = vec[i64]()  # the spots, pair by pair

    def fill(self) -> None:
        """Fill until nothing more can be. One cell that is filled may settle the next."""
        has_changed = True
        while has_changed:
            has_changed = False
            for spot in self.rules.spots:
                if self.marks[spot] == EMPTY and self._fill_at(spot):
                    has_changed = True

    def captured_by(self, player: i64) -> vec[i64]:
        spots = vec[i64]()
        for spot in self.captured:
            if self.marks[spot] == player + 1:
                spots = append(spots, spot)
        return spots

    def is_dead(self, spot: i64) -> bool:
        return self.killers.dead[ring_of(self.marks, self.rules.width, spot)] != 0

    def is_vulnerable(self, spot: i64, player: i64) -> bool:
        """Whether the opponent could kill a stone here. Whoever can win has a better way."""
        directions = self._killing_directions(spot, 2 - player)
        for step in self.rules.steps:
            if directions & 1 and self.marks[spot + step] == EMPTY:
                return True
            directions >>= 1
        return False

    def settled_by(self, spot: i64, player: i64) -> vec[i64]:
        """The cells that a stone here would kill or capture. A stone on one of those gains less."""
        marks, settled = self.marks, vec[i64]()
        marks[spot] = player + 1
        for step in self.rules.steps:
            near = spot + step
            if marks[near] == EMPTY:
                if self.is_dead(near):
                    settled = append(settled, near)
                elif partner := self._partner(near, player + 1):
                    settled = append(append(settled, near), partner)
        marks[spot] = EMPTY
        return settled

    def _fill_at(self, spot: i64) -> bool:
        if self.is_dead(spot):
            self.marks[spot] = BLACK  # Either colour would do.
            return True
        colour: i64
        for colour in range(BLACK, WHITE + 1):
            if partner := self._partner(spot, colour):
                self.marks[spot] = self.marks[partner] = colour
                self.captured = append(append(self.captured, spot), partner)
                return True
        return False

    def _partner(self, spot: i64, colour: i64) -> i64:
        """The neighbour with which an empty cell makes a captured pair, or else 0."""
        directions = self._killing_directions(spot, colour)
        direction: i64 = 0
        while directions >> direction:
            near = spot + self.rules.steps[direction]
            if directions >> direction & 1 and self.marks[near] == EMPTY:
                back = (direction + 3) % 6
                if self._killing_directions(near, colour) >> back & 1:
                    return near
            direction += 1
        return 0

    def _killing_directions(self, spot: i64, colour: i64) -> i64:
        ring = ring_of(self.marks, self.rules.width, spot)
        return self.killers.directions[colour * _RINGS + ring]
