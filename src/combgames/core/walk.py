"""Going through a game's positions, the nearest to the start first, and finding the way back."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from combgames.core.state import State


class Routes:
    """A tree of moves from the start, kept flat so that it pickles. Place 0 is the start."""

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

    def moves(self, place: int) -> list[Any]:
        moves = []
        while place:
            place, move, _ = self._steps[place]
            moves.append(move)
        return moves[::-1]


class Walk:
    """Breadth first. It gives each state with its place, and goes on where it is told to `follow`.

    A state comes once, by a shortest route. With `repeats` it comes each time, and is not hashed.
    """

    def __init__(self, start: State[Any], *, repeats: bool = False) -> None:
        self.routes = Routes(start)
        self.places = {} if repeats else {start: 0}
        self.waiting = deque([(start, 0)])
        self._repeats = repeats

    def __iter__(self) -> Iterator[tuple[State[Any], int]]:
        while self.waiting:
            yield self.waiting.popleft()

    def follow(self, place: int, move: object, after: State[Any]) -> None:
        if self._repeats or after not in self.places:
            place = self.routes.extend(place, [move])
            self.waiting.append((after, place))
            if not self._repeats:
                self.places[after] = place
