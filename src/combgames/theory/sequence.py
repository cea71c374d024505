"""Nim-sequences: the Grundy value of each single heap."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, final, overload

from combgames.core.arguments import require_whole
from combgames.core.errors import ArgumentError, BudgetError
from combgames.core.progress import ProgressOption, require_progress
from combgames.core.text import show
from combgames.theory.folded_table import FoldedTable, fold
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

    It returns at once: values are worked out when they are asked for.

    Args:
        code_or_takes: An octal code such as "0.77", a name such as "Kayles", or the takes of a
            subtraction game, such as `[2, 3, 7]` or a range.
        budget: The most steps to spend on this sequence, a step being one option looked at. The
            default takes seconds compiled, and about a minute uncompiled. Heaps up to 10,000 have
            values whatever the budget.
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

    Printed, or shown in a notebook, it is a table folded at its period.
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
