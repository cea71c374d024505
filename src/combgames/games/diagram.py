"""Reading and writing a board that is drawn as text."""

import re
from collections.abc import Sequence

from combgames.core.errors import InvalidStateError
from combgames.core.text import counted, plain, show

MAX_DIAGRAM_LENGTH = 100_000
EMPTY_SYMBOLS = ".-_·*"

_STATUS = re.compile(r"(\w+ to move\.?|\w+ wins\b.*|drawn\b.*)", re.IGNORECASE)
_RULED_LINE = re.compile(r"[-| ]*[+=][-=+| ]*")
_COLUMN_LETTERS = re.compile(r"\W*a\W*b[\Wc-s]*", re.IGNORECASE)
_SPACING = re.compile(r"[\s\d,]")


def read_diagram(diagram: object) -> tuple[list[str], str]:
    """The rows of a diagram, one character to a cell, and its line about the turn, if any.

    Rows end with a line end or a slash. Coordinates, spaces, commas and ruled lines are dropped.
    """
    if isinstance(diagram, list | tuple) and all(isinstance(row, str) for row in diagram):
        diagram = "\n".join(diagram)
    if not isinstance(diagram, str):
        raise InvalidStateError(f"a diagram must be text, not {show(diagram)}")
    if len(diagram) > MAX_DIAGRAM_LENGTH:
        raise InvalidStateError(f"a diagram has at most {MAX_DIAGRAM_LENGTH:,} characters")
    lines = [line.strip() for line in plain(diagram).replace("/", "\n").strip().splitlines()]
    if len(lines) == 1 and len(lines[0].split()[0]) > 1:
        lines = lines[0].split()  # "X.O .X. ..."
    status = next(filter(_STATUS.fullmatch, lines), "")
    rows = [_SPACING.sub("", line) for line in lines if not _is_decoration(line)]
    rows = _between_bars(rows) if any("|" in row for row in rows) else list(filter(None, rows))
    if not rows:
        raise InvalidStateError("the diagram has no rows")
    return rows, status


def require_full_row(rows: Sequence[str], number: int) -> None:
    """Refuse a row, counted from 1, that is not as long as the first."""
    if (cells := len(rows[number - 1])) != len(rows[0]):
        raise InvalidStateError(
            f"row {number} has {counted(cells, 'cell')}, but row 1 has {len(rows[0])}"
        )


def _is_decoration(line: str) -> bool:
    return any(pattern.fullmatch(line) for pattern in (_STATUS, _RULED_LINE, _COLUMN_LETTERS))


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
