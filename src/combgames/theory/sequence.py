"""Nim-sequences: the Grundy value of each single heap."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from html import escape
from typing import Any, NamedTuple, final, overload

import attrs

from combgames.core.arguments import require_whole
from combgames.core.errors import ArgumentError, BudgetError
from combgames.core.progress import ProgressOption, require_progress
from combgames.core.text import show
from combgames.theory.heap_values import Cycle, heap_values
from combgames.theory.rules import Takes, describe_rules, read_code, read_takes
from combgames.theory.work import DEFAULT_STEPS, in_steps, require_steps

MAX_SLICE = 10**8

_GLANCE = 10**7  # the steps that showing a sequence may spend on its period


def nim_sequence(
    code_or_takes: str | Iterable[int],
    *,
    budget: int = DEFAULT_STEPS,
    progress: ProgressOption = None,
) -> NimSequence:
    """The Grundy values of heaps 0, 1, 2, ... in an octal game or a subtraction game.

    It returns at once: values are worked out when they are asked for. In an octal game that takes
    close to linear time if few heaps have rare values, and otherwise quadratic time.

    Args:
        code_or_takes: An octal code such as "0.77", a name such as "Kayles", or the takes of a
            subtraction game, such as `[2, 3, 7]` or a range.
        budget: The most steps to spend on this sequence, 1 for each option looked at, and 30 for
            each heap. The default takes seconds compiled, and about a minute uncompiled. Heaps up
            to 10,000 have values whatever the budget.
        progress: True for a progress bar, or a function to call with a `Progress`.

    Raises:
        ArgumentError: The code or the takes are malformed.
    """
    return NimSequence(code_or_takes, budget=budget, progress=progress)


@final
class NimSequence:
    """An endless sequence of Grundy values, made by `nim_sequence`.

    `sequence[n]` is the value of a heap of n, and `sequence[:20]` is a list. A small heap never
    waits for the period, and a heap of any size is immediate once that is known. A heap that the
    budget cannot reach raises `BudgetError`. Work that was interrupted is kept, and taken up again.

    A table holds values up to 65,535, and a slice holds up to 100 million of them.

    Printed, or shown in a notebook, it is a table folded at its period, of up to 16 rows and 40
    columns. That spends at most 10 million steps on the period, so ask for a harder one first.
    """

    __slots__ = ("_budget", "_progress", "_rules", "_values")

    def __init__(
        self,
        code_or_takes: str | Iterable[int],
        *,
        budget: int = DEFAULT_STEPS,
        progress: ProgressOption = None,
    ) -> None:
        self._rules: str | Takes
        if isinstance(code_or_takes, str | float):
            self._rules = read_code(code_or_takes, ArgumentError)
        else:
            self._rules = read_takes(code_or_takes, ArgumentError)
        self._budget = require_steps(budget)
        self._progress = require_progress(progress)
        self._values = heap_values(self._rules, shared=False)

    @property
    def period(self) -> int:
        """The least p such that G(n + p) = G(n) for all large n. It is proven, never guessed.

        The proof is a run of values that recurs, or in an octal game Guy and Smith's theorem.

        Raises:
            BudgetError: No period was proven within the budget.
        """
        return self._cycle().period

    @property
    def preperiod(self) -> int:
        """The least heap from which the period holds.

        Raises:
            BudgetError: No period was proven within the budget.
        """
        return self._cycle().preperiod

    @overload
    def __getitem__(self, heap: int) -> int: ...
    @overload
    def __getitem__(self, heap: slice) -> list[int]: ...
    def __getitem__(self, heap: int | slice) -> int | list[int]:
        if not isinstance(heap, slice):
            return self._value(require_whole("a heap", heap))
        heaps = _heaps_in(heap)
        if heaps:
            self._value(heaps[-1])
        return list(map(self._values.value, heaps))

    def __iter__(self) -> Iterator[int]:
        return map(self._value, itertools.count())

    # Without this, `in` would look for a missing value for ever.
    __contains__ = None

    def __eq__(self, other: object) -> bool:
        return self._rules == other._rules if isinstance(other, NimSequence) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(NimSequence, budget=self._budget), (self._rules,)

    def __repr__(self) -> str:
        return f"nim_sequence({self._rules!r})"

    def __str__(self) -> str:
        return self._folded().to_text()

    def _repr_html_(self) -> str:
        return self._folded().to_html()

    def _value(self, heap: int) -> int:
        if not self._values.has_reached(heap):
            with in_steps(self._budget, self._progress) as budget:
                self._values.reach(heap, budget)
        return self._values.value(heap)

    def _folded(self) -> FoldedTable:
        with suppress(BudgetError), in_steps(min(self._budget, _GLANCE)) as budget:
            self._values.prove(budget)
        return fold(describe_rules(self._rules), self._value, self._values.cycle)

    def _cycle(self) -> Cycle:
        with in_steps(self._budget, self._progress) as budget:
            return self._values.prove(budget)


def _heaps_in(part: slice) -> range:
    if part.stop is None:
        raise ArgumentError("a nim-sequence has no end, so a slice needs one, as in [:20]")
    start = 0 if part.start is None else require_whole("the start of a slice", part.start)
    step = 1 if part.step is None else require_whole("the step of a slice", part.step, 1)
    heaps = range(start, require_whole("the end of a slice", part.stop), step)
    if heaps[MAX_SLICE:]:
        raise ArgumentError(f"a slice holds at most {MAX_SLICE:,} values, unlike {show(heaps)}")
    return heaps


# A nim-sequence as the textbooks print it: a row for each period, so that columns settle down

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
