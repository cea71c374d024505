"""The solver: the one place to ask who wins, by how much, in how many plies, and by which move.

A theory answers where there is one. Otherwise a `Prover` searches, or in a game with a score,
`Margins`. If that is slow, and the game has endgame tables that fit the budget, it builds them.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias, TypeVar

import attrs

from combgames.core.bits import Dice
from combgames.core.budget import Budget
from combgames.core.cursor import NEVER
from combgames.core.errors import BudgetError
from combgames.core.player import Player
from combgames.core.progress import ignore_report
from combgames.core.seam import Answer, seam
from combgames.core.state import State, require_hashable
from combgames.core.table_store import TableStore
from combgames.core.text import counted
from combgames.search.margins import Margins
from combgames.search.prover import TABLE_BYTES, Memo, Prover, winner_by

M = TypeVar("M")
T = TypeVar("T")

Lead: TypeAlias = tuple[Player | None, int | None]  # the winner and the margin

DEFAULT_MEMORY = TABLE_BYTES
MOST_NODES = 300_000_000  # for a search that proves too few positions to run out of patience

_SMALL_TREE = 100_000  # a larger game is left to its theory, though that may win slowly
_POLISH = 5_000  # the nodes that may be added to turn a good move into the best one
_SAMPLED_GAMES = 8  # to see whether a game has a score

# A node of search costs about as much as eight positions of an endgame table. So a search that
# gets a node for every 32 positions adds a quarter to the cost of building, and often saves it all.
_POSITIONS_PER_TRIAL_NODE = 32


def solving_budget(
    nodes: int | None = None,
    memory: float | None = None,
    report: Callable[[int], object] = ignore_report,
) -> Budget:
    """A budget with the solver's defaults. Naming the nodes lifts the other limits."""
    if nodes:
        return Budget(nodes, None, memory, report=report)
    budget = Budget(MOST_NODES, None, memory or DEFAULT_MEMORY, report=report)
    budget.patience = max(budget.memory, DEFAULT_MEMORY)
    return budget


class Solver:
    """Exact answers about the positions of one game.

    All its questions share one table and one budget, and raise `BudgetError` when that runs out.
    """

    def __init__(
        self,
        budget: Budget,
        *,
        table: bool = True,
        endgames: TableStore | None = None,
        memo: Memo | None = None,
    ) -> None:
        self.budget = budget
        self._remembers = table
        self._memo = memo or Memo()
        self._store = endgames or (self._memo.endgames if table else None)
        self._prover: Prover | None = None
        self._margins: Margins | None = None
        self._theory_nodes = 0

    @property
    def nodes(self) -> int:
        """How many positions have been visited. A theory visits none."""
        return int(self.budget.done) - self._theory_nodes

    def winner(self, state: State[Any]) -> Player | None:
        """Who wins with best play, finished or not. None is a draw."""
        if (outcome := state.outcome()) is not None:
            return outcome.winner
        if (known := self.look_up(state)) is not None:
            return known.winner
        if self._is_ending(state):
            return winner_by(state, self._margins_for(state).result(state))
        return self._search(state, lambda prover: prover.winner(state))

    def has_score(self, state: State[Any]) -> bool:
        """Whether the game has margins. Of a user's game, only the endings that are met tell."""
        if seam(state).is_scored or self.look_up(state) is not None:
            return seam(state).is_scored
        cursor, dice = seam(state).cursor(), Dice(0)
        for _ in range(_SAMPLED_GAMES):
            cursor.playout(dice)
        if not cursor.scored:
            self.winner(state)
        return cursor.scored or self._has_met_margin(state)

    def lead(self, state: State[Any]) -> Lead:
        """The winner and his margin in a game with a score, finished or not."""
        return _lead(state, self._margins_for(state).worth(state))

    def leads(self, state: State[Any]) -> list[Lead]:
        """The same after each legal move of an unfinished game."""
        return [_lead(state, worth) for worth in self._margins_for(state).worths(state)]

    def good_margin(self, state: State[M]) -> Answer[M]:
        """The winner and the margin in a game with a score, and a move that keeps both."""
        margins = self._margins_for(state)
        worth = margins.worth(state)
        move = margins.good_move(state, worth)
        with suppress(BudgetError), self.budget.at_most(_POLISH):
            move = margins.best_move(state, worth)
        winner, margin = _lead(state, worth)
        return Answer(winner, move, _describe(state, winner, margin), None, margin=margin)

    def result(self, state: State[Any]) -> tuple[Player | None, int | None]:
        """The winner, finished or not, and the plies when he hurries and the loser resists."""
        winner = self._search(state, lambda prover: prover.winner(state))
        if winner is None:
            return None, None
        return winner, self._search(state, lambda prover: prover.plies(state, winner))

    def good(self, state: State[M], polish: bool = False) -> Answer[M]:
        """The winner, and a move that keeps that result, for as little work as possible.

        With `polish`, it is the best move whenever that takes little more work to find.
        """
        if (known := self.look_up(state)) is not None:
            return known
        if self._is_ending(state):
            margins = self._margins_for(state)
            result = margins.result(state)
            winner, has_score = winner_by(state, result), True
            move = margins.good_move(state, result) if result >= 0 else state.legal_moves()[0]
        else:
            winner = self._search(state, lambda prover: prover.winner(state))
            move = self._search(state, lambda prover: prover.good_move(state, winner))
            has_score = self._has_met_margin(state)
        if polish and winner is not None:
            with suppress(BudgetError), self.budget.at_most(_POLISH):
                if has_score:
                    move = self._best_margin(state).move
                else:
                    move = self._prover_for(state).best_move(state, winner)
        return Answer(winner, move, _describe(state, winner), None)

    def best(self, state: State[M]) -> Answer[M]:
        """The fastest win, else a draw, else the longest loss. A large game may have to do with
        its theory's move, which keeps the result. In a game with a score the margin comes first,
        unless the budget is only enough for the result."""
        known = self.look_up(state)
        if known is None:
            return self._search_for_best(state)
        if known.tree_size is not None and known.tree_size <= _SMALL_TREE:
            with suppress(BudgetError):
                found = self._search_for_best(state)
                # The theory's argument is about its own move.
                argument = f"{known.reason} " if found.move == known.move else ""
                return attrs.evolve(found, reason=argument + found.reason)
        return known

    def look_up(self, state: State[M]) -> Answer[M] | None:
        """What a theory says of an unfinished position, with no search."""
        before = self.budget.done
        try:
            return seam(state).theory(self.budget)
        finally:
            self._theory_nodes += int(self.budget.done - before)
            self.budget.change_pace()

    def nodes_for_tables(self, state: State[Any]) -> int:
        """What it would cost to build the endgame tables that are missing. 0 if there are none."""
        tables = seam(state).tablebase(self._store) if self._store else None
        return tables.cost(seam(state).cursor())[0] if tables and not state.is_terminal() else 0

    def _search_for_best(self, state: State[M]) -> Answer[M]:
        if not (has_score := self._is_ending(state)):
            self._search(state, lambda prover: prover.winner(state))
            has_score = self._has_met_margin(state)
        if has_score:
            good = self.good(state)
            with suppress(BudgetError):
                return self._best_margin(state)
            return attrs.evolve(good, reason=f"{good.reason} The margin is too costly to find.")
        winner, plies = self.result(state)
        move = self._search(state, lambda prover: prover.best_move(state, winner))
        aim = "is the fastest way" if winner is state.turn else "holds out longest"
        if winner is None:
            aim = "keeps the draw"
        reason = f"{_describe(state, winner, None, plies)} This move {aim}."
        return Answer(winner, move, reason, None, plies)

    def _best_margin(self, state: State[M]) -> Answer[M]:
        margins = self._margins_for(state)
        worth = margins.worth(state)
        move = margins.best_move(state, worth)
        winner, margin = _lead(state, worth)
        aim = "wins by the most" if worth > 0 else "loses least" if worth else "keeps the draw"
        reason = f"{_describe(state, winner, margin)} This move {aim}."
        return Answer(winner, move, reason, None, margin=margin)

    def _is_ending(self, state: State[Any]) -> bool:
        """Whether the game's own solver for endings should say even who wins."""
        return seam(state).is_scored and self._margins_for(state).is_ending(state)

    def _has_met_margin(self, state: State[Any]) -> bool:
        """Whether the proofs so far show a score, in a game with no solver of its own for that."""
        is_scored = self._prover_for(state).proofs.scored
        return is_scored and seam(state).cursor().ending_plies() == NEVER

    def _margins_for(self, state: State[Any]) -> Margins:
        if self._margins is None:
            require_hashable(state)
            new_prover = partial(Prover, state, self.budget, self._memo, None, self._remembers)
            self._margins = Margins(self.budget, new_prover)
        return self._margins

    def _search(self, state: State[Any], question: Callable[[Prover], T]) -> T:
        """Search. But where endgame tables fit the budget, build them if a short search fails."""
        prover, budget = self._prover_for(state), self.budget
        try:
            while prover.tables is not None and not state.is_terminal():
                cursor = prover.cursor(state)
                positions, memory = prover.tables.cost(cursor)
                trial = positions // _POSITIONS_PER_TRIAL_NODE
                if not positions or trial + positions > budget.left() or memory > budget.memory:
                    break
                patience = budget.patience
                with suppress(BudgetError), budget.at_most(trial):
                    return question(prover)
                prover.proofs.forget_all()
                budget.patience = patience
                prover.tables.build(cursor, budget)
            return question(prover)
        except BudgetError as error:
            if budget.interrupted or not (advice := seam(state).how_to_solve_more()):
                raise
            raise BudgetError(f"{error}. {advice}") from None

    def _prover_for(self, state: State[Any]) -> Prover:
        if self._prover is None:
            require_hashable(state)
            tables = seam(state).tablebase(self._store) if self._store else None
            self._prover = Prover(state, self.budget, self._memo, tables, self._remembers)
        return self._prover


def _lead(state: State[Any], worth: int) -> Lead:
    return winner_by(state, worth), None if abs(worth) == 1 else abs(worth) // 2


def win_in_words(state: State[Any], margin: int | None, plies: int | None) -> str:
    """What is known of a win, to follow that word: " by 6 discs", " in 3 plies" or nothing."""
    if margin:
        return f" by {counted(margin, seam(state).margin_unit)}"
    return "" if plies is None else f" in {counted(plies, 'ply')}"


def _describe(
    state: State[Any], winner: Player | None, margin: int | None = None, plies: int | None = None
) -> str:
    if winner is None:
        return "Neither side can force a win, so best play is a draw."
    return f"{state.player_name(winner)} can force a win{win_in_words(state, margin, plies)}."
