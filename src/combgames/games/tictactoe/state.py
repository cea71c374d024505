"""Tic-tac-toe on any board."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any, ClassVar, cast, final

import attrs

from combgames.core.change import Change
from combgames.core.cursor import Cursor
from combgames.core.errors import IllegalMoveError
from combgames.core.player import PLAYERS, Outcome, Player
from combgames.core.text import read_numbers
from combgames.drawing import Picture
from combgames.games.built_in import BuiltInSeam, not_a_move
from combgames.games.diagram import write_numbered
from combgames.games.kernel_state import KernelState
from combgames.games.saved_form import (
    TEXT,
    Node,
    list_of,
    whole_from,
)
from combgames.games.tictactoe.board import EMPTY, Board, Symmetries
from combgames.games.tictactoe.cell import Cell, is_cell
from combgames.games.tictactoe.cursor import TicTacToeCursor
from combgames.games.tictactoe.lines import evaluate_board
from combgames.games.tictactoe.picture import draw_grid
from combgames.games.tictactoe.setup import MAX_SIDE, SYMBOLS, board_from_diagram, empty_board

# One spot of wall lies between each row and the next.
_AS_TEXT = bytes.maketrans(bytes(range(4)), f"{SYMBOLS}/".encode())


@final
@attrs.frozen(init=False, repr=False)
class TicTacToe(KernelState[Cell, Board]):
    """X and O mark empty cells in turn, X first. The first with `k` or more in a row wins.

    A row, a column and either diagonal all count. A full board with no line is a draw.

    Args:
        rows: The board's height, from 1 to 100.
        columns: Its width, from 1 to 100. By default the board is square.
        k: How many in a row win. By default, the length of the shorter side.
    """

    def __init__(self, rows: int = 3, columns: int | None = None, k: int | None = None) -> None:
        self._start_at(empty_board(rows, columns, k))

    @classmethod
    def from_diagram(cls, diagram: str | Sequence[str], k: int | None = None) -> TicTacToe:
        """The position that a diagram such as `"X.O/.X./..."` or `str(state)` shows.

        The marks say whose turn it is. They do not show `k`, which is the shorter side by default.

        Raises:
            InvalidStateError: The diagram is malformed, or no game could reach it.
        """
        return cls._of(board_from_diagram(diagram, k))

    @property
    def rows(self) -> int:
        """The board's height."""
        return self._position.grid.rows

    @property
    def columns(self) -> int:
        """The board's width."""
        return self._position.grid.columns

    @property
    def k(self) -> int:
        """How many in a row win."""
        return self._position.grid.k

    @property
    def board(self) -> tuple[tuple[Player | None, ...], ...]:
        """Who has marked each cell, as `board[row][column]`. None is an empty cell."""
        owners = (*PLAYERS, None)
        return tuple(tuple(owners[mark] for mark in row) for row in self._marks_by_row())

    def diagram(self) -> str:
        """The board on one line, such as `"X.O/.X./..."`."""
        board = self._position
        spots = board.grid.spots
        return board.marks[spots[0] : spots[-1] + 1].translate(_AS_TEXT).decode()

    def winning_line(self) -> tuple[Cell, ...] | None:
        """The cells of the winner's line, end to end, or None if nobody has won.

        If the last move made several lines, this is the one that starts first in reading order.
        """
        board = self._position
        if not board.won:
            return None
        return tuple(self._cell(spot) for spot in board.lines_of(1 - board.mover())[0])

    def ending(self) -> Outcome | None:
        if self._position.won:
            winner = self.turn.other
            name = self.player_name(winner)
            values = {"player": name, "k": self.k}
            return Outcome(winner, f"{name} has {self.k} in a row", code="line", values=values)
        return Outcome(None, "the board is full", code="board_full") if self.is_terminal() else None

    def player_name(self, player: Player) -> str:
        return SYMBOLS[player.value]

    def evaluate(self) -> float:
        return evaluate_board(self._position) / 100

    def key(self) -> Hashable:
        grid = self._position.grid
        return grid.shape(), Symmetries(grid).key(self._position.marks)

    def why_illegal(self, move: object) -> str:
        return str(_refusal(self, move))

    def picture(self) -> Picture:
        return draw_grid(self.board, self.k, self.winning_line())

    def _cell(self, spot: int) -> Cell:
        return cast(Cell, self._position.grid.cells[spot])

    def _marks_by_row(self) -> list[bytearray]:
        starts = self._position.grid.spots[:: self.columns]
        return [self._position.marks[start : start + self.columns] for start in starts]

    def __str__(self) -> str:
        return f"{write_numbered(self.diagram(), number_rows=True)}\n{self.describe()}"

    def __repr__(self) -> str:
        if self._position.filled:
            return f"TicTacToe.from_diagram({self.diagram()!r}, k={self.k})"
        return f"TicTacToe({self.rows}, {self.columns}, k={self.k})"

    def __reduce__(self) -> tuple[Any, ...]:
        return TicTacToe.from_diagram, (self.diagram(), self.k)


def _refusal(state: TicTacToe, move: object) -> IllegalMoveError:
    if not is_cell(move):
        return not_a_move(move, "TicTacToe", "a Cell, or text such as '2 3'")
    if not 0 <= move.row < state.rows:
        message = f"there is no such row: rows go from 1 to {state.rows}"
        return IllegalMoveError(message, code="no_such_row", values={"rows": state.rows})
    if not 0 <= move.column < state.columns:
        message = f"there is no such column: columns go from 1 to {state.columns}"
        return IllegalMoveError(message, code="no_such_column", values={"columns": state.columns})
    return IllegalMoveError("that cell is taken", code="occupied", values={"cell": str(move)})


class TicTacToeSeam(BuiltInSeam[Cell], game=TicTacToe):
    state: TicTacToe
    clear_lead = 3.0
    saved_as = "tictactoe"
    saved_entries: ClassVar = {
        "k": whole_from(1, MAX_SIDE),
        "board": list_of(
            TEXT | {"pattern": f"^[XO.]{{1,{MAX_SIDE}}}$"},
            minItems=1,
            maxItems=MAX_SIDE,
            description="The rows, from the top. The marks say whose turn it is.",
        ),
    }

    def read(self, text: str) -> Cell:
        row, column = read_numbers(text, 2, "a row and a column, such as 2 3")
        return self.check(Cell(row - 1, column - 1))

    def check(self, move: object) -> Cell:
        state = self.state
        if is_cell(move) and 0 <= move.row < state.rows and 0 <= move.column < state.columns:
            spot = state._position.grid.spot(move.row, move.column)
            if state._position.marks[spot] == EMPTY:
                return state._cell(spot)
        raise _refusal(state, move)

    def in_words(self, move: Cell) -> str:
        return f"row {move.row + 1}, column {move.column + 1}"

    def cursor(self) -> Cursor:
        return TicTacToeCursor(self.state._position, TicTacToe._of)

    def changes(self, move: Cell) -> list[Change]:
        return [Change("appeared", "mark", self.state.turn, (str(move),))]

    def save(self) -> dict[str, Any]:
        return {"k": self.state.k, "board": self.state.diagram().split("/")}

    @staticmethod
    def load(saved: Node) -> TicTacToe:
        k, board = saved.exactly("k", "board")
        rows = [row.matching("[XO.]+", "a row of X, O and dots") for row in board.items()]
        return TicTacToe.from_diagram(rows, k.whole())

    @staticmethod
    def samples() -> list[TicTacToe]:
        return [TicTacToe(), TicTacToe(4, 5, k=4)]
