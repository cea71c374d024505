"""Opponents of four strengths, for any game."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from time import perf_counter
from typing import Any, TypeVar

import attrs

from combgames.core.budget import UNLIMITED, Budget
from combgames.core.errors import ArgumentError, BudgetError
from combgames.core.seam import Answer, seam
from combgames.core.state import State
from combgames.core.strategy import Decision, Strategy, begin, random_move
from combgames.core.text import listed, show, tidy
from combgames.search.alphabeta import AlphaBeta, Stop, look_ahead
from combgames.search.mcts import MCTS, simulate
from combgames.search.solver import Solver, solving_budget

M = TypeVar("M")

_HEAD_START = 0.015  # seconds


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
        [decision] = think_at(self, state, begin(self, state, rng), None)
        return decision

    def __repr__(self) -> str:
        return f"level({self.title!r})"


def think_at(
    level: Level, state: State[M], rng: random.Random, stop: Stop | None
) -> Iterator[Decision[M]]:
    """A level's decisions, or only the last if there is no `stop`, and so nobody watching."""
    decision: Decision[M]
    known = None
    with suppress(BudgetError):
        known = seam(state).theory(Budget(1_000_000))
    found = _search(level, state, rng, stop) if known is None else [_as_decision(known)]
    for decision in found:
        if stop is not None:
            yield decision
    slips = level.slips if known is None else level.forgets
    # Even a weak player does not overlook a win in one.
    if rng.random() < slips and not state.apply(decision.move).is_terminal():
        yield Decision(random_move(state, rng), "It played this one without looking ahead.")
    elif stop is None:
        yield decision


def nodes_at(level: Level, state: State[Any]) -> int:
    """A level's budget in the game of `state`."""
    return max(level.effort // int(seam(state).cursor().node_cost()), 1)


def _search(
    level: Level, state: State[M], rng: random.Random, stop: Stop | None
) -> Iterable[Decision[M]]:
    nodes = nodes_at(level, state)
    if seam(state).cursor().informed:
        options = AlphaBeta(level.depth, nodes)
        return look_ahead(options, state, stop, level.noise, rng.getrandbits(62))
    # With no evaluation to guide a search, solve the game or else sample it.
    if level.depth is None:
        nodes = nodes * 2 // 3 + 1
        with suppress(BudgetError, StoppedError):
            return [
                _as_decision(Solver(solving_budget(nodes, report=interrupter(stop))).best(state))
            ]
    return simulate(MCTS(UNLIMITED), state, rng, stop, nodes)


def _as_decision(answer: Answer[M]) -> Decision[M]:
    return Decision(answer.move, answer.reason)


class StoppedError(Exception):
    """Ends exact work, which has no answer to give until it is done."""


def interrupter(stop: Stop | None) -> Callable[[int], None]:
    """A report of progress that heeds `stop`, though only after a small game would be solved."""
    began = perf_counter()

    def report(done: int) -> None:
        if stop is not None and perf_counter() - began > _HEAD_START and stop():
            raise StoppedError

    return report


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
