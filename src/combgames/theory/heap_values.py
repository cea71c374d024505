"""The value of any heap: from a formula, or from a table that grows until its period is proven."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import lru_cache

from combgames.core.errors import BudgetError
from combgames.core.progress import ProgressOption, reporting
from combgames.core.text import counted, show
from combgames.theory.grundy import MAX_BUDGET
from combgames.theory.periods import Cycle, prove_octal, prove_subtraction
from combgames.theory.rules import (
    NOTHING,
    ONE_HEAP,
    TWO_HEAPS,
    Takes,
    describe_rules,
    digits_of,
    takes_up_to,
)
from combgames.theory.sparse_space import OctalTable
from combgames.theory.tables import SubtractionTable, Table

FREE_HEAPS = 10_000  # heaps up to this size have values whatever the budget

_STEPS_PER_REPORT = 2_000_000


class HeapValues(ABC):
    """The Grundy values of one heap game.

    Attributes:
        cycle: The period, if it has been proven yet.
    """

    cycle: Cycle | None = None

    @abstractmethod
    def value(self, heap: int, progress: ProgressOption = None) -> int:
        """The value of a heap. Raises BudgetError if it cannot be had."""

    @abstractmethod
    def prove(self, progress: ProgressOption = None, steps: int = MAX_BUDGET) -> Cycle | None:
        """Look for the period, until the work done in all reaches `steps` or the budget."""

    def takes_to_try(self, takes: Takes, heap: int, target: int) -> Iterable[int]:
        """Largest first, some legal takes. If any take leaves the value `target`, one here does."""
        return reversed(takes_up_to(takes, heap))


class Blocks(HeapValues):
    """Values that climb in blocks, then start again: 0 0 1 1 2 2 3 0 0 1 1 ... for takes 2 to 5."""

    def __init__(self, block: int, period: int) -> None:
        self.block = block
        self.period = period
        self.cycle = Cycle(0, period)

    def value(self, heap: int, progress: ProgressOption = None) -> int:
        return heap % self.period // self.block

    def prove(self, progress: ProgressOption = None, steps: int = MAX_BUDGET) -> Cycle | None:
        return self.cycle

    def takes_to_try(self, takes: Takes, heap: int, target: int) -> Iterable[int]:
        to_start_of_block = min(heap, (heap - target * self.block) % self.period)
        return [*takes_up_to(takes, heap)[-1:], *takes_up_to(takes, to_start_of_block)[-1:]]


class Tabulated(HeapValues):
    """A table that is filled only as far as it is asked.

    Proofs are tried at fixed sizes, and the budget counts from heap 0. So no answer depends on
    what was asked before, and a table can be shared.
    """

    def __init__(self, rules: str | Takes, budget: int) -> None:
        self.rules = rules
        self.budget = budget
        self.table = _empty_table(rules)
        self._next_proof = 16
        self._gave_up = False
        self._lock = threading.RLock()

    def value(self, heap: int, progress: ProgressOption = None) -> int:
        if self.cycle is None and heap >= self.table.count:
            self._fill(heap + 1, MAX_BUDGET if heap <= FREE_HEAPS else self.budget, progress)
        if self.cycle is not None:
            return self.table.value(self.cycle.fold(heap))
        if heap >= self.table.count:
            raise BudgetError(
                f"the values are known up to heap {self.table.count - 1:,}, not {show(heap)}: "
                + why_unproven(self.rules, self.budget)
            )
        return self.table.value(heap)

    def prove(self, progress: ProgressOption = None, steps: int = MAX_BUDGET) -> Cycle | None:
        self._fill(MAX_BUDGET, min(steps, self.budget), progress)
        return self.cycle

    def _fill(self, count: int, steps: int, progress: ProgressOption) -> None:
        table = self.table
        with self._lock, reporting(progress, "steps", self.budget) as report:
            while True:
                self._try_proof()
                if self.cycle is not None or table.count >= count or table.steps >= steps:
                    return
                pause = min(steps, table.steps + _STEPS_PER_REPORT)
                if self._gave_up:
                    table.grow(count, pause)
                else:
                    table.grow(min(count, self._next_proof), min(pause, self.budget))
                report(min(table.steps, self.budget))

    def _try_proof(self) -> None:
        """Try for a proof if one is due: each time the table has grown by an eighth, and last."""
        table = self.table
        spent = table.steps >= self.budget
        if (
            self.cycle is not None
            or self._gave_up
            or not (spent or table.count >= self._next_proof)
        ):
            return
        if isinstance(self.rules, str):
            self.cycle = prove_octal(table, len(digits_of(self.rules)) - 1)
        else:
            self.cycle = prove_subtraction(table, self.rules[-1])
        self._next_proof = table.count + table.count // 8 + 16
        self._gave_up = spent


def why_unproven(rules: str | Takes, budget: int) -> str:
    """What to tell someone who needed the period."""
    return (
        f"no period of {describe_rules(rules)} was proven within the budget of "
        f"{counted(budget, 'step')}; nim_sequence and grundy go further with a larger budget="
    )


def _empty_table(rules: str | Takes) -> Table:
    if not isinstance(rules, str):
        return SubtractionTable(rules)
    digits = list(enumerate(digits_of(rules)))
    clearing, shrinking, splitting = (
        [take for take, digit in digits if digit & leaves]
        for leaves in (NOTHING, ONE_HEAP, TWO_HEAPS)
    )
    return OctalTable(clearing, shrinking, splitting)


def _formula(takes: Takes) -> Blocks | None:
    """The values in closed form, for the takes that have one."""
    least, most = takes[0], takes[-1]
    # Evenly spaced takes all behave like their first two.
    sample = takes[:2] if isinstance(takes, range) else takes
    if all(take % (2 * least) == least for take in sample):
        return Blocks(least, 2 * least)  # every take crosses an odd number of blocks
    if all(sample[i] - sample[i - 1] <= least for i in range(1, len(sample))):
        return Blocks(least, least + most)  # no gap between takes can skip a block
    return None


def heap_values(rules: str | Takes, budget: int) -> HeapValues:
    """The values of a game, with no work done yet."""
    formula = None if isinstance(rules, str) else _formula(rules)
    return formula or Tabulated(rules, budget)


shared_heap_values = lru_cache(maxsize=64)(heap_values)
"""The same, kept from one move of a game to the next."""
