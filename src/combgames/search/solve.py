"""Exact results: `solve` and `analyze`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Generic, TypeVar

import attrs

from combgames.core.arguments import (
    require_flag,
    require_memory,
    require_nodes,
)
from combgames.core.errors import ArgumentError, BudgetError
from combgames.core.lazy_moves import how_many
from combgames.core.player import Player
from combgames.core.progress import ProgressOption, reporting
from combgames.core.seam import seam
from combgames.core.state import State, require_hashable, require_state
from combgames.core.table_store import TableStore, require_endgames
from combgames.core.text import counted
from combgames.search.solver import Solver, solving_budget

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
        nodes: How many positions were visited. It is 0 when a theory gave the answer, or a
            ready endgame table did alone.
        margin: The winner's lead, if it was asked for and the game has a score. 0 in a draw.
    """

    winner: Player | None
    move: M | None
    reason: str
    nodes: int = 0
    margin: int | None = None


@attrs.frozen
class Verdict:
    """The result of a move with best play after it.

    Attributes:
        winner: Who wins, or None for a draw.
        plies: The moves to the end, this one counted, when the winner hurries and the loser
            resists. None for a draw, which may never end, and where there is a margin instead.
        margin: The winner's lead, if it was asked for and the game has a score. 0 in a draw.
    """

    winner: Player | None
    plies: int | None
    margin: int | None = None

    def __str__(self) -> str:
        if self.winner is None:
            return "a draw"
        wins = f"the {self.winner.name.lower()} player wins"
        if self.margin is not None:
            return f"{wins} by {self.margin:,}"
        return wins if self.plies is None else f"{wins} in {counted(self.plies, 'ply')}"


def solve(
    state: State[M],
    *,
    margin: bool = False,
    nodes: int | None = None,
    memory: float | None = None,
    table: bool = True,
    endgames: TableStore | None = None,
    progress: ProgressOption = None,
) -> Solution[M]:
    """Who wins from `state` with best play, and a move that shows it.

    Heap games are answered by their theory, at any size. The answer is for the state's own
    rules: in checkers, a win that the draw rules would stop is a draw. A short forced win is
    found however large the game is.

    Args:
        state: A position of any game.
        margin: In a game with a score, also find the winner's lead, and a move that keeps it.
        nodes: The most positions to visit. By default it is 300 million, but the solver gives up
            sooner once it has proven some millions: as many as could fill 2 GB, or a larger
            `memory`.
        memory: About the most bytes to hold, such as `8e9`. When they are full, the table forgets
            its cheapest proofs. By default it is 2 GB, which with `nodes` limits only the table.
        table: Whether to remember positions. Turn it off to see what that saves.
        endgames: The `Endgames` to look in and add to. By default, checkers tables are built in
            memory where a short search fails and they fit the budget, and then thrown away. Each
            of their positions counts as a node.
        progress: True for a progress bar, or a function to call with a `Progress`.

    Raises:
        BudgetError: The nodes ran out, or the memory did for what cannot be forgotten: one line of
            play, or the graph of a game that repeats. An unknown result is never called a draw.
    """
    require_state(state)
    margin = require_flag("margin", margin, ArgumentError)
    with _solver(nodes, memory, table, endgames, progress) as solver:
        if (outcome := state.outcome()) is not None:
            reason = f"The game is over. {state.describe()}."
            return Solution(outcome.winner, None, reason, margin=outcome.margin if margin else None)
        if margin and solver.has_score(state):
            answer = solver.good_margin(state)
        else:
            answer = solver.good(state, polish=True)
    return Solution(answer.winner, answer.move, answer.reason, solver.nodes, answer.margin)


def analyze(
    state: State[M],
    *,
    margin: bool = False,
    nodes: int | None = None,
    memory: float | None = None,
    table: bool = True,
    endgames: TableStore | None = None,
    progress: ProgressOption = None,
) -> Mapping[M, Verdict]:
    """A `Verdict` on each legal move, in their order. It is empty if the game is over.

    It takes the arguments of `solve`, and more work: the length of every win is exact. No theory
    gives those lengths, so heap games are searched like any other. With `margin=True`, a game with
    a score gets each move's margin in place of its length.

    Raises:
        BudgetError: The budget ran out, or there are more than a million moves.
    """
    require_state(state)
    margin = require_flag("margin", margin, ArgumentError)
    moves = state.legal_moves()
    if (count := how_many(moves)) > MAX_ANALYZED_MOVES:
        raise BudgetError(
            f"analyze takes at most {MAX_ANALYZED_MOVES:,} moves, and there are {count:,}: "
            "solve answers a heap game of any size"
        )
    require_hashable(state)
    verdicts = {}
    with _solver(nodes, memory, table, endgames, progress) as solver:
        if margin and moves and solver.has_score(state):
            leads = zip(moves, solver.leads(state), strict=True)
            return {move: Verdict(winner, None, lead) for move, (winner, lead) in leads}
        for move in moves:
            winner, plies = solver.result(seam(state).after(move))
            verdicts[move] = Verdict(winner, None if plies is None else plies + 1)
    return verdicts


@contextmanager
def _solver(
    nodes: int | None,
    memory: float | None,
    table: bool,
    endgames: TableStore | None,
    progress: ProgressOption,
) -> Iterator[Solver]:
    """A solver with a caller's options, checked. It reports progress while it is open."""
    nodes, memory = require_nodes(nodes), require_memory(memory)
    table, endgames = require_flag("table", table, ArgumentError), require_endgames(endgames)
    with reporting(progress, "nodes", nodes) as report:
        yield Solver(solving_budget(nodes, memory, report=report), table=table, endgames=endgames)
