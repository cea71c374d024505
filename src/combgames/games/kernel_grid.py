"""What the built-in grid games share: one saved form, and a shell for those with a kernel."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self, TypeVar

import attrs

from combgames.core.arguments import native
from combgames.core.errors import IllegalMoveError, MoveError, UnreadableMoveError
from combgames.core.player import Player
from combgames.core.seam import seam
from combgames.core.text import show, tidy
from combgames.games.built_in import BuiltInSeam, KernelPosition, KernelState, not_a_move
from combgames.games.saved_form import TEXT, Node, Schema, list_of
from combgames.grid.board import Grid, player_mark
from combgames.grid.move import cell_name, cells_of, read_cells, require_on_board
from combgames.grid.state import GridSeam, GridState


class GridPosition(KernelPosition, Protocol):
    def grid(self) -> Grid: ...


M = TypeVar("M")
P = TypeVar("P", bound=GridPosition)


class KernelGridState(KernelState[M, P], GridState[M]):
    """A grid game whose rules run in a kernel, which makes a `Grid` only when asked."""

    __slots__ = ()

    _options: ClassVar[tuple[str, ...]]  # with the grid, these make the state again

    @classmethod
    @abstractmethod
    def _set_up(cls, grid: Grid, *options: Any) -> Self:
        """The state with this board and these `_options`, checked."""

    @property
    def grid(self) -> Grid:
        """The board, with its cells, lines and regions."""
        return self._position.grid()

    if TYPE_CHECKING:  # None of these games has blocked cells.

        @property
        def board(self) -> tuple[tuple[Player | None, ...], ...]: ...

    def moves_for(self, player: Player) -> Sequence[M]:
        player_mark(player)
        return self.legal_moves()  # Right wherever either player may fill any cell.

    def why_illegal(self, move: object) -> str:
        try:
            seam(self).legal(move)
        except MoveError as error:
            return str(error)
        return f"{move} is a legal move"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._set_up, (self.grid, *(getattr(self, name) for name in self._options))


def require_row_and_column(row: int, column: int, rows: int, columns: int) -> None:
    """Refuse a move off the board, in a game whose cells are typed as two numbers."""
    if not 0 <= row < rows:
        message = f"there is no such row: rows go from 1 to {rows}"
        raise IllegalMoveError(message, code="no_such_row", values={"rows": rows})
    if not 0 <= column < columns:
        message = f"there is no such column: columns go from 1 to {columns}"
        raise IllegalMoveError(message, code="no_such_column", values={"columns": columns})


def rows_schema(symbols: str, rows: range, columns: range, description: str) -> Schema:
    row = TEXT | {"pattern": f"^[{symbols}]{{{columns[0]},{columns[-1]}}}$"}
    about = f"The rows, from the top. {description}"
    return list_of(row, minItems=rows[0], maxItems=rows[-1], description=about)


class SavedGridSeam(GridSeam[M], BuiltInSeam[M]):
    """Saves the rows as "board". Each other entry is an attribute that `from_diagram` takes."""

    def save(self) -> dict[str, Any]:
        return super().save() | {"board": _rows_of(self.state)}

    @classmethod
    def load(cls, saved: Node) -> Any:
        entries = dict(zip(cls.saved_entries, saved.exactly(*cls.saved_entries), strict=True))
        board = entries.pop("board")
        symbols = "".join(ways[0] for s, ways in cls.game._legend.symbols.items() if s != ".")
        wanted = f"a row of {', '.join(symbols)} and dots"
        rows = [row.matching(f"[{symbols}.]+", wanted) for row in board.items()]
        options = {name: cls.load_entry(name, node) for name, node in entries.items()}
        state = cls.game.from_diagram(rows, **options)
        if _rows_of(state) != rows:
            raise board.unlike("one row for each of the board's")
        return state


def _rows_of(state: GridState[Any]) -> list[str]:
    return GridState.diagram(state).split("/")


# Othello and Hex put a stone on a cell such as d3, and have one move that is a word.


@attrs.frozen(repr=False)
class StoneMove:
    """A stone put on a cell. With no row and no column, the game's one other move."""

    _WORD: ClassVar[str]

    row: int | None = attrs.field(converter=native)
    column: int | None = attrs.field(converter=native)

    def __str__(self) -> str:
        if self.row is None and self.column is None:
            return self._WORD
        cells = cells_of((self.row, self.column))
        return cell_name(*cells[0]) if cells else repr(self)

    def __repr__(self) -> str:
        game = type(self).__name__
        if self.row is None and self.column is None:
            return f"{game}.{self._WORD.upper()}"
        return f"{game}(row={show(self.row)}, column={show(self.column)})"


S = TypeVar("S", bound=StoneMove)


class StoneSeam(SavedGridSeam[S]):
    """Reads and checks a move as far as the two games agree."""

    move_type: type[S]
    example: str

    @abstractmethod
    def check_cell(self, row: int, column: int) -> S:
        """`check`, for an empty cell of the board."""

    @abstractmethod
    def check_word(self) -> S:
        """`check`, for the move that has no cell."""

    def in_words(self, move: S) -> str:
        return f"a {move}" if move.row is None else str(move)

    def read(self, text: str) -> S:
        if len(cells := read_cells(text)) == 1:
            return self._check_place(*cells[0])
        if tidy(text).strip("()[]'\". ") == self.move_type._WORD:
            return self.check_word()
        raise UnreadableMoveError(
            f"cannot read {show(text)}: type a column's letter and a row, such as {self.example}",
            code="unreadable",
            values={"text": text, "example": self.example},
        )

    def check(self, move: object) -> S:
        if isinstance(move, self.move_type):
            if move.row is None and move.column is None:
                return self.check_word()
            if type(move.row) is int and type(move.column) is int:
                return self._check_place(move.row, move.column)
        advice = f"text such as {self.example!r}, or one of its own {self.move_type.__name__}s"
        raise not_a_move(move, type(self.state).__name__, advice)

    def _check_place(self, row: int, column: int) -> S:
        grid = self.state.grid
        require_on_board(row, column, grid.rows, grid.columns)
        if grid[row, column] is not Grid.EMPTY:
            cell = cell_name(row, column)
            raise IllegalMoveError(f"{cell} is taken", code="occupied", values={"cell": cell})
        return self.check_cell(row, column)


def with_any_unusual_turn(state: GridState[Any], usual: Player) -> str:
    """The diagram, and then the turn if the stones would mislead."""
    note = "" if state.turn is usual else f"/{state.player_name(state.turn)} to move"
    return state.grid.diagram() + note
