"""Alpha-beta search, in its negamax form: every score is for the player to move.

`alpha` is a score that the mover is already sure of, and `beta` one that the opponent can hold
the mover to. Once a move reaches `beta`, the opponent will never allow this position, and its
other moves need no search.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final, final

from combgames.core._bits import scramble
from combgames.core._cursor import FORCING, LIKELY, NOBODY, Cursor
from combgames.core._state_cursor import to_units
from combgames.search._meter import Meter
from combgames.search._ordering import NO_MOVE, History, MoveOrder, winning_index
from combgames.search._table import AT_LEAST, AT_MOST, EXACT, Entry, Table

if TYPE_CHECKING:
    from mypy_extensions import i64

# The search recurses, so its depth has a limit. Captures may take it a little further.
MAX_DEPTH: Final = 200
_MAX_PLY: Final = 250

WIN: Final = 1 << 60  # less one for each ply that the win takes
DECIDED: Final = WIN - 10_000  # no evaluation comes near this


@final
class Line:
    """The moves that the search expects, as a chain of indices into the cursor's listings."""

    def __init__(self, index: i64, scope: i64, rest: Line | None) -> None:
        self.index: i64 = index
        self.scope: i64 = scope
        self.rest = rest


@final
class Search:
    """One decision. Afterwards `line`, `score` and `depth` hold what it found."""

    def __init__(
        self,
        cursor: Cursor,
        meter: Meter,
        table: Table,
        evaluate: Callable[[Any], object] | None,
        full_width: bool,
    ) -> None:
        self.cursor = cursor
        self.meter = meter
        self.table = table
        self.evaluate = evaluate
        # Every move is searched to the same depth, so the score is that of plain minimax.
        self.full_width = full_width
        self.prunes = cursor.selective and not full_width
        self.noise: i64 = 0  # the most that is added to or taken from each evaluation
        self.noise_seed: i64 = 0
        self.history = History()
        self.orders: list[MoveOrder] = []
        self.guesses: i64 = 0
        self.found: Line | None = None  # the line from the position searched last
        self.unfinished: i64 = 0  # the first move that a pass had no time for
        self.line: Line | None = None
        self.score: i64 = 0
        self.depth: i64 = 0
        self.is_proven = False

    def deepen(self, max_depth: i64) -> None:
        """Search one ply deep, then two, and so on. Each pass orders the moves for the next."""
        for depth in range(1, max_depth + 1):
            self.guesses = 0
            score = self.score
            self._search(depth, 0, -WIN, WIN)
            if self.meter.spent:
                self._salvage(score)
                return
            self.depth = depth
            is_forced = abs(self.score) >= WIN - depth
            self.is_proven = not self.guesses or is_forced
            if self.is_proven:
                return

    def _salvage(self, score_before: i64) -> None:
        """Make the best of a pass that was cut short. Its best move so far stands, as a rule."""
        if self.line is None or self.score <= -DECIDED < score_before:
            # The moves that were finished lose, but the one in hand may not.
            self.line, self.score = Line(self.unfinished, LIKELY, None), score_before
        if self.depth == 0:
            winning = winning_index(self.cursor, self.cursor.list_moves(LIKELY), self.meter)
            if winning != NO_MOVE:
                self.line, self.score = Line(winning, LIKELY, None), WIN - 1

    def _search(self, depth: i64, ply: i64, alpha: i64, beta: i64) -> i64:
        cursor = self.cursor
        self.found = None
        if cursor.is_over():
            return self._final_score(ply)
        if depth <= 0 or self.meter.spent:
            return self._settle(ply, alpha, beta)
        fingerprint = cursor.fingerprint()
        entry = self.table.find(fingerprint)
        favourite: i64 = NO_MOVE if entry is None else entry.best
        # With a wide window this may be the expected line, and an entry would cut it short.
        if entry is not None and beta - alpha == 1 and self._answers(entry, depth, ply, beta):
            self.guesses += entry.guessed
            return _from_root(entry.score, ply)
        guesses = self.guesses
        if self.prunes and beta - alpha == 1 and self._is_far_ahead(depth, ply, beta):
            return beta
        if self.meter.spent:
            return 0

        order = self._order(ply, cursor.list_moves(LIKELY), favourite)
        best: i64 = -WIN
        best_index: i64 = 0
        line: Line | None = None
        while order.dealt < order.count and best < beta:
            index = order.deal()
            score = self._try(index, order, depth, ply, max(alpha, best), beta)
            if self.meter.spent:
                self.unfinished = index  # The root is the last to set it.
                return 0
            if score > best:
                best, best_index = score, index
                if beta - alpha > 1:
                    line = self._line_from(index, LIKELY)
                if ply == 0:
                    self.line, self.score = line, score
        if best >= beta:
            order.reward_last(cursor)
        self.found = line

        bound: i64 = AT_LEAST if best >= beta else AT_MOST if best <= alpha else EXACT
        if best > alpha:
            favourite = cursor.label(best_index)
        guessed = self.guesses > guesses
        self.table.store(fingerprint, _from_root(best, -ply), bound, guessed, depth, favourite)
        return best

    def _try(
        self, index: i64, order: MoveOrder, depth: i64, ply: i64, alpha: i64, beta: i64
    ) -> i64:
        """Search one move. After the first, a cheap test comes first: is it better at all?"""
        cursor = self.cursor
        mover = cursor.turn
        reduction: i64 = 0
        if self.prunes:
            if order.count == 1 and 0 < ply < MAX_DEPTH - depth:
                depth += 1  # A forced move costs nothing to look past.
            elif depth >= 2 and order.dealt > (3 if beta - alpha > 1 else 1) and cursor.is_quiet():
                reduction = 2 if order.dealt > 4 and beta - alpha == 1 and depth > 2 else 1
        cursor.push(index)
        self.meter.tick()
        score: i64 = alpha + 1
        if reduction:
            score = self._reply(mover, depth - 1 - reduction, ply + 1, alpha, alpha + 1)
        if score > alpha and order.dealt > 1 and beta - alpha > 1:
            score = self._reply(mover, depth - 1, ply + 1, alpha, alpha + 1)
        if score > alpha and (score < beta or order.dealt == 1 or beta - alpha == 1):
            score = self._reply(mover, depth - 1, ply + 1, alpha, beta)
        cursor.pop()
        return score

    def _reply(self, mover: i64, depth: i64, ply: i64, alpha: i64, beta: i64) -> i64:
        """The score for `mover` of the position after a move. The turn may not have passed."""
        if self.cursor.turn == mover:
            return self._search(depth, ply, alpha, beta)
        return -self._search(depth, ply, -beta, -alpha)

    def _settle(self, ply: i64, alpha: i64, beta: i64) -> i64:
        """Quiescence: play out the captures, since an evaluation in mid-exchange misleads."""
        cursor = self.cursor
        self.guesses += 1
        if ply >= _MAX_PLY or self.meter.spent:
            return self._evaluation()
        best: i64 = self._evaluation() if cursor.is_quiet() else -WIN
        count = cursor.list_moves(FORCING) if best < beta else 0
        if not count:
            return best
        order = self._order(ply, count, NO_MOVE)
        mover = cursor.turn
        line: Line | None = None
        while order.dealt < count and best < beta and not self.meter.spent:
            index = order.deal()
            cursor.push(index)
            self.meter.tick()
            score = self._reply(mover, 0, ply + 1, max(alpha, best), beta)
            cursor.pop()
            if score > best:
                best = score
                if beta - alpha > 1:
                    line = self._line_from(index, FORCING)
        self.found = line
        return best

    def _is_far_ahead(self, depth: i64, ply: i64, beta: i64) -> bool:
        """Whether a much shallower search beats `beta` by so much that a full one would too."""
        if depth < 3 or abs(beta) >= DECIDED:
            return False
        raised = beta + self.cursor.point * depth // 10
        self.guesses += 1
        return self._search(depth * 2 // 5, ply, raised - 1, raised) >= raised

    def _answers(self, entry: Entry, depth: i64, ply: i64, beta: i64) -> bool:
        """Whether an entry tells on which side of `beta` the score lies."""
        if entry.depth < depth and entry.guessed:
            return False
        if entry.depth > depth and self.full_width:
            return False
        return entry.bound & (AT_LEAST if _from_root(entry.score, ply) >= beta else AT_MOST) != 0

    def _order(self, ply: i64, count: i64, favourite: i64) -> MoveOrder:
        if ply == len(self.orders):
            self.orders.append(MoveOrder(self.history))
        order = self.orders[ply]
        if ply == 0 and self.line is not None:
            favourite = self.cursor.label(self.line.index)
        order.start(self.cursor, count, favourite)
        return order

    def _line_from(self, index: i64, scope: i64) -> Line:
        return Line(index, scope, self.found)

    def _final_score(self, ply: i64) -> i64:
        winner = self.cursor.winner()
        if winner == NOBODY:
            return 0
        return WIN - ply if winner == self.cursor.turn else ply - WIN

    def _evaluation(self) -> i64:
        cursor = self.cursor
        if self.evaluate is not None:
            return to_units(self.evaluate(cursor.state()), cursor.point)
        if self.noise:
            blur = scramble(cursor.fingerprint() ^ self.noise_seed) % (2 * self.noise + 1)
            return cursor.evaluate() + blur - self.noise
        return cursor.evaluate()


def _from_root(score: i64, ply: i64) -> i64:
    """Count a win's plies from `ply` moves earlier. The table counts from the position itself."""
    if score >= DECIDED:
        return score - ply
    return score + ply if score <= -DECIDED else score
