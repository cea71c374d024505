"""Can one player force a win within so many plies?

That player is the attacker. The answer is yes if one of the attacker's moves leads to a yes, or
if all of the defender's moves do. This is alpha-beta with the narrowest window there is.

The answer comes as a number of plies. Within the horizon it means "yes, in at most this many".
Beyond the horizon it means "no, it takes at least this many", and NEVER means not at all.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from combgames.core._cursor import NEVER, SOUND, Cursor
from combgames.search._knowledge import UNKNOWN, Knowledge, at_least, at_most, bounds
from combgames.search._meter import Meter
from combgames.search._ordering import NO_MOVE, History, MoveOrder

if TYPE_CHECKING:
    from mypy_extensions import i64

FOREVER: Final = NEVER - 1  # the horizon of a search to the end of the game
OPEN: Final = -1  # the answer while the work goes on


@final
class _Frame:
    """A position whose moves are being tried. Games can be too deep for recursion."""

    def __init__(self, history: History) -> None:
        self.order = MoveOrder(history)
        self.key: object = None
        self.known: i64 = UNKNOWN
        self.horizon: i64 = 0
        self.attacks = False
        self.plies: i64 = 0  # the answer, as far as the moves tried so far tell


@final
class Proof:
    """One such question, worked on a few steps at a time."""

    def __init__(
        self,
        cursor: Cursor,
        attacker: i64,
        horizon: i64,
        knowledge: Knowledge,
        history: History,
        remembers: bool,
    ) -> None:
        self.cursor = cursor
        self.attacker: i64 = attacker
        self.knowledge = knowledge
        self.history = history
        self.remembers = remembers
        self.frames: list[_Frame] = []
        self.depth: i64 = 0
        self.held_bytes: i64 = 0
        self.goes_round = False  # a search with no horizon has met a cycle, and may never end
        self.answer: i64 = OPEN
        self.answer = self._enter(horizon)

    def work(self, meter: Meter, steps: i64) -> None:
        stop = meter.done + steps
        while self.answer == OPEN and meter.done < stop:
            frame = self.frames[self.depth - 1]
            self.cursor.push(frame.order.deal())
            meter.tick()
            plies = self._enter(frame.horizon if frame.horizon == FOREVER else frame.horizon - 1)
            while plies != OPEN and self.depth:
                self.cursor.pop()
                plies = self._hear(plies)
            self.answer = plies

    def _enter(self, horizon: i64) -> i64:
        """The answer for the cursor's position, or OPEN if its moves must be tried."""
        cursor = self.cursor
        if cursor.is_over():
            return 0 if cursor.winner() == self.attacker else NEVER
        soonest = cursor.soonest_win(self.attacker)
        if soonest > horizon:
            return soonest
        key = cursor.key()
        attacks = cursor.turn == self.attacker
        known = self.knowledge.look_up(key, attacks)
        if at_most(known) <= horizon:
            return at_most(known)
        if at_least(known) > horizon:
            return at_least(known)
        count = cursor.list_moves(SOUND)
        if self.depth == len(self.frames):
            self._grow(count, horizon)
        frame = self.frames[self.depth]
        self.depth += 1
        frame.key, frame.known, frame.horizon, frame.attacks = key, known, horizon, attacks
        frame.plies = NEVER if attacks else 0
        frame.order.start(cursor, count, NO_MOVE)
        return OPEN

    def _hear(self, after_move: i64) -> i64:
        """Take in the answer for one move. Return the position's, if that settles it."""
        frame = self.frames[self.depth - 1]
        plies = min(after_move + 1, NEVER)
        frame.plies = min(frame.plies, plies) if frame.attacks else max(frame.plies, plies)
        wins = frame.plies <= frame.horizon
        if wins == frame.attacks:
            frame.order.reward_last(self.cursor)
        elif frame.order.dealt < frame.order.count:
            return OPEN
        self.depth -= 1
        if self.remembers:
            self._store(frame, wins)
        return frame.plies

    def _store(self, frame: _Frame, wins: bool) -> None:
        if frame.known == UNKNOWN:
            self.knowledge.held_bytes += self.knowledge.weigh(self.cursor)
        least = at_least(frame.known) if wins else frame.plies
        most = frame.plies if wins else at_most(frame.known)
        self.knowledge.store(frame.key, frame.attacks, bounds(least, most))

    def _grow(self, count: i64, horizon: i64) -> None:
        # A search caught in a cycle gets deeper and deeper, so a look at each doubling finds it.
        depth = self.depth
        if horizon == FOREVER and depth & (depth - 1) == 0:
            self.goes_round |= len({frame.key for frame in self.frames}) < depth
        self.frames.append(_Frame(self.history))
        self.held_bytes += 2 * self.knowledge.weigh(self.cursor) + 100 * min(count, 10_000)
