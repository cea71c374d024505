"""From a question about a position to the proofs that answer it.

No one method suits every game. A search to the end of every line is the cheapest proof, but in a
large game it may never come upon a quick win, so iterative deepening takes turns with it. Where
positions repeat, it may never end at all, and gives way to working backward from the ends.
"""

from __future__ import annotations

import math
import traceback
from collections.abc import Iterator
from typing import Any, TypeVar, cast

from combgames.core.budget import Budget
from combgames.core.cursor import NEVER, NOBODY, SOUND, Cursor, Tablebase
from combgames.core.errors import BudgetError
from combgames.core.player import Player
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.table_store import TableStore
from combgames.search.ordering import History
from combgames.search.proof import FOREVER, OPEN, Deepening, Job, Proof
from combgames.search.proof_numbers import ProofNumbers
from combgames.search.proof_table import Bounds, ProofTable
from combgames.search.retrograde import Retrograde

M = TypeVar("M")

TABLE_BYTES = 1_800_000_000  # the most for proofs, where the budget has no limit on memory

_STEPS = 256  # in the longest turn of the shallow search
_THOROUGH_SHARE = 6  # the thorough search's steps for each of those
_DEEP = 64  # plies: beyond this, a search with a horizon repeats too much of its work
_HEADROOM = 1 << 26  # bytes


class Memo:
    """What a player keeps from one solver to the next: proofs and endgame tables."""

    def __init__(self) -> None:
        self.rules_key: object = None
        self.proofs: dict[int | None, ProofTable] = {}  # by the `least_margin` of their prover
        self.endgames = TableStore()

    def table(self, rules_key: object, least_margin: int | None) -> ProofTable:
        if rules_key != self.rules_key:
            self.rules_key, self.proofs = rules_key, {}
        if least_margin not in self.proofs:
            self.proofs[least_margin] = ProofTable()
        return self.proofs[least_margin]

    def shrink(self, room: float) -> int:
        """Forget proofs until the rest fit in so many bytes, and say how many they take."""
        tables = self.proofs.values()
        while (held := sum(int(table.held_bytes()) for table in tables)) > room:
            max(tables, key=ProofTable.held_bytes).forget_some()
        return held

    def __reduce__(self) -> tuple[Any, ...]:
        return Memo, ()  # A copy or a pickle starts afresh.


class Prover:
    """Turns each question about the game of `state` into proofs, which share the budget.

    A win by less than `least_margin` counts as a draw. With None, its table is one of worths.
    """

    def __init__(
        self,
        state: State[Any],
        budget: Budget,
        memo: Memo,
        tables: Tablebase | None,
        remembers: bool,
        least_margin: int | None = 0,
    ) -> None:
        cursor = seam(state).cursor()
        self.budget = budget
        self.proofs = memo.table(cursor.rules_key(), least_margin)
        self.tables = tables
        self.remembers = remembers
        self.history = History()
        self._memo = memo
        self._least_margin = least_margin or 0
        self._patience = seam(state).patience()
        # A costly node is also a large one, so memory needs a look more often.
        self._steps = min(1 + 100 * _STEPS // self.cursor(state).node_cost(), _STEPS)
        self._room_seen_at = 0

    def cursor(self, state: State[Any]) -> Cursor:
        cursor = seam(state).solving_cursor(self.tables)
        cursor.least_margin = self._least_margin
        cursor.is_out_of_time = self.budget.is_out_of_time
        return cursor

    def winner(self, state: State[Any]) -> Player | None:
        """Who wins with best play. None is a draw."""
        glance, cursor = Deepening(self._proof(state)), self.cursor(state)
        method = ProofNumbers if cursor.foresees else Proof
        proof = method(cursor, self.proofs, self.history, self.remembers)
        for attacker in (state.turn, state.turn.other):
            proof.ask(attacker.value, FOREVER)
            self.take_turns(glance, proof)
            if not glance.done and proof.answer == OPEN:
                graph = Retrograde(self.cursor(state), self.proofs)
                self.take_turns(glance, graph)
                if graph.done:
                    return winner_by(state, graph.value())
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
        if most > _DEEP and least < most and self.remembers and not is_guided:
            graph = Retrograde(self.cursor(state), self.proofs)
        while least < most:
            # Close in from below, because near horizons are cheap.
            horizon = min(least + least // 4, most - 1)
            proof.ask(winner.value, horizon)
            self.take_turns(proof, graph)
            if graph is not None and graph.done:
                return NEVER - abs(graph.value())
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
        cursor = self.cursor(state)
        indices = range(cursor.list_moves(SOUND))
        if winner is state.turn.other:
            longest = max(indices, key=lambda index: self._known_after(cursor, index, winner))
            return cast("M", cursor.move(longest))
        # In a game that can go round in circles, a winning move must also bring the end nearer.
        plies = self._known(cursor, state.turn)[1]
        for index in indices if self.remembers else ():
            least, most = self._known_after(cursor, index, winner or state.turn.other)
            if least == NEVER if winner is None else most < plies < NEVER:
                return cast("M", cursor.move(index))
        # A new proof might lead back through this position, if the old one has been forgotten.
        if winner is None or (self.proofs.has_forgotten and not is_finite(state)):
            return self.best_move(state, winner)
        moves = map(cursor.move, range(cursor.list_for_proof(cursor.turn, FOREVER)[0]))
        return cast("M", next(move for move in moves if self.winner(state.apply(move)) is winner))

    def _wins_within(self, state: State[Any], player: Player, horizon: int) -> bool:
        proof = self._proof(state)
        proof.ask(player.value, horizon)
        self.take_turns(proof)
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

    def _known_after(self, cursor: Cursor, index: int, player: Player) -> tuple[int, int]:
        cursor.push(index)
        known = self._known(cursor, player)
        cursor.pop()
        return known

    def _proof(self, state: State[Any]) -> Proof:
        return Proof(self.cursor(state), self.proofs, self.history, self.remembers)

    def _sound_moves(self, state: State[M]) -> Iterator[M]:
        cursor = self.cursor(state)
        return map(cursor.move, range(cursor.list_moves(SOUND)))

    def take_turns(self, shallow: Job, thorough: Job | None = None) -> None:
        """Work on each job in turn, until one of them is done."""
        budget, jobs = self.budget, [shallow] if thorough is None else [shallow, thorough]
        # A small budget must be shared too.
        steps = min(self._steps, budget.left() // (1 + _THOROUGH_SHARE) + 1)
        try:
            while True:
                for job, share in zip(jobs, (1, _THOROUGH_SHARE), strict=False):
                    if shallow.done or jobs[-1].done:
                        self.proofs.scored |= shallow.cursor.scored or jobs[-1].cursor.scored
                        return
                    if job is thorough or not jobs[-1].is_finishing:
                        self._make_room(sum(job.held_bytes for job in jobs))
                        self._work(job, share * steps)
        except MemoryError as error:
            self.proofs.forget_all()
            traceback.clear_frames(error.__traceback__)
        raise BudgetError(
            f"the result is still unknown after {int(budget.done):,} nodes, which used up all the "
            "memory there is: estimate with AlphaBeta"
        )

    def _work(self, job: Job, steps: int) -> None:
        budget, written = self.budget, self.proofs.written
        budget.check()
        job.work(budget, min(steps, budget.left()))
        budget.patience -= int(self.proofs.written - written) / self._patience

    def _make_room(self, needed: int) -> None:
        """The jobs need so many bytes, and the tables may have the rest."""
        budget = self.budget
        budget.require_room(needed)
        room = budget.memory - int(budget.held) - needed
        held = needed + self._memo.shrink(room if room < math.inf else TABLE_BYTES + needed)
        if abs(held - self._room_seen_at) > _HEADROOM // 8:
            # Compiled code that runs out of memory may abort, so let it happen here instead.
            bytes(_HEADROOM)
            self._room_seen_at = held


def is_finite(state: State[Any]) -> bool:
    """Whether the game is known to end, however it is played."""
    return seam(state).is_finite or seam(state).cursor().decided_within < NEVER


def winner_by(state: State[Any], value: int) -> Player | None:
    """Who wins, given a value or a worth for the player to move."""
    return None if value == 0 else state.turn if value > 0 else state.turn.other
