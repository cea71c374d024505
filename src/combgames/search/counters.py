"""Forcing a win before a draw counter runs out.

The solver values a position without its counters, since they would make every line of play a new
position. But they can only delay a win or take it away, so its table still says what is hopeless.
That leaves few enough lines to play out under the real rules.
"""

from __future__ import annotations

from typing import final

from combgames.core.budget import Budget
from combgames.core.cursor import ALL, Cursor
from combgames.core.words import i64
from combgames.search.knowledge import Entry, Knowledge


class OutOfNodesError(Exception):
    pass


@final
class AgainstTheClock:
    """Questions on a position with counters. It recurses, so the horizon must be modest."""

    def __init__(
        self, cursor: Cursor, attacker: i64, knowledge: Knowledge, budget: Budget, stop: i64
    ) -> None:
        self.cursor = cursor
        self.attacker: i64 = attacker
        self.knowledge = knowledge
        self.budget = budget
        self.stop: i64 = stop
        self.known = Entry()
        self.answers: dict[object, bool] = {}

    def deciding_move(self, horizon: i64) -> i64:
        """The first move by which the attacker wins in time or the defender holds out, or -1."""
        self.answers = {}
        return self._deciding_move(horizon)

    def _deciding_move(self, horizon: i64) -> i64:
        cursor = self.cursor
        attacks = cursor.turn == self.attacker
        for index in range(cursor.list_moves(ALL)):
            if self.budget.done >= self.stop:
                raise OutOfNodesError
            cursor.push(index)
            self.budget.tick()
            wins = self._wins(horizon - 1)
            cursor.pop()
            if wins == attacks:
                return index
        return -1

    def _wins(self, horizon: i64) -> bool:
        cursor = self.cursor
        if cursor.is_over():
            return horizon >= 0 and cursor.winner() == self.attacker
        attacks = cursor.turn == self.attacker
        self.knowledge.load(cursor, self.known)
        if max(self.known.at_least(attacks), 1) > horizon:
            return False
        # The fastest win repeats no position, so the way that led here hardly matters: only when
        # it arrives, and what the counters show, which is in the fingerprint.
        key = self.known.identity(), horizon, cursor.fingerprint()
        if key not in self.answers:
            self.answers[key] = (self._deciding_move(horizon) >= 0) == attacks
        return self.answers[key]
