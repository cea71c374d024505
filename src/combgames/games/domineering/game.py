"""Domineering: Left places dominoes upright, and Right places them flat."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Any, ClassVar, final

import attrs

from combgames.core.arguments import native, require_player, require_whole
from combgames.core.bits import members
from combgames.core.budget import Budget
from combgames.core.cursor import Cursor
from combgames.core.errors import IllegalMoveError, InvalidStateError
from combgames.core.player import PLAYERS, Player
from combgames.core.seam import Answer, Change, Past
from combgames.core.steps import Clicks, Step, prompted
from combgames.core.text import read_numbers, show, unreadable
from combgames.drawing import Picture
from combgames.games.built_in import not_a_move, whole_in_move
from combgames.games.domineering.kernel import (
    DomineeringCursor,
    Regions,
    lead,
    mirror_images,
    regions,
    starts,
)
from combgames.games.domineering.picture import draw_board, target_of
from combgames.games.kernel_grid import SavedGridSeam, require_row_and_column
from combgames.games.partizan import BuiltInPartizanSeam, PartizanState, changed, turn_argument
from combgames.games.saved_form import PLAYER, list_of
from combgames.grid.board import BLOCKED, EMPTY, Grid, player_mark
from combgames.grid.diagram import Legend, read_board, write_numbered
from combgames.grid.encoding import NOWHERE, CellEncoding
from combgames.grid.state import GridState
from combgames.theory.normal_play import SIDES
from combgames.theory.partizan.forms import Form
from combgames.theory.partizan.positions import Positions

MAX_CELLS = 2500

_LARGEST_VALUED = 20  # A board with a region of more cells is searched instead.


@attrs.frozen(order=True)
class DomineeringMove:
    """A domino. As text it is its first cell, counted from 1: "2 3".

    Attributes:
        row: The row of its top or left half, from 0 at the top.
        column: The column of that half, from 0 at the left.
        vertical: True for Left's dominoes, and False for Right's.
    """

    row: int = attrs.field(converter=native)
    column: int = attrs.field(converter=native)
    vertical: bool = attrs.field(converter=native)

    @property
    def cells(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """The two cells that it covers, each as `(row, column)`."""
        row, column = self.row, self.column
        return (row, column), ((row + 1, column) if self.vertical else (row, column + 1))

    def __str__(self) -> str:
        return f"{self.row + 1} {self.column + 1}"


_domino = lru_cache(maxsize=2 * MAX_CELLS)(DomineeringMove)


@final
@attrs.frozen(init=False, repr=False)
class Domineering(PartizanState[DomineeringMove], GridState[DomineeringMove]):
    """Left places vertical dominoes on empty cells, and Right horizontal ones.

    A player with no room loses. A move is typed as the domino's top or left cell, `2 3`, or as
    both its cells, `2 3 3 3`. Alone, it is played by values while no region has more than 20 cells.

    Attributes:
        rows: The board's height. It has up to 2,500 cells in all.
        columns: Its width. By default the board is square.
        filled: The cells that are not empty, each as `(row, column)` from 0.
        turn: The player to move. Left is `Player.FIRST`.

    Raises:
        InvalidStateError: An argument has the wrong type or is out of range.
    """

    _legend = Legend({"#": "#X■█"}, "a dot for an empty cell, and # for a filled one")

    rows: int
    columns: int
    filled: frozenset[tuple[int, int]] = attrs.field(kw_only=True, eq=False)
    turn: Player = attrs.field(kw_only=True)
    _empty: int = attrs.field(init=False)

    def __init__(
        self,
        rows: int,
        columns: int | None = None,
        *,
        filled: Iterable[tuple[int, int]] = (),
        turn: Player = Player.FIRST,
    ) -> None:
        rows = require_whole("rows", rows, 1, MAX_CELLS, InvalidStateError)
        columns = rows if columns is None else columns
        columns = require_whole("columns", columns, 1, MAX_CELLS, InvalidStateError)
        if rows * columns > MAX_CELLS:
            raise InvalidStateError(f"a board has at most {MAX_CELLS:,} cells")
        cells = _read_cells(filled, rows, columns)
        self.__attrs_init__(rows, columns, filled=cells, turn=require_player("turn", turn))
        whole = sum(((1 << columns) - 1) << row * (columns + 1) for row in range(rows))
        object.__setattr__(self, "_empty", whole ^ _bits(cells, columns))

    @classmethod
    def from_diagram(
        cls, diagram: str | Sequence[str], *, turn: Player | None = None
    ) -> Domineering:
        """The position that a diagram such as `"..#/..."` or `str(state)` shows.

        A dot is an empty cell, and `#` a filled one. On one line, `|` may part the rows too. Left
        is to move, unless `turn` or a line of the diagram says otherwise.

        Raises:
            InvalidStateError: The diagram is malformed.
        """
        drawing = read_board(diagram, cls._legend)
        rows, mover = drawing.rows, drawing.turn(turn, SIDES.__getitem__) or Player.FIRST
        filled = ((r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "#")
        return cls(len(rows), len(rows[0]), filled=filled, turn=mover)

    @property
    def grid(self) -> Grid:
        """The board, on which a filled cell is blocked."""
        marks = bytearray([EMPTY]) * (self.rows * self.columns)
        for row, column in self.filled:
            marks[row * self.columns + column] = BLOCKED
        return Grid(self.rows, self.columns, bytes(marks))

    def moves_for(self, player: Player) -> Sequence[DomineeringMove]:
        player_mark(player)
        return () if self.is_terminal() else changed(self, turn=player).legal_moves()

    def generate_moves(self) -> list[DomineeringMove]:
        stride, vertical = self.columns + 1, self.turn is Player.FIRST
        firsts = members(starts(self._empty, stride if vertical else 1))
        return [_domino(*divmod(spot, stride), vertical) for spot in firsts]

    def apply(self, move: DomineeringMove) -> Domineering:
        empty = self._empty ^ _bits(move.cells, self.columns)
        return changed(
            self, filled=self.filled.union(move.cells), _empty=empty, turn=self.turn.other
        )

    def evaluate(self) -> float:
        steps = (self.columns + 1, 1) if self.turn is Player.FIRST else (1, self.columns + 1)
        return lead(self._empty, *steps) / 2

    def key(self) -> Hashable:
        """The shapes of the regions, turned so that the player to move plays vertically."""
        stride, turned = self.columns + 1, self.turn is Player.SECOND
        new_stride = self.rows + 1 if turned else stride
        parts = regions(self._empty, stride)
        return new_stride, *sorted(min(mirror_images(r, stride, turned, new_stride)) for r in parts)

    def picture(self) -> Picture:
        return draw_board(self.rows, self.columns, self.filled)

    def clicks(self, move: DomineeringMove) -> Clicks:
        halves = [target_of(cell) for cell in move.cells]
        return [halves, halves[::-1]]

    def __str__(self) -> str:
        return f"{write_numbered(self.diagram(), number_rows=True)}\n{self.describe()}"

    def __repr__(self) -> str:
        if self.filled:
            return f"Domineering.from_diagram({self.diagram()!r}{turn_argument(self.turn)})"
        return f"Domineering({self.rows}, {self.columns}{turn_argument(self.turn)})"


class DomineeringEncoding(CellEncoding):
    """The empty cells: in the first plane for Left, and in the second for Right."""

    symmetry = "flips"

    def planes(self, state: Domineering, side: Player) -> Sequence[str]:
        return (".", NOWHERE) if side is Player.FIRST else (NOWHERE, ".")

    def destinations(self, turn: Player, goes: list[int]) -> list[int]:
        """A flip may exchange a domino's halves. An action at which none can start stays put."""
        step = self.columns if turn is Player.FIRST else 1
        destinations = list(range(self.actions))
        for spot in range(self.actions - step):
            if turn is Player.FIRST or (spot + 1) % self.columns:
                destinations[spot] = min(goes[spot], goes[spot + step])
        return destinations


class DomineeringSeam(
    SavedGridSeam[DomineeringMove], BuiltInPartizanSeam[DomineeringMove], game=Domineering
):
    state: Domineering
    saved_as = "domineering"
    saved_entries: ClassVar = {
        "board": list_of({"type": "string", "pattern": "^[.#]+$"}, minItems=1),
        "turn": PLAYER,
    }
    encoding = DomineeringEncoding

    def read(self, text: str) -> DomineeringMove:
        form = "the row and column of the domino's top or left half, such as 2 3"
        numbers = [n - 1 for n in read_numbers(text, None, form)]
        if len(numbers) == 2:
            row, column = numbers
            return self.check(DomineeringMove(row, column, self.state.turn is Player.FIRST))
        if len(numbers) != 4:
            raise unreadable(text, form)
        first, second = sorted([(numbers[0], numbers[1]), (numbers[2], numbers[3])])
        move = DomineeringMove(*first, first[1] == second[1])
        if move.cells != (first, second):
            raise IllegalMoveError(
                "a domino covers two cells that share a side", code="not_a_domino"
            )
        return self.check(move)

    def check(self, move: object) -> DomineeringMove:
        state, vertical = self.state, self.state.turn is Player.FIRST
        if not isinstance(move, DomineeringMove):
            raise not_a_move(move, "Domineering", 'a DomineeringMove, or text such as "2 3"')
        if move.vertical is not vertical:
            side = SIDES[state.turn]
            raise IllegalMoveError(
                f"{side}'s dominoes are {'vertical' if vertical else 'horizontal'}",
                code="wrong_direction",
                values={"player": side, "vertical": vertical},
            )
        row, column = whole_in_move("a row", move.row), whole_in_move("a column", move.column)
        require_row_and_column(row, column, state.rows, state.columns)
        domino = _domino(row, column, vertical)
        for cell in domino.cells:
            if cell in state.filled:
                raise IllegalMoveError(
                    f"a domino from {domino} would cover {target_of(cell)}, which is filled",
                    code="domino_overlaps",
                    values={"start": str(domino), "cell": target_of(cell)},
                )
            if cell[0] == state.rows or cell[1] == state.columns:
                raise IllegalMoveError(
                    f"a domino from {domino} would go over the edge",
                    code="domino_over_edge",
                    values={"start": str(domino)},
                )
        return domino

    def first_step(self) -> Step:
        return prompted(super().first_step(), lambda *_: "Pick the domino's other half")

    def in_words(self, move: DomineeringMove) -> str:
        row, column = move.row + 1, move.column + 1
        if move.vertical:
            return f"rows {row} and {row + 1} of column {column}"
        return f"columns {column} and {column + 1} of row {row}"

    def picture_in_game(self, past: Past, show_last: bool) -> Picture:
        state, played = self.state, [move for _, move in past]
        return draw_board(state.rows, state.columns, state.filled, played, show_last)

    def cursor(self) -> Cursor:
        start = self.state

        def as_state(empty: int, turn: int) -> Domineering:
            placed = [divmod(spot, start.columns + 1) for spot in members(start._empty ^ empty)]
            return changed(
                start, filled=start.filled.union(placed), _empty=empty, turn=PLAYERS[turn]
            )

        return DomineeringCursor(
            start.rows, start.columns, start._empty, start.turn.value, as_state, _domino
        )

    def theory(self, budget: Budget) -> Answer[DomineeringMove] | None:
        stride = self.state.columns + 1
        for region in regions(self.state._empty, stride):
            is_strip = not (starts(region, 1) and starts(region, stride))
            if region.bit_count() > _LARGEST_VALUED and not is_strip:
                return None
        return super().theory(budget)

    def form(self, positions: Positions) -> Form:
        stride = self.state.columns + 1
        known = positions.table(Domineering, stride)
        return Regions(positions.work, known, self.state.rows, stride).value(self.state._empty)

    def changes(self, move: DomineeringMove) -> list[Change]:
        return [Change("appeared", "domino", self.state.turn, tuple(map(target_of, move.cells)))]


def _bits(cells: Iterable[tuple[int, int]], columns: int) -> int:
    return sum(1 << row * (columns + 1) + column for row, column in cells)


def _read_cells(given: Any, rows: int, columns: int) -> frozenset[tuple[int, int]]:
    try:
        pairs = [(row, column) for row, column in given]
    except (TypeError, ValueError):
        raise InvalidStateError(
            f"filled must be a list of (row, column) pairs, not {show(given)}"
        ) from None
    return frozenset(
        (
            require_whole("a filled cell's row", row, 0, rows - 1, InvalidStateError),
            require_whole("a filled cell's column", column, 0, columns - 1, InvalidStateError),
        )
        for row, column in pairs
    )
