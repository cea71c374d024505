"""Trying the best moves first, which is what lets a search skip the rest."""

from __future__ import annotations

import math
from typing import Final, cast, final

from combgames.core.bits import COMPILED
from combgames.core.budget import Budget
from combgames.core.cursor import LABELS, Cursor
from combgames.core.words import append, i64, u8, vec

NO_MOVE: Final = -1

_MOST_SCANNED: Final = 10_000  # a longer list may be lazy, and is never gone through
_MANY: Final = 128  # moves: more than a small budget, or a stop, may have time for
_MOST_SORTED: Final = 32  # after this many have failed, the order hardly matters
_PLACES: Final = 1 << 14  # more than are scanned
_FAVOURITE: Final = 1 << 46
_DEALT: Final = -(1 << 61)  # in place of a rank


def winning_index(cursor: Cursor, count: i64, budget: Budget) -> i64:
    """One of the `count` listed moves that wins at once, or NO_MOVE. No budget is too small."""
    mover = cursor.turn
    for tried in range(min(count, _MOST_SCANNED)):
        # From both ends, since the last move of a long list is the one that takes everything.
        index = count - 1 - tried // 2 if tried % 2 else tried // 2
        cursor.push(index)
        wins = cursor.is_over() and cursor.winner() == mover
        cursor.pop()
        if wins:
            return index
        if budget.is_overdue():
            break
    return NO_MOVE


def _stride(count: i64) -> i64:
    """A step that visits every move. A search may reach only part of a long list, which should
    not be the moves of one piece, so that is crossed by the golden section."""
    if count <= _MANY:
        return 1
    stride = count * 618 // 1000
    while math.gcd(stride, count) > 1:
        stride += 1
    return stride


@final
class History:
    """How often each move has lately been the best one, from 0 to 255."""

    def __init__(self) -> None:
        even = bytearray(b"\x80") * (2 * LABELS)
        self.rates = vec[u8](even) if COMPILED else cast("vec[u8]", even)  # A list is slow to make.

    def rate(self, player: i64, label: i64) -> i64:
        return i64(self.rates[2 * label + player])

    def note(self, player: i64, label: i64, was_best: bool) -> None:
        rate = self.rate(player, label)
        if was_best:
            rate += (255 - rate) >> 4
        else:
            rate -= rate >> 4
        self.rates[2 * label + player] = u8(rate)


@final
class MoveOrder:
    """Deals out the moves of one position, best first. A search keeps one for each ply."""

    def __init__(self, history: History) -> None:
        self.history = history
        # Each rank holds its move's place too, so the best is found with no branch to guess.
        self.ranks = vec[i64]()
        self.indices = vec[i64]()  # of the moves dealt
        self.count: i64 = 0
        self.dealt: i64 = 0
        self.stride: i64 = 1
        self.unsorted: i64 = 0  # the next place to look, once sorting is given up

    def start(self, cursor: Cursor, count: i64, favourite: i64) -> None:
        """Rank the listed moves. The one labelled `favourite` goes first."""
        self.count = count
        self.dealt = self.unsorted = 0
        if not self._is_ranked():
            return
        while len(self.ranks) < count:
            self.ranks = append(self.ranks, 0)
            self.indices = append(self.indices, 0)
        ranks, history, player = self.ranks, self.history, cursor.turn
        self.stride = _stride(count)
        has_time = True
        index: i64 = 0
        for place in range(count):
            if count > _MANY and has_time and not place % 16 and cursor.is_out_of_time is not None:
                has_time = not cursor.is_out_of_time()
            label = cursor.label(index)
            merit: i64 = 0
            if label == favourite:
                merit = _FAVOURITE
            elif has_time:
                merit = 256 * cursor.promise(index) + history.rate(player, label)
            ranks[place] = merit * _PLACES + (_PLACES - 1 - place)
            index += self.stride
            if index >= count:
                index -= count

    def _is_ranked(self) -> bool:
        return 1 < self.count <= _MOST_SCANNED

    def deal(self) -> i64:
        """The index of the best move not yet dealt. Sorting as we go saves work on a cut-off."""
        index = self.dealt
        if self._is_ranked():
            index = self._best_place()
            self.ranks[index] = _DEALT
            if self.stride > 1:
                index = index * self.stride % self.count
            self.indices[self.dealt] = index
        self.dealt += 1
        return index

    def _best_place(self) -> i64:
        ranks = self.ranks
        if self.dealt >= _MOST_SORTED:
            while ranks[self.unsorted] == _DEALT:
                self.unsorted += 1
            return self.unsorted
        best: i64 = _DEALT
        for place in range(self.count):
            best = max(best, ranks[place])
        return ~best & (_PLACES - 1)

    def reward_last(self, cursor: Cursor) -> None:
        """Remember that the move just dealt was good enough, and the ones before it were not."""
        if self._is_ranked():
            for place in range(self.dealt):
                label = cursor.label(self.indices[place])
                self.history.note(cursor.turn, label, place == self.dealt - 1)
