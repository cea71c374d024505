"""The positions to grade, each with a way to get there."""

from __future__ import annotations

import random
from collections.abc import Iterable
from typing import Any

from combgames.core._record import Record
from combgames.core._state import State
from combgames.core._strategy import random_move

MAX_WALK = 200  # the plies of a random game that a sample is drawn from

_MOVES_PER_POSITION = 20  # on average: listing a game with more would take too long
_WALKS_PER_POSITION = 5


class Routes:
    """A tree of moves from the start, kept flat. Place 0 is the start."""

    def __init__(self, start: State[Any]) -> None:
        self.start = start
        self._steps: list[tuple[int, Any, int]] = [(0, None, 0)]  # place before, move, plies

    def extend(self, place: int, moves: Iterable[Any]) -> int:
        """The new place that some moves lead to."""
        for move in moves:
            self._steps.append((place, move, self.plies(place) + 1))
            place = len(self._steps) - 1
        return place

    def plies(self, place: int) -> int:
        return self._steps[place][2]

    def record(self, place: int) -> Record[Any]:
        moves = []
        while place:
            place, move, _ = self._steps[place]
            moves.append(move)
        return Record(self.start, reversed(moves))


class Positions:
    """Distinct unfinished positions, and the place of each among the routes."""

    def __init__(self, start: State[Any]) -> None:
        self.routes = Routes(start)
        self.places: dict[State[Any], int] = {}


def list_all(start: State[Any], most: int) -> Positions | None:
    """Every reachable position, by a shortest route. None if there are too many."""
    found = Positions(start)
    found.places[start] = 0
    moves_left = _MOVES_PER_POSITION * max(most, 1000)
    queue = [start]
    for state in queue:
        moves = state.legal_moves()
        moves_left -= len(moves)
        if moves_left < 0:
            return None
        for move in moves:
            after = state.apply(move)
            if after not in found.places and not after.is_terminal():
                found.places[after] = found.routes.extend(found.places[state], [move])
                queue.append(after)
            if len(queue) > most:
                return None
    return found


def draw_sample(start: State[Any], size: int, rng: random.Random) -> Positions:
    """Up to `size` positions, each from a random moment of its own random game."""
    found = Positions(start)
    for _ in range(_WALKS_PER_POSITION * size):
        states, moves = [start], list[Any]()
        while len(moves) < MAX_WALK and not states[-1].is_terminal():
            moves.append(random_move(states[-1], rng))
            states.append(states[-1].apply(moves[-1]))
        ply = rng.randrange(len(moves))
        if states[ply] not in found.places:
            found.places[states[ply]] = found.routes.extend(0, moves[:ply])
        if len(found.places) == size:
            break
    return found
