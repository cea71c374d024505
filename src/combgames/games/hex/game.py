"""Hex."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cache
from typing import Any, ClassVar, cast, final

import attrs

from combgames.core.arguments import require_flag, require_whole
from combgames.core.cursor import Cursor, Tablebase
from combgames.core.errors import IllegalMoveError, InvalidStateError
from combgames.core.player import PLAYERS, Outcome, Player
from combgames.core.text import tidy
from combgames.drawing import Picture
from combgames.games.hex.evaluation import Survey, learned_weights
from combgames.games.hex.kernel import Board, Rules
from combgames.games.hex.picture import changes, draw_board
from combgames.games.hex.search import HexCursor
from combgames.games.kernel_grid import (
    KernelGridState,
    StoneMove,
    StoneSeam,
    rows_schema,
    with_any_unusual_turn,
)
from combgames.games.saved_form import FLAG, PLAYER
from combgames.grid.board import Grid, grid_of, player_mark, symbol_rows
from combgames.grid.diagram import Legend, read_board, write_lettered
from combgames.grid.encoding import EVERYWHERE, NOWHERE, CellEncoding
from combgames.grid.geometry import TRANSPOSED
from combgames.grid.picture import colour_of

SIZES = range(2, 20)

_SIDES = "Black (X) joins top and bottom, White (O) left and right"


@final
class HexMove(StoneMove):
    """A stone placed on a cell, written as "a1", or the swap.

    Attributes:
        row: The row, from 0 at the top. None in the swap.
        column: The column, from 0 at the left. None in the swap.
        SWAP: The move "swap".
    """

    __slots__ = ()

    _WORD = "swap"
    SWAP: ClassVar[HexMove]


HexMove.SWAP = HexMove(None, None)


@cache
def _rules(size: int) -> Rules:
    return Rules(size, HexMove, HexMove.SWAP)


def _empty_board(size: int, swap: object, turn: Player) -> Board:
    rules = _rules(size)
    return Board(rules, require_flag("swap", swap), rules.blank.copy(), rules.all_free, turn.value)


def _usual_turn(grid: Grid) -> Player:
    """Whose turn it is if Black began, and White has not swapped."""
    return PLAYERS[grid.count(Player.FIRST) > grid.count(Player.SECOND)]


@final
@attrs.frozen(init=False, repr=False)
class Hex(KernelGridState[HexMove, Board]):
    """Black and White place stones on a rhombus of hexagons in turn, Black first.

    Black wins by joining the top to the bottom with a chain of stones, and White by joining the
    left to the right. There are no draws. Moves are listed row by row, with a swap last.

    Args:
        size: The cells along each side, from 2 to 19.
        swap: Whether the pie rule holds. White's first move may then be "swap", which replaces
            Black's stone by a white one with its row and column exchanged.
    """

    _legend = Legend(
        {"X": "XB●", "O": "OW○"},
        "X for Black, O for White, or a dot for an empty cell",
        square=True,
    )
    _options = "swap", "turn"

    def __init__(self, size: int = 11, swap: bool = False) -> None:
        size = require_whole("size", size, SIZES[0], SIZES[-1], InvalidStateError)
        self._start_at(_empty_board(size, swap, Player.FIRST))

    @classmethod
    def from_diagram(
        cls, diagram: str | Sequence[str], swap: bool = False, turn: Player | None = None
    ) -> Hex:
        """The position that a diagram such as `"..X/.O./..."` or `str(state)` shows.

        Args:
            diagram: X is Black, O is White, and a dot or `*` is an empty cell.
            swap: Whether the pie rule holds.
            turn: The player to move. By default, the one that a line such as "White to move"
                names, or else White if Black has more stones.

        Raises:
            InvalidStateError: The diagram is malformed. No game need reach it.
        """
        drawing = read_board(diagram, cls._legend)
        grid = grid_of(drawing.rows)
        return cls._set_up(grid, swap, drawing.turn(turn, colour_of) or _usual_turn(grid))

    @classmethod
    def _set_up(cls, grid: Grid, swap: bool, turn: Player) -> Hex:
        if grid.rows not in SIZES:
            raise InvalidStateError(
                f"a Hex board has {SIZES[0]} to {SIZES[-1]} rows, not {grid.rows}"
            )
        board = _empty_board(grid.rows, swap, turn)
        for player in PLAYERS:
            for cell in grid.cells(player):
                board.place(board.rules.spot(*cell), player.value)
        return cls._of(board)

    @property
    def size(self) -> int:
        """The cells along each side."""
        return self._position.rules.size

    @property
    def swap(self) -> bool:
        """Whether the pie rule holds."""
        return self._position.swap

    def moves_for(self, player: Player) -> Sequence[HexMove]:
        if player_mark(player) == self._position.mover or self.is_terminal():
            return self.legal_moves()
        return self._position.free_cells()

    def diagram(self) -> str:
        """The board on one line. It ends with the turn if the stones would mislead."""
        return with_any_unusual_turn(self, _usual_turn(self.grid))

    def winning_chain(self) -> tuple[HexMove, ...] | None:
        """The cells of the winner's shortest chain, from the top or the left. None before a win."""
        board = self._position
        if not board.won:
            return None
        return tuple(cast(HexMove, board.rules.moves[spot]) for spot in board.shortest_chain())

    def ending(self) -> Outcome | None:
        if not self._position.won:
            return None
        winner = PLAYERS[self._position.winner]
        name = self.player_name(winner)
        values = {"player": name}
        if winner is Player.FIRST:
            reason = f"{name} has joined top and bottom"
            return Outcome(winner, reason, code="joined_top_and_bottom", values=values)
        reason = f"{name} has joined left and right"
        return Outcome(winner, reason, code="joined_left_and_right", values=values)

    def player_name(self, player: Player) -> str:
        return colour_of(player)

    def evaluate(self) -> float:
        return Survey(self._position.rules, learned_weights()).score(self._position) / 100

    def key(self) -> Hashable:
        return self.size, self._position.key()

    def picture(self) -> Picture:
        chain: Any = self.winning_chain() or ()
        return draw_board(self.grid, [(cell.row, cell.column) for cell in chain])

    def __str__(self) -> str:
        sides, board = _SIDES, self._position
        if board.won and board.winner == board.mover:
            sides += f", {self.player_name(self.turn.other)} moved last"
        return "\n".join([write_lettered(symbol_rows(self.grid), slant=1), sides, self.describe()])

    def __repr__(self) -> str:
        rule = ", swap=True" if self.swap else ""
        if self._position.filled or self.turn is Player.SECOND:
            return f"Hex.from_diagram({self.diagram()!r}{rule})"
        return f"Hex({self.size}{rule})"


class HexEncoding(CellEncoding):
    """White's board is transposed, so that either player joins the top to the bottom."""

    symmetry = "half-turn"

    def __init__(self, start: Hex) -> None:
        super().__init__(start)
        self.actions += start.swap

    def rules(self, state: Hex) -> Hashable:
        return state.size, state.swap

    def view(self, state: Hex, side: Player) -> Grid:
        return state.grid if side is Player.FIRST else state.grid._image(TRANSPOSED)

    def planes(self, state: Hex, side: Player) -> Sequence[str]:
        stones, may_swap = super().planes(state, side), state._position.can_swap()
        if not state.swap:
            return stones
        return *stones, EVERYWHERE if may_swap and side is state.turn else NOWHERE

    def moves(self, state: Hex) -> dict[int, Any]:
        moves, size = super().moves(state), self.rows
        if state.turn is Player.FIRST:
            return moves
        return {
            action if action == size * size else move.column * size + move.row: move
            for action, move in moves.items()
        }


class HexSeam(StoneSeam[HexMove], game=Hex):
    state: Hex
    move_type = HexMove
    example = "a1"
    piece = "stone"
    clear_lead = 3.0
    wandering = 0.0
    saved_as = "hex"
    saved_entries: ClassVar = {
        "board": rows_schema("XO.", SIZES, SIZES, "X is Black and O is White."),
        "swap": FLAG,
        "turn": PLAYER,
    }
    encoding = HexEncoding

    def read(self, text: str) -> HexMove:
        if tidy(text) == "pass":
            raise IllegalMoveError("there is no passing in Hex", code="no_passing")
        return super().read(text)

    def check_cell(self, row: int, column: int) -> HexMove:
        rules = self.state._position.rules
        return cast(HexMove, rules.moves[rules.spot(row, column)])

    def check_word(self) -> HexMove:
        if self.state._position.can_swap():
            return HexMove.SWAP
        if self.state.swap:
            raise IllegalMoveError("a swap can only be White's first move", code="cannot_swap")
        raise IllegalMoveError("this game is played without the swap rule", code="no_swap_rule")

    def picture_after(self, before: Hex, move: HexMove) -> Picture:
        return self.state.picture().adding(*changes(before.grid, self.state.grid))

    def cursor(self) -> Cursor:
        return HexCursor(self.state._position, Hex._of)

    def solving_cursor(self, tables: Tablebase | None) -> Cursor:
        cursor = HexCursor(self.state._position, Hex._of)
        cursor.is_solving = True
        return cursor

    def usual_lapses(self) -> tuple[float, ...]:
        return 1.0, 0.95, 0.89, 0.82, 0.74, 0.64, 0.52, 0.38, 0.22

    def natural_moves(self) -> int:
        # The few most promising moves are too good for a beginner.
        return max(super().natural_moves(), self.state.size**2 // 4)

    def patience(self) -> float:
        # Each position is slow to prove, and with more cells than 8x8 there is little hope.
        return 0.1 if len(self.state._position.free) <= 64 else 0.01
