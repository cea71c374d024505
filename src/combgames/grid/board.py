"""`Grid`: a byte for each cell, in reading order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Set
from typing import Any, ClassVar, Final, Literal, TypeAlias, final

from combgames.core.arguments import require_whole
from combgames.core.errors import ArgumentError, InvalidStateError
from combgames.core.player import Player
from combgames.core.state_cursor import require_number
from combgames.core.text import listed, show
from combgames.core.words import append, i64, vec
from combgames.grid.diagram import PLAIN, read_board, write_lettered
from combgames.grid.geometry import (
    MAX_CELLS,
    OFF,
    SYMMETRIES,
    TRANSPOSED,
    Geometry,
    direction_of,
    geometry_of,
)
from combgames.grid.move import GridMove, Place

Content: TypeAlias = Player | Literal["#"] | None
Directions: TypeAlias = Iterable[Sequence[int]]

# The mark of a piece is its player's number, 0 or 1.
EMPTY: Final = 2
BLOCKED: Final = 3
_SEEN: Final = 4

_MOST_PACKED: Final = 27  # The key of so few cells is one small number.

_FIRST: Final[object] = Player.FIRST
_SECOND: Final[object] = Player.SECOND
_CONTENTS: Final[list[Any]] = [Player.FIRST, Player.SECOND, None, "#"]
_AS_SYMBOLS: Final = bytes.maketrans(b"\0\1\2\3", b"XO.#")
_AS_MARKS: Final = bytes.maketrans(b"XO.#", b"\0\1\2\3")
_ALL_BLOCKED: Final = bytes([BLOCKED]) * MAX_CELLS
_SWAPPED: Final = bytes.maketrans(b"\0\1", b"\1\0")
_AS_DIGITS: Final = [
    bytes.maketrans(b"\0\1\2\3", digits) for digits in (b"1000", b"0100", b"0010", b"0001")
]
_ORTHOGONAL: Final[Any] = (-1, 0), (0, -1), (0, 1), (1, 0)
_DIAGONAL: Final[Any] = (-1, -1), (-1, 1), (1, -1), (1, 1)
_KNIGHT: Final[Any] = (-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)
_ONWARD: Final[list[tuple[int, int]]] = [(0, 1), (1, -1), (1, 0), (1, 1)]


@final
class Grid:
    """An immutable board. `Grid(6, 7)` is an empty one, and `Grid(8)` a square.

    A cell is `(row, column)`, from 0 at the top left, and a direction is `(down, right)`. A cell's
    content, `grid[cell]`, is a `Player`, `Grid.EMPTY` or `Grid.BLOCKED`. All that is off the board
    is blocked. Cells and moves come in reading order. A grid has up to 10,000 cells.

    Attributes:
        EMPTY: The content of an empty cell, which is None.
        BLOCKED: The content of a cell that is out of play.
        ORTHOGONAL: The four directions along rows and columns.
        DIAGONAL: The other four.
        KING: All eight.
        KNIGHT: The eight leaps of a knight.
    """

    EMPTY: ClassVar[Content] = None
    BLOCKED: ClassVar[Content] = "#"
    ORTHOGONAL: ClassVar[tuple[Place, ...]] = _ORTHOGONAL
    DIAGONAL: ClassVar[tuple[Place, ...]] = _DIAGONAL
    KING: ClassVar[tuple[Place, ...]] = tuple(sorted(_ORTHOGONAL + _DIAGONAL))
    KNIGHT: ClassVar[tuple[Place, ...]] = _KNIGHT

    def __init__(self, rows: Any, columns: Any = None, _marks: bytes = b"") -> None:
        # Only the library gives marks, and it may give a geometry in place of the size.
        if not _marks:
            rows, columns = checked_size(rows, columns, MAX_CELLS)
            _marks = bytes([EMPTY]) * (rows * columns)
        self._geometry: Final[Geometry] = (
            rows if isinstance(rows, Geometry) else geometry_of(rows, columns)
        )
        self._marks: Final = _marks

    @staticmethod
    def from_diagram(diagram: Any) -> Grid:
        """The grid that text such as `"X.O/.#."`, or a list of such rows, shows.

        X is the first player's, O is the second's, `#` is blocked and a dot is empty.

        Raises:
            InvalidStateError: The diagram is malformed or too large.
        """
        return grid_of(read_board(diagram, PLAIN).rows)

    @property
    def rows(self) -> int:
        """The height."""
        return self._geometry.rows

    @property
    def columns(self) -> int:
        """The width."""
        return self._geometry.columns

    def diagram(self) -> str:
        """The grid on one line, such as `"X.O/.#."`."""
        return "/".join(symbol_rows(self))

    # What is where

    def __getitem__(self, cell: Sequence[int]) -> Content:
        content: Content = _CONTENTS[self._mark_at(self._geometry.spot(cell))]
        return content

    def __iter__(self) -> Iterator[Place]:
        return iter(self._geometry.cells)

    def __contains__(self, cell: object) -> bool:
        return self._geometry.spot(cell) != OFF

    def cells(self, content: object) -> Set[Place]:
        """The cells with this content, as a set that keeps its order."""
        mark, marks, cells = _mark_of(content), self._marks, self._geometry.cells
        found: dict[Any, None] = {}
        for spot in range(self._geometry.area):
            if marks[spot] == mark:
                found[cells[spot]] = None
        return found.keys()

    def bits(self, content: object) -> int:
        """The same cells as one number, in which a cell is bit `row * columns + column`."""
        return int(self._marks.translate(_AS_DIGITS[_mark_of(content)])[::-1], 2)

    def count(self, content: object) -> int:
        """How many cells have this content."""
        return self._marks.count(_mark_of(content))

    def row(self, row: Any) -> tuple[Content, ...]:
        """The contents of a row, from the left. Row -1 is the bottom one."""
        geometry = self._geometry
        first = _index("row", row, geometry.rows) * geometry.columns
        return tuple([_CONTENTS[mark] for mark in self._marks[first : first + geometry.columns]])

    def column(self, column: Any) -> tuple[Content, ...]:
        """The contents of a column, from the top. Column -1 is the last."""
        width = self._geometry.columns
        first = _index("column", column, width)
        return tuple([_CONTENTS[mark] for mark in self._marks[first::width]])

    # New grids

    def put(self, content: object, *cells: Sequence[int]) -> Grid:
        """The grid with this content in these cells."""
        mark, marks = _mark_of(content), self._copy()
        for cell in cells:
            marks[self._on_board(cell)] = mark
        return self._with(marks)

    def move(self, start: Sequence[int], end: Sequence[int]) -> Grid:
        """The grid with the piece on `start` moved to `end`, in place of whatever was there."""
        marks, spot = self._copy(), self._on_board(start)
        marks[spot] = EMPTY
        marks[self._on_board(end)] = self._marks[spot]
        return self._with(marks)

    def jump(self, start: Sequence[int], end: Sequence[int]) -> Grid:
        """The same as `move`, but any piece `between` the two cells is taken off."""
        first, last = self._on_board(start), self._on_board(end)
        marks, step = self._copy(), self._step_between(first, last)
        spot = first
        while spot != last:
            if self._marks[spot] != BLOCKED:
                marks[spot] = EMPTY
            spot += step
        marks[last] = self._marks[first]
        return self._with(marks)

    def crop(self, cells: Iterable[Sequence[int]]) -> Grid:
        """The smallest grid that holds these cells as they are. Its other cells are blocked."""
        spots = vec[i64]()
        for cell in cells:
            spots = append(spots, self._on_board(cell))
        if not len(spots):
            raise ArgumentError("a grid cannot be cropped to no cells")
        return self._cropped(spots)

    def _cropped(self, spots: vec[i64]) -> Grid:
        width = self._geometry.columns
        top = bottom = spots[0] // width
        left = right = spots[0] % width
        for spot in spots:
            top, bottom = min(top, spot // width), max(bottom, spot // width)
            left, right = min(left, spot % width), max(right, spot % width)
        rows, columns = bottom - top + 1, right - left + 1
        marks = bytearray(_ALL_BLOCKED[0 : rows * columns])
        for spot in spots:
            marks[(spot // width - top) * columns + spot % width - left] = self._marks[spot]
        return Grid(rows, columns, bytes(marks))

    def symmetries(self, kind: object = "all") -> list[Grid]:
        """This grid and then its images, for a kind that `GridGame.symmetry` may name."""
        return [self._image(symmetry) for symmetry in symmetries_called(kind)]

    def _image(self, symmetry: i64) -> Grid:
        geometry = self._geometry
        marks = _read(self._marks, geometry.reading(symmetry))
        if symmetry & TRANSPOSED:
            return Grid(geometry.columns, geometry.rows, marks)
        return Grid(geometry.rows, geometry.columns, marks)

    # Looking round a cell

    def neighbours(self, cell: Sequence[int], directions: Directions = _ORTHOGONAL) -> list[Place]:
        """The cells one step away that are not blocked."""
        geometry, spot = self._geometry, self._on_board(cell)
        found = vec[i64]()
        for direction in directions:
            down, right = direction_of(direction)
            near = geometry.beyond(spot, down, right)
            if self._mark_at(near) != BLOCKED:
                found = append(found, near)
        return self._in_order(found)

    def ray(self, cell: Sequence[int], direction: Sequence[int]) -> list[Place]:
        """The cells in one direction, nearest first, up to the edge or a blocked cell."""
        spots = self._walk(self._on_board(cell), direction, True, vec[i64]())
        return [self._geometry.cells[spot] for spot in spots]

    def reach(self, cell: Sequence[int], directions: Directions) -> list[Place]:
        """The empty cells to which a piece could slide, as a rook or a queen does."""
        spot, found = self._on_board(cell), vec[i64]()
        for direction in directions:
            found = self._walk(spot, direction, False, found)
        return self._in_order(found)

    def between(self, start: Sequence[int], end: Sequence[int]) -> list[Place]:
        """The cells on the way from one to the other. There are none unless they are in line."""
        first, last = self._on_board(start), self._on_board(end)
        step = self._step_between(first, last)
        distance = (last - first) // step if step else 0
        return [self._geometry.cells[first + n * step] for n in range(1, distance)]

    def _step_between(self, first: i64, last: i64) -> i64:
        """From one spot to the next on the way. If the two are not in line, it is the whole way."""
        width = self._geometry.columns
        down, right = last // width - first // width, last % width - first % width
        distance = max(max(down, -down), max(right, -right))
        if distance < 2 or (down and right and down * down != right * right):
            return last - first
        return (last - first) // distance

    def _walk(self, spot: i64, direction: object, past_pieces: bool, found: vec[i64]) -> vec[i64]:
        down, right = direction_of(direction)
        row, column = spot // self._geometry.columns, spot % self._geometry.columns
        while True:
            row, column = row + down, column + right
            spot = self._geometry.spot_at(row, column)
            mark = self._mark_at(spot)
            if mark == BLOCKED or (mark != EMPTY and not past_pieces):
                return found
            found = append(found, spot)

    # Looking at the whole board

    def steps(
        self, player: object, directions: Directions = (), captures: Directions = ()
    ) -> list[GridMove]:
        """Each move of a player's piece by one step.

        It goes in one of `directions` onto an empty cell, or in one of `captures` onto an enemy.
        """
        own, marks = player_mark(player), self._marks
        steps = self._geometry.steps(directions, captures)
        moves: list[Any] = []
        for spot in range(self._geometry.area):
            if marks[spot] == own:
                for step in steps[spot]:
                    mark: i64 = marks[step.end]
                    if (mark == EMPTY and step.to_empty) or (mark == 1 - own and step.to_enemy):
                        moves.append(step.move)
        return moves

    def jumps(self, player: object, directions: Directions) -> list[GridMove]:
        """Each jump of a player's piece over an enemy beside it, onto the empty cell beyond.

        It may go on over more in the same direction, and each cell where it could stop is a move.
        """
        own, geometry = player_mark(player), self._geometry
        steps = geometry.steps((), directions)
        moves: list[Any] = []
        for spot in range(geometry.area):
            if self._marks[spot] == own:
                for step in steps[spot]:
                    over = step.end
                    while self._mark_at(over) == 1 - own:
                        end = geometry.beyond(over, step.down, step.right)
                        if self._mark_at(end) != EMPTY:
                            break
                        moves.append(geometry.move(spot, end))
                        over = geometry.beyond(end, step.down, step.right)
        return moves

    def lines(self, k: Any, *contents: object) -> list[tuple[Place, ...]]:
        """Each stretch of `k` cells in a row, a column or a diagonal that has only these contents.

        By default, that is anything but a blocked cell.
        """
        length: i64 = min(require_whole("k", k, 1), MAX_CELLS + 1)
        geometry, wanted = self._geometry, _wanted(contents)
        lines: list[tuple[Place, ...]] = []
        for spot in range(geometry.area):
            if not self._is_among(spot, wanted):
                continue
            for down, right in _ONWARD if length > 1 else _ONWARD[:1]:
                if self._run(spot, down, right, wanted, length) == length:
                    step = down * geometry.columns + right
                    lines.append(tuple([geometry.cells[spot + n * step] for n in range(length)]))
        return lines

    def _run(self, spot: i64, down: i64, right: i64, wanted: i64, most: i64) -> i64:
        run: i64 = 0
        while run < most and self._is_among(spot, wanted):
            spot = self._geometry.beyond(spot, down, right)
            run += 1
        return run

    def regions(self, *contents: object, directions: Directions = _ORTHOGONAL) -> list[Set[Place]]:
        """The connected sets of cells with these contents: by default, all that are not blocked."""
        regions = self._regions(_wanted(contents), directions)
        return [dict.fromkeys(self._in_order(spots)).keys() for spots in regions]

    def _regions(self, wanted: i64, directions: Directions) -> list[vec[i64]]:
        steps, unseen = self._geometry.steps(directions, ()), self._copy()
        area = self._geometry.area
        queue = vec[i64]([0] * area)  # one region after another
        regions: list[vec[i64]] = []
        end: i64 = 0
        for first in range(area):
            if unseen[first] == _SEEN or not self._is_among(first, wanted):
                continue
            start = visited = end
            unseen[first], queue[end] = _SEEN, first
            end += 1
            while visited < end:
                for step in steps[queue[visited]]:
                    if self._is_among(step.end, wanted) and unseen[step.end] != _SEEN:
                        unseen[step.end], queue[end] = _SEEN, step.end
                        end += 1
                visited += 1
            regions.append(queue[start:end])
        return regions

    # A grid is a value

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Grid)
            and self._marks == other._marks
            and self._geometry.columns == other._geometry.columns
        )

    def __hash__(self) -> int:
        return hash(self._marks)

    def __reduce__(self) -> tuple[Any, ...]:
        return Grid, (self.rows, self.columns, self._marks)

    def __str__(self) -> str:
        return write_lettered(symbol_rows(self))

    def __repr__(self) -> str:
        return f"Grid.from_diagram({self.diagram()!r})"

    def _mark_at(self, spot: i64) -> i64:
        if spot == OFF:
            return BLOCKED
        return self._marks[spot]

    def _is_among(self, spot: i64, wanted: i64) -> bool:
        return spot != OFF and (wanted >> self._mark_at(spot)) & 1 == 1

    def _on_board(self, cell: object) -> i64:
        spot = self._geometry.spot(cell)
        if spot == OFF:
            raise ArgumentError(f"{show(cell)} is off the grid of {self.rows} x {self.columns}")
        return spot

    def _in_order(self, spots: vec[i64]) -> list[Any]:
        return [self._geometry.cells[spot] for spot in sorted(spots)]

    def _copy(self) -> bytearray:
        return bytearray(self._marks[0 : self._geometry.area])  # mypyc has a short cut for this.

    def _with(self, marks: bytearray) -> Grid:
        return Grid(self._geometry, None, bytes(marks))


# What the library asks of a grid, and users do not


def checked_size(rows: object, columns: object, longest: int) -> tuple[int, int]:
    """A height and a width from outside. With no width, the board is square."""
    height = require_whole("rows", rows, 1, longest, InvalidStateError)
    width = height
    if columns is not None:
        width = require_whole("columns", columns, 1, longest, InvalidStateError)
    if height * width > MAX_CELLS:
        raise InvalidStateError(f"a board has at most {int(MAX_CELLS):,} cells")
    return height, width


def grid_of(rows: Sequence[str]) -> Grid:
    """The grid with these rows of X, O, dots and #, which are equally long."""
    height, width = checked_size(len(rows), len(rows[0]), MAX_CELLS)
    return Grid(height, width, "".join(rows).encode().translate(_AS_MARKS))


def symbol_rows(grid: Grid) -> list[str]:
    symbols, width = grid._marks.translate(_AS_SYMBOLS).decode(), grid.columns
    return [symbols[start : start + width] for start in range(0, len(symbols), width)]


def cropped_regions(grid: Grid, contents: Sequence[object], directions: Directions) -> list[Grid]:
    return [grid._cropped(spots) for spots in grid._regions(_wanted(contents), directions)]


def symmetries_called(kind: object) -> tuple[int, ...]:
    symmetries = SYMMETRIES.get(kind) if isinstance(kind, str) else None
    if symmetries is None:
        kinds = listed(map(repr, SYMMETRIES), "or")
        raise ArgumentError(f"a symmetry must be {kinds}, not {show(kind)}")
    return symmetries


def least_image(grid: Grid, kind: object, is_second: bool, colours_alike: bool) -> object:
    """A key that all of a grid's images share. It tells the turn, or the colours from the mover."""
    geometry, marks = grid._geometry, grid._marks
    if is_second and colours_alike:
        marks, is_second = marks.translate(_SWAPPED), False
    symmetries = symmetries_called(kind)
    first: i64 = 0
    end: i64 = len(symmetries)
    if end > TRANSPOSED and geometry.rows != geometry.columns:  # An oblong is read lying down.
        if geometry.rows < geometry.columns:
            end = TRANSPOSED
        else:
            first = TRANSPOSED
    least: i64 = symmetries[first]
    reading = geometry.reading(least)
    for place in range(first + 1, end):
        other = geometry.reading(symmetries[place])
        if _precedes(marks, other, reading):
            least, reading = symmetries[place], other
    width = geometry.rows if least & TRANSPOSED else geometry.columns
    if geometry.area > _MOST_PACKED:
        return width, is_second, _read(marks, reading)
    key: i64 = 1  # so that the length shows
    for spot in reading:
        key = 4 * key + marks[spot]
    return 64 * key + 2 * width + int(is_second)


def _read(marks: bytes, reading: vec[i64]) -> bytes:
    image = bytearray(marks[0 : len(marks)])
    for spot in range(len(reading)):
        image[spot] = marks[reading[spot]]
    return bytes(image)


def _precedes(marks: bytes, one: vec[i64], other: vec[i64]) -> bool:
    for place in range(len(one)):
        if marks[one[place]] != marks[other[place]]:
            return marks[one[place]] < marks[other[place]]
    return False


def weighed(grid: Grid, table: Any, player: object) -> float:
    """What a player's pieces are worth by a table, less the other's."""
    own, marks = player_mark(player), grid._marks
    rows, columns = grid._geometry.rows, grid._geometry.columns
    lead = 0.0
    for row in range(rows):
        worths = table_row(table, row, rows, columns)
        for column in range(columns):
            mark: i64 = marks[row * columns + column]
            if mark == own:
                lead += as_float(worths[column])
            elif mark == 1 - own:
                lead -= as_float(worths[column])
    return lead


def table_row(table: Any, row: i64, rows: i64, columns: i64) -> list[Any]:
    try:
        if len(table) == rows:
            worths = table[row]
            if len(worths) == columns:
                return worths if isinstance(worths, list) else list(worths)
    except TypeError:
        pass
    raise ArgumentError(f"the table must be {rows} rows of {columns} numbers, not {show(table)}")


def as_float(number: object) -> float:
    if isinstance(number, int):
        return float(number)
    if isinstance(number, float):
        return number
    return float(require_number("a cell's worth", number))


def is_listed(move: object, moves: Any) -> bool:
    """Whether a move is the very object that a tuple holds. Comparing values is far slower."""
    if isinstance(moves, tuple):
        for listed_move in moves:
            if listed_move is move:
                return True
    return False


def player_mark(player: object) -> i64:
    if player is _FIRST:
        return 0
    if player is _SECOND:
        return 1
    raise ArgumentError(f"player must be Player.FIRST or Player.SECOND, not {show(player)}")


def _mark_of(content: object) -> i64:
    if content is _FIRST or content is _SECOND:
        return player_mark(content)
    if content is None:
        return EMPTY
    if isinstance(content, str) and content == "#":
        return BLOCKED
    raise ArgumentError(f"a cell holds a Player, Grid.EMPTY or Grid.BLOCKED, not {show(content)}")


def _wanted(contents: Sequence[object]) -> i64:
    """A bit for the mark of each content. None means all but BLOCKED."""
    wanted: i64 = 0
    for content in contents:
        wanted |= 1 << _mark_of(content)
    return wanted or (1 << BLOCKED) - 1


def _index(name: str, number: Any, count: i64) -> i64:
    if not (type(number) is int and -int(count) <= number < int(count)):
        number = require_whole(name, number, -count, count - 1)
    whole: i64 = number
    return whole % count
