"""A grid game as planes of 0 and 1, and its moves as numbers. `rl` makes arrays of them.

Saved nets depend on these, so none may ever change. `docs/learning.md` describes them.
"""

from __future__ import annotations

import random
from collections.abc import Hashable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain, product
from typing import Any

import attrs

from combgames.core.errors import UnsupportedGameError
from combgames.core.player import MAX_MARGIN, Player
from combgames.grid.board import Grid, symmetries_called
from combgames.grid.geometry import TRANSPOSED, geometry_of
from combgames.grid.move import cells_of

EVERYWHERE, NOWHERE = "XO.#", ""

_ADVICE = "make its encoding with rl.encoding(start, observe=, actions=, action=)"
_SAMPLED_GAMES = 4
_SAMPLED_WORK = 40_000  # moves and cells looked at, in each game


class CellEncoding:
    """Own pieces and the opponent's. A move's action is its cell, or comes last if it has none."""

    symmetry = "all"
    largest_margin = 1

    def __init__(self, start: Any) -> None:
        self.rows: int = start.grid.rows
        self.columns: int = start.grid.columns
        self.actions = self.rows * self.columns

    def rules(self, state: Any) -> Hashable:
        """What stays the same through a game."""
        return state.rows, state.columns

    def planes(self, state: Any, side: Player) -> Sequence[str]:
        """For each plane, the symbols of the cells in which it is 1."""
        return "XO" if side is Player.FIRST else "OX"

    def view(self, state: Any, side: Player) -> Grid:
        """The board as one side sees it."""
        grid: Grid = state.grid
        return grid

    def observe(self, state: Any, side: Player) -> bytearray:
        """The planes, cell by cell."""
        marks, planes = self.view(state, side)._marks, self.planes(state, side)
        seen = bytearray(len(marks) * len(planes))
        for plane, symbols in enumerate(planes):
            seen[plane :: len(planes)] = marks.translate(_ones_at(symbols))
        return seen

    def moves(self, state: Any) -> dict[int, Any]:
        """The legal moves in their order, by action."""
        columns, no_cell = self.columns, self.rows * self.columns
        return {
            no_cell if move.row is None else move.row * columns + move.column: move
            for move in state.legal_moves()
        }

    def readings(self) -> Iterator[list[int]]:
        """For each image of the board that is the same game, where each of its cells comes from."""
        for symmetry in symmetries_called(self.symmetry):
            if symmetry < TRANSPOSED or self.rows == self.columns:
                yield list(geometry_of(self.rows, self.columns).reading(symmetry))

    def destinations(self, turn: Player, goes: list[int]) -> list[int]:
        """Where each action goes, in an image in which each cell `goes` somewhere."""
        return [*goes, *range(len(goes), self.actions)]


@cache
def _ones_at(symbols: str) -> bytes:
    return bytes(symbol in symbols for symbol in EVERYWHERE).ljust(256, b"\0")


class GridGameEncoding(CellEncoding):
    """Two more planes show the blocked cells and the side. An action is a whole move's cells."""

    def __init__(self, start: Any) -> None:
        super().__init__(start)
        self.symmetry = start.symmetry
        self.largest_margin = MAX_MARGIN
        self.longest, words = self._sample(start)
        self.is_unordered = self.longest == 2 and _lists_pairs_one_way(start)
        self.words = sorted(words | {"pass"})
        area = self.actions
        self.actions += len(self.words)
        if self.longest > 1:
            self.actions += area * area
        if self.longest > 2:
            self.actions += sum(len(self._in_line_with(spot)) ** 2 for spot in range(area))

    def _sample(self, start: Any) -> tuple[int, set[str]]:
        """The most cells in a move, and the moves with no cells, in a few seeded games."""
        longest, words, rng = 1, set(), random.Random(0)
        for _ in range(_SAMPLED_GAMES):
            state, seen = start, 0
            while seen < _SAMPLED_WORK and (moves := state.legal_moves()):
                if self.rules(state) != self.rules(start):
                    raise UnsupportedGameError(
                        f"{type(start).__name__} keeps part of its position off the grid: {_ADVICE}"
                    )
                longest = max(longest, *(len(cells_of(move)) for move in moves))
                words |= {state.format_move(move) for move in moves if not cells_of(move)}
                state, seen = state.apply(rng.choice(moves)), seen + len(moves) + self.actions
        return longest, words

    def _in_line_with(self, spot: int) -> list[int]:
        board, cell = Grid(self.rows, self.columns), divmod(spot, self.columns)
        return [row * self.columns + column for row, column in board.reach(cell, Grid.KING)]

    @cached_property
    def _actions(self) -> dict[Hashable, int]:
        """Each action, by its word or by the spots of its cells."""
        spots = range(self.rows * self.columns)
        keys: list[Hashable] = [*self.words, *product(spots)]
        if self.longest > 1:
            keys += product(spots, spots)
        if self.longest > 2:
            lines = map(self._in_line_with, spots)
            keys += chain(*(product(line, [spot], line) for spot, line in enumerate(lines)))
        return {key: action for action, key in enumerate(keys)}

    def rules(self, state: Any) -> Hashable:
        fields = [f.name for f in attrs.fields(type(state)) if f.name not in ("grid", "turn")]
        return tuple(getattr(state, name) for name in fields)

    def planes(self, state: Any, side: Player) -> Sequence[str]:
        is_second = side is Player.SECOND and not state.impartial
        pieces = super().planes(state, Player.SECOND if is_second else Player.FIRST)
        return *pieces, "#", EVERYWHERE if is_second else NOWHERE

    def moves(self, state: Any) -> dict[int, Any]:
        moves: dict[int, Any] = {}
        for move in state.legal_moves():
            spots = tuple([row * self.columns + column for row, column in cells_of(move)])
            action = self._actions.get(spots or state.format_move(move))
            if action is None or moves.setdefault(action, move) is not move:
                text = state.format_move(move)
                raise UnsupportedGameError(f"the grid has no action for the move {text}: {_ADVICE}")
        return moves

    def destinations(self, turn: Player, goes: list[int]) -> list[int]:
        return [self._actions[self._image_of(key, goes)] for key in self._actions]

    def _image_of(self, key: Hashable, goes: list[int]) -> Hashable:
        if not isinstance(key, tuple):
            return key
        spots = [goes[spot] for spot in key]
        if self.is_unordered and len(spots) == 2:
            spots.sort(reverse=key[0] > key[1])
        return tuple(spots)


def _lists_pairs_one_way(start: Any) -> bool:
    """Whether a move's two cells come in reading order in every image, as a domino's would."""
    images = [attrs.evolve(start, grid=grid) for grid in start.grid.symmetries(start.symmetry)]
    pairs = [cells_of(move) for image in images for move in image.legal_moves()]
    return any(len(pair) == 2 for pair in pairs) and all(list(p) == sorted(p) for p in pairs)
