"""Exact results: `solve`, `analyze`, and the strategy `Perfect`."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

import attrs

from combgames.core.arguments import require_flag, require_positive, require_whole
from combgames.core.budget import UNLIMITED
from combgames.core.errors import ArgumentError, BudgetError
from combgames.core.player import Player
from combgames.core.progress import ProgressOption, reporting, require_progress
from combgames.core.seam import seam
from combgames.core.state import State, require_hashable, require_state
from combgames.core.strategy import Decision, Strategy, begin
from combgames.core.table_store import TableStore, require_endgames
from combgames.core.text import counted
from combgames.search.knowledge import Knowledge
from combgames.search.oracle import DEFAULT_MEMORY, Oracle, new_knowledge

M = TypeVar("M")

MAX_ANALYZED_MOVES = 1_000_000


@attrs.frozen
class Solution(Generic[M]):
    """The result of a position with best play on both sides.

    Attributes:
        winner: Who wins, or None for a draw. Endless play is a draw.
        move: A move that keeps that result, or None if the game is over. It is the move that
            `Perfect` would play whenever that takes little more work to find.
        reason: The result in words.
        nodes: How many positions were visited. It is 0 when a theory or a ready endgame table
            gave the answer.
        ignored_counters: Whether draw counters were left out that are running, or that might
            end the game before a win from the endgame tables.
    """

    winner: Player | None
    move: M | None
    reason: str
    nodes: int = 0
    ignored_counters: bool = False


@attrs.frozen
class Verdict:
    """The result of a move with best play after it.

    Attributes:
        winner: Who wins, or None for a draw.
        plies: The moves to the end, this one counted, when the winner hurries and the loser
            resists. None for a draw, which may never end.
        ignored_counters: Whether draw counters were left out that are running, or that might
            end the game before a win from the endgame tables.
    """

    winner: Player | None
    plies: int | None
    ignored_counters: bool = False

    def __str__(self) -> str:
        text = "a draw"
        if self.winner is not None and self.plies is not None:
            side = self.winner.name.lower()
            text = f"the {side} player wins in {counted(self.plies, 'ply', 'plies')}"
        return text + (", ignoring the draw counters" if self.ignored_counters else "")


def solve(
    state: State[M],
    *,
    nodes: int | None = None,
    memory: float | None = None,
    table: bool = True,
    endgames: TableStore | None = None,
    progress: ProgressOption = None,
) -> Solution[M]:
    """Who wins from `state` with best play, and a move that shows it.

    Heap games are answered by their theory, at any size. Checkers is valued by the position
    alone, as if it had `draws=False`.

    Args:
        state: A position of any game.
        nodes: The most positions to visit: 300 million by default.
        memory: About the most bytes to hold, such as `8e9`. By default it is 2 GB, unless `nodes`
            is given.
        table: Whether to remember positions. Turn it off to see what that saves.
        endgames: The `Endgames` to look in and add to. By default, checkers tables are built in
            memory where a short search fails and they fit the budget, and then thrown away.
        progress: True for a progress bar, or a function to call with a `Progress`.

    Raises:
        BudgetError: The budget or the machine's memory ran out. An unknown result is never
            reported as a draw.
    """
    require_state(state)
    nodes, memory = require_nodes(nodes), _require_memory(memory)
    table, progress = require_flag("table", table, ArgumentError), require_progress(progress)
    endgames = require_endgames(endgames)
    if (outcome := state.outcome()) is not None:
        return Solution(outcome.winner, None, f"The game is over. {state.describe()}.")
    with reporting(progress, "nodes", nodes) as report:
        oracle = Oracle(nodes, report, memory=memory, table=table, endgames=endgames)
        answer = oracle.good(state, polish=True)
    return Solution(
        answer.winner, answer.move, answer.reason, oracle.nodes, answer.ignored_counters
    )


def analyze(
    state: State[M],
    *,
    nodes: int | None = None,
    memory: float | None = None,
    table: bool = True,
    endgames: TableStore | None = None,
    progress: ProgressOption = None,
) -> Mapping[M, Verdict]:
    """A `Verdict` on each legal move, in their order. It is empty if the game is over.

    It takes the arguments of `solve`, and more work: the length of every win is exact. No theory
    gives those lengths, so heap games are searched like any other.

    Raises:
        BudgetError: The budget ran out, or there are more than a million moves.
    """
    require_state(state)
    nodes, memory = require_nodes(nodes), _require_memory(memory)
    table, progress = require_flag("table", table, ArgumentError), require_progress(progress)
    endgames = require_endgames(endgames)
    moves = state.legal_moves()
    if len(moves) > MAX_ANALYZED_MOVES:
        raise BudgetError(
            f"analyze takes at most {MAX_ANALYZED_MOVES:,} moves, and there are {len(moves):,}: "
            "solve answers a heap game of any size"
        )
    alone, running = seam(state).position_alone(), seam(state).has_live_counters()
    require_hashable(alone)
    verdicts = {}
    with reporting(progress, "nodes", nodes) as report:
        oracle = Oracle(nodes, report, memory=memory, table=table, endgames=endgames)
        for move in moves:
            winner, plies = oracle.result(alone.apply(move))
            ignored = running or oracle.may_be_too_slow(state, move)
            verdicts[move] = Verdict(winner, None if plies is None else plies + 1, ignored)
    return verdicts


def require_nodes(nodes: int | None) -> int | None:
    return None if nodes is None else min(require_whole("nodes", nodes, 1), UNLIMITED)


def _require_memory(memory: float | None) -> float | None:
    return None if memory is None else require_positive("memory", memory)


@attrs.define(unsafe_hash=True)
class _Memory:
    """A limit in bytes, and the tables for the game played last. A copy or a pickle has none."""

    limit: float | None
    _kept: Knowledge | None = attrs.field(default=None, init=False, eq=False)
    endgames: TableStore = attrs.field(factory=TableStore, init=False, eq=False)

    def for_game_of(self, state: State[Any]) -> Knowledge:
        fresh, kept = new_knowledge(state), self._kept
        crowded = int(self.limit or DEFAULT_MEMORY) // 2
        if kept is None or kept.rules_key != fresh.rules_key or kept.held_bytes > crowded:
            self._kept = kept = fresh
        return kept

    def __reduce__(self) -> tuple[Any, ...]:
        return _Memory, (self.limit,)


def _new_memory(limit: float | _Memory | None) -> _Memory:
    return _Memory(limit.limit if isinstance(limit, _Memory) else _require_memory(limit))


@attrs.frozen(kw_only=True)
class Perfect(Strategy):
    """Plays any game that can be solved: the fastest win, else a draw, else the longest loss.

    Among equal moves it takes the first. It keeps its table between moves, which saves time and
    never changes its choice. In a `Sum`, a small partizan game or a large heap game it follows the
    theory, so it wins whatever can be won, but maybe not in the fewest moves. In checkers it steers
    a win clear of the draw counters that are running, and a loss towards them.

    The argument `memory` is about the most bytes to hold, as in `solve`.

    Attributes:
        nodes: The budget for each move, as in `solve`. Running out raises `BudgetError`.
        endgames: The `Endgames` to look in and add to. By default it keeps its own, in memory.
        progress: True for a progress bar, or a function to call with a `Progress`.
    """

    nodes: int | None = attrs.field(default=None, converter=require_nodes)
    progress: ProgressOption = attrs.field(default=None, converter=require_progress, repr=False)
    endgames: TableStore | None = attrs.field(default=None, converter=require_endgames, repr=False)
    # A subclass may well have a `memory` of its own.
    _combgames_memory: _Memory = attrs.field(
        alias="memory", default=None, converter=_new_memory, repr=False
    )

    def decide(self, state: State[M], rng: random.Random | None = None) -> Decision[M]:
        begin(self, state, rng)
        with reporting(self.progress, "nodes", self.nodes) as report:
            answer = oracle_of(self, report).best(state)
        return Decision(answer.move, answer.reason)


def oracle_of(perfect: Perfect, report: Callable[[int], object]) -> Oracle:
    """An oracle with a player's budget and table."""
    memory = perfect._combgames_memory
    return Oracle(
        perfect.nodes,
        report,
        memory=memory.limit,
        knowledge_for=memory.for_game_of,
        endgames=perfect.endgames or memory.endgames,
    )
