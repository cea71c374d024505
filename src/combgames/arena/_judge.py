"""Perfect play's opinion of many positions, from one table and one budget."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, TypeAlias, TypeVar

from combgames.core._errors import BudgetError
from combgames.core._player import Player
from combgames.core._state import State
from combgames.search._solve import new_knowledge
from combgames.search._solver import Solver

M = TypeVar("M")
Result: TypeAlias = Literal["win", "draw", "loss"]

MAX_COMPARED_MOVES = 50


class Judge:
    """Its methods raise `BudgetError` when the nodes last allowed run out."""

    def __init__(self, start: State[Any], nodes: int, heartbeat: Callable[[int], object]) -> None:
        # Made with no budget, the solver also watches its memory.
        self._solver = Solver(new_knowledge(start), None, heartbeat)
        self._nodes = nodes
        self._winners: dict[State[Any], Player | None] = {}

    @property
    def nodes_left(self) -> int:
        return self._nodes - int(self._solver.meter.done)

    def allow(self, nodes: int) -> None:
        """Let the next questions spend this many nodes between them."""
        self._solver.budget = int(self._solver.meter.done) + nodes

    def result(self, state: State[Any], player: Player) -> Result:
        """What best play brings `player` from here."""
        winner = self._winner(state)
        return "draw" if winner is None else "win" if winner is player else "loss"

    def good_move(self, state: State[M]) -> M:
        """A move that keeps the result."""
        theory = state._theory()
        return theory.move if theory else self._solver.good_move(state, self._winner(state))

    def good_moves(self, state: State[M]) -> tuple[M, ...]:
        """The moves known to keep the result, or just one if there are too many to compare."""
        moves, winner = state.legal_moves(), self._winner(state)
        one, found = self.good_move(state), []
        for move in moves if len(moves) <= MAX_COMPARED_MOVES else [one]:
            with suppress(BudgetError):
                if move == one or self._winner(state.apply(move)) is winner:
                    found.append(move)
        return tuple(found)

    def _winner(self, state: State[Any]) -> Player | None:
        if state not in self._winners:
            if (outcome := state.outcome()) is not None:
                self._winners[state] = outcome.winner
            elif (theory := state._theory()) is not None:
                self._winners[state] = state.turn if theory.mover_wins else state.turn.other
            else:
                self._winners[state] = self._solver.winner(state)
        return self._winners[state]
