"""A nim-sequence as the textbooks print it: a row for each period, so that columns settle down."""

from collections.abc import Callable
from html import escape
from typing import NamedTuple

import attrs

from combgames.theory.heap_values import Cycle

_MAX_COLUMNS = 40
_MAX_ROWS = 16
_UNFOLDED_ROWS, _UNFOLDED_COLUMNS = 10, 20

# Each mark sets both colours, to suit light and dark pages, and differs by more than colour.
_CELL = "padding:2px 5px;text-align:right;"
_LOSING = "background:#cfe3ff;color:#002a66;font-weight:bold;"
_EXCEPTION = "background:#ffe2b3;color:#5c3100;"
_BOXED = "outline:2px solid #c26a00;outline-offset:-2px;"


class Cell(NamedTuple):
    heap: int
    value: int
    exception: bool  # the value is not the one that its column settles on


@attrs.frozen
class FoldedTable:
    """Some rows of a sequence. An empty row stands for rows left out."""

    caption: str
    rows: list[list[Cell]]
    clipped: bool  # whether columns are left out on the right

    def to_text(self) -> str:
        """The table in plain text."""
        grid = [["heap", *(f"+{column} " for column in range(len(self.rows[0])))]]
        grid += [[str(row[0].heap), *map(_text, row)] if row else ["..."] for row in self.rows]
        first = max(len(line[0]) for line in grid)
        width = max(len(word) for line in grid for word in line[1:])
        lines = [
            " ".join([line[0].rjust(first), *(word.rjust(width) for word in line[1:])])
            + (" ..." if self.clipped and line[1:] else "")
            for line in grid
        ]
        key = "[0] is a losing heap." + " * marks an exception." * self._has_exceptions()
        return "\n".join([self.caption, *map(str.rstrip, lines), key])

    def to_html(self) -> str:
        """The table for a notebook, with its styles inline."""
        columns = len(self.rows[0])
        more = "<td>…</td>" if self.clipped else ""
        head = "".join(f'<th scope="col" style="{_CELL}">+{n}</th>' for n in range(columns))
        body = "".join(
            f'<tr><th scope="row" style="{_CELL}">{row[0].heap}</th>'
            f"{''.join(map(_html, row))}{more}</tr>"
            if row
            else f'<tr><th style="{_CELL}">⋮</th><td colspan="{columns}"></td></tr>'
            for row in self.rows
        )
        key = f'<span style="{_CELL}{_LOSING}">0</span> a losing heap'
        if self._has_exceptions():
            key += f' &nbsp; <span style="{_CELL}{_EXCEPTION}{_BOXED}">n</span> an exception'
        return (
            f'<div style="overflow-x:auto"><p>{escape(self.caption)}</p>'
            '<table style="border-collapse:collapse;font-variant-numeric:tabular-nums">'
            f'<thead><tr><th scope="col" style="{_CELL}">heap</th>{head}</tr></thead>'
            f"<tbody>{body}</tbody></table><p>{key}</p></div>"
        )

    def _has_exceptions(self) -> bool:
        return any(cell.exception for row in self.rows for cell in row)


def _text(cell: Cell) -> str:
    if cell.value == 0:
        return "[0]*" if cell.exception else "[0]"
    return f"{cell.value}{'*' if cell.exception else ' '}"


def _html(cell: Cell) -> str:
    losing = cell.value == 0
    style = (_LOSING if losing else _EXCEPTION * cell.exception) + _BOXED * cell.exception
    title = f"heap {cell.heap}" + ", losing" * losing + ", exception" * cell.exception
    return f'<td title="{title}" style="{_CELL}{style}">{cell.value}</td>'


def fold(name: str, value: Callable[[int], int], cycle: Cycle | None) -> FoldedTable:
    """Lay out a sequence, down to the first row that repeats for ever."""
    if cycle is None:
        caption = f"Grundy values of {name}. No period is proven yet: .period looks further."
        starts = range(0, _UNFOLDED_ROWS * _UNFOLDED_COLUMNS, _UNFOLDED_COLUMNS)
        heaps = [range(start, start + _UNFOLDED_COLUMNS) for start in starts]
        rows = [[Cell(heap, value(heap), False) for heap in row] for row in heaps]
        return FoldedTable(caption, [*rows, []], clipped=False)

    preperiod, period = cycle

    def row(start: int) -> list[Cell]:
        heaps = range(start, start + min(period, _MAX_COLUMNS))
        return [Cell(n, value(n), value(n) != value(n + preperiod * period)) for n in heaps]

    starts = range(0, preperiod + period, period)
    if len(starts) <= _MAX_ROWS:
        rows = [*map(row, starts)]
    else:
        rows = [*map(row, starts[: _MAX_ROWS - 4]), [], *map(row, starts[-3:])]
    caption = (
        f"Grundy values of {name}: period {period:,} from heap {preperiod:,}. "
        "The last row repeats for ever."
    )
    return FoldedTable(caption, rows, clipped=period > _MAX_COLUMNS)
