"""Positions in which every bot is compared with perfect play. They are solved once, for all."""

import copy
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import attrs

from combgames.arena.grade import difficulty, some_positions
from combgames.arena.grade_report import Mistake, Result
from combgames.arena.play import Reply, reply
from combgames.core.errors import ArgumentError, BudgetError
from combgames.core.record import Record
from combgames.core.state import State, require_hashable
from combgames.core.strategy import Strategy
from combgames.core.walk import Routes
from combgames.search.solver import Solver, solving_budget

_CANDIDATES = 20  # for each question that is wanted
_BUDGETS = 1000, 4000  # the nodes for a candidate: the larger only if the smaller finds too few
_MAX_MOVES = 200
_OWN_NODES = 5_000_000  # for a position that the lecturer chose
_OWN_MOVES = 10_000


@attrs.frozen
class Question:
    """The way to a position, and the result of each legal move there in turn."""

    record: Record[Any]
    results: Sequence[Result]

    def mistake(self, given: Reply) -> Mistake[Any] | None:
        state, results = self.record.state, self.results
        moves, best = state.legal_moves(), min(results, key=("win", "draw", "loss").index)
        after = None if given.foul else results[moves.index(given.move)]
        if after == best:
            return None
        better = tuple(move for move, result in zip(moves, results, strict=True) if result == best)
        routes = Routes(self.record.start)
        place = routes.extend(0, self.record.moves)
        return Mistake(state, given.move, better, best, after, given.foul, routes, place)


def sit(questions: Sequence[Question], bot: Strategy, seed: int | str) -> list[Reply]:
    """The bot's answers. It meets each position as it would a new game."""
    rng = random.Random(seed)
    return [reply(copy.deepcopy(bot), question.record.state, rng) for question in questions]


def mistakes(questions: Sequence[Question], answers: Sequence[Reply]) -> tuple[Mistake[Any], ...]:
    """The simplest first."""
    found = (question.mistake(given) for question, given in zip(questions, answers, strict=True))
    return tuple(sorted(filter(None, found), key=difficulty))


def own_questions(records: Sequence[Record[Any]]) -> Iterator[Question]:
    """The lecturer's positions, solved. None is left out."""
    for number, record in enumerate(records, 1):
        require_hashable(record.state)
        if record.state.legal_moves()[_OWN_MOVES:]:
            raise ArgumentError(f"position {number} has more than {_OWN_MOVES:,} moves")
        if (results := _solve(Solver(solving_budget()), record.state, _OWN_NODES)) is None:
            raise ArgumentError(
                f"position {number} is not solved in {_OWN_NODES:,} nodes: choose a later one"
            )
        yield Question(record, results)


def find_questions(start: State[Any], count: int, seed: int | str) -> Iterator[Question]:
    """Up to `count` positions in which a mistake can be made."""
    if not count:
        return
    rng = random.Random(seed)
    require_hashable(start)
    found = some_positions(start, _CANDIDATES * max(count, 10), rng)
    waiting = [state for state in found.places if not state.legal_moves()[_MAX_MOVES:]]
    rng.shuffle(waiting)
    solver, asked = Solver(solving_budget()), 0
    for nodes in _BUDGETS:
        unsolved = []
        for state in waiting:
            if (results := _solve(solver, state, nodes)) is None:
                unsolved.append(state)
            elif len(set(results)) > 1:
                yield Question(Record(start, found.routes.moves(found.places[state])), results)
                if (asked := asked + 1) == count:
                    return
        waiting = unsolved
    if not asked:
        raise ArgumentError(
            "no position of this game was found that is quick to solve and allows a mistake: "
            "leave out positions=, or pass a list of your own"
        )


def _solve(solver: Solver, state: State[Any], nodes: int) -> list[Result] | None:
    results: dict[object, Result] = {state.turn: "win", None: "draw", state.turn.other: "loss"}
    with suppress(BudgetError), solver.budget.at_most(nodes):
        return [results[solver.winner(state.apply(move))] for move in state.legal_moves()]
    return None
