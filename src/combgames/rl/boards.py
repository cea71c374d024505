"""The layouts of games in which a move fills a cell or takes a step."""

from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np

import combgames as cg
from combgames.core.seam import seam
from combgames.grid.encoding import CellEncoding
from combgames.rl.layout import Array, Image, Layout

_FIRST = cg.Player.FIRST


class GridLayout(Layout):
    """Any game on a grid. Its own encoding says what goes where."""

    def __init__(self, start: Any) -> None:
        game: Any = seam(start)
        self.encoding: CellEncoding = game.encoding(start)
        super().__init__(start)
        self.actions, self.largest_margin = self.encoding.actions, self.encoding.largest_margin
        planes = self.encoding.planes(start, start.turn)
        self.shape = self.encoding.rows, self.encoding.columns, len(planes)
        self._symmetries: dict[cg.Player, list[tuple[Array, Array]]] = {}

    def rules(self, state: Any) -> Hashable:
        return self.encoding.rules(state)

    def observe(self, state: Any, side: cg.Player) -> Array:
        return np.ndarray(self.shape, np.int8, self.encoding.observe(state, side))

    def moves(self, state: Any) -> dict[int, Any]:
        return self.encoding.moves(state)

    def images(self, state: Any) -> Iterator[Image]:
        turn, encoding = state.turn, self.encoding
        if turn not in self._symmetries:
            self._symmetries[turn] = [
                (reading, np.array(encoding.destinations(turn, reading.argsort().tolist())))
                for reading in map(np.array, encoding.readings())
            ]
        cells = self.observe(state, turn).reshape(-1, self.shape[-1])
        for reading, destinations in self._symmetries[turn]:
            yield cells[reading].reshape(self.shape), destinations.copy()


class ToadsAndFrogsLayout(Layout):
    """Own animals and the opponent's. The frogs' strip is reversed, so both go to the right."""

    def __init__(self, start: cg.ToadsAndFrogs) -> None:
        super().__init__(start)
        self.shape, self.actions = (1, len(start.strip), 2), len(start.strip)

    def rules(self, state: cg.ToadsAndFrogs) -> Hashable:
        return len(state.strip)

    def observe(self, state: cg.ToadsAndFrogs, side: cg.Player) -> Array:
        strip, animals = (state.strip, b"TF") if side is _FIRST else (state.strip[::-1], b"FT")
        squares = np.frombuffer(strip.encode(), np.uint8).reshape(1, -1, 1)
        return np.array(squares == list(animals), np.int8)

    def moves(self, state: cg.ToadsAndFrogs) -> dict[int, Any]:
        back = 0 if state.turn is _FIRST else self.actions - 1
        return {abs(move.start - back): move for move in state.legal_moves()}


class HackenbushLayout(Layout):
    """For each edge that stands: whether it is one's own colour, the opponent's, or green."""

    def __init__(self, start: cg.Hackenbush) -> None:
        super().__init__(start)
        self.actions = max(len(start.edges), 1)
        self.shape = self.actions, 3

    def rules(self, state: cg.Hackenbush) -> Hashable:
        return state.edges

    def observe(self, state: cg.Hackenbush, side: cg.Player) -> Array:
        planes = {"blue": side.value, "red": side.other.value, "green": 2}
        seen = np.zeros(self.shape, np.int8)
        for edge, (_, _, colour) in enumerate(state.edges):
            seen[edge, planes[colour]] = edge not in state.gone
        return seen

    def moves(self, state: cg.Hackenbush) -> dict[int, Any]:
        return {move.edge: move for move in state.legal_moves()}


class CheckersLayout(Layout):
    """The board with one's own side at the bottom. An action is a move's first and last square.

    Of several captures with the same ends, all but the first take the spare actions, in order.
    """

    def __init__(self, start: cg.Checkers | cg.MiniCheckers) -> None:
        super().__init__(start)
        self.size, self.squares = start.size, start.size**2 // 2
        self.shape = self.size, self.size, 4
        self.actions = self.squares**2 + 16 * self.squares
        is_first = start.picture().bottom == start.player_name(_FIRST)
        self.bottom = _FIRST if is_first else _FIRST.other

    def rules(self, state: cg.Checkers | cg.MiniCheckers) -> Hashable:
        if isinstance(state, cg.Checkers):
            return state.variant
        return state.forced_capture, state.multi_jump, state.goal_rows

    def observe(self, state: cg.Checkers, side: cg.Player) -> Array:
        seen = np.zeros(self.shape, np.int8)
        for square, piece in state.pieces().items():
            seen[square.row, square.column, 2 * (piece.player is not side) + piece.king] = 1
        return seen if side is self.bottom else seen[::-1, ::-1].copy()

    def moves(self, state: cg.Checkers) -> dict[int, Any]:
        last = 0 if state.turn is self.bottom else self.squares - 1

        def number(square: cg.Square) -> int:
            return abs((square.row * self.size + square.column) // 2 - last)

        def order(move: cg.CheckersMove) -> tuple[int, list[int]]:
            ends = number(move.start) * self.squares + number(move.end)
            return ends, sorted(map(number, move.captured))

        moves: dict[int, Any] = {}
        spare = self.squares**2
        for move in sorted(state.legal_moves(), key=order):
            action = order(move)[0]
            if action in moves:
                action, spare = spare, spare + 1
            moves[action] = move
        if spare > self.actions:
            raise cg.UnsupportedGameError(f"{state!r} has more captures than there are actions")
        return moves
