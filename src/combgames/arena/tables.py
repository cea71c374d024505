"""Tables as text, HTML and CSV. Whatever a name holds, it stays text."""

import csv
import html
import io
import math
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = r"(?is)\s*([=+\-@＝＋－＠].*|[\d\s.,:/%$()+-]+(e[+-]?\d+)?|true|false)\s*|[\t\r\n].*"


def text_table(rows: Sequence[Sequence[str]], notes: Iterable[str] = ()) -> str:
    """Aligned columns, the first to the left, with notes below."""
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for name, *cells in rows:
        numbers = [cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True)]
        lines.append("  ".join([name + " " * (widths[0] - _width(name)), *numbers]))
    return "\n".join([*lines, *map(printable, notes)])


def html_table(rows: Sequence[Sequence[str]], notes: Iterable[str] = ()) -> str:
    """A table whose first row is its headings, with notes below."""
    head, body = _html_row("th", rows[0]), "".join(_html_row("td", row) for row in rows[1:])
    below = "".join(f"<p>{html.escape(printable(note))}</p>" for note in notes)
    # The classes stop a notebook from reading the text between two dollar signs as mathematics.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"<table><thead>{head}</thead><tbody>{body}</tbody></table>{below}</div>"
    )


def csv_table(headings: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    """CSV with all text quoted. A number that is not finite is left empty."""
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow(headings)
    writer.writerows([_csv_cell(row[heading]) for heading in headings] for row in rows)
    return file.getvalue()


def printable(text: str) -> str:
    """Text with line ends and other control characters spelled out."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def _width(text: str) -> int:
    letters = (c for c in text if not unicodedata.combining(c))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in letters)


def _html_row(tag: str, cells: Sequence[str]) -> str:
    sides = ["left"] + ["right"] * (len(cells) - 1)
    written = (
        f'<{tag} style="text-align:{side}">{html.escape(printable(cell))}</{tag}>'
        for side, cell in zip(sides, cells, strict=True)
    )
    return f"<tr>{''.join(written)}</tr>"


def _csv_cell(value: object) -> object:
    if isinstance(value, str) and re.fullmatch(_NOT_TEXT, value):
        return "'" + value
    return None if isinstance(value, float) and not math.isfinite(value) else value
