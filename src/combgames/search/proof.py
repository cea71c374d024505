"""Can one player force a win within so many plies?

That player is the attacker. The answer is yes if one of the attacker's moves leads to a yes, or
if all of the defender's moves do. This is alpha-beta with the narrowest window there is.

The answer comes as a number of plies. Within the horizon it means "yes, in at most this many".
Beyond the horizon it means "no, it takes at least this many", and NEVER means not at all.
"""

from __future__ import annotations

from typing import Final, final

from combgames.core.budget import Budget
from combgames.core.cursor import NEVER, NOBODY, SOUND, Cursor
from combgames.core.words import i64
from combgames.search.ordering import NO_MOVE, History, MoveOrder
from combgames.search.proof_table import Bounds, ProofTable

FOREVER: Final = NEVER - 1  # the horizon of a search to the end of the game
OPEN: Final = -1  # the answer while the work goes on


class Job:
    """Work that is done a few steps at a time, so that it can be paused and its cost watched."""

    def __init__(self, cursor: Cursor) -> None:
        self.cursor = cursor
        self.done = False
        self.is_finishing = False  # so near its end that no other job need have a turn
        self.held_bytes: i64 = 0

    def work(self, budget: Budget, steps: i64) -> None:
        raise NotImplementedError


@final
class _Frame:
    """A position whose moves are being tried. Games can be too deep for recursion."""

    def __init__(self, history: History) -> None:
        self.order = MoveOrder(history)
        self.known = Bounds()
        self.horizon: i64 = 0
        self.attacks = False
        self.plies: i64 = 0  # the answer, as far as the moves tried so far tell


@final
class Proof(Job):
    """Answers such questions about the cursor's position, one after another."""

    def __init__(
        self, cursor: Cursor, proofs: ProofTable, history: History, remembers: bool
    ) -> None:
        super().__init__(cursor)
        self.proofs = proofs
        self.history = history
        self.remembers = remembers
        self.frames = [_Frame(history)]
        self.depth: i64 = 0  # how many frames are in use
        self.attacker: i64 = NOBODY
        self.answer: i64 = OPEN

    def ask(self, attacker: i64, horizon: i64) -> None:
        """Begin on a question. If it is done with no answer, it met a cycle and might never end."""
        self.attacker = attacker
        self.answer = self._enter(horizon)
        self.done = self.answer != OPEN

    def work(self, budget: Budget, steps: i64) -> None:
        stop = budget.done + steps
        while not self.done and budget.done < stop:
            frame = self.frames[self.depth - 1]
            self.cursor.push(frame.order.deal())
            budget.spend(1)
            plies = self._enter(frame.horizon if frame.horizon == FOREVER else frame.horizon - 1)
            while plies != OPEN and self.depth:
                self.cursor.pop()
                plies = self._hear(plies)
            if plies != OPEN:
                self.answer, self.done = plies, True

    def _enter(self, horizon: i64) -> i64:
        """The answer for the cursor's position, or OPEN if its moves must be tried."""
        cursor = self.cursor
        if cursor.is_over():
            return 0 if cursor.winner() == self.attacker else NEVER
        soonest = cursor.soonest_win(self.attacker)
        if soonest > horizon:
            return soonest
        latest = cursor.latest_win(self.attacker)
        if latest <= horizon:
            return latest

        frame = self.frames[self.depth]
        attacks = cursor.turn == self.attacker
        self.proofs.load(cursor, frame.known)
        if frame.known.at_most(attacks) <= horizon:
            return frame.known.at_most(attacks)
        if frame.known.at_least(attacks) > horizon:
            return frame.known.at_least(attacks)

        frame.horizon, frame.attacks = horizon, attacks
        frame.plies = NEVER if attacks else 0
        frame.order.start(cursor, cursor.list_moves(SOUND), NO_MOVE)
        self.depth += 1
        if self.depth == len(self.frames):
            self._grow(frame)
        return OPEN

    def _hear(self, after_move: i64) -> i64:
        """Take in the answer for one move. Return the position's, if that settles it."""
        frame = self.frames[self.depth - 1]
        plies = min(after_move + 1, NEVER)
        frame.plies = min(frame.plies, plies) if frame.attacks else max(frame.plies, plies)
        wins = frame.plies <= frame.horizon
        if wins == frame.attacks:  # The mover has what he wanted, so his other moves can wait.
            frame.order.reward_last(self.cursor)
        elif frame.order.dealt < frame.order.count:
            return OPEN
        self.depth -= 1
        if self.remembers:
            frame.known.note(frame.attacks, wins, frame.plies)
            self.proofs.save(self.cursor, frame.known)
        return frame.plies

    def _grow(self, top: _Frame) -> None:
        # A search caught in a cycle gets deeper and deeper, so a look at each doubling finds it.
        if top.horizon == FOREVER and self.depth & (self.depth - 1) == 0:
            self.done = len({frame.known.identity() for frame in self.frames}) < self.depth
        self.frames.append(_Frame(self.history))
        moves = min(top.order.count, 10_000)
        self.held_bytes += 2 * self.proofs.weigh(self.cursor) + 100 * moves


@final
class Deepening(Job):
    """Iterative deepening: asks ever further ahead, about the player who could win sooner."""

    def __init__(self, proof: Proof) -> None:
        super().__init__(proof.cursor)
        self.proof = proof
        self.soonest = [0, 0]  # for each player, the plies before which he cannot win
        self.winner: i64 = NOBODY
        proof.ask(proof.cursor.turn, 0)

    def work(self, budget: Budget, steps: i64) -> None:
        stop = budget.done + steps
        while not self.done and budget.done < stop:
            self.proof.work(budget, stop - budget.done)
            if self.proof.done:
                self._hear(self.proof.attacker, self.proof.answer)
        self.held_bytes = self.proof.held_bytes

    def _hear(self, player: i64, plies: i64) -> None:
        if plies <= self.soonest[player]:
            self.winner, self.done = player, True
            return
        self.soonest[player] = plies
        mover = self.proof.cursor.turn
        player = mover if self.soonest[mover] <= self.soonest[1 - mover] else 1 - mover
        if self.soonest[player] == NEVER:
            self.done = True
        else:
            self.proof.ask(player, self.soonest[player])
