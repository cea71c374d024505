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

_SLOT: Final = 3  # words: the fingerprint, the score, and the rest
_BUCKET: Final = 2 * _SLOT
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


# The transposition table. A position may be in either slot of its bucket, and a new one takes the
# place of the one that is worth less: the shallower, or the one from an earlier search.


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
        self.buckets: i64 = min(_FIRST_SLOTS, most_slots + 1) // 2
        length = _BUCKET * self.buckets
        self.numbers = vec[i64]([-1] * length)  # No fingerprint is negative.
        self.stores: i64 = 0
        self.age: i64 = 0
        self.entry = Entry()

    def begin_again(self) -> None:
        """Get ready for a search from a later position."""
        self.age = (self.age + 1) & 0xFF
        self.stores = 0

    def _bucket(self, fingerprint: i64) -> i64:
        return _BUCKET * (fingerprint & (self.buckets - 1))

    def find(self, fingerprint: i64) -> Entry | None:
        """A position's entry, which lasts until the next one is asked for."""
        if not self.buckets:
            return None
        numbers, place = self.numbers, self._bucket(fingerprint)
        if numbers[place] != fingerprint:
            place += _SLOT
            if numbers[place] != fingerprint:
                return None
        entry, packed = self.entry, numbers[place + 2]
        entry.score = numbers[place + 1]
        entry.bound, entry.guessed = packed & 3, packed & 4 != 0
        entry.depth, entry.best = (packed >> 3) & 0xFF, packed >> 19
        if (packed >> 11) & 0xFF != self.age:
            # It came by other moves, and other repetitions. So it advises, but proves nothing.
            entry.guessed = True
            if abs(entry.score) >= DECIDED:
                entry.bound = 0
        return entry

    def store(
        self, fingerprint: i64, score: i64, bound: i64, guessed: bool, depth: i64, best: i64
    ) -> None:
        if not self.buckets:
            return
        self.stores += 1
        if self.stores > self.buckets and 2 * self.buckets < self.most_slots:
            self._grow()
        numbers, place = self.numbers, self._bucket(fingerprint)
        if numbers[place] != fingerprint and (
            numbers[place + _SLOT] == fingerprint or self._worth(place + _SLOT) < self._worth(place)
        ):
            place += _SLOT
        numbers[place] = fingerprint
        numbers[place + 1] = score
        numbers[place + 2] = (
            bound + 4 * i64(guessed) + (depth << 3) + (self.age << 11) + (best << 19)
        )

    def _worth(self, place: i64) -> i64:
        fingerprint, packed = self.numbers[place], self.numbers[place + 2]
        if fingerprint < 0 or not 0 <= place - self._bucket(fingerprint) <= _SLOT:
            return -INFINITE
        searches_ago = (self.age - (packed >> 11)) & 0xFF
        return ((packed >> 3) & 0xFF) - 4 * searches_ago

    def _grow(self) -> None:
        # A fingerprint's last bits pick its bucket, so one copy of each entry lands in the right
        # place. The other copies are never found, and are written over like empty slots.
        times = min(_GROWTH, self.most_slots // (2 * self.buckets))
        old = self.numbers[:]
        for _ in range(times - 1):
            self.numbers = extend(self.numbers, old)
        self.buckets *= times
