"""Exact margins, found by asking again and again whether the mover can reach some worth.

Worths are those of `MarginProof`: twice the mover's lead. A game that has its own solver for
endings answers by that, and any other by a `MarginProof`. Where positions repeat, that may never
end. But "can he win by 6?" is just "can he win?" in a game where smaller wins are draws, and the
`Prover` answers that in any game.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from combgames.core.budget import Budget
from combgames.core.cursor import ALL, NEVER, Cursor
from combgames.core.errors import BudgetError
from combgames.core.player import MAX_MARGIN
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.search.proof import OPEN, MarginProof, final_worth
from combgames.search.prover import Prover

M = TypeVar("M")

_BEYOND = 2 * MAX_MARGIN + 1  # more than any worth
_LUCK = 3  # An ending may cost this many times less than is expected.
_SMALL_STEPS = 3  # Most searches need no more, and goals near the truth share the most work.
_LOOK_UP = 8  # nodes: enough to find an answer that a table holds


class Margins:
    """The worths of positions in one game.

    `new_prover` gives a prover for which wins by less than so much are draws, or for None, one
    whose table holds worths.
    """

    def __init__(self, budget: Budget, new_prover: Callable[[int | None], Prover]) -> None:
        self._budget = budget
        self._new_prover = new_prover
        self._prover = new_prover(None)
        self._cursor: Cursor | None = None
        self._met_cycle = False

    def is_ending(self, state: State[Any]) -> bool:
        """Whether the game has its own solver for endings, and the budget may be enough for it."""
        cursor = self._cursor_at(state)
        is_near = cursor.ending_cost() <= _LUCK * self._budget.left()
        return is_near and cursor.ending_plies() != NEVER

    def worth(self, state: State[Any]) -> int:
        """What a position is worth with best play."""
        return self._worth(self._cursor_at(state), -_BEYOND, _BEYOND)

    def worths(self, state: State[Any]) -> list[int]:
        """What each legal move is worth."""
        cursor = self._cursor_at(state)
        indices = range(cursor.list_moves(ALL))
        return [self._worth_after(cursor, index, -_BEYOND, _BEYOND) for index in indices]

    def result(self, state: State[Any]) -> int:
        """Only the worth's sign, which takes less work."""
        return max(-1, min(self._worth(self._cursor_at(state), -1, 1), 1))

    def good_move(self, state: State[M], worth: int) -> M:
        """A move that is worth at least so much, found with as little new work as possible."""
        if self._met_cycle:
            return self.best_move(state, worth)
        cursor = self._cursor_at(state)
        for index in range(cursor.list_moves(ALL)):
            with suppress(BudgetError), self._budget.at_most(_LOOK_UP):
                if self._worth_after(cursor, index, worth - 1, worth) >= worth:
                    return cast("M", cursor.move(index))
        return self._first_move(state, worth)

    def best_move(self, state: State[M], worth: int) -> M:
        """The first move that keeps the position's worth. If the game might go round in circles,
        a win must also come nearer, so it is the fastest such move."""
        move = self._first_move(state, worth)
        if worth > 0 and not seam(state).is_scored:
            prover = self._new_prover(_least_margin(worth))
            with suppress(BudgetError):
                move = prover.best_move(state, prover.winner(state))
        return move

    def _first_move(self, state: State[M], worth: int) -> M:
        cursor = self._cursor_at(state)
        indices = range(cursor.list_moves(ALL))
        keeping = (i for i in indices if self._worth_after(cursor, i, worth - 1, worth) >= worth)
        return cast("M", cursor.move(next(keeping)))

    def _cursor_at(self, state: State[Any]) -> Cursor:
        """The last cursor if it will do, since a solver for endings keeps its table there."""
        if self._cursor is None or self._cursor.state() != state:
            self._cursor = seam(state).cursor()
        return self._cursor

    def _worth(self, cursor: Cursor, low: int, high: int) -> int:
        """The worth, or at or outside `low` and `high`, a bound on it."""
        if cursor.is_over():
            return final_worth(cursor)
        if cursor.ending_plies() == NEVER or not self._prover.remembers:
            return self._close_in(cursor.state(), low, high)
        lead = cursor.solve_ending(low // 2, (high + 1) // 2, self._budget)
        if self._budget.spent:
            self._budget.check()
            raise BudgetError("the work was stopped")
        return 2 * lead

    def _worth_after(self, cursor: Cursor, index: int, low: int, high: int) -> int:
        """The same for a listed move, to the player who makes it."""
        mover = cursor.turn
        cursor.push(index)
        try:
            if cursor.turn == mover:
                return self._worth(cursor, low, high)
            return -self._worth(cursor, -high, -low)
        finally:
            cursor.pop()

    def _close_in(self, state: State[Any], low: int, high: int) -> int:
        """Step from a draw towards the worth, in strides that grow, and then halve the gap."""
        least, most, goal, asked = -_BEYOND, _BEYOND, 1, 0
        while least < most and least < high and most > low:
            if not least < goal <= most:
                goal = (least + most + 1) // 2
            goal = max(min(goal, high), low + 1)
            bound, asked = self._reach(state, goal), asked + 1
            stride = 2 ** max(asked - _SMALL_STEPS, 0)
            if bound >= goal:
                least, goal = bound, bound + stride
            else:
                most, goal = bound, bound + 1 - stride
        return least if least >= high else most

    def _reach(self, state: State[Any], goal: int) -> int:
        """The least that the worth can be if that reaches the goal, and otherwise the most."""
        prover = self._prover
        if not self._met_cycle:
            cursor, proofs = prover.cursor(state), prover.proofs
            proof = MarginProof(cursor, proofs, prover.history, prover.remembers)
            proof.ask(goal)
            prover.take_turns(proof)
            if proof.answer != OPEN:
                return proof.answer
            self._met_cycle = True
        # Endless play is a draw, so the burden of proof is on whoever needs a win.
        player, needed = (state.turn, goal) if goal > 0 else (state.turn.other, 1 - goal)
        margin = _least_margin(needed)
        if self._new_prover(margin).winner(state) is player:
            bound = _worth_of(margin)
        else:
            bound = _worth_of(margin - 1) if margin else 0
        return bound if goal > 0 else -bound


def _least_margin(worth: int) -> int:
    """The least margin of a win that is worth so much. 0 stands for a win with no margin."""
    return 0 if worth == 1 else (worth + 1) // 2


def _worth_of(margin: int) -> int:
    return max(2 * margin, 1)
