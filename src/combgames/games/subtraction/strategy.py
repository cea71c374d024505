"""Perfect play in subtraction games."""

import random

import attrs

from combgames.core.arguments import require_whole
from combgames.core.budget import Budget
from combgames.core.strategy import Decision, Strategy, begin, random_move
from combgames.games.subtraction.moves import Take
from combgames.games.subtraction.state import Subtraction, SubtractionSeam


def _read_within(within: int | None) -> int | None:
    return None if within is None else require_whole("within", within)


@attrs.frozen(kw_only=True)
class OptimalSubtraction(Strategy):
    """Wins every `Subtraction` position that can be won, normal or misère.

    It leaves a losing heap whenever it can, and otherwise takes as few as possible. Huge heaps
    are answered through the proven period. If the heap is too large to tabulate and the default
    budget of `nim_sequence` proves no period, it raises `BudgetError` rather than guess.

    Attributes:
        within: If given, it plays at random until this many or fewer remain, and so can be beaten.
    """

    within: int | None = attrs.field(default=None, converter=_read_within)

    def decide(self, state: Subtraction, rng: random.Random | None = None) -> Decision[Take]:
        rng = begin(self, state, rng, Subtraction)
        if self.within is not None and state.heap > self.within:
            reason = f"Picked at random: the counting starts when {self.within} or fewer remain."
            return Decision(random_move(state, rng), reason)
        answer = SubtractionSeam(state).theory(Budget())
        return Decision(answer.move, answer.reason)
