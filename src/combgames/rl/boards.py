"""The layouts of games in which a move fills a cell or takes a step."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any, TypeAlias

import numpy as np

import combgames as cg
from combgames.rl.layout import Array, Image, Layout

Turn: TypeAlias = Callable[[Array], Array]  # rearranges the rows and columns of a board

_FIRST = cg.Player.FIRST


def _unchanged(board: Array) -> Array:
    return board


def _half_turn(board: Array) -> Array:
    return board[::-1, ::-1]


def _transposed(board: Array) -> Array:
    return board.swapaxes(0, 1)


_FLIPS: list[Turn] = [_unchanged, np.fliplr, np.flipud, _half_turn]


def _destinations(turned_actions: Array, actions: int) -> Array:
    """Where each action goes, from a board of actions that was turned. The others stay put."""
    destinations = np.arange(actions)
    destinations[turned_actions.ravel()] = np.arange(turned_actions.size)
    return destinations


class Marks(Layout):
    """Two planes of a board: one player's own marks, and the opponent's."""

    def __init__(self, start: Any, rows: int, columns: int, symbols: bytes = b"XO") -> None:
        super().__init__(start)
        self.rows, self.columns = rows, columns
        self.shape, self.actions = (rows, columns, 2), rows * columns
        planes = np.zeros((256, 2), np.int8)
        planes[list(symbols)] = np.eye(2)
        self._planes = {_FIRST: planes, _FIRST.other: planes[:, ::-1].copy()}

    def text(self, state: Any) -> str:
        """The cells in reading order, with a slash after each row."""
        return str(state.diagram())

    def observe(self, state: Any, side: cg.Player) -> Array:
        text = self.text(state).encode()
        symbols = np.ndarray(self.shape[:2], np.uint8, text, 0, (self.columns + 1, 1))
        return self._planes[side].take(symbols, 0)

    def moves(self, state: Any) -> dict[int, Any]:
        columns, no_cell = self.columns, self.rows * self.columns
        return {
            no_cell if move.row is None else move.row * columns + move.column: move
            for move in state.legal_moves()
        }

    def images(self, state: Any) -> Iterator[Image]:
        seen = self.observe(state, state.turn)
        cells = np.arange(self.rows * self.columns).reshape(self.rows, self.columns)
        for first in [_unchanged, _transposed] if self.rows == self.columns else [_unchanged]:
            for flip in _FLIPS:
                yield flip(first(seen)), _destinations(flip(first(cells)), self.actions)


class TicTacToeLayout(Marks):
    def __init__(self, start: cg.TicTacToe) -> None:
        super().__init__(start, start.rows, start.columns)

    def rules(self, state: cg.TicTacToe) -> Hashable:
        return state.rows, state.columns, state.k


class ConnectFourLayout(Marks):
    def __init__(self, start: cg.ConnectFour) -> None:
        super().__init__(start, start.rows, start.columns, b"RY")
        self.actions = start.columns

    def rules(self, state: cg.ConnectFour) -> Hashable:
        return state.rows, state.columns, state.k

    def moves(self, state: cg.ConnectFour) -> dict[int, Any]:
        return {move.column: move for move in state.legal_moves()}

    def images(self, state: cg.ConnectFour) -> Iterator[Image]:
        seen, columns = self.observe(state, state.turn), np.arange(self.columns)
        yield seen, columns
        yield np.fliplr(seen), columns[::-1]


class OthelloLayout(Marks):
    def __init__(self, start: cg.Othello) -> None:
        super().__init__(start, start.size, start.size)
        self.actions += 1  # to pass

    def rules(self, state: cg.Othello) -> Hashable:
        return state.size


class HexLayout(Marks):
    """White's board is transposed, so that either player joins the top to the bottom."""

    def __init__(self, start: cg.Hex) -> None:
        super().__init__(start, start.size, start.size)
        if start.swap:
            self.shape, self.actions = (start.size, start.size, 3), self.actions + 1

    def rules(self, state: cg.Hex) -> Hashable:
        return state.size, state.swap

    def observe(self, state: cg.Hex, side: cg.Player) -> Array:
        seen = super().observe(state, side)
        if state.swap:
            may_swap = side is state.turn and cg.HexMove.SWAP in state.legal_moves()
            seen = np.dstack([seen, np.full(seen.shape[:2], may_swap, np.int8)])
        return seen if side is _FIRST else _transposed(seen).copy()

    def moves(self, state: cg.Hex) -> dict[int, Any]:
        moves, size = super().moves(state), self.rows
        if state.turn is _FIRST:
            return moves
        return {
            action if action == size * size else move.column * size + move.row: move
            for action, move in moves.items()
        }

    def images(self, state: cg.Hex) -> Iterator[Image]:
        seen = self.observe(state, state.turn)
        cells = np.arange(self.rows**2).reshape(self.rows, self.rows)
        for turn in _unchanged, _half_turn:
            yield turn(seen), _destinations(turn(cells), self.actions)


class ToadsAndFrogsLayout(Marks):
    """The frogs' strip is reversed, so that either player goes to the right."""

    def __init__(self, start: cg.ToadsAndFrogs) -> None:
        super().__init__(start, 1, len(start.strip), b"TF")

    def rules(self, state: cg.ToadsAndFrogs) -> Hashable:
        return len(state.strip)

    def text(self, state: cg.ToadsAndFrogs) -> str:
        return state.strip

    def observe(self, state: cg.ToadsAndFrogs, side: cg.Player) -> Array:
        seen = super().observe(state, side)
        return seen if side is _FIRST else np.fliplr(seen).copy()

    def moves(self, state: cg.ToadsAndFrogs) -> dict[int, Any]:
        back = 0 if state.turn is _FIRST else self.columns - 1
        return {abs(move.start - back): move for move in state.legal_moves()}

    images = Layout.images


class DomineeringLayout(Layout):
    """The empty cells: in the first plane for Left, and in the second for Right."""

    def __init__(self, start: cg.Domineering) -> None:
        super().__init__(start)
        self.shape, self.actions = (start.rows, start.columns, 2), start.rows * start.columns

    def rules(self, state: cg.Domineering) -> Hashable:
        return state.rows, state.columns

    def observe(self, state: cg.Domineering, side: cg.Player) -> Array:
        seen = np.zeros(self.shape, np.int8)
        seen[..., side.value] = 1
        for cell in state.filled:
            seen[cell] = 0
        return seen

    def moves(self, state: cg.Domineering) -> dict[int, Any]:
        return {move.row * state.columns + move.column: move for move in state.legal_moves()}

    def images(self, state: cg.Domineering) -> Iterator[Image]:
        seen = self.observe(state, state.turn)
        for flip in _FLIPS:
            cells = np.arange(self.actions).reshape(state.rows, state.columns)
            # No domino starts in the last row, or the last column, so that one is not flipped.
            starts = cells[:-1] if state.turn is _FIRST else cells[:, :-1]
            starts[...] = flip(starts).copy()
            yield flip(seen), _destinations(cells, self.actions)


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
        return seen if side is self.bottom else _half_turn(seen).copy()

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
