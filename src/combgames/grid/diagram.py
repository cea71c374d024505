"""Reading and writing a board that is drawn as text."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import filterfalse, pairwise

import attrs

from combgames.core.arguments import require_player
from combgames.core.errors import InvalidStateError
from combgames.core.player import PLAYERS, Player
from combgames.core.text import counted, plain, show
from combgames.grid.move import column_name

MAX_DIAGRAM_LENGTH = 100_000
EMPTY_SYMBOLS = ".-_·*"

_STATUS = re.compile(r"(\w+( \w+)? to move\.?|\w+( \w+)? wins\b.*|drawn\b.*)", re.IGNORECASE)
_CAPTION = re.compile(r".*(\(X\)| moved last).*")
_RULED_LINE = re.compile(r"[-| ]*[+=][-=+| ]*")
_COLUMN_LETTERS = re.compile(r"\W*a(\W*b[\Wa-z]*)?", re.IGNORECASE)
_SPACING = re.compile(r"[\s\d,]")
_BARS_BETWEEN_ROWS = re.compile(r"\s*[^\s/|]+(\|[^\s/|]+)+\s*")  # as CGSuite has them
_NUMBERED_ROW = re.compile(r"(\d{0,9})\D+?(\d{0,9})")


@attrs.frozen
class Legend:
    """How people draw a game's board.

    Attributes:
        symbols: What may stand for X, O, # or a dot, in upper case. A diagram shows the first.
        advice: What to draw, for a message.
        square: Whether the board is always square, so that its cells may all come on one line.
        rivals: Two sets of symbols that do not mix, since nobody could tell whose is which.
    """

    symbols: Mapping[str, str]
    advice: str
    square: bool = False
    rivals: tuple[str, str] = ("", "")

    def meanings(self) -> dict[str, str]:
        meanings = dict.fromkeys(EMPTY_SYMBOLS, ".")
        return meanings | {way: symbol for symbol, ways in self.symbols.items() for way in ways}

    def drawn(self, diagram: str) -> str:
        """A grid's diagram, in this game's symbols."""
        for symbol, ways in self.symbols.items():
            if symbol != ".":
                diagram = diagram.replace(symbol, ways[0])
        return diagram


PLAIN = Legend(
    {"X": "XB●", "O": "OW○", "#": "#■█"},
    "X for the first player, O for the second, # for a blocked cell, or a dot for an empty one",
)


@attrs.frozen
class Drawing:
    """What a diagram shows: rows of X, O, dots and #, and perhaps some words under them."""

    rows: list[str]
    captions: list[str]
    legend: Legend

    def turn(self, given: object, name_of: Callable[[Player], str]) -> Player | None:
        """The `given` player, or else the one whom the words give the turn, or else None."""
        if given is not None:
            return require_player("turn", given)
        words = "\n".join(self.captions)
        if said := re.search(r"(?im)^(.{1,40}) to move\.?$", words):
            return self._player_called(said[1], name_of)
        if said := re.search(r"(?im)(?:^|,)([^,\n]{1,40}) moved last$", words):
            return self._player_called(said[1].strip(), name_of).other
        winners = [p for p in PLAYERS if f"{name_of(p)} wins".upper() in words.upper()]
        return winners[0].other if winners else None

    def _player_called(self, name: str, name_of: Callable[[Player], str]) -> Player:
        for player, symbol in zip(PLAYERS, "XO", strict=True):
            if name.upper() in (name_of(player).upper(), *self.legend.symbols.get(symbol, "")):
                return player
        names = " or ".join(map(name_of, PLAYERS))
        raise InvalidStateError(f"the diagram gives the turn to {show(name)}, not {names}")


def read_board(diagram: object, legend: Legend) -> Drawing:
    """The board that a diagram shows, however it was drawn."""
    text = _as_text(diagram)
    if "#" in legend.symbols and _BARS_BETWEEN_ROWS.fullmatch(text):
        text = text.replace("|", "/")
    lines = _lines(text)
    captions = [line for line in lines if _STATUS.fullmatch(line) or _CAPTION.fullmatch(line)]
    drawn = "\n".join(filterfalse(set(captions).__contains__, lines)).replace("\\", "")
    if "O" in legend.symbols and not re.search("[1-9]", drawn) and _SPACING.sub("", drawn):
        drawn = drawn.replace("0", "O")  # With no coordinates about, a zero is a nought.
    if "|" not in drawn and not _numbers_are_coordinates(drawn.splitlines()):
        raise InvalidStateError("numbers are read as coordinates: draw empty cells as dots")
    rows = _rows(drawn.splitlines())
    if legend.square:
        # Programs write the mover after the cells.
        if len(rows[-1]) == 1 < len(rows[0]) and len(rows) in (2, len(rows[0]) + 1):
            captions.append(f"{rows.pop()} to move")
        rows = as_square(rows)
    return Drawing(_in_plain_symbols(rows, legend), captions, legend)


def _numbers_are_coordinates(lines: list[str]) -> bool:
    """Whether any numbers count the rows along an edge, or the columns on a line of their own."""
    rulers = [line for line in lines if not _SPACING.sub("", line)]
    if any(re.search(r"\b0[ ,]*0", line) for line in rulers):
        return False
    rows = [line.strip() for line in lines if _SPACING.sub("", line) and not _is_ruling(line)]
    edges = [found.groups() for found in map(_NUMBERED_ROW.fullmatch, rows) if found]
    return len(edges) == len(rows) and all(map(_counts_by_ones, zip(*edges, strict=True)))


def _counts_by_ones(edge: Sequence[str]) -> bool:
    if not all(edge):
        return not any(edge)
    return all(abs(int(one) - int(other)) == 1 for one, other in pairwise(edge))


def as_square(rows: list[str]) -> list[str]:
    """One row of 9 cells as three of 3, and so on. Any other rows are left as they are."""
    side = math.isqrt(len(rows[0]))
    if len(rows) > 1 or side * side != len(rows[0]):
        return rows
    return [rows[0][start : start + side] for start in range(0, side * side, side)]


def _in_plain_symbols(rows: list[str], legend: Legend) -> list[str]:
    meanings, used = legend.meanings(), set("".join(rows).upper())
    if meanings["*"] == "X" and any(meanings.get(symbol) == "X" for symbol in used - {"*"}):
        meanings["*"] = "."  # Beside another sign for Black, a star marks an empty cell.
    for number, row in enumerate(rows, 1):
        if strange := [symbol for symbol in row if symbol.upper() not in meanings]:
            raise InvalidStateError(f"row {number} has {strange[0]!a}: draw {legend.advice}")
        if len(row) != len(rows[0]):
            cells = counted(len(row), "cell")
            raise InvalidStateError(f"row {number} has {cells}, but row 1 has {len(rows[0])}")
    if legend.square and len(rows) != len(rows[0]):
        raise InvalidStateError(
            f"the board must be square, but it has {counted(len(rows), 'row')} "
            f"of {counted(len(rows[0]), 'cell')}"
        )
    if all(used & set(symbols) for symbols in legend.rivals):
        ways = ", or as ".join(" and ".join(symbols) for symbols in legend.rivals)
        raise InvalidStateError(f"draw the pieces as {ways}, but do not mix them")
    return ["".join(meanings[symbol.upper()] for symbol in row) for row in rows]


def read_diagram(diagram: object) -> tuple[list[str], str]:
    """The rows of a diagram, one character to a cell, and its line about the turn, if any.

    Rows end with a line end or a slash. Coordinates, spaces, commas and ruled lines are dropped.
    """
    lines = _lines(_as_text(diagram))
    status = next(filter(_STATUS.fullmatch, lines), "")
    return _rows([line for line in lines if not _STATUS.fullmatch(line)]), status


def _as_text(diagram: object) -> str:
    if isinstance(diagram, list | tuple) and all(isinstance(row, str) for row in diagram):
        diagram = "\n".join(diagram)
    if not isinstance(diagram, str):
        raise InvalidStateError(f"a diagram must be text, not {show(diagram)}")
    if len(diagram) > MAX_DIAGRAM_LENGTH:
        raise InvalidStateError(f"a diagram has at most {MAX_DIAGRAM_LENGTH:,} characters")
    return plain(diagram)


def _lines(text: str) -> list[str]:
    lines = [line.strip() for line in text.replace("/", "\n").strip().splitlines()]
    if len(lines) == 1 and len(lines[0].split()[0]) > 1:
        # "X.O .X. ...", and perhaps "O to move" after it
        cells, *status = re.split(r"(?i)\s(\w+ to move\.?)$", lines[0])
        return cells.split() + status[:1]
    return lines


def _rows(lines: list[str]) -> list[str]:
    rows = [_SPACING.sub("", line) for line in lines if not _is_ruling(line)]
    rows = _between_bars(rows) if any("|" in row for row in rows) else list(filter(None, rows))
    if not any(rows):
        raise InvalidStateError("the diagram has no rows")
    return rows


def _is_ruling(line: str) -> bool:
    return bool(_RULED_LINE.fullmatch(line) or _COLUMN_LETTERS.fullmatch(line))


def _between_bars(lines: list[str]) -> list[str]:
    """Rows whose cells are parted by bars, and may be blank when empty."""
    rows = [line.split("|") for line in lines if "|" in line or line.strip("-")]
    has_blanks = not any(symbol in cell for row in rows for cell in row for symbol in EMPTY_SYMBOLS)
    for edge in (0, -1):
        # Nothing beyond the outer bars means a frame, unless it is the blank edge of a square.
        if not any(row[edge] for row in rows) and not (has_blanks and len(rows[0]) == len(rows)):
            rows = [row[1:] if edge == 0 else row[:-1] for row in rows]
    if has_blanks and len(rows[0]) != len(rows) and not all(map(all, rows)):
        raise InvalidStateError("the edges of this diagram are unclear: draw empty cells as dots")
    return ["".join(cell or "." for cell in row) for row in rows]


def write_numbered(diagram: str, *, number_rows: bool = False) -> str:
    """A one-line diagram laid out under the numbers of its columns."""
    rows = diagram.split("/")
    table: list[Sequence[str]] = [[str(number + 1) for number in range(len(rows[0]))], *rows]
    if number_rows:
        table = [[str(number or ""), *row] for number, row in enumerate(table)]
    width = max((len(entry) for row in table for entry in row), default=0)
    return "\n".join(" ".join(entry.rjust(width) for entry in row) for row in table)


def write_lettered(rows: Sequence[str], slant: int = 0) -> str:
    """Numbered rows under their columns' letters, each `slant` spaces right of the last."""
    names, margin = [column_name(column) for column in range(len(rows[0]))], len(str(len(rows)))

    def spaced(cells: Sequence[str]) -> str:
        return " ".join(cell.rjust(len(names[-1])) for cell in cells)

    lines = [f"{' ' * slant * n}{n + 1:>{margin}} {spaced(row)}" for n, row in enumerate(rows)]
    return "\n".join([" " * (margin + 1 - slant) + spaced(names), *lines])
