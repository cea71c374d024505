"""What all grids of one size share. A cell's spot is its number in reading order."""

from __future__ import annotations

from collections.abc import Iterable
from operator import index
from typing import Any, Final, final

from combgames.core.errors import ArgumentError
from combgames.core.text import show
from combgames.core.words import append, i64, vec
from combgames.grid.move import GridMove

MAX_CELLS: Final = 10_000
OFF: Final = -1  # in place of a spot

# Each kind of symmetry, as numbers for `Geometry.reading`.
SYMMETRIES: Final[dict[str, tuple[int, ...]]] = {
    "none": (0,),
    "mirror": (0, 1),
    "half-turn": (0, 3),
    "flips": (0, 1, 2, 3),
    "all": (0, 1, 2, 3, 4, 5, 6, 7),
}
_BACKWARDS: Final = 1
_UPSIDE_DOWN: Final = 2
TRANSPOSED: Final = 4

_MOST_KEPT: Final = 256


@final
class Step:
    """A move from one cell to another, and what may stand where it ends."""

    def __init__(self, move: object, way: Any, end: i64, to_empty: bool, to_enemy: bool) -> None:
        self.move = move
        self.down: i64 = way[0]
        self.right: i64 = way[1]
        self.end: i64 = end
        self.to_empty = to_empty
        self.to_enemy = to_enemy


@final
class _Asked:
    """Steps, with the very tuples that they were made from, which are then quick to know again."""

    def __init__(self, directions: object, captures: object, steps: list[list[Step]]) -> None:
        self.directions = directions
        self.captures = captures
        self.steps = steps


@final
class Geometry:
    def __init__(self, rows: i64, columns: i64) -> None:
        self.rows: i64 = rows
        self.columns: i64 = columns
        self.area: i64 = rows * columns
        self.cells: list[Any] = [divmod(spot, int(columns)) for spot in range(int(self.area))]
        self.readings: list[vec[i64]] = []
        self.known_moves: dict[int, object] = {}
        self.latest: _Asked | None = None
        self.known_steps: dict[object, list[list[Step]]] = {}

    def spot(self, cell: object) -> i64:
        """The spot of a cell, or OFF."""
        row, column = pair(cell, "a cell")
        return self.spot_at(row, column)

    def spot_at(self, row: i64, column: i64) -> i64:
        if 0 <= row < self.rows and 0 <= column < self.columns:
            return row * self.columns + column
        return OFF

    def beyond(self, spot: i64, down: i64, right: i64) -> i64:
        """The spot one step on, or OFF."""
        return self.spot_at(spot // self.columns + down, spot % self.columns + right)

    def reading(self, symmetry: i64) -> vec[i64]:
        """The spots in the order that they have in one of the board's eight images."""
        while symmetry >= len(self.readings):
            self.readings.append(self._read(len(self.readings)))
        return self.readings[symmetry]

    def _read(self, symmetry: i64) -> vec[i64]:
        lines = [[self.spot_at(r, c) for c in range(self.columns)] for r in range(self.rows)]
        if symmetry & TRANSPOSED:
            lines = [[line[column] for line in lines] for column in range(self.columns)]
        spots = vec[i64]()
        for line in lines[::-1] if symmetry & _UPSIDE_DOWN else lines:
            for spot in line[::-1] if symmetry & _BACKWARDS else line:
                spots = append(spots, spot)
        return spots

    def move(self, start: i64, end: i64) -> object:
        """The move between two spots. Each is made once, and then listed again and again."""
        key = start * self.area + end
        move = self.known_moves.get(key)
        if move is None:
            move = self.known_moves[key] = GridMove(self.cells[start], self.cells[end])
        return move

    def steps(self, directions: Iterable[Any], captures: Iterable[Any]) -> list[list[Step]]:
        """The steps from each spot."""
        latest = self.latest
        if latest is not None and latest.directions is directions and latest.captures is captures:
            return latest.steps
        key: Any = tuple(directions), tuple(captures)
        steps = self.known_steps.get(key)
        if steps is None:
            if len(self.known_steps) >= _MOST_KEPT:
                self.known_steps.clear()
                self.known_moves.clear()
            quiet, taking = set(map(direction_of, key[0])), set(map(direction_of, key[1]))
            steps = [self._steps_from(spot, quiet, taking) for spot in range(self.area)]
            self.known_steps[key] = steps
        self.latest = _Asked(key[0], key[1], steps)
        return steps

    def _steps_from(self, spot: i64, quiet: set[Any], taking: set[Any]) -> list[Step]:
        steps: list[Step] = []
        for way in sorted(quiet | taking):
            end = self.beyond(spot, way[0], way[1])
            if end != OFF:
                steps.append(Step(self.move(spot, end), way, end, way in quiet, way in taking))
        return steps


_KNOWN: Final[dict[int, Geometry]] = {}


def geometry_of(rows: i64, columns: i64) -> Geometry:
    key = rows * (MAX_CELLS + 1) + columns
    geometry = _KNOWN.get(key)
    if geometry is None:
        if len(_KNOWN) >= _MOST_KEPT:
            _KNOWN.clear()
        geometry = _KNOWN[key] = Geometry(rows, columns)
    return geometry


def pair(value: Any, name: str) -> tuple[i64, i64]:
    """Two whole numbers from outside. One that is off every board is brought nearer, but not on."""
    if isinstance(value, tuple) and len(value) == 2:
        first, second = value[0], value[1]
        if isinstance(first, int) and isinstance(second, int):
            return _within_reach(first), _within_reach(second)
    try:
        one, other = value
        return _within_reach(index(one)), _within_reach(index(other))
    except (TypeError, ValueError):
        raise ArgumentError(f"{name} must be two whole numbers, not {show(value)}") from None


def _within_reach(number: int) -> i64:
    return max(-MAX_CELLS, min(number, MAX_CELLS))


def direction_of(value: object) -> tuple[i64, i64]:
    down, right = pair(value, "a direction")
    if not down and not right:
        raise ArgumentError("a direction cannot be (0, 0)")
    return down, right
