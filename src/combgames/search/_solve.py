"""Exact results: `solve` and `analyze`."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Generic, TypeVar

import attrs

from combgames.core._arguments import require_flag, require_whole
from combgames.core._errors import ArgumentError, BudgetError
from combgames.core._player import Player
from combgames.core._progress import ProgressOption, reporting, require_progress
from combgames.core._state import State, require_hashable, require_state
from combgames.core._text import counted
from combgames.search._knowledge import Knowledge
from combgames.search._meter import UNLIMITED
from combgames.search._solver import Solver

M = TypeVar("M")

MAX_ANALYZED_MOVES = 1_000_000

_POLISH = 5_000  # the nodes that `solve` may add, to turn a good move into the best one


@attrs.frozen
class Solution(Generic[M]):
    """The result of a position with best play on both sides.

    Attributes:
        winner: Who wins, or None for a draw. Endless play is a draw.
        move: A move that keeps that result, or None if the game is over. It is the move that
            `Perfect` would play whenever that takes little more work to find.
        reason: The result in words.
        nodes: How many positions were visited. It is 0 when a theory gave the answer.
        ignored_counters: Whether the state has draw counters running, which were left out.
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
        ignored_counters: Whether the state has draw counters running, which were left out.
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
    table: bool = True,
    progress: ProgressOption = None,
) -> Solution[M]:
    """Who wins from `state` with best play, and a move that shows it.

    Heap games are answered by their theory, at any size. Checkers is valued by the position
    alone, as if it had `draws=False`.

    Args:
        state: A position of any game.
        nodes: The most positions to visit. By default the search goes on until it holds about
            2 GB of memory, or has visited 300 million.
        table: Whether to remember positions. Turn it off to see what that saves.
        progress: True for a progress bar, or a function to call with a `Progress`.

    Raises:
        BudgetError: The budget ran out. An unknown result is never reported as a draw.
    """
    nodes = _require_options(state, nodes, table, progress)
    if (outcome := state.outcome()) is not None:
        return Solution(outcome.winner, None, f"The game is over. {state.describe()}.")
    if (theory := state._theory()) is not None:
        winner = state.turn if theory.mover_wins else state.turn.other
        return Solution(winner, theory.move, theory.reason)
    alone = state._position_alone()
    with reporting(progress, "nodes", nodes) as report:
        solver = Solver(new_knowledge(alone), nodes, report, table)
        result = solver.winner(alone)
        move = solver.good_move(alone, result)
        if result is not None:
            solver.budget = min(solver.budget, solver.meter.done + _POLISH)
            with suppress(BudgetError):
                move = solver.best_move(alone, result)
    reason = describe_result(state, result)
    return Solution(result, move, reason, solver.meter.done, state._has_live_counters())


def analyze(
    state: State[M],
    *,
    nodes: int | None = None,
    table: bool = True,
    progress: ProgressOption = None,
) -> Mapping[M, Verdict]:
    """A `Verdict` on each legal move, in their order. It is empty if the game is over.

    It takes the arguments of `solve`, and more work: the length of every win is exact. No theory
    gives those lengths, so heap games are searched like any other.

    Raises:
        BudgetError: The budget ran out, or there are more than a million moves.
    """
    nodes = _require_options(state, nodes, table, progress)
    moves = state.legal_moves()
    if len(moves) > MAX_ANALYZED_MOVES:
        raise BudgetError(
            f"analyze takes at most {MAX_ANALYZED_MOVES:,} moves, and there are {len(moves):,}: "
            "solve answers a heap game of any size"
        )
    alone = state._position_alone()
    verdicts = {}
    with reporting(progress, "nodes", nodes) as report:
        solver = Solver(new_knowledge(alone), nodes, report, table)
        for move in moves:
            after = alone.apply(move)
            winner = solver.winner(after)
            plies = None if winner is None else 1 + solver.plies(after, winner)
            verdicts[move] = Verdict(winner, plies, state._has_live_counters())
    return verdicts


def new_knowledge(state: State[Any]) -> Knowledge:
    """An empty table for the game of `state`."""
    require_hashable(state)
    return Knowledge(state._cursor().rules_key())


def describe_result(state: State[Any], winner: Player | None, plies: int | None = None) -> str:
    """A sentence on what best play leads to."""
    if winner is None:
        text = "Neither side can force a win, so best play is a draw."
    else:
        length = "" if plies is None else f" in {counted(plies, 'ply', 'plies')}"
        text = f"{state.player_name(winner)} can force a win{length}."
    if state._has_live_counters():
        text += " This ignores the draw counters, which are running."
    return text


def require_nodes(nodes: int | None) -> int | None:
    return None if nodes is None else min(require_whole("nodes", nodes, 1), UNLIMITED)


def _require_options(
    state: State[Any], nodes: int | None, table: bool, progress: ProgressOption
) -> int | None:
    require_state(state)
    require_flag("table", table, ArgumentError)
    require_progress(progress)
    return require_nodes(nodes)
