"""Exact answers, from proofs and retrograde analysis.

No one method suits every game, so two take turns. A shallow search finds a quick win however
large the game is. A thorough one goes to the end of every line. Each is a generator that yields
after a little work, and the first to finish has the answer.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from typing import Any, TypeAlias, TypeVar

from combgames.core._cursor import NEVER, SOUND
from combgames.core._errors import BudgetError
from combgames.core._player import Player
from combgames.core._state import State
from combgames.search._knowledge import Knowledge, at_least, at_most
from combgames.search._meter import Meter
from combgames.search._ordering import History
from combgames.search._proof import FOREVER, OPEN, Proof
from combgames.search._retrograde import Retrograde

M = TypeVar("M")
T = TypeVar("T")
Work: TypeAlias = Generator[None, None, T]

MAX_BYTES = 1_800_000_000
DEFAULT_NODES = 300_000_000  # for a search that keeps too little to run out of memory

_STEPS = 256
_THOROUGH_SHARE = 6  # its steps for each step of the shallow search
_DEEP = 64  # plies: beyond this, a search with a horizon repeats too much of its work


class Solver:
    """Answers questions about the positions of one game, within one budget."""

    def __init__(
        self,
        knowledge: Knowledge,
        nodes: int | None,
        report: Callable[[int], object],
        table: bool = True,
    ) -> None:
        self.knowledge = knowledge
        self.meter = Meter(report)
        self.budget = DEFAULT_NODES if nodes is None else nodes
        self._watches_memory = nodes is None
        self._table = table
        self._history = History()

    def winner(self, state: State[Any]) -> Player | None:
        """Who wins with best play. None is a draw."""
        return self._race(self._look_ahead(state), self._search_to_the_end(state))

    def plies(self, state: State[Any], winner: Player) -> int:
        """How long the game lasts when `winner` hurries and the loser resists."""
        if self._known(state, winner)[1] <= _DEEP or not self._table:
            return _finish(self._close_in(state, winner))
        return self._race(self._close_in(state, winner), self._plies_by_graph(state, winner))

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
            if (_finish(self._prove(state.apply(move), winner, horizon)) <= horizon) == hurries
        )

    def good_move(self, state: State[M], winner: Player | None) -> M:
        """A move that keeps the result, found with as little new work as possible."""
        if winner is state.turn.other:
            return next(_sound_moves(state))
        # In a game that can go round in circles, a winning move must also bring the end nearer.
        goal = min(self._known(state, state.turn)[1], FOREVER) - 1
        for move in _sound_moves(state) if self._table else ():
            least, most = self._known(state.apply(move), winner or state.turn.other)
            if least == NEVER if winner is None else most <= goal:
                return move
        return next(m for m in _sound_moves(state) if self.winner(state.apply(m)) is winner)

    def _look_ahead(self, state: State[Any]) -> Work[Player | None]:
        """Iterative deepening: always ask about the player whose win could come sooner."""
        soonest = {state.turn: 0, state.turn.other: 0}
        while min(soonest.values()) < NEVER:
            player = min(soonest, key=soonest.__getitem__)
            plies = yield from self._prove(state, player, soonest[player])
            if plies <= soonest[player]:
                return player
            soonest[player] = plies
        return None

    def _search_to_the_end(self, state: State[Any]) -> Work[Player | None]:
        for attacker in (state.turn, state.turn.other):
            # A proof about one player often settles the other's chances too.
            if (winner := self._known_winner(state)) is not None:
                return winner
            plies = yield from self._prove(state, attacker, FOREVER)
            if plies == OPEN:
                yield from self._work_backward(state)
                return self._known_winner(state)
            if plies < NEVER:
                return attacker
        return None

    def _known_winner(self, state: State[Any]) -> Player | None:
        return next((player for player in Player if self._known(state, player)[1] < NEVER), None)

    def _close_in(self, state: State[Any], winner: Player) -> Work[int]:
        """Narrow the bounds on a win's length, from below because near horizons are cheap."""
        least, most = self._known(state, winner)
        while least < most:
            horizon = min(least + least // 4, most - 1)
            plies = yield from self._prove(state, winner, horizon)
            least, most = (least, plies) if plies <= horizon else (plies, most)
        return most

    def _plies_by_graph(self, state: State[Any], winner: Player) -> Work[int]:
        yield from self._work_backward(state)
        return self._known(state, winner)[1]

    def _prove(self, state: State[Any], attacker: Player, horizon: int) -> Work[int]:
        """The answer of a `Proof`, or OPEN if it met a cycle."""
        cursor = state._cursor()
        proof = Proof(cursor, attacker.value, horizon, self.knowledge, self._history, self._table)
        while proof.answer == OPEN and not proof.goes_round:
            proof.work(self.meter, self._allowance(proof.held_bytes))
            yield
        return proof.answer

    def _work_backward(self, state: State[Any]) -> Work[None]:
        graph = Retrograde(state._cursor(), self.knowledge)
        while not graph.done:
            graph.work(self.meter, self._allowance(graph.held_bytes))
            if graph.line:  # Once it is all explored, finish: losing the race now would waste it.
                yield

    def _known(self, state: State[Any], player: Player) -> tuple[int, int]:
        """What is proven of the plies that `player` needs to win: at least, and at most."""
        cursor = state._cursor()
        if cursor.is_over():
            return (0, 0) if cursor.winner() == player.value else (NEVER, NEVER)
        key, is_mover = cursor.key(), player is state.turn
        packed = self.knowledge.look_up(key, is_mover)
        least, most = max(at_least(packed), cursor.soonest_win(player.value)), at_most(packed)
        if at_least(self.knowledge.look_up(key, not is_mover)) == NEVER:
            most = min(most, cursor.decided_within)
        return least, most

    def _race(self, shallow: Work[T], thorough: Work[T]) -> T:
        lead = 0  # how far the shallow search is ahead of its share
        try:
            while True:
                before = self.meter.done
                next(thorough if lead > 0 else shallow)
                steps = self.meter.done - before + 1
                lead += -steps if lead > 0 else steps * _THOROUGH_SHARE
        except StopIteration as finished:
            answer: T = finished.value
            return answer

    def _allowance(self, held_bytes: int) -> int:
        """How many steps may be taken next."""
        done = int(self.meter.done)
        full = self._watches_memory and held_bytes + self.knowledge.held_bytes > MAX_BYTES
        if full or done >= self.budget:
            limit = "about 2 GB of memory" if full else "the budget"
            raise BudgetError(
                f"the result is still unknown after {done:,} nodes, which used up {limit}: "
                "unless the game never ends, pass a larger nodes=, or estimate with AlphaBeta"
            )
        return min(_STEPS, self.budget - done)


def _finish(work: Work[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as finished:
        answer: T = finished.value
        return answer


def _sound_moves(state: State[M]) -> Iterator[M]:
    cursor = state._cursor()
    return map(cursor.move, range(cursor.list_moves(SOUND)))
