"""Tic-tac-toe on any board, and the way that most people play it."""

from __future__ import annotations

import random
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import ClassVar, cast, final

import attrs

from combgames.core.arguments import native
from combgames.core.cursor import Cursor
from combgames.core.errors import IllegalMoveError, InvalidStateError
from combgames.core.player import PLAYERS, Player
from combgames.core.strategy import Decision, Strategy, begin, random_move
from combgames.core.text import read_numbers
from combgames.drawing import Picture
from combgames.games.built_in import not_a_move
from combgames.games.in_a_row import InARow, InARowSeam, checked_k
from combgames.games.kernel_grid import require_row_and_column, rows_schema
from combgames.games.saved_form import whole_from
from combgames.games.tictactoe.kernel import EMPTY, Board, Rules
from combgames.games.tictactoe.picture import SYMBOLS, draw_grid
from combgames.games.tictactoe.search import TicTacToeCursor, evaluate_board
from combgames.grid.board import Grid, checked_size, grid_of, least_image
from combgames.grid.diagram import Legend, as_square, read_board, write_numbered

SIDES = range(1, 101)

_rules = lru_cache(maxsize=32)(Rules)


@attrs.frozen(order=True)
class Cell:
    """A cell of the board, and the move that marks it. As text it counts from 1: "2 3".

    Attributes:
        row: The row, from 0 at the top.
        column: The column, from 0 at the left.
    """

    row: int = attrs.field(converter=native)
    column: int = attrs.field(converter=native)

    def __str__(self) -> str:
        return f"{self.row + 1} {self.column + 1}"


def _empty_board(rows: object, columns: object, k: object) -> Board:
    height, width = checked_size(rows, columns, SIDES[-1])
    length = min(height, width) if k is None else checked_k(k, 1, height, width)
    rules = _rules(height, width, length, Cell)
    return Board(rules, rules.blank.copy(), 0, False)


@final
@attrs.frozen(init=False, repr=False)
class TicTacToe(InARow[Cell, Board]):
    """X and O mark empty cells in turn, X first. The first with `k` or more in a row wins.

    A row, a column and either diagonal all count. A full board with no line is a draw.

    Args:
        rows: The board's height, from 1 to 100.
        columns: Its width, from 1 to 100. By default the board is square.
        k: How many in a row win. By default, the length of the shorter side.
    """

    _legend = Legend({"X": "X", "O": "O"}, "X, O, or a dot for an empty cell")

    def __init__(self, rows: int = 3, columns: int | None = None, k: int | None = None) -> None:
        self._start_at(_empty_board(rows, columns, k))

    @classmethod
    def from_diagram(cls, diagram: str | Sequence[str], k: int | None = None) -> TicTacToe:
        """The position that a diagram such as `"X.O/.X./..."` or `str(state)` shows.

        Rows end with a slash or a line end, and `.`, `-` or `_` is an empty cell. Letter case,
        spaces, bars, ruled lines and coordinates do not matter. The marks say whose turn it is.
        They do not show `k`, which is the shorter side by default.

        Raises:
            InvalidStateError: The diagram is malformed, the players have not taken turns, or the
                player to move has a line.
        """
        drawing = read_board(diagram, cls._legend)
        grid = grid_of(as_square(drawing.rows) if k is None else drawing.rows)
        if k is None and 1 in (grid.rows, grid.columns):
            raise InvalidStateError(
                "the diagram is one cell wide or high: if that is meant, give k"
            )
        return cls._set_up(grid, k)._agreeing_with(drawing)

    @classmethod
    def _set_up(cls, grid: Grid, k: int | None) -> TicTacToe:
        board = _empty_board(grid.rows, grid.columns, k)
        for player in PLAYERS:
            for cell in grid.cells(player):
                board.marks[board.rules.spot(*cell)] = player.value
                board.filled += 1
        board.won = any(grid.lines(board.rules.k, player) for player in PLAYERS)
        return cls._of(board)._after_turns("mark")

    def winning_line(self) -> tuple[Cell, ...] | None:
        """The cells of the winner's line, end to end, or None if nobody has won.

        If the last move made several lines, this is the one that starts first in reading order.
        """
        line = self._line()
        return None if line is None else tuple(Cell(*cell) for cell in line)

    def player_name(self, player: Player) -> str:
        return SYMBOLS[player.value]

    def evaluate(self) -> float:
        return evaluate_board(self._position) / 100

    def key(self) -> Hashable:
        return self._position.rules.shape(), least_image(self.grid, "all", False, False)

    def picture(self) -> Picture:
        return draw_grid(self.grid, self.k, self._line())

    def _cell(self, spot: int) -> Cell:
        return cast(Cell, self._position.rules.cells[spot])

    def __str__(self) -> str:
        return f"{write_numbered(self.diagram(), number_rows=True)}\n{self.describe()}"


class TicTacToeSeam(InARowSeam[Cell], game=TicTacToe):
    state: TicTacToe
    piece = "mark"
    clear_lead = 3.0
    saved_as = "tictactoe"
    saved_entries: ClassVar = {
        "k": whole_from(1, SIDES[-1]),
        "board": rows_schema("XO.", SIDES, SIDES, "The marks say whose turn it is."),
    }

    def read(self, text: str) -> Cell:
        row, column = read_numbers(text, 2, "a row and a column, such as 2 3")
        return self.check(Cell(row - 1, column - 1))

    def check(self, move: object) -> Cell:
        if not (isinstance(move, Cell) and type(move.row) is type(move.column) is int):
            raise not_a_move(move, "TicTacToe", "a Cell, or text such as '2 3'")
        state, board = self.state, self.state._position
        require_row_and_column(move.row, move.column, state.rows, state.columns)
        spot = board.rules.spot(move.row, move.column)
        if board.marks[spot] != EMPTY:
            raise IllegalMoveError(
                "that cell is taken", code="occupied", values={"cell": str(move)}
            )
        return state._cell(spot)

    def in_words(self, move: Cell) -> str:
        return f"row {move.row + 1}, column {move.column + 1}"

    def cursor(self) -> Cursor:
        return TicTacToeCursor(self.state._position, TicTacToe._of)


# On 3x3, the answer to each reply to an opening in the centre.
_SECOND_MOVES = {
    # After an edge, a far corner: O's block makes a threat, and blocking that one makes a fork.
    "1 2": "3 1",
    "2 3": "1 1",
    "3 2": "1 3",
    "2 1": "3 3",
    # After a corner, the opposite corner.
    "1 1": "3 3",
    "1 3": "3 1",
    "3 3": "1 1",
    "3 1": "1 3",
}


@attrs.frozen
class LineThreat(Strategy):
    """Plays `TicTacToe`: complete a line, else block one, else take the centre, else any cell.

    On 3x3 its second move after opening in the centre comes from a table. So as first player it
    never loses, and it always wins if the reply was an edge. As second player it can be forked.
    """

    def decide(self, state: TicTacToe, rng: random.Random | None = None) -> Decision[Cell]:
        rng = begin(self, state, rng, TicTacToe)
        board = state._position
        me, opponent = state.turn, state.turn.other
        for player, reason in [
            (me, "It completes a line, and wins."),
            (opponent, f"It blocks the line that {state.player_name(opponent)} would complete."),
        ]:
            for spot in board.spots_of(EMPTY):
                if board.completes_line(spot, player.value):
                    return Decision(state._cell(spot), reason)
        centre = board.rules.centre()
        if board.marks[centre] == EMPTY:
            return Decision(state._cell(centre), "No line is threatened, and the centre is free.")
        if board.rules.shape() == (3, 3, 3) and board.filled == 2 and board.marks[centre] == 0:
            reply = str(state._cell(board.spots_of(1)[0]))
            return Decision(
                state.parse_move(_SECOND_MOVES[reply]),
                f"It is the prepared answer to {reply} after an opening in the centre.",
            )
        return Decision(random_move(state, rng), "No line is threatened, so any free cell will do.")
