"""Perfect play in Nim."""

import random

import attrs

from combgames.core.budget import Budget
from combgames.core.strategy import Decision, Strategy, begin
from combgames.games.nim.moves import NimMove
from combgames.games.nim.state import Nim, NimSeam


@attrs.frozen
class XorNim(Strategy):
    """Wins every `Nim` position that can be won, normal or misère, at any size.

    It leaves a nim-sum of zero, and in a lost position takes a single counter. Its reason shows
    the heaps and their nim-sum in binary columns, then the argument. It never uses `rng`.
    """

    def decide(self, state: Nim, rng: random.Random | None = None) -> Decision[NimMove]:
        begin(self, state, rng, Nim)
        answer = NimSeam(state).theory(Budget())
        return Decision(answer.move, answer.reason)
