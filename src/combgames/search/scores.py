"""Alpha-beta's scores: an evaluation, or a result with its margin and its plies, in one number.

Any win is above any evaluation. Of two wins the larger margin is better, and then the quicker win.
A loss is the opponent's win, below zero.
"""

from __future__ import annotations

from typing import Final

from combgames.core.words import i64

WIN: Final = 1 << 60  # at once, with no margin
DECIDED: Final = WIN - 10_000  # every win is above this, and no evaluation comes near it
INFINITE: Final = 1 << 61

_PER_POINT: Final = 1 << 14  # of margin; it is more than the plies of any win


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
