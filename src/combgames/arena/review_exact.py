"""The moves of a review that can be judged exactly: the result is known before and after them.

The game is solved from its end, where that is cheapest. What each position proves stays in the
solver's table, and what it leaves of its budget goes to the earlier ones.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Generic, TypeVar

from combgames.arena.review_report import FORCED, ReviewedMove, judgement_of, name_move, points
from combgames.core.budget import Budget
from combgames.core.errors import BudgetError
from combgames.core.lazy_moves import how_many
from combgames.core.record import Record
from combgames.core.seam import Answer, seam
from combgames.core.state import State
from combgames.core.table_store import TableStore
from combgames.core.text import counted
from combgames.search.perfect import answer_to, exact_line
from combgames.search.solver import DEFAULT_MEMORY, MOST_NODES, Solver, win_in_words

S = TypeVar("S", bound=State[Any])

_FAILURES = 2  # solves in a row, after which the earlier positions get only a glance
_GLANCE = 50  # times fewer nodes
_MOST_SAVED = 20  # positions' worth of nodes
_LINE = 12  # plies of an exact line


class Proofs(Generic[S]):
    """What is known exactly of each position in a game.

    Args:
        nodes: The budget for each position.
        most_built: The nodes that may go into missing endgame tables, on top of that.
        insists: Whether a position that cannot be solved raises BudgetError.
    """

    def __init__(
        self, record: Record[S], nodes: int, endgames: TableStore, most_built: int, insists: bool
    ) -> None:
        self.states, self.moves = record.states, record.moves
        self.nodes, self.most_built, self.insists = nodes, most_built, insists
        self.solver = Solver(Budget(memory=DEFAULT_MEMORY), endgames=endgames)
        if nodes == MOST_NODES:  # That is `Perfect`'s default, so it gives up where `solve` does.
            self.solver.budget.patience = DEFAULT_MEMORY
        self.known: list[Answer[Any] | None] = [None] * len(self.states)
        self.is_scored = seam(record.start).cursor().scored

    def judge_moves(self) -> Iterator[ReviewedMove[S]]:
        """Fill in `known`, and give each move that it settles."""
        failures = saved = 0
        for ply in range(len(self.moves), -1, -1):
            nodes = self.nodes + saved if failures < _FAILURES else self.nodes // _GLANCE + 1
            done = self.solver.budget.done
            solved = self._solve(self.states[ply], nodes)
            failures = 0 if solved else failures + 1
            left = nodes - (self.solver.budget.done - done)
            saved = 0 if self.insists else min(max(left, 0), _MOST_SAVED * self.nodes)
            self.known[ply] = solved or self._carried_back(ply)
            yield from self._judged(ply + 1)
        for ply in range(1, len(self.moves)):
            if self.known[ply - 1] and not self.known[ply]:  # That proof may have reached this.
                self.known[ply] = self._solve(self.states[ply], self.nodes)
                yield from self._judged(ply)
                yield from self._judged(ply + 1)

    def _solve(self, state: S, nodes: int) -> Answer[Any] | None:
        solver = self.solver
        if state.is_terminal():
            answer = answer_to(solver, state)
        else:
            tables = solver.nodes_for_tables(state)
            try:
                with solver.budget.at_most(nodes + 2 * tables * (tables <= self.most_built)):
                    answer = solver.good(state)
            except BudgetError:
                if self.insists:
                    raise
                return None
            with suppress(BudgetError), solver.budget.at_most(self.nodes):
                answer = solver.best(state)
        self.is_scored |= answer.margin is not None
        return answer

    def _carried_back(self, ply: int) -> Answer[Any] | None:
        """A position has the result of the next one, if the move won or there was no other."""
        if ply == len(self.moves) or (after := self.known[ply + 1]) is None:
            return None
        state, move = self.states[ply], self.moves[ply]
        if how_many(state.legal_moves()) == 1:
            plies = None if after.plies is None else after.plies + 1
            return Answer(after.winner, move, "", None, plies=plies, margin=after.margin)
        return Answer(after.winner, move, "", None) if after.winner is state.turn else None

    def _judged(self, ply: int) -> Iterator[ReviewedMove[S]]:
        """The move at `ply`, if it is settled. In a game with a score, that takes its margins."""
        if ply > len(self.moves):
            return
        before, after = self.known[ply - 1], self.known[ply]
        if before is None or after is None:
            return
        state, move = self.states[ply - 1], self.moves[ply - 1]
        score, best_score = points(state.turn, after.winner), points(state.turn, before.winner)
        if self.is_scored and score == best_score != 0.5 and not (before.margin and after.margin):
            return
        is_best = score == best_score and _is_as_good(before, after)
        best = move if is_best else before.move
        with self.solver.budget.at_most(self.nodes):
            line = exact_line(self.solver, state, best, _LINE).moves
        judgement = "best" if is_best else judgement_of(best_score - score)
        comment = _comment(state, move, before, after)
        yield ReviewedMove(
            ply, state, move, line, score, best_score, judgement, True, comment, after.margin
        )


def _is_as_good(before: Answer[Any], after: Answer[Any]) -> bool:
    """Whether a move that keeps the result also keeps its margin, or else its length."""
    if before.margin is not None:
        return before.margin == (after.margin or 0)
    if before.winner is None or before.plies is None or after.plies is None:
        return True
    return before.plies == after.plies + 1


def _comment(state: State[Any], move: Any, before: Answer[Any], after: Answer[Any]) -> str:
    if how_many(state.legal_moves()) == 1:
        return FORCED
    if before.winner is not after.winner:
        return _thrown_away(state, move, before, after)
    if before.winner is None:
        return "It keeps the draw."
    better, is_best = name_move(state, before.move), _is_as_good(before, after)
    plies = None if after.plies is None else after.plies + 1
    how, unit = _how(state, after.margin, plies), seam(state).margin_unit
    gap = abs((before.margin or 0) - (after.margin or 0))
    if before.winner is state.turn:
        if is_best:
            return f"It forces a win{how}." if after.margin or plies != 1 else "It wins the game."
        if gap:
            return f"It still wins{how}, but by {counted(gap, f'fewer {unit}')} than {better}."
        return f"It still wins{how}, but {better} wins{_how(state, None, before.plies)}."
    lost = f"{state.player_name(before.winner)} can force a win whatever is played"
    if is_best:
        return f"{lost}. This move loses least:{how}." if after.margin else f"{lost}."
    if gap:
        return f"It loses {counted(gap, f'more {unit}')} than {better}. {lost}."
    return f"{lost}, but {better} holds out longer."


def _thrown_away(state: State[Any], move: Any, before: Answer[Any], after: Answer[Any]) -> str:
    then = seam(state).after(move)
    if after.winner is None:
        now = "the game is drawn" if then.is_terminal() else "best play now leads to a draw"
    else:
        now = state.player_name(after.winner)
        now += " has won" if then.is_terminal() else " can now force a win"
        now += _how(state, after.margin, None)
        if then.turn is not state.turn and not then.is_terminal():
            now += f", starting with {name_move(then, after.move)}"
    result, keeps = "draw", "keeps the draw"
    if before.winner is not None:
        result, keeps = "win", f"wins{_how(state, before.margin, before.plies)}"
    return f"It throws away a {result}: {now}. Instead, {name_move(state, before.move)} {keeps}."


def _how(state: State[Any], margin: int | None, plies: int | None) -> str:
    """What follows "wins", for a player who has never heard of a ply."""
    if margin or plies is None:
        return win_in_words(state, margin, None)
    return " at once" if plies == 1 else f" in {counted(plies, 'move')}"
