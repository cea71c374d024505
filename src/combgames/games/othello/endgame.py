"""Exact Othello endings: the final lead of the player to move, with best play on both sides.

The search only ever asks "can the mover reach this lead?", which prunes more than any wider
question, and `solve` closes in on the answer by asking it again. Nearly all the time goes on the
last few cells, so the effort spent on choosing which move to try first falls as the board fills:

    12 empty cells or more   the move that a short search likes best
    6 or more                the move that leaves the fewest replies
    3 or more                a move in a quarter of the board with an odd number of empty cells
    2 or 1                   either

A position is two words, `own` and `other`, and no object is made. Uncompiled, the words here have
no sign, so that arithmetic on them needs no `wrap`. Every lead is even, since the empty cells go to
the winner. So if the mover's goal is `goal`, the opponent's is `2 - goal`.
"""

from __future__ import annotations

from typing import Final, final

from combgames.core.bits import COMPILED, count_bits
from combgames.core.budget import Budget
from combgames.core.cursor import NEVER
from combgames.core.words import i64, vec
from combgames.games.othello.kernel import (
    Board,
    Rules,
    beyond_runs,
    final_lead,
    openings,
    outflanked,
    sideways,
    up_and_down,
)

_BEYOND: Final = 65  # more than any lead
_BOUNDLESS: Final = 1 << 20  # more than any estimate

# The numbers of empty cells from which each idea pays for itself.
_SORT_FROM: Final = 6
_TABLE_FROM: Final = 7
_LARGE_TABLE_FROM: Final = 10
_ESTIMATE_FROM: Final = 12
_MOST_FORESIGHT: Final = 6  # plies

_DISC: Final = 8  # what an estimate counts for a disc of final lead
_HOPELESS: Final = 12 * _DISC  # so far short of the goal, every move will have to be tried

_PLACES: Final = 1 << 13  # more than the words in `Endgame.moves`
_TRIED: Final = -(1 << 40)  # in place of a move's rank

_SLOT: Final = 3  # words: the two of a position, and a note
_SLOT_BYTES: Final = 24 if COMPILED else 130
# Most notes are on positions near the end, and are not worth a wait for memory. So those have a
# table of their own, which fits in the processor's cache.
_SMALL_TABLE: Final = 1 << 13  # slots
_LARGE_TABLE: Final = 1 << 21


def ending_cost(empty: i64) -> i64:
    """About how many nodes it takes to solve an ending. Each empty cell more than doubles it."""
    one: i64 = 1
    return min(one << min(max(count_bits(empty) * 9 // 8 - 3, 0), 30), NEVER - 1)


class _OutOfBudgetError(Exception):
    pass


@final
class _Notes:
    """What has been proved about positions, each kept whole, so that no two can be confused.

    A note has four bytes: the empty cells, the best move's spot, and the most and the least that
    the lead can be. A position may be in either slot of a pair. The first slot keeps the position
    that took most work, and the second the newest.
    """

    def __init__(self, most_slots: i64) -> None:
        self.most_slots: i64 = most_slots
        self.slots: i64 = 256
        self.words = vec[i64]([0] * (_SLOT * self.slots))
        self.added: i64 = 0

    def note(self, own: i64, other: i64) -> i64:
        """The note on a position, or 0."""
        at = self._place(own, other)
        if self.words[at] == own and self.words[at + 1] == other:
            return self.words[at + 2]
        if self.words[at + _SLOT] == own and self.words[at + _SLOT + 1] == other:
            return self.words[at + _SLOT + 2]
        return 0

    def keep(self, own: i64, other: i64, note: i64) -> None:
        at = self._place(own, other)
        if self.words[at] != own or self.words[at + 1] != other:
            self.added += 1
            if note >> 24 < self.words[at + 2] >> 24:
                at += _SLOT
            else:
                for word in range(at, at + _SLOT):
                    self.words[word + _SLOT] = self.words[word]
        self.words[at] = own
        self.words[at + 1] = other
        self.words[at + 2] = note

    def grow(self, budget: Budget) -> None:
        """Become twice as large, if that is within the table's own limit and the budget's."""
        self.added = 0
        both = 3 * self.slots * _SLOT_BYTES  # For a moment, the old table and the new are held.
        if self.slots == self.most_slots or int(budget.held + both) > budget.memory:
            return
        old = self.words
        self.slots *= 2
        length = _SLOT * self.slots
        self.words = vec[i64]([0] * length)
        for at in range(0, len(old), _SLOT):
            if old[at + 2]:
                self.keep(old[at], old[at + 1], old[at + 2])

    def _place(self, own: i64, other: i64) -> i64:
        mixed = own * 0x2545F4914F6CDD1D + other * 0x1B873593CC9E2D51
        mixed = (mixed ^ ((mixed >> 32) & 0xFFFFFFFF)) * 0x2545F4914F6CDD1D
        return _SLOT * ((mixed >> 40) & (self.slots - 2))


def _new_note(count: i64, disc: i64, least: i64, most: i64) -> i64:
    return count << 24 | count_bits(disc - 1) << 16 | (most + 64) << 8 | (least + 64)


def _least(note: i64) -> i64:
    return (note & 255) - 64


def _most(note: i64) -> i64:
    return (note >> 8 & 255) - 64


def _best_disc(note: i64) -> i64:
    one: i64 = 1
    return one << (note >> 16 & 63)


@final
class Endgame:
    """A solver for boards of one size. Its table lasts from one question to the next.

    In its methods, `count` is the number of `empty` cells, and `odd` is the quarters of the board
    that have an odd number of them. A method with a `goal` returns a bound on the lead: the least
    that it can be if that reaches the goal, and otherwise the most.
    """

    def __init__(self, rules: Rules) -> None:
        cells, corners = rules.cells, rules.corners
        self.cells: i64 = _unsigned(cells)
        self.area: i64 = count_bits(cells)
        self.corners: i64 = corners
        self.x_squares: i64 = up_and_down(sideways(corners))
        # The cells that have a neighbour on both sides, and so can be outflanked that way.
        self.across: i64 = cells & (cells << 1) & (cells >> 1) & 0x7E7E7E7E7E7E7E7E
        self.down: i64 = cells & (cells << 8) & (cells >> 8) & 0x00FFFFFFFFFFFF00
        self.small_table = _Notes(_SMALL_TABLE)
        self.large_table = _Notes(_LARGE_TABLE)
        self.budget = Budget()
        # The moves yet to be tried along the line. Each has its rank, discs and replies.
        length = 3 * self.area * self.area // 2
        self.moves = vec[i64]([0] * length)

    def solve(self, board: Board, low: i64, high: i64, budget: Budget) -> i64:
        """The lead if it is between `low` and `high`, and else a bound. 0 if the budget ends."""
        self.budget = budget
        try:
            return self._close_in(_unsigned(board.own), _unsigned(board.other), low, high)
        except _OutOfBudgetError:
            return 0

    def _close_in(self, own: i64, other: i64, low: i64, high: i64) -> i64:
        self._count_node()
        empty = self.cells ^ own ^ other
        count, odd, options = count_bits(empty), _odd_quarters(empty), openings(own, other) & empty
        least, most = -self.area, self.area
        lead = high
        if high - low > 2:  # The nearer that the first goal is to the truth, the fewer are needed.
            plies = _foresight(count + 3)
            lead = self._foresee(own, other, empty, plies, -_BOUNDLESS, _BOUNDLESS) // _DISC
        while least < most and least < high and most > low:
            goal = max(min(lead, min(most, high)), max(least, low) + 1)
            goal += goal & 1
            lead = self._search(own, other, empty, count, odd, options, goal)
            if lead >= goal:
                least = lead
            else:
                most = lead
        return least if least >= high else most

    def _count_node(self) -> None:
        self.budget.tick()
        if self.budget.spent:
            raise _OutOfBudgetError

    # The search, from many empty cells down to one.

    def _search(
        self, own: i64, other: i64, empty: i64, count: i64, odd: i64, options: i64, goal: i64
    ) -> i64:
        if count < _SORT_FROM:
            return self._few_cells(own, other, empty, count, odd, goal)
        self._count_node()
        if not options:
            replies = openings(other, own) & empty
            if replies:
                return -self._search(other, own, empty, count, odd, replies, 2 - goal)
            return final_lead(own, other, self.area)
        most = self._ceiling(other, empty, count, goal)
        if most < goal:
            return most
        least = -self.area
        known: i64 = 0
        table = self.large_table if count >= _LARGE_TABLE_FROM else self.small_table
        if count >= _TABLE_FROM and (note := table.note(own, other)):
            least, most, known = _least(note), _most(note), _best_disc(note)
            if least >= goal:
                return least
            if most < goal:
                return most

        plies = _foresight(count)
        if plies and self._estimate(own, other, empty) < _DISC * goal - _HOPELESS:
            plies = 0
        first = end = 3 * count * (count - 1) // 2
        while options:
            disc = _first_of(options)
            options ^= disc
            gained = outflanked(disc, own, other) | disc
            mine, theirs, left = own | gained, other & ~gained, empty ^ disc
            if count > _LARGE_TABLE_FROM:  # The table may already know a move to be good enough.
                note = table.note(theirs, mine)
                if note and -_most(note) >= goal:
                    return -_most(note)
            replies = openings(theirs, mine) & left
            promise = -16 * count_bits(replies)
            if disc == known:
                promise = _BOUNDLESS
            elif count < _ESTIMATE_FROM:
                promise += self._glance(disc, mine, left, odd, replies)
            elif options or end > first:
                promise -= self._foresee(theirs, mine, left, plies, -_BOUNDLESS, _BOUNDLESS) // 2
            self.moves[end] = promise * _PLACES - end
            self.moves[end + 1] = gained
            self.moves[end + 2] = replies
            end += 3

        best: i64 = -_BEYOND
        while best < goal and (at := self._next_move(first, end)) < end:
            gained, replies = self.moves[at + 1], self.moves[at + 2]
            disc = gained & empty
            mine, theirs, left = own | gained, other & ~gained, empty ^ disc
            still_odd = odd ^ _quarter(disc)
            lead = -self._search(theirs, mine, left, count - 1, still_odd, replies, 2 - goal)
            if lead > best:
                best, known = lead, disc

        if count >= _TABLE_FROM:
            if best >= goal:
                table.keep(own, other, _new_note(count, known, best, most))
            else:
                table.keep(own, other, _new_note(count, known, least, best))
            if 2 * table.added > table.slots:
                table.grow(self.budget)
        return best

    def _next_move(self, first: i64, end: i64) -> i64:
        """The place of the best move not yet tried, or `end`. Often no second move is needed.

        A rank holds the place as well as the promise, so the processor has no branch to guess.
        """
        best: i64 = _TRIED
        for at in range(first, end, 3):
            best = max(best, self.moves[at])
        if best == _TRIED:
            return end
        place = -best & (_PLACES - 1)
        self.moves[place] = _TRIED
        return place

    def _few_cells(self, own: i64, other: i64, empty: i64, count: i64, odd: i64, goal: i64) -> i64:
        if count == 2:
            cell = _first_of(empty)
            return self._two_cells(own, other, cell, empty ^ cell, goal)
        options = openings(own, other) & empty
        if not options:
            if openings(other, own) & empty:
                return -self._few_cells(other, own, empty, count, odd, 2 - goal)
            return final_lead(own, other, self.area)
        best: i64 = -_BEYOND
        while options and best < goal:
            # Whoever plays first in an odd quarter will probably play last there too.
            disc = _first_of(_preferring(_preferring(options, odd), self.corners))
            options ^= disc
            turned = outflanked(disc, own, other)
            mine, theirs, still_odd = own | turned | disc, other ^ turned, odd ^ _quarter(disc)
            lead = -self._few_cells(theirs, mine, empty ^ disc, count - 1, still_odd, 2 - goal)
            best = max(best, lead)
        return best

    def _two_cells(self, own: i64, other: i64, first: i64, second: i64, goal: i64) -> i64:
        best: i64 = -_BEYOND
        if turned := outflanked(first, own, other):
            best = -self._last_cell(other ^ turned, own | turned | first, second, 2 - goal)
            if best >= goal:
                return best
        if turned := outflanked(second, own, other):
            lead = -self._last_cell(other ^ turned, own | turned | second, first, 2 - goal)
            return max(best, lead)
        if best > -_BEYOND:
            return best
        if openings(other, own) & (first | second):
            return -self._two_cells(other, own, first, second, 2 - goal)
        return final_lead(own, other, self.area)

    def _last_cell(self, own: i64, other: i64, cell: i64, goal: i64) -> i64:
        if turned := outflanked(cell, own, other):
            return 2 * count_bits(own | turned | cell) - self.area
        most = 2 * count_bits(own) + 2 - self.area  # if the cell goes to the mover, unplayed
        if most < goal:
            return most
        if turned := outflanked(cell, other, own):
            return 2 * count_bits(own ^ turned) - self.area
        return final_lead(own, other, self.area)

    # Discs that can never be turned.

    def _ceiling(self, other: i64, empty: i64, count: i64, goal: i64) -> i64:
        """The most that the lead can be. It is worked out only if it may well be below the goal."""
        if self.area - 2 * count_bits(other) + 2 * count >= goal:
            return self.area
        return self.area - 2 * count_bits(self._stable(other, empty))

    def _stable(self, discs: i64, empty: i64) -> i64:
        """The discs that are safe on all four lines: on the rim, in a full line, or by another."""
        inside = self.across & self.down
        across, down = _in_line(empty, self.across, 1), _in_line(empty, self.down, 8)
        rising, falling = _in_line(empty, inside, 7), _in_line(empty, inside, 9)
        stable: i64 = 0
        while True:
            held = discs & (~across | (stable << 1) | (stable >> 1))
            held &= ~down | (stable << 8) | (stable >> 8)
            held &= ~rising | (stable << 7) | (stable >> 7)
            held &= ~falling | (stable << 9) | (stable >> 9)
            if held == stable:
                return stable
            stable = held

    # Guesses. They decide which move is tried first, and so the speed, but never the answer.

    def _glance(self, disc: i64, mine: i64, empty: i64, odd: i64, replies: i64) -> i64:
        """What a move promises, on a scale where each reply to it costs 16."""
        wide = mine | sideways(mine)
        promise = -8 * count_bits((wide | up_and_down(wide)) & empty)  # replies to come
        if replies & self.corners:
            promise -= 24
        if disc & self.corners:
            promise += 10
        if disc & self.x_squares:
            promise -= 8
        if disc & odd:
            promise += 8
        return promise

    def _foresee(self, own: i64, other: i64, empty: i64, plies: i64, low: i64, high: i64) -> i64:
        """The estimate after a few plies of alpha-beta."""
        if plies == 0:
            return self._estimate(own, other, empty)
        self._count_node()
        options = openings(own, other) & empty
        if not options:
            if openings(other, own) & empty:
                return -self._foresee(other, own, empty, plies - 1, -high, -low)
            return _DISC * final_lead(own, other, self.area)
        while options and low < high:
            disc = _first_of(_preferring(_preferring(options, self.corners), ~self.x_squares))
            options ^= disc
            turned = outflanked(disc, own, other)
            mine, theirs = own | turned | disc, other ^ turned
            low = max(low, -self._foresee(theirs, mine, empty ^ disc, plies - 1, -high, -low))
        return low

    def _estimate(self, own: i64, other: i64, empty: i64) -> i64:
        """The final lead, give or take 12 discs. The weights are a least-squares fit to endings."""
        options, replies = openings(own, other) & empty, openings(other, own) & empty
        estimate = 12 * (count_bits(empty) & 1) - 22  # The last move is worth having.
        estimate += 17 * count_bits(options) + 52 * count_bits(options & self.corners)
        estimate -= 13 * count_bits(replies) + 32 * count_bits(replies & self.corners)
        return estimate + self._worth(own, empty) - self._worth(other, empty)

    def _worth(self, discs: i64, empty: i64) -> i64:
        free = self.corners & empty
        beside = sideways(free)
        worth = -3 * count_bits(discs) - 8 * count_bits(discs & up_and_down(beside))
        worth -= 12 * count_bits(discs & (beside | up_and_down(free)))
        if discs & self.corners:
            worth += 27 * count_bits(discs & self.corners)
            worth += 11 * count_bits(self._stable(discs, empty))
        return worth


def _foresight(count: i64) -> i64:
    """How many plies it pays to look ahead after each move, to put the moves in order."""
    return min(max((count - _ESTIMATE_FROM - 1) // 2, 0), _MOST_FORESIGHT)


def _unsigned(word: i64) -> i64:
    if COMPILED:
        return word
    return int(word) & 0xFFFFFFFFFFFFFFFF


def _first_of(cells: i64) -> i64:
    return cells & -cells


def _preferring(cells: i64, better: i64) -> i64:
    """The better of these cells, or all of them if none is."""
    if cells & better:
        return cells & better
    return cells


def _quarter(cell: i64) -> i64:
    rows: i64 = 0xFFFFFFFF
    if not cell & rows:
        rows = ~rows
    columns: i64 = 0x0F0F0F0F0F0F0F0F
    if not cell & columns:
        columns = ~columns
    return rows & columns


def _odd_quarters(empty: i64) -> i64:
    odd: i64 = 0
    while empty:
        odd ^= _quarter(_first_of(empty))
        empty &= empty - 1
    return odd


def _in_line(empty: i64, inside: i64, step: i64) -> i64:
    """The cells of `inside` whose line has an empty cell, so that a move may yet turn them."""
    return inside & (beyond_runs(empty, inside, step) | (empty << step) | (empty >> step))
