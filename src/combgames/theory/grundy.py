"""The Grundy value of any impartial game."""

from __future__ import annotations

import operator
from typing import Any, TypeVar

from combgames.core.budget import Budget
from combgames.core.progress import ProgressOption
from combgames.core.seam import seam
from combgames.core.state import State, require_state
from combgames.theory.heap_values import HeapGames
from combgames.theory.nimbers import ImpartialSeam, least_missing
from combgames.theory.normal_play import have_same_moves, no_value, require_impartial
from combgames.theory.search import Earlier, Search
from combgames.theory.work import DEFAULT_STEPS, NODES_PER_POSITION, in_steps, require_steps

M = TypeVar("M")

EARLIER = Earlier()
"""The Grundy values that are remembered from one call to the next."""


def grundy(
    state: State[Any], *, budget: int = DEFAULT_STEPS, progress: ProgressOption = None
) -> int:
    """The Grundy value of an impartial position: the size of the Nim heap that it equals.

    It is 0 exactly when the player to move loses. Built-in games answer by formula or period.
    Any other game is searched to any depth, part by part if it has parts, and each `key()` once: a
    key that leaves out the turn halves the work. About 60 MB of values are kept for later calls.

    Args:
        state: A position of a game that declares `impartial = True`, in normal play.
        budget: The most steps to spend. A search spends 20 on a move and 200 on a position.
        progress: True for a progress bar, or a function to call with a `Progress`.

    Raises:
        UnsupportedGameError: The theory does not apply: the game is partizan or misère, or it can
            be drawn, repeat a position or let a player move twice.
        BudgetError: The budget ran out.
    """
    require_state(state)
    with in_steps(require_steps(budget), progress) as allowed:
        return GrundyValues(allowed, EARLIER).value(state)


class GrundyValues:
    """Finds the Grundy values of positions, within one budget."""

    zero = 0
    plus = staticmethod(operator.xor)
    negative = staticmethod(operator.pos)  # A nimber is its own.

    def __init__(self, budget: Budget, earlier: Earlier | None = None) -> None:
        self.heaps = HeapGames(budget)
        self.search = Search(budget, earlier, NODES_PER_POSITION)

    def value(self, state: State[Any]) -> int:
        require_impartial(state)
        value: int = self.search.value(self, state)
        return value

    def move_to(self, state: State[M], target: int) -> M:
        """A move to a value below the present one. By the mex rule, there always is one."""
        if isinstance(game := seam(state), ImpartialSeam):
            move: M = game.move_to(target, self.heaps)
            return move
        moves = [move for move in state.legal_moves() if self.value(state.apply(move)) == target]
        return max(moves, key=lambda move: state.apply(move).is_terminal())

    # What the search asks.

    def needs_search(self, state: State[Any]) -> bool:
        require_impartial(state)
        return not isinstance(seam(state), ImpartialSeam)

    def without_search(self, state: State[Any]) -> int:
        require_impartial(state)
        game: Any = seam(state)
        value: int = game.value(self.heaps)
        return value

    def settle(self, state: State[Any], options: list[list[int]]) -> int:
        """The mex rule, and a check that the other player would fare the same."""
        value = least_missing(set(options[0]))
        twin = seam(state).with_turn(state.turn.other)
        if twin is not state and not have_same_moves(state, twin):
            raise no_value(state, "is partizan, not impartial: the players' moves differ in")
        if self.search.known(twin) not in (value, None):
            raise no_value(state, "is partizan: the turn changes the value of")
        return value
