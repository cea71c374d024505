"""Connect Four on any board that fits a machine word."""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence
from typing import Any, ClassVar, cast, final

import attrs

from combgames.core.arguments import native
from combgames.core.change import Change
from combgames.core.cursor import Cursor
from combgames.core.errors import IllegalMoveError, UnreadableMoveError
from combgames.core.player import Outcome, Player
from combgames.core.text import as_value, read_numbers, show, tidy
from combgames.drawing import Picture
from combgames.games.built_in import BuiltInSeam
from combgames.games.connect_four.board import (
    DROPS,
    MAX_COLUMNS,
    MAX_ROWS,
    MIN_SIDE,
    Board,
    board_of,
)
from combgames.games.connect_four.cursor import ConnectFourCursor
from combgames.games.connect_four.drop import Drop
from combgames.games.connect_four.judgement import evaluate_discs
from combgames.games.connect_four.picture import draw_frame
from combgames.games.connect_four.setup import NAMES, board_from_diagram, checked_grid
from combgames.games.diagram import write_numbered
from combgames.games.kernel_state import KernelState
from combgames.games.saved_form import TEXT, Node, list_of, whole_from


@final
@attrs.frozen(init=False, repr=False)
class ConnectFour(KernelState[Drop, Board]):
    """Red and Yellow drop discs into columns, Red first. The first with `k` or more in a row wins.

    A disc falls to the lowest empty cell. A row, a column and either diagonal all count. A full
    board with no line is a draw.

    Args:
        rows: The board's height, at least 4.
        columns: Its width, at least 4. `(rows + 1) * columns` is at most 64, as on 7x8 and 6x9.
        k: How many in a row win, from 2 to the length of the longer side.
    """

    def __init__(self, rows: int = 6, columns: int = 7, k: int = 4) -> None:
        self._start_at(board_of(checked_grid(rows, columns, k), 0, 0))

    @classmethod
    def from_diagram(cls, diagram: str | Sequence[str], k: int = 4) -> ConnectFour:
        """The position that a diagram such as `"..../..../.Y../.RR."` or `str(state)` shows.

        X and O may stand for R and Y. The discs say whose turn it is, but they do not show `k`.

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
        """Whose disc is in each cell, as `board[row][column]` from the top left. None is empty."""
        cell, red, discs = self._position.grid.cell, self._position.red, self._position.discs
        first, second, columns = Player.FIRST, Player.SECOND, range(self.columns)
        rows = ([cell(row, column) for column in columns] for row in range(self.rows))
        return tuple(
            tuple([first if bit & red else second if bit & discs else None for bit in row])
            for row in rows
        )

    def diagram(self) -> str:
        """The board on one line, from the top row down, such as `"..../..../.Y../.RR."`."""
        return self._position.diagram()

    def winning_line(self) -> tuple[tuple[int, int], ...] | None:
        """The `(row, column)` of each disc in the winner's line, or None if nobody has won.

        If the last move made several lines, this is the one that starts first in reading order.
        """
        if not self._position.won:
            return None
        cells = [(row, column) for row in range(self.rows) for column in range(self.columns)]
        board = self.board
        own = {(row, column) for row, column in cells if board[row][column] is self.turn.other}
        for row, column in sorted(own):
            for down, right in ((0, 1), (1, -1), (1, 0), (1, 1)):
                line: list[tuple[int, int]] = []
                while (cell := (row + len(line) * down, column + len(line) * right)) in own:
                    line.append(cell)
                if len(line) >= self.k:
                    return tuple(line)
        raise AssertionError("the winner has no line")

    def ending(self) -> Outcome | None:
        if self._position.won:
            winner = self.turn.other
            name, k = self.player_name(winner), self.k
            reason = f"{name} has {k} in a row"
            return Outcome(winner, reason, code="line", values={"player": name, "k": k})
        if self.is_terminal():
            return Outcome(None, "the board is full", code="board_full", values={})
        return None

    def player_name(self, player: Player) -> str:
        return NAMES[player.value]

    def evaluate(self) -> float:
        board = self._position
        own = board.discs_of(board.mover)
        return evaluate_discs(board.grid, own, board.discs, board.mover) / 100

    def key(self) -> Hashable:
        return self._position.grid.shape(), self._position.key()

    def why_illegal(self, move: object) -> str:
        return str(_refusal(self, move))

    def picture(self) -> Picture:
        return draw_frame(self.board, self.k, self.winning_line())

    def __str__(self) -> str:
        return f"{write_numbered(self.diagram())}\n{self.describe()}"

    def __repr__(self) -> str:
        if self._position.discs:
            return f"ConnectFour.from_diagram({self.diagram()!r}, k={self.k})"
        return f"ConnectFour({self.rows}, {self.columns}, k={self.k})"

    def __reduce__(self) -> tuple[Any, ...]:
        board = self._position  # A diagram would take ten times as long to read back.
        return _restore, (board.grid.shape(), board.red, board.discs)


def _restore(shape: tuple[int, int, int], red: int, discs: int) -> ConnectFour:
    return ConnectFour._of(board_of(checked_grid(*shape), red, discs))


def _refusal(state: ConnectFour, move: object) -> IllegalMoveError:
    if not isinstance(move, Drop):
        # A bare number could count from 0 or from 1.
        shown = show(native(move))
        return IllegalMoveError(
            f"{shown} is not a move of ConnectFour: give text such as '4', which counts from 1, "
            "or a Drop, which counts from 0",
            code="not_a_move",
            values={"move": as_value(native(move))},
        )
    if not 0 <= move.column < state.columns:
        return IllegalMoveError(
            f"there is no such column: columns go from 1 to {state.columns}",
            code="no_such_column",
            values={"columns": state.columns},
        )
    return IllegalMoveError(
        f"column {move} is full", code="column_full", values={"column": move.column + 1}
    )


class ConnectFourSeam(BuiltInSeam[Drop], game=ConnectFour):
    state: ConnectFour
    clear_lead = 2.0
    saved_as = "connect_four"
    saved_entries: ClassVar = {
        "k": whole_from(2, MAX_ROWS),
        "board": list_of(
            TEXT | {"pattern": f"^[RY.]{{{MIN_SIDE},{MAX_COLUMNS}}}$"},
            minItems=MIN_SIDE,
            maxItems=MAX_ROWS,
            description="The rows, from the top. The discs say whose turn it is.",
        ),
    }

    def read(self, text: str) -> Drop:
        try:
            (column,) = read_numbers(re.sub("^col(umn)?", "", tidy(text)), 1, "")
        except UnreadableMoveError:
            raise UnreadableMoveError(
                f"cannot read {show(text)}: type the number of a column, such as 4",
                values={"text": text, "example": "4"},
            ) from None
        return self.check(Drop(column - 1))

    def check(self, move: object) -> Drop:
        if isinstance(move, Drop) and Drop(move.column) in self.state.legal_moves():
            return cast(Drop, DROPS[move.column])
        raise _refusal(self.state, move)

    def in_words(self, move: Drop) -> str:
        return f"column {move.column + 1}"

    def picture_after(self, before: Any, move: Drop) -> Picture:
        state, board = self.state, self.state.board
        row = [row[move.column] for row in board].count(None)
        return draw_frame(board, state.k, state.winning_line(), (row, move.column))

    def cursor(self) -> Cursor:
        return ConnectFourCursor(self.state._position, ConnectFour._of)

    def changes(self, move: Drop) -> list[Change]:
        row = sum(cells[move.column] is None for cells in self.state.board)
        return [Change("appeared", "disc", self.state.turn, (f"{row} {move.column + 1}",))]

    def save(self) -> dict[str, Any]:
        return {"k": self.state.k, "board": self.state.diagram().split("/")}

    @staticmethod
    def load(saved: Node) -> ConnectFour:
        k, board = saved.exactly("k", "board")
        rows = [row.matching("[RY.]+", "a row of R, Y and dots") for row in board.items()]
        return ConnectFour.from_diagram(rows, k.whole())

    @staticmethod
    def samples() -> list[ConnectFour]:
        return [ConnectFour(4, 4, k=3), ConnectFour(), ConnectFour(7, 8, k=5), ConnectFour(4, 12)]
