"""Comparing a strategy with perfect play."""

from __future__ import annotations

import random
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from combgames.arena._candidate import Answer, Candidate
from combgames.arena._judge import Judge, Result
from combgames.arena._mistake import Mistake
from combgames.arena._positions import Positions, draw_sample, list_all
from combgames.arena._report import Grade
from combgames.arena._seats import Challenger
from combgames.core._arguments import require_whole, seed_or_new
from combgames.core._errors import ArgumentError, BudgetError
from combgames.core._player import PLAYERS
from combgames.core._progress import ProgressOption, reporting, require_progress
from combgames.core._state import State, require_hashable, require_state, require_unfinished
from combgames.core._state_cursor import StateCursor
from combgames.core._strategy import StrategyLike, as_strategy
from combgames.search._meter import UNLIMITED
from combgames.search._solve import require_nodes

S = TypeVar("S", bound=State[Any])

MAX_SAMPLE = 1_000_000
MAX_TRIES = 10_000

DEFAULT_NODES = 5_000_000

_NODES_IN_PYTHON = 200_000  # for a user's game that would use up any budget, slowly
_USUAL_NODE_COST = 50  # the default budget shrinks for a game whose nodes take longer than this


def grade(
    strategy: StrategyLike,
    start: S,
    *,
    max_positions: int = 50_000,
    sample: int = 1000,
    tries: int = 1,
    seed: int | str | None = 0,
    nodes: int | None = None,
    progress: ProgressOption = None,
) -> Grade[S]:
    """Ask a strategy for its move in every reachable unfinished position, and find its mistakes.

    A mistake turns a win into a draw or a loss, or a draw into a loss. A crash or an illegal move
    is one too. A slow win is not. Checkers is graded as if it had `draws=False`.

    A deep copy of the strategy does the answering, so the object passed in never changes.

    Args:
        strategy: A strategy, or a function `(state, rng) -> move`.
        start: Where the game begins.
        max_positions: A game with more positions, or 20 times as many moves, is sampled.
        sample: How many positions a sample has, at most a million. They come from the first 200
            plies of random games.
        tries: How many times to ask in each position. The worst answer counts.
        seed: For the sample, and for the strategy's `rng`.
        nodes: The solver's budget for all the positions together. Those that it cannot settle
            are counted as `unknown`, never as correct. By default it is 5 million, or fewer in a
            game with many moves, and 200,000 in a sampled game of your own.
        progress: True for a progress bar, or a function to call with a `Progress`.
    """
    if isinstance(strategy, State):
        raise ArgumentError("the strategy comes first: write grade(strategy, start)")
    bot = as_strategy(strategy)
    require_state(start)
    require_unfinished(start)
    max_positions = require_whole("max_positions", max_positions)
    sample = require_whole("sample", sample, 1, MAX_SAMPLE)
    nodes = require_nodes(nodes)
    require_progress(progress)
    seed = seed_or_new(seed)
    candidate = Candidate(bot, seed, require_whole("tries", tries, 1, MAX_TRIES))

    alone = start._position_alone()
    require_hashable(alone)
    everything = list_all(alone, max_positions)
    nodes = nodes or _default_nodes(alone, sampled=everything is None)
    positions = everything or draw_sample(alone, sample, random.Random(seed))
    with reporting(progress, "positions", len(positions.places)) as report:
        marker = _Marker(candidate, positions, nodes, report)
        marker.mark_all(share_budget=everything is None)
        challenge = Challenger.try_every_line if everything else Challenger.try_some_games
        first, second = (
            challenge(Challenger(candidate, marker.judge, alone, seat), f"{seed}/{seat.name}")
            for seat in PLAYERS
        )
    return Grade(
        bot.name,
        marker.graded,
        tuple(sorted(marker.mistakes, key=_difficulty)),
        sampled=everything is None,
        unknown=len(positions.places) - marker.graded,
        varies=candidate.varies(),
        ignored_counters=alone != start,
        as_first=first,
        as_second=second,
    )


class _Marker:
    """Goes through the positions, and collects the mistakes."""

    def __init__(
        self,
        candidate: Candidate,
        positions: Positions,
        nodes: int,
        report: Callable[[int], object],
    ) -> None:
        self.candidate = candidate
        self.positions = positions
        self.report = report
        self.judge = Judge(positions.routes.start, nodes, lambda _: report(self.graded))
        self.nodes_to_explain = nodes // 1000 + 100  # for the better moves of a proven mistake
        self.graded = 0
        self.mistakes: list[Mistake[Any]] = []

    def mark_all(self, share_budget: bool) -> None:
        """Late positions go first: they are cheap, and fill the table for the early ones.

        With a shared budget, a hard position waits until the easy ones have had their turn.
        """
        places, routes = self.positions.places, self.positions.routes
        waiting = sorted(places, key=lambda state: -routes.plies(places[state]))
        share = self.judge.nodes_left // (8 * len(waiting)) + 1 if share_budget else UNLIMITED
        while True:
            waiting = [state for state in waiting if not self._mark(state, share)]
            if not waiting or share >= self.judge.nodes_left:
                return
            share *= 4

    def _mark(self, state: State[Any], nodes: int) -> bool:
        """Grade one position, and say whether `nodes` were enough."""
        answers = self.candidate.answers(state)
        self.judge.allow(min(nodes, self.judge.nodes_left))
        if fouls := [answer for answer in answers if answer.foul]:
            self._note(state, fouls[0], None)
        else:
            try:
                self._compare(state, answers)
            except BudgetError:
                return False
        self.graded += 1
        self.report(self.graded)
        return True

    def _compare(self, state: State[Any], answers: list[Answer]) -> None:
        before = self.judge.result(state, state.turn)
        if before != "loss":
            results = [self.judge.result(state.apply(a.move), state.turn) for a in answers]
            worst = max(results, key=("win", "draw", "loss").index)
            if worst != before:
                self._note(state, answers[results.index(worst)], worst)

    def _note(self, state: State[Any], answer: Answer, after: Result | None) -> None:
        before, better = None, tuple[Any, ...]()
        self.judge.allow(self.nodes_to_explain)
        with suppress(BudgetError):
            before = self.judge.result(state, state.turn)
            better = self.judge.good_moves(state)
        way = self.positions.routes, self.positions.places[state]
        self.mistakes.append(Mistake(state, answer.move, better, before, after, answer.foul, *way))


def _default_nodes(state: State[Any], sampled: bool) -> int:
    cursor = state._cursor()
    if sampled and isinstance(cursor, StateCursor):
        return _NODES_IN_PYTHON
    cost = max(int(cursor.node_cost()), _USUAL_NODE_COST)
    return DEFAULT_NODES * _USUAL_NODE_COST // cost


def _difficulty(mistake: Mistake[Any]) -> tuple[int, int, int]:
    size = UNLIMITED
    with suppress(BudgetError):
        if (theory := mistake.state._theory()) and theory.tree_size is not None:
            size = theory.tree_size
    return len(mistake.state.legal_moves()), size, mistake._routes.plies(mistake._place)
