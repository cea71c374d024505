"""The value of any heap: from a formula, or from a table that grows until its period is proven."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from combgames.core.budget import Budget
from combgames.core.errors import BudgetError
from combgames.core.text import counted, show
from combgames.theory.rules import (
    NOTHING,
    ONE_HEAP,
    TWO_HEAPS,
    Takes,
    describe_rules,
    digits_of,
    takes_up_to,
)
from combgames.theory.tables import HeapTable, OctalTable, SubtractionTable
from combgames.theory.work import STEPS_PER_NODE

FREE_HEAPS = 10_000  # heaps up to this size have values whatever the budget

_STEPS_PER_STAGE = 100_000
_BYTES_PER_HEAP = 4  # in the table, and in its copy for a proof


class Cycle(NamedTuple):
    """G(n + period) = G(n) for every n from `preperiod` on, and both are the least possible."""

    preperiod: int
    period: int

    def fold(self, heap: int) -> int:
        """The smallest heap that the cycle gives the same value."""
        preperiod, period = self
        return heap if heap < preperiod else preperiod + (heap - preperiod) % period


class HeapValues(ABC):
    """The Grundy values of one heap game.

    Attributes:
        cycle: The period, if it has been proven yet.
    """

    cycle: Cycle | None = None

    @abstractmethod
    def reach(self, heap: int, budget: Budget) -> None:
        """Work out the values up to a heap, or raise BudgetError."""

    @abstractmethod
    def prove(self, budget: Budget) -> Cycle:
        """Work until the period is proven, or raise BudgetError."""

    @abstractmethod
    def has_reached(self, heap: int) -> bool: ...

    @abstractmethod
    def value(self, heap: int) -> int:
        """The value of a heap that has been reached."""

    def takes_to_try(self, takes: Takes, heap: int, target: int) -> Iterable[int]:
        """Largest first, some legal takes. If any take leaves the value `target`, one here does."""
        return reversed(takes_up_to(takes, heap))


class Blocks(HeapValues):
    """Values that climb in blocks, then start again: 0 0 1 1 2 2 3 0 0 1 1 ... for takes 2 to 5."""

    def __init__(self, block: int, period: int) -> None:
        self.block = block
        self.period = period
        self.cycle = Cycle(0, period)

    def reach(self, heap: int, budget: Budget) -> None:
        """A formula needs no work."""

    def prove(self, budget: Budget) -> Cycle:
        return Cycle(0, self.period)

    def has_reached(self, heap: int) -> bool:
        return True

    def value(self, heap: int) -> int:
        return heap % self.period // self.block

    def takes_to_try(self, takes: Takes, heap: int, target: int) -> Iterable[int]:
        to_start_of_block = min(heap, (heap - target * self.block) % self.period)
        return [*takes_up_to(takes, heap)[-1:], *takes_up_to(takes, to_start_of_block)[-1:]]


class _Stage(NamedTuple):
    """How far a table had grown when it paused."""

    heaps: int
    nodes: int  # in all
    next_proof: int  # the number of heaps at which one is due
    cycle: Cycle | None


class _Growth:
    """A table that grows in stages, which are the same whoever asks for them."""

    def __init__(self, rules: str | Takes) -> None:
        self.rules = rules
        self.table = _empty_table(rules)
        self._stages = [_Stage(0, 0, 16, None)]
        self._lock = threading.Lock()

    def stage(self, number: int) -> _Stage:
        """A stage that is done, or else the next."""
        with self._lock:
            if number == len(self._stages):
                self._stages.append(self._grow(self._stages[-1]))
        return self._stages[number]

    def _grow(self, last: _Stage) -> _Stage:
        table = self.table
        table.grow(last.next_proof, last.nodes * STEPS_PER_NODE + _STEPS_PER_STAGE)
        heaps, nodes = table.count(), table.steps // STEPS_PER_NODE
        if heaps < last.next_proof:
            return _Stage(heaps, nodes, last.next_proof, None)
        return _Stage(heaps, nodes, heaps + heaps // 8 + 16, self._proof())

    def _proof(self) -> Cycle | None:
        """The period, if the table is long enough to prove it. Let t be the largest take.

        In a subtraction game a value depends only on the t before it, so if those recur, so does
        all that follows. For an octal game Guy and Smith showed that if G(n + p) = G(n) for
        e <= n < 2e + p + t, where e >= 1, then it holds for all n >= e. In a table of
        N = 2e + 2p + t values, that is when the last (N + t) / 2 also stand p places earlier.
        """
        if isinstance(self.rules, str):
            largest_take = len(digits_of(self.rules)) - 1
            found = self.table.recurrence((self.table.count() + largest_take + 1) // 2, first=1)
        else:
            found = self.table.recurrence(self.rules[-1], first=0)
        return Cycle(*found) if found else None


_shared_growth = lru_cache(maxsize=64)(_Growth)


class Tabulated(HeapValues):
    """As much of a table as has been paid for.

    Each stage costs the same whether or not it was grown already. So a table can be shared, and
    no answer or refusal depends on what was asked before.
    """

    def __init__(self, growth: _Growth) -> None:
        self._growth = growth
        self._paid = 0, growth.stage(0)  # how many stages, and the last of them
        self._free = growth.stage(0)

    def reach(self, heap: int, budget: Budget) -> None:
        if heap <= FREE_HEAPS:
            self._reach_for_nothing(heap, budget)
        while not self.has_reached(heap):
            if not self._pay_for_a_stage(budget):
                known = max(self._paid[1].heaps - 1, FREE_HEAPS)
                raise BudgetError(
                    f"the values are known up to heap {known:,}, not {show(heap)}: "
                    + self._why_unproven(budget)
                )

    def prove(self, budget: Budget) -> Cycle:
        while self.cycle is None:
            if not self._pay_for_a_stage(budget):
                raise BudgetError(self._why_unproven(budget))
        return self.cycle

    def has_reached(self, heap: int) -> bool:
        if self.cycle is not None or heap < self._paid[1].heaps:
            return True
        return heap <= FREE_HEAPS and (heap < self._free.heaps or self._free.cycle is not None)

    def value(self, heap: int) -> int:
        cycle = self.cycle or self._free.cycle
        return self._growth.table.value(cycle.fold(heap) if cycle else heap)

    def _reach_for_nothing(self, heap: int, budget: Budget) -> None:
        number = 0
        while not self.has_reached(heap):
            number += 1
            self._free = max(self._free, self._growth.stage(number), key=lambda stage: stage.heaps)
            budget.report(budget.done)
            if budget.is_out_of_time() and budget.interrupted:
                budget.check()

    def _pay_for_a_stage(self, budget: Budget) -> bool:
        number, last = self._paid
        stage = self._growth.stage(number + 1)
        # A sequence gives each call a new budget, which still counts from heap 0.
        if stage.nodes > budget.nodes or stage.nodes - last.nodes > budget.left():
            return False
        budget.hold(_BYTES_PER_HEAP * (stage.heaps - last.heaps))
        budget.spend(stage.nodes - last.nodes)
        self._paid, self.cycle = (number + 1, stage), stage.cycle
        return True

    def _why_unproven(self, budget: Budget) -> str:
        return (
            f"no period of {describe_rules(self._growth.rules)} was proven within the budget of "
            f"{counted(budget.nodes * STEPS_PER_NODE, 'step')}; "
            "nim_sequence and grundy go further with a larger budget="
        )


def _empty_table(rules: str | Takes) -> HeapTable:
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


def heap_values(rules: str | Takes, *, shared: bool) -> HeapValues:
    """The values of a game, with none reached yet. A `shared` table outlives them."""
    formula = None if isinstance(rules, str) else _formula(rules)
    return formula or Tabulated(_shared_growth(rules) if shared else _Growth(rules))


class HeapGames:
    """The values of any heap games, within one budget, which pays for each table once."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._values: dict[str | Takes, HeapValues] = {}

    def up_to(self, heap: int, rules: str | Takes) -> HeapValues:
        """A game's values, with this heap reached."""
        if rules not in self._values:
            self._values[rules] = heap_values(rules, shared=True)
        self._values[rules].reach(heap, self.budget)
        return self._values[rules]
