"""Can the player to move end the game with at least this much? Alpha-beta, in the narrowest window.

An ending's worth to a player is twice his lead. A win with no margin is worth 1, so that it comes
between a draw and any win by points. The answer is a bound on the worth with best play: the least
that it can be if that reaches the goal, and otherwise the most.
"""

from __future__ import annotations

from typing import Final, final

from combgames.core.budget import Budget
from combgames.core.cursor import ALL, NEVER, NOBODY, Cursor
from combgames.core.words import i64
from combgames.search.ordering import NO_MOVE, History, MoveOrder
from combgames.search.proof import Job
from combgames.search.proof_table import Bounds, ProofTable

UNSETTLED: Final = NEVER  # in place of an answer


def final_worth(cursor: Cursor) -> i64:
    """What a finished game is worth to the player whose turn it would be."""
    winner = cursor.winner()
    if winner == NOBODY:
        return 0
    worth = max(2 * cursor.margin(), 1)
    return worth if winner == cursor.turn else -worth


@final
class _Frame:
    """A position whose moves are being tried. Games can be too deep for recursion."""

    def __init__(self, history: History) -> None:
        self.order = MoveOrder(history)
        self.known = Bounds()
        self.goal: i64 = 0
        self.best: i64 = 0


@final
class MarginProof(Job):
    """One such question. If it is done and UNSETTLED, it met a cycle and might never end."""

    def __init__(
        self, cursor: Cursor, goal: i64, table: ProofTable, history: History, remembers: bool
    ) -> None:
        super().__init__(cursor)
        self.table = table
        self.history = history
        self.remembers = remembers
        self.frames = [_Frame(history)]
        self.depth: i64 = 0  # how many frames are in use
        self.answer: i64 = self._enter(goal)
        self.done = self.answer != UNSETTLED

    def work(self, budget: Budget, steps: i64) -> None:
        cursor, stop = self.cursor, budget.done + steps
        while not self.done and budget.done < stop:
            frame, mover = self.frames[self.depth - 1], cursor.turn
            cursor.push(frame.order.deal())
            budget.spend(1)
            worth = self._enter(frame.goal if cursor.turn == mover else 1 - frame.goal)
            while worth != UNSETTLED and self.depth:
                mover = cursor.turn
                cursor.pop()
                worth = self._hear(worth if cursor.turn == mover else -worth)
            if worth != UNSETTLED:
                self.answer, self.done = worth, True

    def _enter(self, goal: i64) -> i64:
        """The answer for the cursor's position, or UNSETTLED if its moves must be tried."""
        cursor, frame = self.cursor, self.frames[self.depth]
        if cursor.is_over():
            return final_worth(cursor)
        self.table.load(cursor, frame.known)
        if frame.known.lower >= goal:
            return frame.known.lower
        if frame.known.upper < goal:
            return frame.known.upper
        frame.goal, frame.best = goal, -NEVER
        frame.order.start(cursor, cursor.list_moves(ALL), NO_MOVE)
        self.depth += 1
        if self.depth == len(self.frames):
            # A search caught in a cycle gets ever deeper, so a look at each doubling finds it.
            if self.depth & (self.depth - 1) == 0:
                self.done = len({each.known.identity() for each in self.frames}) < self.depth
            self.frames.append(_Frame(self.history))
            self.held_bytes += 2 * self.table.weigh(cursor) + 100 * min(frame.order.count, 10_000)
        return UNSETTLED

    def _hear(self, worth: i64) -> i64:
        """Take in the answer for one move. Return the position's, if that settles it."""
        frame = self.frames[self.depth - 1]
        frame.best = max(frame.best, worth)
        if worth >= frame.goal:
            frame.order.reward_last(self.cursor)
            frame.known.lower = worth
        elif frame.order.dealt < frame.order.count:
            return UNSETTLED
        else:
            frame.known.upper = frame.best
        self.depth -= 1
        if self.remembers:
            self.table.save(self.cursor, frame.known)
        return frame.best
