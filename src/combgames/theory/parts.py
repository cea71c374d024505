"""The hook by which a game says that its positions fall into independent parts."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any

from combgames.core.budget import Budget
from combgames.core.seam import Splits
from combgames.core.state import State


class Divisible(Splits):
    """A second base for a game whose positions fall into parts: `class Game(State, Divisible)`.

    Define `split`, and `value`, `grundy`, `solve` and the levels work part by part. The game must
    be one of normal play, in which the players take turns and whoever cannot move loses.

    Play by parts wins whatever can be won, but maybe not in the fewest moves, so `analyze` still
    searches. A position with a part that is too large for the budget is searched too. There a node
    is 20 steps, and no part gets more than the default budget of `value`.
    """

    __slots__ = ()

    @abstractmethod
    def split(self) -> Iterable[State[Any]]:
        """Hook: positions whose sum is the same game as this one, whoever is to move.

        No move in one part may affect another. A position in one piece gives one part, such as
        itself, and a part in which nobody can ever move may be left out. The parts need not keep
        their places or their moves' names, so move each to a corner, and equal shapes will be
        valued once.
        """

    @staticmethod
    def _combgames_theory(state: State[Any], budget: Budget) -> Any:
        from combgames.theory.play import answer_for_whole

        return answer_for_whole(state, budget)
