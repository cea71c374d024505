"""The rules of tic-tac-toe.

The board is a row of bytes with a wall all round it, so a walk in any direction stops by itself.
A cell's place in that row is its spot.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Final, final

from combgames.core.cursor import Words
from combgames.core.lazy_moves import LazyMoves
from combgames.core.player import PLAYERS, Player
from combgames.core.words import append, i64, vec
from combgames.grid.board import Grid
from combgames.grid.geometry import geometry_of

# A mark is its player's number, 0 for X and 1 for O.
EMPTY: Final = 2
WALL: Final = 3

_PLAYERS: Final = PLAYERS
_MOST_LISTED: Final = 64  # more free cells than this are listed only when someone asks for all
_MOST_REMEMBERED: Final = 12  # on so few cells, each list of moves is made only once
_MOST_PACKED: Final = 63  # cells
_BLANKS: Final[list[tuple[None, ...]]] = [(None,) * count for count in range(_MOST_LISTED + 1)]


@final
class Rules:
    """What all boards of one shape share."""

    def __init__(
        self, rows: i64, columns: i64, k: i64, make_move: Callable[[int, int], object]
    ) -> None:
        self.rows: i64 = rows
        self.columns: i64 = columns
        self.k: i64 = k
        self.size: i64 = rows * columns
        width: i64 = columns + 1
        self.width: i64 = width
        self.directions = vec[i64]([1, width, width + 1, width - 1])
        self.spots = vec[i64]()
        self.blank = bytearray([WALL] * ((rows + 2) * width + 1))
        # Each cell is made once, and every list of moves holds those same objects.
        self.cells: list[object] = [None] * len(self.blank)
        length = len(self.blank)
        self.places = vec[i64]([0] * length)  # of each spot, in reading order
        self.spot_by_id: dict[int, int] = {}
        self.listings: list[tuple[Any, ...]] = []  # by the free cells, as bits
        if self.size <= _MOST_REMEMBERED:
            self.listings = [()] * (1 << self.size)
        for row in range(rows):
            for column in range(columns):
                spot = (row + 1) * width + column + 1
                self.spots = append(self.spots, spot)
                self.places[spot] = row * columns + column
                self.blank[spot] = EMPTY
                self.cells[spot] = make_move(row, column)
                self.spot_by_id[id(self.cells[spot])] = spot

    def spot(self, row: i64, column: i64) -> i64:
        return (row + 1) * self.width + column + 1

    def spot_of(self, move: object) -> i64:
        """The spot of one of `cells` itself, or else one in the wall."""
        if self.size > _MOST_REMEMBERED:
            return self.spot_by_id.get(id(move), 0)
        for spot in self.spots:
            if self.cells[spot] is move:
                return spot
        return 0

    def centre(self) -> i64:
        return self.spot(self.rows // 2, self.columns // 2)

    def shape(self) -> tuple[int, int, int]:
        return self.rows, self.columns, self.k


@final
class Board:
    """Marks on a board. A state never changes its own, and a cursor changes a copy."""

    def __init__(self, rules: Rules, marks: bytearray, filled: i64, won: bool) -> None:
        self.rules: Final = rules
        self.marks: Final = marks
        self.filled: i64 = filled
        self.won = won  # by the player who moved last
        self.free: i64 = 0  # for `listings`, once a state has asked

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Board)
            and self.marks == other.marks
            and self.rules.shape() == other.rules.shape()
        )

    def __hash__(self) -> int:
        return hash(bytes(self.marks))

    def copy(self) -> Board:
        return Board(self.rules, self.marks[:], self.filled, self.won)

    def mover(self) -> i64:
        return self.filled & 1

    def is_over(self) -> bool:
        return self.won or self.filled == self.rules.size

    def run_end(self, spot: i64, step: i64, mark: i64) -> i64:
        """How far an unbroken run of `mark` leads from `spot`, in one direction."""
        while self.marks[spot + step] == mark:
            spot += step
        return spot

    def completes_line(self, spot: i64, mark: i64) -> bool:
        """Whether `mark` at `spot` is one of k or more in a row."""
        width = self.rules.width
        return (
            self._is_line(spot, 1, mark)
            or self._is_line(spot, width, mark)
            or self._is_line(spot, width + 1, mark)
            or self._is_line(spot, width - 1, mark)
        )

    def _is_line(self, spot: i64, step: i64, mark: i64) -> bool:
        first, last = self.run_end(spot, -step, mark), self.run_end(spot, step, mark)
        return last - first >= (self.rules.k - 1) * step

    def place(self, spot: i64) -> None:
        mark = self.mover()
        self.marks[spot] = mark
        self.filled += 1
        self.won = self.filled >= 2 * self.rules.k - 1 and self.completes_line(spot, mark)

    def lift(self, spot: i64) -> None:
        self.marks[spot] = EMPTY
        self.filled -= 1
        self.won = False

    def spots_of(self, mark: i64) -> vec[i64]:
        spots = vec[i64]()
        for spot in self.rules.spots:
            if self.marks[spot] == mark:
                spots = append(spots, spot)
        return spots

    # What the state's shell calls.

    def player(self) -> Player:
        return _PLAYERS[1] if self.mover() else _PLAYERS[0]

    def grid(self) -> Grid:
        rules = self.rules
        marks = bytearray(rules.size)
        for place in range(rules.size):
            marks[place] = self.marks[rules.spots[place]]
        return Grid(rules.rows, rules.columns, bytes(marks))

    def legal_moves(self) -> Sequence[Any]:
        if self.won:
            return ()
        count = self.rules.size - self.filled
        if count > _MOST_LISTED:
            return FreeCells(self)
        listings = self.rules.listings
        if not listings:
            return self.free_cells()
        if not self.free:
            for spot in self.rules.spots:
                if self.marks[spot] == EMPTY:
                    self.free |= 1 << self.rules.places[spot]
        listing = listings[self.free]
        if not listing:
            listing = listings[self.free] = self.free_cells()
        return listing

    def free_cells(self) -> tuple[Any, ...]:
        # mypyc fills a tuple in place only from a sequence of the same length, so `blanks` is one.
        rules, marks, count = self.rules, self.marks, self.rules.size - self.filled
        blanks = _BLANKS[count] if count <= _MOST_LISTED else (None,) * count
        spot: i64 = rules.width
        return tuple(rules.cells[spot := _next_empty(marks, spot)] for _ in blanks)

    def free_cell(self, index: i64) -> object:
        marks = self.marks
        spot: i64 = self.rules.width
        while index >= 0:
            spot += 1
            index -= marks[spot] == EMPTY
        return self.rules.cells[spot]

    def after_listed(self, move: object) -> Board | None:
        spot = self.rules.spot_of(move)
        if self.won or self.marks[spot] != EMPTY:
            return None
        after = self.copy()
        after.place(spot)
        if self.free:
            after.free = self.free ^ (1 << self.rules.places[spot])
        return after


@final
class FreeCells(LazyMoves[Any]):
    """The moves on a large board. Picking one, as random play does, does not list the rest."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._picks: i64 = 0
        self._cells: tuple[Any, ...] = ()

    def __len__(self) -> int:
        return self._board.rules.size - self._board.filled

    def __getitem__(self, index: Any) -> Any:
        self._picks += 1
        if self._picks == 1 and type(index) is int and 0 <= index < self.__len__():
            return self._board.free_cell(index)
        return self._listed()[index]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._listed())

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self._listed(),)

    def _at(self, index: int) -> Any:
        return self._listed()[index]

    def _find(self, move: object) -> int | None:
        cells = self._listed()
        cell: Any = move  # Its fields may hold anything, which compiled code would trip on.
        if type(move) is not type(cells[0]) or {type(cell.row), type(cell.column)} != {int}:
            return None
        index = bisect_left(cells, cell)
        return index if cells[index : index + 1] == (move,) else None

    def _listed(self) -> tuple[Any, ...]:
        if not self._cells:
            self._cells = self._board.free_cells()
        return self._cells


def _next_empty(marks: bytearray, spot: i64) -> i64:
    spot += 1
    while marks[spot] != EMPTY:
        spot += 1
    return spot


@final
class Symmetries:
    """The orders in which a board can be read: from each corner, by rows or, if square, columns."""

    def __init__(self, rules: Rules) -> None:
        self.size: i64 = rules.size
        self.readings: list[vec[i64]] = []
        geometry = geometry_of(rules.rows, rules.columns)
        for symmetry in range(8 if rules.rows == rules.columns else 4):
            places = geometry.reading(symmetry)
            self.readings.append(vec[i64]([rules.spots[place] for place in places]))

    def key(self, marks: bytearray) -> bytes:
        """The marks in whichever reading comes first alphabetically."""
        least = self._least(marks)
        key = bytearray(self.size)
        for place in range(self.size):
            key[place] = marks[least[place]]
        return bytes(key)

    def pack_key(self, marks: bytearray, words: Words) -> bool:
        """The same key, if it fits. Each word takes one of a mark's two bits."""
        if self.size > _MOST_PACKED:
            return False
        low: i64 = 0
        high: i64 = 0
        for spot in self._least(marks):
            mark: i64 = marks[spot]
            low, high = 2 * low + (mark & 1), 2 * high + (mark >> 1)
        words.first, words.second = low, high
        return True

    def _least(self, marks: bytearray) -> vec[i64]:
        least = self.readings[0]
        for symmetry in range(1, len(self.readings)):
            if self._precedes(self.readings[symmetry], least, marks):
                least = self.readings[symmetry]
        return least

    def _precedes(self, one: vec[i64], other: vec[i64], marks: bytearray) -> bool:
        for place in range(self.size):
            difference: i64 = marks[one[place]] - marks[other[place]]
            if difference:
                return difference < 0
        return False
