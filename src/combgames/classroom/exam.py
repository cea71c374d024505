"""Positions in which every bot is compared with perfect play. They are solved once, for all."""

import copy
import random
from collections.abc import Generator, Sequence
from contextlib import suppress
from typing import Any

import attrs

from combgames.arena.grade import difficulty, some_positions
from combgames.arena.play import reply
from combgames.arena.report import Mistake, Result
from combgames.core.errors import ArgumentError, BudgetError
from combgames.core.seam import seam
from combgames.core.state import State, require_hashable
from combgames.core.strategy import Strategy
from combgames.core.walk import Routes
from combgames.search.solver import Solver, solving_budget

_CANDIDATES = 20  # for each question that is wanted
_BUDGETS = 1000, 4000  # the nodes for a candidate: the larger only if the smaller finds too few
_MAX_MOVES = 200


@attrs.frozen
class Question:
    """A position, its place among the routes, and the result of each legal move in turn."""

    state: State[Any]
    place: int
    results: Sequence[Result]


@attrs.frozen
class Exam:
    routes: Routes
    questions: Sequence[Question]

    def sit(self, bot: Strategy, seed: int | str) -> tuple[Mistake[Any], ...]:
        """The bot's mistakes, the simplest first. It meets each position as it would a new game."""
        rng, mistakes = random.Random(seed), []
        for question in self.questions:
            state, results = question.state, question.results
            given, moves = reply(copy.deepcopy(bot), state, rng), state.legal_moves()
            best = min(results, key=("win", "draw", "loss").index)
            after = None if given.foul else results[moves.index(given.move)]
            if after != best:
                better = tuple(
                    m for m, result in zip(moves, results, strict=True) if result == best
                )
                way = self.routes, question.place
                mistakes.append(Mistake(state, given.move, better, best, after, given.foul, *way))
        return tuple(sorted(mistakes, key=difficulty))


def set_exam(start: State[Any], size: int, seed: int | str) -> Generator[None, None, Exam | None]:
    """Find up to `size` positions in which a mistake can be made. It yields as it works."""
    if not size:
        return None
    start, rng = seam(start).position_alone(), random.Random(seed)
    require_hashable(start)
    found = some_positions(start, _CANDIDATES * max(size, 10), rng)
    waiting = [state for state in found.places if len(state.legal_moves()) <= _MAX_MOVES]
    rng.shuffle(waiting)
    solver, routes, questions = Solver(solving_budget()), Routes(start), list[Question]()
    for nodes in _BUDGETS:
        unsolved = []
        for state in waiting:
            if len(questions) == size:
                break
            if (results := _solve(solver, state, nodes)) is None:
                unsolved.append(state)
            elif len(set(results)) > 1:
                place = routes.extend(0, found.routes.moves(found.places[state]))
                questions.append(Question(state, place, results))
            yield
        waiting = unsolved
    if not questions:
        raise ArgumentError(
            "no position of this game was found that is quick to solve and allows a mistake: "
            "leave out positions="
        )
    return Exam(routes, questions)


def _solve(solver: Solver, state: State[Any], nodes: int) -> list[Result] | None:
    results: dict[object, Result] = {state.turn: "win", None: "draw", state.turn.other: "loss"}
    with suppress(BudgetError), solver.budget.at_most(nodes):
        return [results[solver.winner(state.apply(move))] for move in state.legal_moves()]
    return None
