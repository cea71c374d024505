"""Exact answers by search: who wins, in how many plies, and by which move.

No one method suits every game. A search to the end of every line is the cheapest proof, but in a
large game it may never come upon a quick win, so iterative deepening takes turns with it. Where
positions repeat, it may never end at all, and gives way to working backward from the ends.
"""

from __future__ import annotations

import traceback
from collections.abc import Iterator
from typing import Any, NoReturn, TypeVar, cast

from combgames.core.budget import Budget
from combgames.core.cursor import NEVER, NOBODY, SOUND, Cursor
from combgames.core.errors import BudgetError
from combgames.core.player import Player
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.search.counters import AgainstTheClock, OutOfNodesError
from combgames.search.knowledge import Entry, Knowledge
from combgames.search.ordering import History
from combgames.search.proof import FOREVER, OPEN, Deepening, Job, Proof
from combgames.search.retrograde import Retrograde

M = TypeVar("M")

_STEPS = 256  # in the longest turn of the shallow search
_THOROUGH_SHARE = 6  # its steps for each step of the shallow search
_DEEP = 64  # plies: beyond this, a search with a horizon repeats too much of its work

_DETOUR = 24  # the plies that a win may take longer because of draw counters
_LONGEST_COUNTED = 300  # plies
_COUNTED_NODES = 200_000

_HEADROOM = 1 << 26  # bytes


class Prover:
    """Answers questions about one game. A spent budget of nodes or memory raises `BudgetError`."""

    def __init__(
        self,
        start: State[Any],
        knowledge: Knowledge,
        budget: Budget,
        table: bool,
    ) -> None:
        self.knowledge = knowledge
        self.meter = budget
        self.budget = 0
        self._memory = budget.memory
        self._table = table
        self._history = History()
        # A costly node is also a large one, so memory needs a look more often.
        self._steps = min(1 + 100 * _STEPS // int(seam(start).cursor().node_cost()), _STEPS)
        self._room_seen_at = 0

    # The questions.

    def winner(self, state: State[Any]) -> Player | None:
        """Who wins with best play. None is a draw."""
        glance, proof = Deepening(self._proof(state)), self._proof(state)
        for attacker in (state.turn, state.turn.other):
            proof.ask(attacker.value, FOREVER)
            self._take_turns(glance, proof)
            if not glance.done and proof.answer == OPEN:
                self._take_turns(glance, Retrograde(seam(state).cursor(), self.knowledge))
                if not glance.done:
                    cursor = seam(state).cursor()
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
        if most > _DEEP and least < most and self._table:
            graph = Retrograde(seam(state).cursor(), self.knowledge)
        while least < most:
            # Close in from below, because near horizons are cheap.
            horizon = min(least + least // 4, most - 1)
            proof.ask(winner.value, horizon)
            self._take_turns(proof, graph)
            if not proof.done:
                return self._known(seam(state).cursor(), winner)[1]
            least, most = (least, proof.answer) if proof.answer <= horizon else (proof.answer, most)
        return most

    def best_move(self, state: State[M], winner: Player | None) -> M:
        """The first move that wins fastest, or draws, or resists longest."""
        if winner is None:
            return next(m for m in _sound_moves(state) if self.winner(state.apply(m)) is None)
        # The winner needs a move that is in time, and the loser one that is not a ply early.
        hurries = winner is state.turn
        horizon = self.plies(state, winner) - (1 if hurries else 2)
        return next(
            move
            for move in _sound_moves(state)
            if self._wins_within(state.apply(move), winner, horizon) == hurries
        )

    def good_move(self, state: State[M], winner: Player | None) -> M:
        """A move that keeps the result, found with as little new work as possible."""
        if winner is state.turn.other:
            return next(_sound_moves(state))
        # In a game that can go round in circles, a winning move must also bring the end nearer.
        cursor = seam(state).cursor()
        goal = min(self._known(cursor, state.turn)[1], FOREVER) - 1
        for index in range(cursor.list_moves(SOUND) if self._table else 0):
            cursor.push(index)
            least, most = self._known(cursor, winner or state.turn.other)
            cursor.pop()
            if least == NEVER if winner is None else most <= goal:
                return cast("M", cursor.move(index))
        return next(m for m in _sound_moves(state) if self.winner(state.apply(m)) is winner)

    def best_under_counters(
        self, state: State[M], winner: Player, plies: int
    ) -> tuple[M, int | None] | None:
        """The best move and its plies by the real rules, given the result without draw counters.

        The plies are None if the loser has a way out, as far as was seen. If it is the winner who
        finds no way, or the work grows too great, there is no answer.
        """
        cursor, hurries = seam(state).cursor(), winner is state.turn
        stop = min(self.budget, self.meter.done + _COUNTED_NODES)
        search = AgainstTheClock(cursor, winner.value, self.knowledge, self.meter, stop)
        resistance = None
        try:
            for horizon in range(plies - 1, min(plies + _DETOUR, _LONGEST_COUNTED)):
                index = search.deciding_move(horizon)
                if hurries and index >= 0:
                    return cursor.move(index), horizon
                if index >= 0:
                    resistance = cursor.move(index), None
                elif resistance:
                    return resistance[0], horizon
        except OutOfNodesError:
            pass
        return resistance

    def _wins_within(self, state: State[Any], player: Player, horizon: int) -> bool:
        proof = self._proof(state)
        proof.ask(player.value, horizon)
        self._take_turns(proof, None)
        return proof.answer <= horizon

    def _known(self, cursor: Cursor, player: Player) -> tuple[int, int]:
        """What is proven of the plies that `player` needs to win: at least, and at most."""
        entry, is_mover = Entry(), player.value == cursor.turn
        if cursor.is_over():
            return (0, 0) if cursor.winner() == player.value else (NEVER, NEVER)
        self.knowledge.load(cursor, entry)
        most = min(entry.at_most(is_mover), cursor.latest_win(player.value))
        if entry.at_least(not is_mover) == NEVER:
            most = min(most, cursor.decided_within)
        return max(entry.at_least(is_mover), cursor.soonest_win(player.value)), most

    def _proof(self, state: State[Any]) -> Proof:
        return Proof(seam(state).cursor(), self.knowledge, self._history, self._table)

    # The work, and its budget.

    def _take_turns(self, shallow: Job, thorough: Job | None) -> None:
        """Work on each job in turn, until one of them is done."""
        jobs = [shallow] if thorough is None else [shallow, thorough]
        # A small budget must be shared too.
        steps = min(self._steps, (self.budget - self.meter.done) // (1 + _THOROUGH_SHARE) + 1)
        try:
            while True:
                for job, share in zip(jobs, (1, _THOROUGH_SHARE), strict=False):
                    if shallow.done or jobs[-1].done:
                        return
                    if job is thorough or not jobs[-1].is_finishing:
                        self._check_budget(sum(job.held_bytes for job in jobs))
                        nodes_left = self.budget - self.meter.done
                        job.work(self.meter, min(share * steps, nodes_left))
        except MemoryError as error:
            self.knowledge.forget()
            traceback.clear_frames(error.__traceback__)
        self._give_up("all the memory there is", "estimate with AlphaBeta")

    def _check_budget(self, held_bytes: int) -> None:
        held_bytes += self.knowledge.held_bytes
        if held_bytes > self._memory:
            self._give_up(f"{self._memory:,.0f} bytes of memory", _advice("memory"))
        if self.meter.interrupted:
            self.meter.check()
        if self.meter.done >= self.budget:
            self._give_up("the budget", _advice("nodes"))
        if abs(held_bytes - self._room_seen_at) > _HEADROOM // 8:
            # Compiled code that runs out of memory may abort, so let it happen here instead.
            bytes(_HEADROOM)
            self._room_seen_at = held_bytes

    def _give_up(self, limit: str, advice: str) -> NoReturn:
        done = int(self.meter.done)
        raise BudgetError(
            f"the result is still unknown after {done:,} nodes, which used up {limit}: {advice}"
        )


def _advice(argument: str) -> str:
    return f"unless the game never ends, pass a larger {argument}=, or estimate with AlphaBeta"


def _sound_moves(state: State[M]) -> Iterator[M]:
    cursor = seam(state).cursor()
    return map(cursor.move, range(cursor.list_moves(SOUND)))
