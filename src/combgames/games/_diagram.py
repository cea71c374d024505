"""Reading a board that is drawn as text."""

import re

from combgames.core._errors import InvalidStateError
from combgames.core._text import plain, show

MAX_DIAGRAM_LENGTH = 100_000

_STATUS = re.compile(r"(\w+ to move\.?|\w+ wins\b.*|drawn\b.*)", re.IGNORECASE)
_RULED_LINE = re.compile(r"[-=+ ]*[+=][-=+ ]*")
_COLUMN_LETTERS = re.compile(r"a\W*b\W*c\W*d[\We-j]*", re.IGNORECASE)
_BLANK_BETWEEN_BARS = re.compile(r"(?<=\|)\s+(?=\|)")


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
    lines = [line.strip() for line in plain(diagram).replace("/", "\n").splitlines()]
    barred = any("|" in line for line in lines)
    rows, status = [], ""
    for line in lines:
        if _STATUS.fullmatch(line):
            status = line
        elif not _is_decoration(line, barred):
            rows.append(re.sub(r"[\s\d|,]", "", _BLANK_BETWEEN_BARS.sub(".", line)))
    if not any(rows):
        raise InvalidStateError("the diagram has no rows")
    return [row for row in rows if row], status


def _is_decoration(line: str, barred: bool) -> bool:
    # Without bars between the cells, "---" is a row of empty cells.
    dashes = barred and not line.strip("-")
    return dashes or bool(_RULED_LINE.fullmatch(line) or _COLUMN_LETTERS.fullmatch(line))
