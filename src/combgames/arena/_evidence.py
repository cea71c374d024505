"""How much a set of games proves.

The textbook interval assumes independent games that are won or lost. Real ones are drawn, share
an opening, or repeat move for move. So work out how many textbook games they are worth.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from combgames.arena._schedule import TournamentGame

Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations

# The scatter of about two wins and two losses, credited to any sample, so that a run of draws is
# not taken for certainty.
_DOUBT = Z * Z / 4


@attrs.frozen
class Sample:
    """One independent observation: a round of one or two games, perhaps played many times."""

    score: float
    games: int
    repeats: float = 1

    @property
    def weight(self) -> float:
        return self.games * self.repeats


@attrs.frozen
class Evidence:
    """A strategy's score, and what it rests on.

    Attributes:
        games: How many were played.
        distinct: How many they amount to, once repeats are discounted.
        worth: How many independent, decisive games would fix the score as well.
    """

    score: float
    games: float
    distinct: float
    worth: float

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the score."""
        pull = Z * Z / self.worth
        centre = self.score + pull / 2
        reach = math.sqrt(pull * self.score * (1 - self.score) + pull * pull / 4)
        low = 0.0 if self.score == 0 else (centre - reach) / (1 + pull)
        return low, 1.0 if self.score == 1 else (centre + reach) / (1 + pull)


def points(game: TournamentGame[Any], name: str) -> float:
    """1 for a win, a half for a draw, and 0 for a loss."""
    return 0.5 if game.winner is None else float(game.winner == name)


def samples(games: Iterable[TournamentGame[Any]], name: str) -> list[Sample]:
    """One pair's games as observations. An opening that always goes the same way counts once."""
    by_opening = defaultdict(list)
    for game in games:
        by_opening[repr(game.moves[: game.opening_plies])].append(game)  # A move may be a list.
    found = []
    for group in by_opening.values():
        one_per_seat = {game.first: _course(game) for game in group}
        if all(_course(game) == one_per_seat[game.first] for game in group):
            score = sum(points(game, name) for game in group) / len(group)
            found.append(Sample(score, len(one_per_seat), len(group) / len(one_per_seat)))
        else:
            rounds = defaultdict(list)
            for game in group:
                rounds[game.round].append(points(game, name))
            found += [Sample(sum(both) / len(both), len(both)) for both in rounds.values()]
    return found


def weigh(pairings: Sequence[Sequence[Sample]]) -> Evidence:
    """The evidence in one strategy's samples, which come in a list for each opponent."""
    everything = [sample for pairing in pairings for sample in pairing]
    games, score = sum(sample.weight for sample in everything), _mean(everything)
    repeats = _repeats(everything)
    seen = sum(map(_scatter, pairings)) / repeats
    textbook = games * score * (1 - score) / repeats
    distinct = games / repeats
    return Evidence(score, games, distinct, distinct * (textbook + _DOUBT) / (seen + _DOUBT))


def _course(game: TournamentGame[Any]) -> object:
    return game.moves, game.winner


def _mean(samples: Sequence[Sample]) -> float:
    return sum(s.score * s.weight for s in samples) / sum(s.weight for s in samples)


def _repeats(samples: Sequence[Sample]) -> float:
    """How many times the average game was played: Kish's design effect."""
    return sum(s.repeats * s.weight for s in samples) / sum(s.weight for s in samples)


def _scatter(samples: Sequence[Sample]) -> float:
    """The variance of the points from one pairing."""
    mean = _mean(samples)
    seen = sum(s.repeats * (s.games * (s.score - mean)) ** 2 for s in samples)
    # The mean was fitted to these samples, which hides the scatter of one of them.
    hidden = _repeats(samples) * max(s.games for s in samples) * mean * (1 - mean)
    return seen + hidden
