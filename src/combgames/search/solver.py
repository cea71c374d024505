"""The solver: the one place to ask who wins, in how many plies, and by which move.

A theory answers where there is one. Otherwise it searches, and no one method suits every game. A
search to the end of every line is the cheapest proof, but in a large game it may never come upon a
quick win, so iterative deepening takes turns with it. Where positions repeat, it may never end at
all, and gives way to working backward from the ends. If all that is slow, and the game has endgame
tables that fit the budget, it builds them.
"""

from __future__ import annotations

import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeVar, cast

import attrs

from combgames.core.budget import Budget
from combgames.core.cursor import NEVER, NOBODY, SOUND, Cursor
from combgames.core.errors import BudgetError
from combgames.core.player import Player
from combgames.core.progress import ignore_report
from combgames.core.seam import Answer, seam
from combgames.core.state import State, require_hashable
from combgames.core.table_store import TableStore
from combgames.core.tablebase import Tablebase
from combgames.core.text import counted
from combgames.search.ordering import History
from combgames.search.proof import FOREVER, OPEN, Deepening, Job, Proof
from combgames.search.proof_table import Bounds, ProofTable
from combgames.search.retrograde import Retrograde

M = TypeVar("M")
T = TypeVar("T")

DEFAULT_MEMORY = 1_800_000_000  # bytes
MOST_NODES = 300_000_000  # for a search that keeps too little to run out of memory

_SMALL_TREE = 100_000  # a larger game is left to its theory, though that may win slowly
_POLISH = 5_000  # the nodes that may be added to turn a good move into the best one

# A node of search costs about as much as eight positions of an endgame table. So a search that
# gets a node for every 32 positions adds a quarter to the cost of building, and often saves it all.
_POSITIONS_PER_TRIAL_NODE = 32

_STEPS = 256  # in the longest turn of the shallow search
_THOROUGH_SHARE = 6  # the thorough search's steps for each of those
_DEEP = 64  # plies: beyond this, a search with a horizon repeats too much of its work
_HEADROOM = 1 << 26  # bytes


def solving_budget(
    nodes: int | None = None,
    memory: float | None = None,
    stop: Callable[[], object] | None = None,
    report: Callable[[int], object] = ignore_report,
) -> Budget:
    """A budget with the solver's defaults. Naming the nodes lifts the limit on memory."""
    memory = memory or (None if nodes else DEFAULT_MEMORY)
    return Budget(nodes or MOST_NODES, None, memory, stop, report)


class Memo:
    """What a player keeps from one solver to the next: proofs and endgame tables."""

    def __init__(self) -> None:
        self.proofs: ProofTable | None = None
        self.endgames = TableStore()

    def proofs_for(self, rules_key: object, budget: Budget) -> ProofTable:
        kept, crowded = self.proofs, int(min(budget.memory, DEFAULT_MEMORY)) // 2
        if kept is None or kept.rules_key != rules_key or kept.held_bytes > crowded:
            self.proofs = kept = ProofTable(rules_key)
        return kept

    def __reduce__(self) -> tuple[Any, ...]:
        return Memo, ()  # A copy or a pickle starts afresh.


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
        self._prover: _Prover | None = None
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
        return self._search(state, lambda prover: prover.winner(state))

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
        winner = self._search(state, lambda prover: prover.winner(state))
        move = self._search(state, lambda prover: prover.good_move(state, winner))
        if polish and winner is not None:
            with suppress(BudgetError), self.budget.at_most(_POLISH):
                move = self._prover_for(state).best_move(state, winner)
        return Answer(winner, move, _describe(state, winner), None)

    def best(self, state: State[M]) -> Answer[M]:
        """The fastest win, else a draw, else the longest loss. A large game may have to do with
        its theory's move, which keeps the result."""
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

    def nodes_for_tables(self, state: State[Any]) -> int:
        """What it would cost to build the endgame tables that are missing. 0 if there are none."""
        tables = seam(state).tablebase(self._store) if self._store else None
        return tables.cost(seam(state).cursor())[0] if tables and not state.is_terminal() else 0

    def _search_for_best(self, state: State[M]) -> Answer[M]:
        winner, plies = self.result(state)
        move = self._search(state, lambda prover: prover.best_move(state, winner))
        aim = "is the fastest way" if winner is state.turn else "holds out longest"
        if winner is None:
            aim = "keeps the draw"
        reason = f"{_describe(state, winner, plies)} This move {aim}."
        return Answer(winner, move, reason, None, plies)

    def _search(self, state: State[Any], question: Callable[[_Prover], T]) -> T:
        """Search. But where endgame tables fit the budget, build them if a short search fails."""
        prover, budget = self._prover_for(state), self.budget
        try:
            while prover.tables is not None and not state.is_terminal():
                cursor = prover.cursor(state)
                positions, memory = prover.tables.cost(cursor)
                trial = positions // _POSITIONS_PER_TRIAL_NODE
                if not positions or trial + positions > budget.left() or memory > budget.memory:
                    break
                with suppress(BudgetError), budget.at_most(trial):
                    return question(prover)
                prover.proofs.forget()
                prover.tables.build(cursor, budget)
            return question(prover)
        except BudgetError as error:
            if budget.interrupted or not (advice := seam(state).how_to_solve_more()):
                raise
            raise BudgetError(f"{error}. {advice}") from None

    def _prover_for(self, state: State[Any]) -> _Prover:
        if self._prover is None:
            require_hashable(state)
            game = seam(state)
            cursor = game.cursor()
            proofs = self._memo.proofs_for(cursor.rules_key(), self.budget)
            tables = game.tablebase(self._store) if self._store else None
            self._prover = _Prover(self.budget, proofs, tables, self._remembers, cursor.node_cost())
        return self._prover


def _describe(state: State[Any], winner: Player | None, plies: int | None = None) -> str:
    if winner is None:
        return "Neither side can force a win, so best play is a draw."
    length = "" if plies is None else f" in {counted(plies, 'ply', 'plies')}"
    return f"{state.player_name(winner)} can force a win{length}."


class _Prover:
    """Turns each question into proofs, and shares the budget between them."""

    def __init__(
        self,
        budget: Budget,
        proofs: ProofTable,
        tables: Tablebase | None,
        remembers: bool,
        node_cost: int,
    ) -> None:
        self.budget = budget
        self.proofs = proofs
        self.tables = tables
        self._remembers = remembers
        self._history = History()
        # A costly node is also a large one, so memory needs a look more often.
        self._steps = min(1 + 100 * _STEPS // node_cost, _STEPS)
        self._room_seen_at = 0

    def cursor(self, state: State[Any]) -> Cursor:
        return seam(state).solving_cursor(self.tables)

    def winner(self, state: State[Any]) -> Player | None:
        """Who wins with best play. None is a draw."""
        glance, proof = Deepening(self._proof(state)), self._proof(state)
        for attacker in (state.turn, state.turn.other):
            proof.ask(attacker.value, FOREVER)
            self._take_turns(glance, proof)
            if not glance.done and proof.answer == OPEN:
                self._take_turns(glance, Retrograde(self.cursor(state), self.proofs))
                if not glance.done:
                    cursor = self.cursor(state)
                    return next((p for p in Player if self._known(cursor, p)[1] < NEVER), None)
            if glance.done:
                return None if glance.winner == NOBODY else Player(glance.winner)
            if proof.answer < NEVER:
                return attacker
            if proof.cursor.decided_within < NEVER:  # The game has no draws.
                return attacker.other
        return None

    def plies(self, state: State[Any], winner: Player) -> int:
        """How long the game lasts when `winner` hurries and the loser resists."""
        proof, graph = self._proof(state), None
        least, most = self._known(proof.cursor, winner)
        is_guided = proof.cursor.soonest_win(winner.value) > 1
        if most > _DEEP and least < most and self._remembers and not is_guided:
            graph = Retrograde(self.cursor(state), self.proofs)
        while least < most:
            # Close in from below, because near horizons are cheap.
            horizon = min(least + least // 4, most - 1)
            proof.ask(winner.value, horizon)
            self._take_turns(proof, graph)
            if not proof.done:
                return self._known(self.cursor(state), winner)[1]
            least, most = (least, proof.answer) if proof.answer <= horizon else (proof.answer, most)
        return most

    def best_move(self, state: State[M], winner: Player | None) -> M:
        """The first move that wins fastest, or draws, or resists longest."""
        if winner is None:
            return next(m for m in self._sound_moves(state) if self.winner(state.apply(m)) is None)
        # The winner needs a move that is in time, and the loser one that is not a ply early.
        hurries = winner is state.turn
        horizon = self.plies(state, winner) - (1 if hurries else 2)
        return next(
            move
            for move in self._sound_moves(state)
            if self._wins_within(state.apply(move), winner, horizon) == hurries
        )

    def good_move(self, state: State[M], winner: Player | None) -> M:
        """A move that keeps the result, found with as little new work as possible."""
        if winner is state.turn.other:
            return next(self._sound_moves(state))
        # In a game that can go round in circles, a winning move must also bring the end nearer.
        cursor = self.cursor(state)
        goal = min(self._known(cursor, state.turn)[1], FOREVER) - 1
        for index in range(cursor.list_moves(SOUND) if self._remembers else 0):
            cursor.push(index)
            least, most = self._known(cursor, winner or state.turn.other)
            cursor.pop()
            if least == NEVER if winner is None else most <= goal:
                return cast("M", cursor.move(index))
        return next(m for m in self._sound_moves(state) if self.winner(state.apply(m)) is winner)

    def _wins_within(self, state: State[Any], player: Player, horizon: int) -> bool:
        proof = self._proof(state)
        proof.ask(player.value, horizon)
        self._take_turns(proof, None)
        return proof.answer <= horizon

    def _known(self, cursor: Cursor, player: Player) -> tuple[int, int]:
        """What is proven of the plies that `player` needs to win: at least, and at most."""
        bounds, is_mover = Bounds(), player.value == cursor.turn
        if cursor.is_over():
            return (0, 0) if cursor.winner() == player.value else (NEVER, NEVER)
        self.proofs.load(cursor, bounds)
        most = min(bounds.at_most(is_mover), cursor.latest_win(player.value))
        if bounds.at_least(not is_mover) == NEVER:
            most = min(most, cursor.decided_within)
        return max(bounds.at_least(is_mover), cursor.soonest_win(player.value)), most

    def _proof(self, state: State[Any]) -> Proof:
        return Proof(self.cursor(state), self.proofs, self._history, self._remembers)

    def _sound_moves(self, state: State[M]) -> Iterator[M]:
        cursor = self.cursor(state)
        return map(cursor.move, range(cursor.list_moves(SOUND)))

    def _take_turns(self, shallow: Job, thorough: Job | None) -> None:
        """Work on each job in turn, until one of them is done."""
        budget, jobs = self.budget, [shallow] if thorough is None else [shallow, thorough]
        # A small budget must be shared too.
        steps = min(self._steps, budget.left() // (1 + _THOROUGH_SHARE) + 1)
        try:
            while True:
                for job, share in zip(jobs, (1, _THOROUGH_SHARE), strict=False):
                    if shallow.done or jobs[-1].done:
                        return
                    if job is thorough or not jobs[-1].is_finishing:
                        self._check(self.proofs.held_bytes + sum(job.held_bytes for job in jobs))
                        job.work(budget, min(share * steps, budget.left()))
        except MemoryError as error:
            self.proofs.forget()
            traceback.clear_frames(error.__traceback__)
        raise BudgetError(
            f"the result is still unknown after {int(budget.done):,} nodes, which used up all the "
            "memory there is: estimate with AlphaBeta"
        )

    def _check(self, held_bytes: int) -> None:
        self.budget.check(held_bytes)
        if abs(held_bytes - self._room_seen_at) > _HEADROOM // 8:
            # Compiled code that runs out of memory may abort, so let it happen here instead.
            bytes(_HEADROOM)
            self._room_seen_at = held_bytes
