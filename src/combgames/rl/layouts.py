"""Where each built-in game's positions and moves go in the arrays.

Saved nets depend on these layouts, so none may ever change. `docs/learning.md` describes them.
"""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

import combgames as cg
from combgames.core.seam import seam
from combgames.grid.encoding import CellEncoding

Array: TypeAlias = NDArray[Any]
Image: TypeAlias = tuple[Array, Array]  # an observation, and where each action goes in it

_FIRST = cg.Player.FIRST


class Layout(ABC):
    """A game's arrays. Making one is cheap at any size, so that too large a one can be refused."""

    actions: int
    shape: tuple[int, ...]
    bounds: tuple[float, float] = 0, 1
    largest_margin = 1  # no game is won by more. It is MAX_MARGIN if nothing better is known.

    def __init__(self, start: Any) -> None:
        self.start = start
        self._rules = self.rules(start)

    def rules(self, state: Any) -> Hashable:
        """What stays the same through a game, and decides the layout."""
        return None

    def holds(self, state: Any) -> bool:
        """Whether a state has a place in this layout."""
        return type(state) is type(self.start) and self.rules(state) == self._rules

    @abstractmethod
    def observe(self, state: Any, side: cg.Player) -> Array:
        """A new array of the position, as one player sees it."""

    @abstractmethod
    def moves(self, state: Any) -> dict[int, Any]:
        """The legal moves in their order, by action."""

    def images(self, state: Any) -> Iterator[Image]:
        """The position as it is, and then under each other symmetry."""
        yield self.observe(state, state.turn), np.arange(self.actions)


# Games in which a move fills a cell or takes a step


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
        return state.variant if isinstance(state, cg.Checkers) else state._position.rules.identity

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

        moves = state.legal_moves()
        places: dict[int, int] = {}  # among the moves, by action
        spare = self.squares**2
        for (action, _), place in sorted((order(move), place) for place, move in enumerate(moves)):
            if action in places:
                action, spare = spare, spare + 1
            places[action] = place
        if spare > self.actions:
            raise cg.UnsupportedGameError(f"{state!r} has more captures than there are actions")
        return {action: moves[places[action]] for action in sorted(places, key=places.__getitem__)}


# Heap games, in which a heap's size is a row of binary digits, and Kalah


class Heaps(Layout):
    """A row and a block of actions for each heap that a game can come to have."""

    def __init__(self, start: Any, rows: int, block: int) -> None:
        super().__init__(start)
        self.rows, self.block = max(rows, 1), max(block, 1)
        self.largest = max(self.heaps(start), default=0)
        self.shape = self.rows, max(self.largest.bit_length(), 1)
        self.actions = self.rows * self.block

    def heaps(self, state: Any) -> Sequence[int]:
        heaps: Sequence[int] = state.heaps
        return heaps

    def holds(self, state: Any) -> bool:
        if not super().holds(state):
            return False
        heaps = self.heaps(state)
        return len(heaps) <= self.rows and max(heaps, default=0) <= self.largest

    def observe(self, state: Any, side: cg.Player) -> Array:
        places = np.arange(self.shape[1])[::-1]
        return (self._sizes(state)[:, None] >> places & 1).astype(np.int8)

    def images(self, state: Any) -> Iterator[Image]:
        """Every order of the heaps is a symmetry. Of so many, this gives the sorted one."""
        seen, actions = self.observe(state, state.turn), np.arange(self.actions)
        yield seen, actions
        if self.rows > 1:
            order = np.argsort(self._sizes(state), kind="stable")
            yield seen[order], actions.reshape(self.rows, self.block)[np.argsort(order)].ravel()

    def _sizes(self, state: Any) -> Array:
        heaps = self.heaps(state)
        return np.array([*heaps, *[0] * (self.rows - len(heaps))], np.int64)


class SubtractionLayout(Heaps):
    def __init__(self, start: cg.Subtraction) -> None:
        super().__init__(start, 1, bisect_right(start.takes, start.heap))

    def rules(self, state: cg.Subtraction) -> Hashable:
        return state.takes, state.misere

    def heaps(self, state: cg.Subtraction) -> Sequence[int]:
        return [state.heap]

    def moves(self, state: cg.Subtraction) -> dict[int, Any]:
        return dict(enumerate(state.legal_moves()))


class NimLayout(Heaps):
    def __init__(self, start: cg.Nim) -> None:
        super().__init__(start, len(start.heaps), max(start.heaps, default=0))

    def rules(self, state: cg.Nim) -> Hashable:
        return state.misere

    def moves(self, state: cg.Nim) -> dict[int, Any]:
        return {move.heap * self.block + move.count - 1: move for move in state.legal_moves()}


class OctalLayout(Heaps):
    def __init__(self, start: cg.Octal) -> None:
        digits, largest = start.code.replace(".", ""), max(start.heaps, default=0)
        may_split = max(digits) >= "4"
        self.splits = largest // 2 + 1 if may_split else 1
        rows = sum(max(size, 1) for size in start.heaps) if may_split else len(start.heaps)
        super().__init__(start, rows, len(digits) * self.splits)

    def rules(self, state: cg.Octal) -> Hashable:
        return state.code

    def moves(self, state: cg.Octal) -> dict[int, Any]:
        return {
            move.heap * self.block + move.count * self.splits + move.split: move
            for move in state.legal_moves()
        }


class KalahLayout(Layout):
    """One's own pits and store, and the opponent's. Plane n shows which hold more than n seeds."""

    def __init__(self, start: cg.Kalah) -> None:
        super().__init__(start)
        self.largest_margin = seeds = 2 * start.pits * start.seeds
        self.shape, self.actions = (2, start.pits + 1, seeds), start.pits

    def rules(self, state: cg.Kalah) -> Hashable:
        return state.pits, state.seeds, state.empty_capture

    def observe(self, state: cg.Kalah, side: cg.Player) -> Array:
        sides = np.array([state.board[side.value], state.board[side.other.value]])
        return np.array(sides[:, :, None] > np.arange(self.shape[2]), np.int8)

    def moves(self, state: cg.Kalah) -> dict[int, Any]:
        return {pit - 1: pit for pit in state.legal_moves()}
