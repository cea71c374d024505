"""A beginner's way to play checkers."""

import random

import attrs

from combgames.core.strategy import Decision, Strategy, begin
from combgames.core.text import counted
from combgames.games.checkers.game import Checkers
from combgames.games.checkers.mini import MiniCheckers
from combgames.games.checkers.move import CheckersMove


@attrs.frozen
class CaptureFirst(Strategy):
    """Plays `MiniCheckers` and `Checkers`: the largest capture, ties at random, else any move."""

    def decide(
        self, state: MiniCheckers | Checkers, rng: random.Random | None = None
    ) -> Decision[CheckersMove]:
        rng = begin(self, state, rng, MiniCheckers, Checkers)
        moves = state.legal_moves()
        most = max(len(move.captured) for move in moves)
        move = rng.choice([move for move in moves if len(move.captured) == most])
        if most:
            return Decision(move, f"It captures {counted(most, 'piece')}, and no move takes more.")
        return Decision(move, "There is nothing to capture, so any move will do.")
