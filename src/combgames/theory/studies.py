"""The values of single parts, kept from one move of a game to the next.

Earlier work must not change what is within a budget, and so the moves of a seeded game. Therefore
each part is valued from nothing, and costs as much each time that it is recalled.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from combgames.core.budget import Budget
from combgames.core.errors import BudgetError
from combgames.core.player import PLAYERS, Player
from combgames.core.state import State, require_hashable
from combgames.theory.normal_play import with_turn
from combgames.theory.partizan.arithmetic import Arithmetic, Memory
from combgames.theory.partizan.forms import Form, subgames
from combgames.theory.partizan.positions import Positions
from combgames.theory.search import Earlier, Search
from combgames.theory.work import rationed

_BYTES_PER_FORM = 500


class Study(NamedTuple):
    """A part's value, those of a partizan part's options, and what its searches found."""

    form: Form
    options: dict[Player, list[Form]]  # in the order of the moves
    partizan: Search
    impartial: Search


class _Attempt(NamedTuple):
    study: Study | None  # None if it needs more nodes than these
    nodes: int
    memory: int


_ATTEMPTS = Earlier()


def study_with(positions: Positions, part: State[Any]) -> Study:
    """A study that builds on whatever `positions` knows."""
    form = positions.form(part)
    options = {} if part.impartial else {p: positions.options(part, p) for p in PLAYERS}
    return Study(form, options, positions.search, positions.grundy.search)


def study_afresh(part: State[Any], budget: Budget) -> Study:
    """A study from nothing, or BudgetError. Either is remembered, with what it cost."""
    require_hashable(part)
    part = part if part.impartial else with_turn(part, Player.FIRST)
    earlier = _ATTEMPTS.values.get(part)
    with rationed(budget):
        if isinstance(earlier, _Attempt) and int(budget.held) + earlier.memory <= budget.memory:
            if earlier.study is not None:
                budget.spend(earlier.nodes)
                return earlier.study
            if earlier.nodes >= budget.left():
                budget.spend(budget.left() + 1)
        return _attempt(part, budget)


def _attempt(part: State[Any], budget: Budget) -> Study:
    done, held, left = budget.done, budget.held, budget.left()
    try:
        study = study_with(Positions(Arithmetic(Memory(), budget)), part)
    except BudgetError:
        if budget.done > budget.nodes:
            _ATTEMPTS.add(part, _Attempt(None, left, budget.held - held), _BYTES_PER_FORM)
        raise
    memory = budget.held - held
    size = memory
    if not (study.partizan.has_searched() or study.impartial.has_searched()):
        forms = [study.form, *(form for forms in study.options.values() for form in forms)]
        size = _BYTES_PER_FORM * _count_subgames(forms)
    _ATTEMPTS.add(part, _Attempt(study, budget.done - done, memory), size)
    return study


def _count_subgames(forms: list[Form]) -> int:
    found: set[Form] = set()
    for form in forms:
        found.update(subgames(form, found))
    return len(found)
