"""The strategy `Perfect`."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import perf_counter
from typing import Any, TypeVar

import attrs

from combgames.core.arguments import require_memory, require_nodes
from combgames.core.budget import UNLIMITED, Budget
from combgames.core.errors import BudgetError
from combgames.core.player import Player
from combgames.core.progress import ProgressOption, reporting, require_progress
from combgames.core.record import Record
from combgames.core.seam import Answer, seam
from combgames.core.state import State
from combgames.core.strategy import Decision
from combgames.core.table_store import TableStore, require_endgames
from combgames.search.alphabeta import AlphaBeta
from combgames.search.engine import (
    Engine,
    Question,
    Result,
    SearchDecision,
    conclusion,
    expectation,
)
from combgames.search.prover import Memo, is_finite
from combgames.search.solver import Solver, solving_budget, win_in_words

M = TypeVar("M")

_LONGEST_WIN = 200  # plies shown of an exact line
_LONGEST_DRAW = 10
_GLANCE = 0.005  # seconds


@attrs.frozen
class _Memory:
    """A limit in bytes, and what is kept within it."""

    limit: float | None
    memo: Memo = attrs.field(factory=Memo, init=False, eq=False)


def _new_memory(limit: float | _Memory | None) -> _Memory:
    return _Memory(limit.limit if isinstance(limit, _Memory) else require_memory(limit))


@attrs.frozen(kw_only=True)
class Perfect(Engine):
    """Plays any game that can be solved: the fastest win, else a draw, else the longest loss.

    Among equal moves it takes the first. It keeps its table between moves, which saves time and
    never changes that choice. In a `Sum`, a small partizan game or a large heap game it follows the
    theory, so it wins whatever can be won, but maybe not in the fewest moves. In a game with a
    score, the best margin comes before the speed of a win.

    The budget may be enough for the result, but not for the margin, or for the length of a win in
    Connect Four, Hex or MiniCheckers. Then it plays any move that keeps the result, and says so.

    The argument `memory` is about the most bytes to hold, as in `solve`.

    Attributes:
        nodes: The budget for each move, as in `solve`. Running out raises `BudgetError`.
        endgames: The `Endgames` to look in and add to. By default it keeps its own, in memory,
            which the copies in a tournament do not share.
        progress: True for a progress bar, or a function to call with a `Progress`.
    """

    nodes: int | None = attrs.field(default=None, converter=require_nodes)
    progress: ProgressOption = attrs.field(default=None, converter=require_progress, repr=False)
    endgames: TableStore | None = attrs.field(default=None, converter=require_endgames, repr=False)
    # A subclass may well have a `memory` of its own.
    _combgames_memory: _Memory = attrs.field(
        alias="memory", default=None, converter=_new_memory, repr=False
    )

    @contextmanager
    def _combgames_budget(self, is_timed: bool) -> Iterator[Budget]:
        with reporting(self.progress, "nodes", self.nodes) as report:
            yield solving_budget(self.nodes, self._combgames_memory.limit, report=report)

    def _combgames_results(self, question: Question[Any], budget: Budget) -> Iterator[Result]:
        solver = Solver(budget, endgames=self.endgames, memo=self._combgames_memory.memo)
        try:
            decisions = _best_or_good(solver, question)
        except BudgetError:
            if not budget.interrupted:
                raise
            # Given from in here, the move need not wait for the search's memory to be freed.
            reason = "It was stopped before the position was solved, so this move is a guess."
            due = perf_counter() + _GLANCE
            guess = conclusion(AlphaBeta(), question, stop=lambda: perf_counter() > due)[0]
            yield [Decision(guess.move, reason)].copy
        else:
            yield decisions.copy


def _best_or_good(solver: Solver, question: Question[M]) -> list[Decision[M]]:
    """In a game that must end, any move that keeps a win will do to collect it."""
    try:
        return solve_moves(solver, question)
    except BudgetError:
        if question.top is not None or not is_finite(question.state):
            raise
    good = solver.good(question.state)  # With the budget spent, only the table can answer.
    cost = "" if good.winner is None else " Its length is too costly to find."
    return [Decision(good.move, good.reason + cost)]


def solve_moves(solver: Solver, question: Question[M]) -> list[Decision[M]]:
    """The best move, or the `top` moves with their scores. It raises BudgetError if it cannot."""
    state = question.state
    best = solver.best(state)
    if question.top is None:
        return [Decision(best.move, best.reason)]
    answers = {move: answer_to(solver, seam(state).after(move)) for move in state.legal_moves()}

    def merit(move: M) -> tuple[int, int, bool, int]:
        answer = answers[move]
        sign = _sign(state, answer.winner)
        plies = UNLIMITED if answer.plies is None else answer.plies
        return sign, sign * (answer.margin or 0), move == best.move, -sign * plies

    ranked = sorted(answers, key=merit, reverse=True)[: question.top]
    return [_scored(solver, state, move, answers[move]) for move in ranked]


def answer_to(solver: Solver, state: State[Any]) -> Answer[Any]:
    """The solver's best answer, in a position that may be finished."""
    if (outcome := state.outcome()) is not None:
        return Answer(outcome.winner, None, "", None, plies=0, margin=outcome.margin)
    return solver.best(state)


def exact_line(
    solver: Solver, state: State[M], move: M, most: int = _LONGEST_WIN
) -> Record[State[M]]:
    """A move and best play after it, as far as the budget goes. A draw may never end."""
    line = Record(state).play(move)
    with suppress(BudgetError):
        while not line.state.is_terminal():
            answer = solver.best(line.state)
            is_endless = answer.plies is None and answer.margin is None
            if line.plies >= (_LONGEST_DRAW if is_endless else most):
                break
            line = line.play(answer.move)
    return line


def _sign(state: State[Any], winner: Player | None) -> int:
    return 0 if winner is None else 1 if winner is state.turn else -1


def _scored(solver: Solver, state: State[M], move: M, after: Answer[Any]) -> SearchDecision[M]:
    line = exact_line(solver, state, move)
    if line.plies == 1 and line.state.is_terminal():
        reason = f"It ends the game. {line.state.describe()}."
    elif after.winner is None:
        reason = "After this move best play leads to a draw."
    else:
        how = win_in_words(state, after.margin, None if after.plies is None else after.plies + 1)
        reason = f"After this move {state.player_name(after.winner)} can force a win{how}."
    reason += expectation(line)
    score = 0.0 if after.winner is None else math.inf * _sign(state, after.winner)
    nodes = int(solver.budget.done)
    return SearchDecision(move, reason, score, line.moves, line.plies, nodes, margin=after.margin)
