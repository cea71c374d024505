"""Comparing a strategy with perfect play."""

from __future__ import annotations

import functools
import random
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any, NamedTuple, TypeVar

from combgames.arena.best_response import BestResponse, Policy
from combgames.arena.grade_report import Grade, Mistake, Result
from combgames.arena.play import Reply
from combgames.core.arguments import require_flag, require_nodes, require_whole, seed_or_new
from combgames.core.budget import UNLIMITED, Budget
from combgames.core.errors import ArgumentError, BudgetError
from combgames.core.lazy_moves import how_many
from combgames.core.player import PLAYERS, Player
from combgames.core.progress import ProgressOption, reporting, require_progress
from combgames.core.seam import seam
from combgames.core.state import State, require_hashable, require_state, require_unfinished
from combgames.core.state_cursor import StateCursor
from combgames.core.strategy import StrategyLike, random_move
from combgames.core.walk import Routes, Walk
from combgames.search.as_strategy import as_strategy
from combgames.search.solver import DEFAULT_MEMORY, Lead, Solver

S = TypeVar("S", bound=State[Any])

MAX_SAMPLE = 1_000_000
MAX_TRIES = 10_000

DEFAULT_NODES = 5_000_000

_NODES_IN_PYTHON = 200_000  # for a user's game that would use up any budget, slowly
_USUAL_NODE_COST = 50  # the default budget shrinks for a game whose nodes take longer than this
_MOVES_PER_POSITION = 20  # on average: listing a game with more would take too long
_GAMES_PER_POSITION = 5  # the random games that may be played to find a new one
_SAMPLED_PLIES = 200
_MAX_COMPARED_MOVES = 50
_NODES_TO_SORT = 1000  # for a theory to say how large a mistake's game is


def grade(
    strategy: StrategyLike,
    start: S,
    *,
    margin: bool = False,
    max_positions: int = 50_000,
    sample: int = 1000,
    tries: int = 1,
    seed: int | str | None = 0,
    nodes: int | None = None,
    progress: ProgressOption = None,
) -> Grade[S]:
    """Ask a strategy for its move in every reachable unfinished position, and find its mistakes.

    A mistake turns a win into a draw or a loss, or a draw into a loss. A crash or an illegal move
    is one too. A slow win is not. Results are those of the state's own rules. In `Checkers` the
    draw counters are part of the state, so an ending with kings is sampled unless `draws=False`.

    One deep copy of the strategy gives all the answers, so the object passed in never changes. The
    positions do not come in the order of a game, and the strategy has no time limit.

    Args:
        strategy: A strategy, a level's name or a function.
        start: Where the game begins.
        margin: In a game with a score, a move that loses points is a mistake too.
        max_positions: A game with more positions, or 20 times as many moves, is sampled.
        sample: How many positions a sample has, at most a million. Each comes from the first 200
            plies of its own random game.
        tries: How many times to ask in each position, at most 10,000. The worst answer counts.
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
    tries = require_whole("tries", tries, 1, MAX_TRIES)
    margin = require_flag("margin", margin, ArgumentError)
    require_hashable(start)

    everything = _list_all(start, max_positions)
    nodes = nodes or _default_nodes(start, sampled=everything is None)
    positions = everything or _draw_sample(start, sample, random.Random(seed))
    with (
        closing(Policy(bot, seed, tries)) as policy,
        reporting(progress, "positions", len(positions.places)) as report,
    ):
        grading = _Grading(policy, positions, nodes, report)
        if margin:
            grading.count_points(start)
        grading.grade_all(share_budget=everything is None)
        respond = BestResponse.try_every_line if everything else BestResponse.try_some_games
        first, second = (
            respond(BestResponse(policy, grading.solver, start, seat), f"{seed}/{seat.name}")
            for seat in PLAYERS
        )
        return Grade(
            bot.name,
            grading.graded,
            tuple(sorted(grading.mistakes, key=difficulty)),
            sampled=everything is None,
            unknown=len(positions.places) - grading.graded,
            varies=policy.varies(),
            as_first=first,
            as_second=second,
            lost_points=grading.lost_points(),
        )


class _Positions(NamedTuple):
    """Distinct unfinished positions, and the place of each among the routes."""

    routes: Routes
    places: dict[State[Any], int]


def some_positions(start: State[Any], most: int, rng: random.Random) -> _Positions:
    """Every reachable position, or a sample if there are more than `most`."""
    return _list_all(start, most) or _draw_sample(start, most, rng)


def _list_all(start: State[Any], most: int) -> _Positions | None:
    """Every reachable position, by a shortest route. None if there are too many."""
    walk, moves_left = Walk(start), _MOVES_PER_POSITION * max(most, 1000)
    for state, place in walk:
        moves = state.legal_moves()
        if (moves_left := moves_left - how_many(moves)) < 0:
            return None
        for move in moves:
            after = state.apply(move)
            if after not in walk.places and not after.is_terminal():
                walk.follow(place, move, after)
            if len(walk.places) > most:
                return None
    return _Positions(walk.routes, walk.places)


def _draw_sample(start: State[Any], size: int, rng: random.Random) -> _Positions:
    """Up to `size` positions, each from a random moment of its own random game."""
    found = _Positions(Routes(start), {})
    for _ in range(_GAMES_PER_POSITION * size):
        states, moves = [start], list[Any]()
        while len(moves) < _SAMPLED_PLIES and not states[-1].is_terminal():
            moves.append(random_move(states[-1], rng))
            states.append(states[-1].apply(moves[-1]))
        ply = rng.randrange(len(moves))
        if states[ply] not in found.places:
            found.places[states[ply]] = found.routes.extend(0, moves[:ply])
        if len(found.places) == size:
            break
    return found


class _Prospect(NamedTuple):
    """What best play brings a player. The better of two is the greater."""

    sign: int
    lead: int  # 0 unless points are counted

    @property
    def result(self) -> Result:
        return "win" if self.sign > 0 else "loss" if self.sign < 0 else "draw"


class _Grading:
    """Goes through the positions, and collects the mistakes."""

    def __init__(
        self, policy: Policy, positions: _Positions, nodes: int, report: Callable[[int], object]
    ) -> None:
        self.policy = policy
        self.positions = positions
        self.report = report
        # A proven mistake is explained even once `nodes` are spent, so each question is rationed.
        self.nodes = nodes
        self.budget = Budget(memory=DEFAULT_MEMORY, report=lambda _: report(self.graded))
        self.solver = Solver(self.budget)
        self.lead = functools.cache(self._solve)
        self.counts_points = False
        self.graded = 0
        self.mistakes: list[Mistake[Any]] = []

    def count_points(self, start: State[Any]) -> None:
        """Judge by margins too, if the game has them."""
        with suppress(BudgetError), self.budget.at_most(self.nodes // 8):
            self.counts_points = self.solver.has_score(start)

    def lost_points(self) -> int | None:
        return sum(mistake.lost or 0 for mistake in self.mistakes) if self.counts_points else None

    def grade_all(self, share_budget: bool) -> None:
        """Late positions go first: they are cheap, and fill the table for the early ones.

        With a shared budget, a hard position waits until the easy ones have had their turn.
        """
        places, routes = self.positions.places, self.positions.routes
        waiting = sorted(places, key=lambda state: -routes.plies(places[state]))
        share = self.nodes // (8 * len(waiting)) + 1 if share_budget else UNLIMITED
        while True:
            waiting = [state for state in waiting if not self._grade(state, share)]
            if not waiting or share >= self._nodes_left():
                return
            share *= 4

    def _nodes_left(self) -> int:
        return max(self.nodes - self.budget.done, 0)

    def _grade(self, state: State[Any], nodes: int) -> bool:
        """Grade one position, and say whether `nodes` were enough."""
        replies = self.policy.replies(state)
        try:
            with self.budget.at_most(min(nodes, self._nodes_left())):
                worst = self._worst_mistake(state, replies)
        except BudgetError:
            return False
        if worst is not None:
            self._note(state, *worst)
        self.graded += 1
        self.report(self.graded)
        return True

    def _worst_mistake(
        self, state: State[Any], replies: list[Reply]
    ) -> tuple[Reply, _Prospect | None] | None:
        """The worst reply and what it leaves, if that is a mistake."""
        if fouls := [reply for reply in replies if reply.foul]:
            return fouls[0], None
        before = self._prospect(state, state.turn)
        if before.result == "loss" and not self.counts_points:
            return None
        prospects = [self._prospect(state.apply(reply.move), state.turn) for reply in replies]
        worst = min(prospects)
        return None if worst == before else (replies[prospects.index(worst)], worst)

    def _note(self, state: State[Any], reply: Reply, after: _Prospect | None) -> None:
        before, better = None, tuple[Any, ...]()
        with suppress(BudgetError), self.budget.at_most(self.nodes // 1000 + 100):
            before = self._prospect(state, state.turn)
            better = self._good_moves(state)
        results = before.result if before else None, after.result if after else None
        lost = before.lead - after.lead if before and after and self.counts_points else None
        way = self.positions.routes, self.positions.places[state]
        self.mistakes.append(Mistake(state, reply.move, better, *results, reply.foul, *way, lost))

    def _solve(self, state: State[Any]) -> Lead:
        return self.solver.lead(state) if self.counts_points else (self.solver.winner(state), None)

    def _prospect(self, state: State[Any], player: Player) -> _Prospect:
        winner, margin = self.lead(state)
        sign = 0 if winner is None else 1 if winner is player else -1
        return _Prospect(sign, sign * (margin or 0))

    def _good_moves(self, state: State[Any]) -> tuple[Any, ...]:
        """The moves known to lose nothing, or just one if there are too many to compare."""
        moves, best = state.legal_moves(), self.lead(state)
        good = self.solver.good_margin if self.counts_points else self.solver.good
        one, found = good(state).move, []
        for move in moves if how_many(moves) <= _MAX_COMPARED_MOVES else [one]:
            with suppress(BudgetError):
                if move == one or self.lead(state.apply(move)) == best:
                    found.append(move)
        return tuple(found)


def _default_nodes(state: State[Any], sampled: bool) -> int:
    cursor = seam(state).cursor()
    if sampled and isinstance(cursor, StateCursor):
        return _NODES_IN_PYTHON
    cost = max(int(cursor.node_cost()), _USUAL_NODE_COST)
    return DEFAULT_NODES * _USUAL_NODE_COST // cost


def difficulty(mistake: Mistake[Any]) -> tuple[int, int, int]:
    """What sorts the simplest mistakes first."""
    size = UNLIMITED
    with suppress(BudgetError):
        if (
            known := seam(mistake.state).theory(Budget(_NODES_TO_SORT))
        ) and known.tree_size is not None:
            size = known.tree_size
    return how_many(mistake.state.legal_moves()), size, mistake._routes.plies(mistake._place)
