"""The Monte Carlo strategy."""

from __future__ import annotations

import random
from collections.abc import Mapping
from typing import TypeVar

import attrs

from combgames.core._arguments import require_positive, require_whole
from combgames.core._bits import Dice
from combgames.core._cursor import NOBODY
from combgames.core._progress import ProgressOption, reporting, require_progress
from combgames.core._state import State
from combgames.core._strategy import Decision, Strategy, begin
from combgames.core._text import counted
from combgames.search._meter import UNLIMITED, Meter
from combgames.search._uct import UNPROVEN, Node, Tree

M = TypeVar("M")

DEFAULT_SIMULATIONS = 1000


@attrs.frozen
class MCTSDecision(Decision[M]):
    """What `MCTS` decided.

    Attributes:
        visits: How many simulations began with each move that was tried, in the moves' order.
        score: The share of the points that `move` won: 1 for a win, and a half for a draw.
        simulations: How many were run. It is fewer than asked for once the result is proven.
        proven: Whether `score` is the result with best play.
    """

    visits: Mapping[M, int] = attrs.field(hash=False)
    score: float
    simulations: int
    proven: bool


@attrs.frozen
class MCTS(Strategy):
    """Plays any game by Monte Carlo tree search, which needs no evaluation.

    It takes a proven win, avoids a proven loss, and otherwise plays the move that it visited most.
    A random game counts as drawn after 1,000 plies. With no limit given it runs 1,000 simulations.

    Attributes:
        simulations: The most random games to play.
        seconds: The time to take, checked between simulations. With it, a seed no longer replays.
        exploration: UCT's constant, for results from 0 to 1. More spreads the visits more evenly.
        progress: True for a progress bar, or a function to call with a `Progress`.
    """

    simulations: int | None = None
    seconds: float | None = None
    exploration: float = attrs.field(default=0.7, kw_only=True)
    progress: ProgressOption = attrs.field(
        default=None, kw_only=True, converter=require_progress, repr=False
    )

    def __attrs_post_init__(self) -> None:
        if self.simulations is not None:
            require_whole("simulations", self.simulations, 1, UNLIMITED)
        if self.seconds is not None:
            require_positive("seconds", self.seconds)
        require_positive("exploration", self.exploration)

    def decide(self, state: State[M], rng: random.Random | None = None) -> MCTSDecision[M]:
        return self._decide(state, begin(self, state, rng), UNLIMITED)

    def _decide(self, state: State[M], rng: random.Random, most_plies: int) -> MCTSDecision[M]:
        """Decide within `most_plies` moves, in the tree and in random games together."""
        total = self.simulations or (None if self.seconds else DEFAULT_SIMULATIONS)
        if total is None and len(state.legal_moves()) == 1:
            total = 1  # More thought would only use up the clock.
        tree = Tree(state._cursor(), Dice(rng.getrandbits(62)), float(self.exploration))
        with reporting(self.progress, "simulations", total) as report:
            seconds = self.seconds and float(self.seconds)
            tree.grow(Meter(report, int(total or UNLIMITED), seconds), most_plies)

        root = tree.root
        best = max(root.children, key=lambda child: _preference(root, child))
        if root.winner == UNPROVEN and best.winner == 1 - root.turn:
            best = Node(root.untried_index(tree.dice))  # Any move beats a proven loss.
        tried = sorted(root.children, key=lambda child: child.index)
        visits = {tree.cursor.move(child.index): int(child.visits) for child in tried}
        proven = root.winner != UNPROVEN
        score = (
            (0.5 if root.winner == NOBODY else root.winner == root.turn) if proven else best.mean
        )
        reason = _reason(state, root, best)
        move = tree.cursor.move(best.index)
        return MCTSDecision(move, reason, visits, float(score), root.visits, proven)


def _preference(parent: Node, child: Node) -> tuple[int, int, float]:
    if child.winner == parent.turn:
        return 2, -child.plies, 0
    if child.winner == 1 - parent.turn:
        return 0, child.plies, child.mean
    return 1, child.visits, child.mean


def _reason(state: State[M], root: Node, best: Node) -> str:
    effort = counted(root.visits, "simulation")
    if root.winner == UNPROVEN:
        if not best.visits:
            return f"Every move tried in {effort} loses, and this one was not tried."
        return f"This move was tried in {best.visits:,} of {effort}, and scored {best.mean:.0%}."
    if root.winner == NOBODY:
        return f"It keeps the draw, which {effort} proved to be the best result."
    if root.winner == root.turn:
        return f"It forces a win, as {effort} proved."
    opponent = state.player_name(state.turn.other)
    return f"{opponent} can force a win, as {effort} proved. This move held out longest."
