"""Opponents of four strengths, for any game."""

from __future__ import annotations

import random
from contextlib import suppress
from typing import TypeVar

import attrs

from combgames.core._errors import ArgumentError, BudgetError
from combgames.core._state import State
from combgames.core._strategy import Decision, Strategy, begin, random_move
from combgames.core._text import listed, show, tidy
from combgames.search._alphabeta import AlphaBeta
from combgames.search._mcts import MCTS
from combgames.search._meter import UNLIMITED
from combgames.search._perfect import Perfect

M = TypeVar("M")


@attrs.frozen(repr=False)
class Level(Strategy):
    """What `level` returns."""

    title: str
    effort: int  # roughly the microseconds that a move takes, uncompiled
    depth: int | None
    noise: float  # the error in each evaluation, in points
    slips: float  # how often it moves without thinking
    forgets: float  # the same, in a game that a theory solves

    @property  # type: ignore[misc]
    def name(self) -> str:
        return self.title

    def decide(self, state: State[M], rng: random.Random | None = None) -> Decision[M]:
        rng = begin(self, state, rng)
        theory = None
        with suppress(BudgetError):
            theory = state._theory(quick=True)
        if theory is None:
            decision, slips = self._search(state, rng), self.slips
        else:
            decision, slips = Decision(theory.move, theory.reason), self.forgets
        # Even a weak player does not overlook a win in one.
        if rng.random() < slips and not state.apply(decision.move).is_terminal():
            return Decision(random_move(state, rng), "It played this one without looking ahead.")
        return decision

    def _search(self, state: State[M], rng: random.Random) -> Decision[M]:
        cursor = state._cursor()
        nodes = max(self.effort // int(cursor.node_cost()), 1)
        if cursor.informed:
            search = AlphaBeta(self.depth, nodes)
            return search._decide(state, self.noise, rng.getrandbits(62))
        # With no evaluation to guide a search, solve the game or else sample it.
        if self.depth is None:
            nodes = nodes * 2 // 3 + 1
            with suppress(BudgetError):
                return Perfect(nodes=nodes).decide(state)
        return MCTS(UNLIMITED)._decide(state, rng, nodes)

    def __repr__(self) -> str:
        return f"level({self.title!r})"


_LEVELS = {
    level.title: level
    for level in (
        Level("easy", effort=10_000, depth=1, noise=1.0, slips=0.3, forgets=0.7),
        Level("medium", effort=30_000, depth=2, noise=0.5, slips=0.08, forgets=0.35),
        Level("hard", effort=100_000, depth=4, noise=0.15, slips=0.0, forgets=0.1),
        Level("expert", effort=1_000_000, depth=None, noise=0.02, slips=0.0, forgets=0.0),
    )
}

LEVELS = tuple(_LEVELS)
"""The names that `level` takes, weakest first."""


def level(name: str) -> Level:
    """An opponent for any game: "easy", "medium", "hard" or "expert".

    Each works to a budget of nodes, not of time, so a seed replays its games on any machine. The
    expert's budget takes a second or two uncompiled, and much less compiled.
    """
    found = _LEVELS.get(tidy(name)) if isinstance(name, str) else None
    if found is None:
        names = listed(map(repr, _LEVELS), "or")
        raise ArgumentError(f"the level must be {names}, not {show(name)}")
    return found
