"""Alpha-beta's scores, and the table that remembers them.

A score is an evaluation, or a result with its margin and its plies, in one number. Any win is above
any evaluation. Of two wins the larger margin is better, and then the quicker win. A loss is the
opponent's win, below zero.
"""

from __future__ import annotations

from typing import Final, final

from combgames.core.words import extend, i64, vec

WIN: Final = 1 << 60  # at once, with no margin
DECIDED: Final = WIN - 10_000  # every win is above this, and no evaluation comes near it
INFINITE: Final = 1 << 61

_PER_POINT: Final = 1 << 14  # of margin; it is more than the plies of any win

# A search that was cut short knows only a bound on the score.
AT_LEAST: Final = 1
AT_MOST: Final = 2
EXACT: Final = AT_LEAST | AT_MOST

_FIRST_SLOTS: Final = 4096
_GROWTH: Final = 4


def result_score(lead: i64, plies: i64) -> i64:
    """The score of ending `lead` points ahead, or behind, in so many plies."""
    if lead == 0:
        return 0
    score = win_score(abs(lead), plies)
    if lead < 0:
        return -score
    return score


def win_score(margin: i64, plies: i64) -> i64:
    return WIN + _PER_POINT * margin - plies


def lead_in(score: i64) -> i64:
    """The final lead that a score promises: 0 unless it is a result with a margin."""
    if score <= -DECIDED:
        return -lead_in(-score)
    if score < DECIDED:
        return 0
    return (score - DECIDED) // _PER_POINT


def plies_in(score: i64) -> i64:
    """The plies to the end that the score of a win or a loss promises."""
    return win_score(abs(lead_in(score)), 0) - abs(score)


def from_root(score: i64, ply: i64) -> i64:
    """Count a win's plies from `ply` moves earlier. The table counts from the position itself."""
    if score >= DECIDED:
        return score - ply
    if score <= -DECIDED:
        return score + ply
    return score


# The transposition table: slots that each hold the latest position to land there.


@final
class Entry:
    """What a search learned about a position."""

    def __init__(self) -> None:
        self.score: i64 = 0
        self.bound: i64 = 0
        self.guessed = False  # the score rests on an evaluation somewhere
        self.depth: i64 = 0
        self.best: i64 = 0  # the label of the best move


@final
class Transpositions:
    """Entries of three words each, out of the garbage collector's way.

    It starts small, since making a large one takes longer than a short search.
    """

    def __init__(self, most_slots: i64) -> None:
        """`most_slots` is a power of two, or 0 for a table that remembers nothing."""
        self.most_slots: i64 = most_slots
        self.slots: i64 = min(_FIRST_SLOTS, most_slots)
        length = 3 * self.slots
        self.numbers = vec[i64]([-1] * length)  # No fingerprint is negative.
        self.stores: i64 = 0
        self.entry = Entry()

    def _place(self, fingerprint: i64) -> i64:
        return 3 * (fingerprint & (self.slots - 1))

    def find(self, fingerprint: i64) -> Entry | None:
        """A position's entry, which lasts until the next one is asked for."""
        if not self.slots:
            return None
        place = self._place(fingerprint)
        if self.numbers[place] != fingerprint:
            return None
        entry = self.entry
        entry.score = self.numbers[place + 1]
        packed = self.numbers[place + 2]
        entry.bound, entry.guessed = packed & 3, packed & 4 != 0
        entry.depth, entry.best = (packed >> 3) & 0xFF, packed >> 11
        return entry

    def store(
        self, fingerprint: i64, score: i64, bound: i64, guessed: bool, depth: i64, best: i64
    ) -> None:
        if not self.slots:
            return
        self.stores += 1
        if 4 * self.stores > self.slots and self.slots < self.most_slots:
            self._grow()
        place = self._place(fingerprint)
        self.numbers[place] = fingerprint
        self.numbers[place + 1] = score
        self.numbers[place + 2] = bound + (4 if guessed else 0) + (depth << 3) + best * (1 << 11)

    def _grow(self) -> None:
        # A fingerprint's last bits pick its slot, so one copy of each entry lands in the right
        # place. The other copies are never found, and are written over like empty slots.
        times = min(_GROWTH, self.most_slots // self.slots)
        old = self.numbers[:]
        for _ in range(times - 1):
            self.numbers = extend(self.numbers, old)
        self.slots *= times
