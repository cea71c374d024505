"""Proofs: alpha-beta with the narrowest window there is, so that each question is yes or no.

A `Proof` asks whether a player can win within so many plies, and a `MarginProof` whether he can
end with so large a lead. Neither uses recursion, since a game can be too deep for that.
"""

from __future__ import annotations

from typing import Final, final

from combgames.core.budget import Budget
from combgames.core.cursor import ALL, NEVER, NOBODY, Cursor
from combgames.core.words import i64
from combgames.search.ordering import NO_MOVE, History, MoveOrder
from combgames.search.proof_table import Bounds, ProofTable

FOREVER: Final = NEVER - 1  # the horizon of a search to the end of the game
OPEN: Final = -NEVER  # the answer while the work goes on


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
    """A position whose moves are being tried."""

    def __init__(self, history: History) -> None:
        self.order = MoveOrder(history)
        self.known = Bounds()
        self.began: i64 = 0  # the nodes visited before it
        self.goal: i64 = 0  # what is asked: a horizon, or a worth
        self.best: i64 = 0  # the answer, as far as the moves tried so far tell
        self.attacks = False


class _DepthFirst(Job):
    """The line that a proof is following. If it is done and still OPEN, it met a cycle."""

    def __init__(
        self, cursor: Cursor, proofs: ProofTable, history: History, remembers: bool
    ) -> None:
        super().__init__(cursor)
        self.proofs = proofs
        self.history = history
        self.remembers = remembers
        self.frames = [_Frame(history)]
        self.depth: i64 = 0  # how many frames are in use
        self.nodes: i64 = 0
        self.answer: i64 = OPEN

    def _push(self, frame: _Frame, budget: Budget) -> None:
        """Play the frame's next move."""
        cursor = self.cursor
        cursor.push(frame.order.deal())
        nodes, cursor.extra_nodes = 1 + cursor.extra_nodes, 0
        self.nodes += nodes
        budget.spend(nodes)

    def _open(self, frame: _Frame, count: i64, may_never_end: bool) -> None:
        """Begin on the listed moves."""
        frame.order.start(self.cursor, count, NO_MOVE)
        self.depth += 1
        if self.depth < len(self.frames):
            return
        # A search caught in a cycle gets deeper and deeper, so a look at each doubling finds it.
        if may_never_end and self.depth & (self.depth - 1) == 0:
            self.done = len({each.known.identity() for each in self.frames}) < self.depth
        self.frames.append(_Frame(self.history))
        self.held_bytes += 2 * self.proofs.weigh(self.cursor) + 100 * min(count, 10_000)

    def _save(self, frame: _Frame) -> None:
        if self.remembers:
            frame.known.note_work(self.nodes + self.cursor.extra_nodes - frame.began)
            self.proofs.save(self.cursor, frame.known)


@final
class Proof(_DepthFirst):
    """Can one player, the attacker, force a win within so many plies?

    Yes, if one of the attacker's moves leads to a yes, or if all of the defender's moves do. The
    answer comes as a number of plies. Within the horizon it means "yes, in at most this many".
    Beyond the horizon it means "no, it takes at least this many", and NEVER means not at all.
    """

    def __init__(
        self, cursor: Cursor, proofs: ProofTable, history: History, remembers: bool
    ) -> None:
        super().__init__(cursor, proofs, history, remembers)
        self.attacker: i64 = NOBODY

    def ask(self, attacker: i64, horizon: i64) -> None:
        """Begin on a question, once the last is answered."""
        self.attacker = attacker
        self.answer = self._enter(horizon)
        self.done = self.answer != OPEN

    def work(self, budget: Budget, steps: i64) -> None:
        stop = budget.done + steps
        while not self.done and budget.done < stop:
            frame = self.frames[self.depth - 1]
            self._push(frame, budget)
            plies = self._enter(frame.goal if frame.goal == FOREVER else frame.goal - 1)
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

        frame.goal, frame.attacks, frame.began = horizon, attacks, self.nodes
        count, frame.best = cursor.list_for_proof(self.attacker, horizon)
        if not count or (frame.best <= horizon) == attacks:  # The game can tell with no search.
            return self._settle(frame)
        self._open(frame, count, horizon == FOREVER)
        return OPEN

    def _hear(self, after_move: i64) -> i64:
        """Take in the answer for one move. Return the position's, if that settles it."""
        frame = self.frames[self.depth - 1]
        plies = min(after_move + 1, NEVER)
        frame.best = min(frame.best, plies) if frame.attacks else max(frame.best, plies)
        if (frame.best <= frame.goal) == frame.attacks:
            frame.order.reward_last(self.cursor)  # The mover has what he wanted.
        elif frame.order.dealt < frame.order.count:
            return OPEN
        self.depth -= 1
        return self._settle(frame)

    def _settle(self, frame: _Frame) -> i64:
        frame.known.note(frame.attacks, frame.best <= frame.goal, frame.best)
        self._save(frame)
        return frame.best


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


def final_worth(cursor: Cursor) -> i64:
    """What a finished game is worth to the player whose turn it would be."""
    winner = cursor.winner()
    if winner == NOBODY:
        return 0
    worth = max(2 * cursor.margin(), 1)
    return worth if winner == cursor.turn else -worth


@final
class MarginProof(_DepthFirst):
    """Can the player to move end the game with at least this much?

    An ending's worth to a player is twice his lead. A win with no margin is worth 1, so that it
    comes between a draw and any win by points. The answer is a bound on the worth with best play:
    the least that it can be if that reaches the goal, and otherwise the most.
    """

    def ask(self, goal: i64) -> None:
        self.answer = self._enter(goal)
        self.done = self.answer != OPEN

    def work(self, budget: Budget, steps: i64) -> None:
        cursor, stop = self.cursor, budget.done + steps
        while not self.done and budget.done < stop:
            frame, mover = self.frames[self.depth - 1], cursor.turn
            self._push(frame, budget)
            worth = self._enter(frame.goal if cursor.turn == mover else 1 - frame.goal)
            while worth != OPEN and self.depth:
                mover = cursor.turn
                cursor.pop()
                worth = self._hear(worth if cursor.turn == mover else -worth)
            if worth != OPEN:
                self.answer, self.done = worth, True

    def _enter(self, goal: i64) -> i64:
        """The answer for the cursor's position, or OPEN if its moves must be tried."""
        cursor, frame = self.cursor, self.frames[self.depth]
        if cursor.is_over():
            return final_worth(cursor)
        self.proofs.load(cursor, frame.known)
        if frame.known.lower >= goal:
            return frame.known.lower
        if frame.known.upper < goal:
            return frame.known.upper
        frame.goal, frame.best, frame.began = goal, -NEVER, self.nodes
        self._open(frame, cursor.list_moves(ALL), True)
        return OPEN

    def _hear(self, worth: i64) -> i64:
        """Take in the answer for one move. Return the position's, if that settles it."""
        frame = self.frames[self.depth - 1]
        frame.best = max(frame.best, worth)
        if worth >= frame.goal:
            frame.order.reward_last(self.cursor)
            frame.known.lower = worth
        elif frame.order.dealt < frame.order.count:
            return OPEN
        else:
            frame.known.upper = frame.best
        self.depth -= 1
        self._save(frame)
        return frame.best
