"""Perfect play."""

from __future__ import annotations

import random
from typing import Any, TypeVar

import attrs

from combgames.core._errors import BudgetError
from combgames.core._progress import ProgressOption, reporting, require_progress
from combgames.core._state import State
from combgames.core._strategy import Decision, Strategy, begin
from combgames.search._knowledge import Knowledge
from combgames.search._solve import describe_result, new_knowledge, require_nodes
from combgames.search._solver import MAX_BYTES, Solver

M = TypeVar("M")

MAX_HEAP_TREE = 100_000  # a larger heap game is left to its theory


class _Memory:
    """The table for the game played last. A copy or a pickle starts with none."""

    def __init__(self) -> None:
        self._knowledge: Knowledge | None = None

    def for_game_of(self, state: State[Any]) -> Knowledge:
        fresh, kept = new_knowledge(state), self._knowledge
        if kept is None or kept.rules_key != fresh.rules_key or kept.held_bytes > MAX_BYTES // 2:
            self._knowledge = kept = fresh
        return kept

    def __reduce__(self) -> tuple[Any, ...]:
        return _Memory, ()


@attrs.frozen(kw_only=True)
class Perfect(Strategy):
    """Plays any game that can be solved: the fastest win, else a draw, else the longest loss.

    Among equal moves it takes the first. It keeps its table between moves, which saves time and
    never changes its choice. In a `Sum` or a large heap game it follows the theory, so it wins
    whatever can be won, but maybe not in the fewest moves.

    Attributes:
        nodes: The budget for each move, as in `solve`. Running out raises `BudgetError`.
        progress: True for a progress bar, or a function to call with a `Progress`.
    """

    nodes: int | None = attrs.field(default=None, converter=require_nodes)
    progress: ProgressOption = attrs.field(default=None, converter=require_progress, repr=False)
    _memory: _Memory = attrs.field(factory=_Memory, init=False, eq=False, repr=False)

    def decide(self, state: State[M], rng: random.Random | None = None) -> Decision[M]:
        begin(self, state, rng)
        theory = state._theory()
        if theory is None:
            return self._search(state)
        if theory.tree_size is not None and theory.tree_size <= MAX_HEAP_TREE:
            try:
                found = self._search(state)
            except BudgetError:
                return Decision(theory.move, theory.reason)
            # The theory's argument is about its own move.
            argument = f"{theory.reason} " if found.move == theory.move else ""
            return Decision(found.move, argument + found.reason)
        return Decision(theory.move, theory.reason)

    def _search(self, state: State[M]) -> Decision[M]:
        alone = state._position_alone()
        with reporting(self.progress, "nodes", self.nodes) as report:
            solver = Solver(self._memory.for_game_of(alone), self.nodes, report)
            winner = solver.winner(alone)
            plies = None if winner is None else solver.plies(alone, winner)
            move = solver.best_move(alone, winner)
        aims = {state.turn: "is the fastest way", state.turn.other: "holds out longest"}
        aim = "keeps the draw" if winner is None else aims[winner]
        return Decision(move, f"{describe_result(state, winner, plies)} This move {aim}.")
