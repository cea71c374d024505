"""Opponents of ten strengths, for any game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any, TypeVar

import attrs

from combgames.core.arguments import native
from combgames.core.budget import Budget
from combgames.core.errors import ArgumentError, BudgetError
from combgames.core.lazy_moves import how_many
from combgames.core.record import Record
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.strategy import Decision, random_move
from combgames.core.table_store import TableStore
from combgames.core.text import listed, show, tidy
from combgames.search.alphabeta import AlphaBeta, look_ahead
from combgames.search.engine import Engine, Question, Result
from combgames.search.mcts import MCTS, MCTSDecision, simulate
from combgames.search.perfect import solve_moves
from combgames.search.solver import Solver

M = TypeVar("M")

_THEORY_NODES = 1_000_000  # about a second
_NODES_PER_MOVE = 50  # added for a ranking, so that even a weak level scores every move


@attrs.frozen(repr=False)
class Level(Engine):
    """What `level` returns."""

    number: int
    effort: int  # roughly the microseconds that a move takes, uncompiled
    depth: int | None
    noise: float  # the error in each evaluation, in points
    slips: float  # how often it moves without thinking
    forgets: float  # the same, in a game that a theory solves
    # A review has tables to offer, and has already tried to solve what it asks about.
    endgames: TableStore | None = None
    solves: bool = True
    title: str | None = attrs.field(default=None, eq=False)  # if it was asked for by name

    @property  # type: ignore[misc]
    def name(self) -> str:
        return self.title or f"level {self.number}"

    def nodes_in(self, state: State[Any]) -> int:
        """Its budget in the game of `state`."""
        return max(self.effort // int(seam(state).cursor().node_cost()), 1)

    def _combgames_as_reviewer(self, endgames: TableStore) -> Engine:
        return attrs.evolve(self, endgames=endgames, solves=False)

    def _combgames_budget(self, is_timed: bool) -> AbstractContextManager[Budget]:
        return nullcontext(Budget())  # Each way of thinking is given its own share.

    def _combgames_results(self, question: Question[Any], budget: Budget) -> Iterator[Result]:
        if question.top is None:
            return self._play(question, budget)
        return self._search(question, budget)

    def _play(self, question: Question[Any], budget: Budget) -> Iterator[Result]:
        """Follow a theory or search, and then perhaps make a mistake."""
        state, rng, known = question.state, question.rng, None
        with suppress(BudgetError), budget.at_most(_THEORY_NODES):
            known = seam(state).theory(budget)
        results: Iterable[Result] = self._search(question, budget)
        if known is not None:
            results = [[Decision(known.move, known.reason)].copy]
        for result in results:
            yield result
        slips = self.slips if known is None else self.forgets
        # Even a weak player does not overlook a win in one.
        if rng.random() < slips and not state.apply(result()[0].move).is_terminal():
            slip = Decision(random_move(state, rng), "It played this one without looking ahead.")
            yield [slip].copy

    def _search(self, question: Question[Any], budget: Budget) -> Iterator[Result]:
        state, is_playing = question.state, question.top is None
        nodes = self.nodes_in(state)
        if seam(state).cursor().informed:
            noise, seed = (self.noise, question.rng.getrandbits(61)) if is_playing else (0.0, 0)
            room = 0 if is_playing else _NODES_PER_MOVE * how_many(state.legal_moves())
            options = AlphaBeta(self.depth, endgames=self.endgames)
            with budget.at_most(nodes + room):
                yield from look_ahead(options, question, budget, noise, seed)
            return
        # With no evaluation to guide a search, solve the game or else sample it.
        solves_first = self.solves and (self.depth is None or not is_playing)
        if solves_first:
            nodes = nodes * 2 // 3 + 1 if is_playing else nodes
            if solved := _solved(question, budget, nodes):
                yield solved.copy
                return
        for result in simulate(MCTS(), question, budget, nodes):
            yield result
        # Sampling stops at the first win that it proves, which may not be the largest.
        if self.solves and not solves_first and _is_scored_proof(state, result()[0]):
            yield (_solved(question, budget, nodes) or result()).copy

    def __repr__(self) -> str:
        return f"level({self.title or self.number!r})"


def _solved(question: Question[M], budget: Budget, nodes: int) -> list[Decision[M]]:
    """The exact decisions, or none if they cost more than so many nodes."""
    with suppress(BudgetError), budget.at_most(nodes):
        return solve_moves(Solver(budget), question)
    return []


def _is_scored_proof(state: State[M], decision: MCTSDecision[M]) -> bool:
    outcome = Record(state, decision.line).outcome() if decision.proven else None
    return outcome is not None and outcome.margin is not None


_SCALE = (
    Level(1, effort=10_000, depth=1, noise=2.0, slips=0.4, forgets=0.8),
    Level(2, effort=10_000, depth=1, noise=1.0, slips=0.3, forgets=0.7),
    Level(3, effort=20_000, depth=2, noise=0.7, slips=0.15, forgets=0.5),
    Level(4, effort=30_000, depth=2, noise=0.5, slips=0.08, forgets=0.35),
    Level(5, effort=50_000, depth=3, noise=0.4, slips=0.04, forgets=0.25),
    Level(6, effort=70_000, depth=3, noise=0.25, slips=0.0, forgets=0.15),
    Level(7, effort=100_000, depth=4, noise=0.15, slips=0.0, forgets=0.1),
    Level(8, effort=200_000, depth=5, noise=0.1, slips=0.0, forgets=0.05),
    Level(9, effort=400_000, depth=7, noise=0.05, slips=0.0, forgets=0.02),
    Level(10, effort=1_000_000, depth=None, noise=0.02, slips=0.0, forgets=0.0),
)
_NAMES = {"easy": 2, "medium": 4, "hard": 7, "expert": 10}
_LEVELS = {str(each.number): each for each in _SCALE} | {
    name: attrs.evolve(_SCALE[number - 1], title=name) for name, number in _NAMES.items()
}

LEVELS = tuple(_NAMES)
"""The names that `level` takes, weakest first."""


def level(name: int | str) -> Level:
    """An opponent for any game, from 1 to 10, or "easy", "medium", "hard" or "expert".

    The names are points on the same scale, which a level's `number` tells. A number may be given
    as text, such as "7".

    Each works to a budget of nodes, not of time, so a seed replays its games on any machine. The
    expert's budget takes a second or two uncompiled, and much less compiled.
    """
    name = native(name)
    text = show(name) if isinstance(name, int) else name
    found = _LEVELS.get(tidy(text).removeprefix("level ")) if isinstance(text, str) else None
    if found is None:
        names = listed(map(repr, LEVELS), "or")
        raise ArgumentError(f"the level must be {names}, or from 1 to 10, not {show(name)}")
    return found
