"""Connect Four on any board that fits a machine word."""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any, ClassVar, final

import attrs

from combgames.core.arguments import native, require_whole
from combgames.core.cursor import Cursor, Tablebase
from combgames.core.errors import IllegalMoveError, InvalidStateError, UnreadableMoveError
from combgames.core.player import Player
from combgames.core.text import read_numbers, show, tidy
from combgames.drawing import Picture
from combgames.games.built_in import not_a_move, whole_in_move
from combgames.games.connect_four.kernel import (
    MAX_COLUMNS,
    MAX_ROWS,
    MIN_SIDE,
    WORD,
    Board,
    Rules,
    board_of,
)
from combgames.games.connect_four.picture import NAMES, draw_frame
from combgames.games.connect_four.search import ConnectFourCursor, evaluate_discs
from combgames.games.in_a_row import InARow, InARowEncoding, InARowSeam, checked_k
from combgames.games.kernel_grid import require_row_and_column, rows_schema
from combgames.games.saved_form import whole_from
from combgames.grid.board import Grid, grid_of
from combgames.grid.diagram import Legend, read_board, write_numbered


def _column(value: int) -> int:
    return whole_in_move("the column", value)


@attrs.frozen(order=True)
class Drop:
    """The move that drops a disc into a column. As text it counts from 1: `Drop(3)` is "4".

    Attributes:
        column: The column, from 0 at the left.
    """

    column: int = attrs.field(converter=_column)

    def __str__(self) -> str:
        return str(self.column + 1)


_DROPS = tuple(map(Drop, range(MAX_COLUMNS)))
_rules = lru_cache(maxsize=32)(Rules)


def _checked_rules(rows: object, columns: object, k: object) -> Rules:
    height = require_whole("rows", rows, MIN_SIDE, MAX_ROWS, InvalidStateError)
    width = require_whole("columns", columns, MIN_SIDE, None, InvalidStateError)
    if width > (most := WORD // (height + 1)):
        raise InvalidStateError(
            f"a board of {height} rows has at most {most} columns, not {show(width)}: "
            f"(rows + 1) * columns must not pass {WORD}"
        )
    return _rules(height, width, checked_k(k, 2, height, width), _DROPS)


@final
@attrs.frozen(init=False, repr=False)
class ConnectFour(InARow[Drop, Board]):
    """Red and Yellow drop discs into columns, Red first. The first with `k` or more in a row wins.

    A disc falls to the lowest empty cell. A row, a column and either diagonal all count. A full
    board with no line is a draw.

    Args:
        rows: The board's height, at least 4.
        columns: Its width, at least 4. `(rows + 1) * columns` is at most 64, as on 7x8 and 6x9.
        k: How many in a row win, from 2 to the length of the longer side.
    """

    _legend = Legend(
        {"X": "RX🔴", "O": "YO🟡", ".": "⚪"},
        "R and Y, or X and O, and a dot for an empty cell",
        rivals=("RY", "XO"),
    )

    def __init__(self, rows: int = 6, columns: int = 7, k: int = 4) -> None:
        self._start_at(board_of(_checked_rules(rows, columns, k), 0, 0))

    @classmethod
    def from_diagram(cls, diagram: str | Sequence[str], k: int = 4) -> ConnectFour:
        """The position that a diagram such as `"..../..../.Y../.RR."` or `str(state)` shows.

        Rows go from the top, and end with a line end or a slash. Spaces, bars and coordinates are
        ignored. X and O may stand for R and Y. The discs say whose turn it is, but not `k`.

        Raises:
            InvalidStateError: The diagram is malformed, a disc floats, or it is nobody's turn.
        """
        drawing = read_board(diagram, cls._legend)
        return cls._set_up(grid_of(drawing.rows), k)._agreeing_with(drawing)

    @classmethod
    def _set_up(cls, grid: Grid, k: int) -> ConnectFour:
        rules = _checked_rules(grid.rows, grid.columns, k)
        for row, column in grid.cells(Grid.EMPTY):
            if isinstance(grid[row - 1, column], Player):
                raise InvalidStateError(f"column {column + 1} has a disc above an empty cell")
        red, yellow = (sum(rules.cell(*cell) for cell in grid.cells(player)) for player in Player)
        return cls._of(board_of(rules, red, red | yellow))._after_turns("disc")

    def winning_line(self) -> tuple[tuple[int, int], ...] | None:
        """The `(row, column)` of each disc in the winner's line, or None if nobody has won.

        If the last move made several lines, this is the one that starts first in reading order.
        """
        return self._line()

    def player_name(self, player: Player) -> str:
        return NAMES[player.value]

    def evaluate(self) -> float:
        board = self._position
        own = board.discs_of(board.mover)
        return evaluate_discs(board.rules, own, board.discs, board.mover) / 100

    def key(self) -> Hashable:
        return self._position.rules.shape(), self._position.key()

    def picture(self) -> Picture:
        return draw_frame(self.board, self.k, self.winning_line())

    def __str__(self) -> str:
        return f"{write_numbered(self.diagram())}\n{self.describe()}"


class ConnectFourEncoding(InARowEncoding):
    """An action is a column."""

    symmetry = "mirror"

    def __init__(self, start: ConnectFour) -> None:
        super().__init__(start)
        self.actions = start.columns

    def moves(self, state: ConnectFour) -> dict[int, Any]:
        return {move.column: move for move in state.legal_moves()}

    def destinations(self, turn: Player, goes: list[int]) -> list[int]:
        return goes[: self.columns]


class ConnectFourSeam(InARowSeam[Drop], game=ConnectFour):
    state: ConnectFour
    piece = "disc"
    clear_lead = 2.0
    wandering = 0.0
    is_finite = True
    saved_as = "connect_four"
    saved_entries: ClassVar = {
        "k": whole_from(2, MAX_ROWS),
        "board": rows_schema(
            "RY.",
            range(MIN_SIDE, MAX_ROWS + 1),
            range(MIN_SIDE, MAX_COLUMNS + 1),
            "The discs say whose turn it is.",
        ),
    }
    encoding = ConnectFourEncoding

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
        if not isinstance(move, Drop):
            # A bare number could count from 0 or from 1.
            advice = "text such as '4', which counts from 1, or a Drop, which counts from 0"
            raise not_a_move(native(move), "ConnectFour", advice)
        require_row_and_column(0, move.column, self.state.rows, self.state.columns)
        if _DROPS[move.column] not in self.state.legal_moves():
            values = {"column": move.column + 1}
            raise IllegalMoveError(f"column {move} is full", code="column_full", values=values)
        return _DROPS[move.column]

    def in_words(self, move: Drop) -> str:
        return f"column {move.column + 1}"

    def picture_after(self, before: Any, move: Drop) -> Picture:
        state, board = self.state, self.state.board
        row = [row[move.column] for row in board].count(None)
        return draw_frame(board, state.k, state.winning_line(), (row, move.column))

    def usual_lapses(self) -> tuple[float, ...]:
        return 1.0, 0.92, 0.80, 0.67, 0.56, 0.47, 0.375, 0.27, 0.15

    def cursor(self) -> Cursor:
        return ConnectFourCursor(self.state._position, ConnectFour._of, proves=False)

    def solving_cursor(self, tables: Tablebase | None) -> Cursor:
        return ConnectFourCursor(self.state._position, ConnectFour._of, proves=True)

    def patience(self) -> float:
        # The usual board can be solved from the start, so it is worth the wait.
        return 4.0 if self.state.rows * self.state.columns <= 42 and self.state.k <= 4 else 1.0
