"""How much a set of games proves: a score's interval, and Elo ratings.

The textbook interval assumes independent games that are won or lost. Real ones are drawn, share
an opening, or repeat move for move. So `weigh` works out how many textbook games they are worth.

Ratings are those of the Bradley-Terry model: a strategy that is stronger by `d` expects to score
`1 / (1 + exp(-d))`. Newton's method finds the strengths, with mean 0, at which everyone's
expected points equal their real points.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import attrs

from combgames.arena.schedule import TournamentGame

Pairs: TypeAlias = Mapping[tuple[int, int], "Evidence"]  # each as the first of the two saw it
Rating: TypeAlias = tuple[float, tuple[float, float]]  # with its 95% interval
Matrix: TypeAlias = list[list[float]]

Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations

# The scatter of about two wins and two losses, credited to any sample, so that a run of draws is
# not taken for certainty.
_DOUBT = Z * Z / 4
_ELO = 400 / math.log(10)
_MAX_STEPS = 100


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

    def interval(self, z: float = Z) -> tuple[float, float]:
        """Wilson's interval for the score, `z` standard deviations each way."""
        pull = z * z / self.worth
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
        by_opening[opening_of(game)].append(game)
    found = []
    for group in by_opening.values():
        one_per_seat = {game.first: course_of(game) for game in group}
        if all(course_of(game) == one_per_seat[game.first] for game in group):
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


def opening_of(game: TournamentGame[Any]) -> object:
    """What the games of one opening share. A user's states and moves may have no hash."""
    moves = repr(game.moves[: game.opening_plies])
    try:
        hash(game.start)
    except TypeError:
        return repr(game.start), moves
    return game.start, moves


def course_of(game: TournamentGame[Any]) -> object:
    """What a game shares with one that repeats it."""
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


def ratings(count: int, pairs: Pairs) -> list[Rating]:
    """The rating of each of `count` players. An end that the games do not bound is infinite."""
    # One imagined draw for each player, shared among its opponents, keeps a 100% score finite.
    prior = 1 / (count - 1)
    strengths, response = _fit(count, pairs, prior)
    noise = {
        (a, b): pair.games**2 * _slope(strengths[a] - strengths[b]) / (pair.worth + prior)
        for (a, b), pair in pairs.items()
    }
    took_points = [(a, b) for (a, b), pair in pairs.items() if pair.score > 0]
    took_points += [(b, a) for (a, b), pair in pairs.items() if pair.score < 1]
    gave_points = [(b, a) for a, b in took_points]
    found = []
    for player, (strength, row) in enumerate(zip(strengths, response, strict=True)):
        reach = Z * math.sqrt(sum(v * (row[a] - row[b]) ** 2 for (a, b), v in noise.items()))
        # With no chain of points taken from some player, the gap up to it could be any size.
        low = strength - reach if len(_reached(player, took_points)) == count else -math.inf
        high = strength + reach if len(_reached(player, gave_points)) == count else math.inf
        found.append((_ELO * strength, (_ELO * low, _ELO * high)))
    return found


def difference(pair: Evidence, z: float = Z) -> Rating:
    """How far one player is above another, by their games together."""
    low, high = map(_elo_for, pair.interval(z))
    return min(max(_elo_for(_tempered(pair, 1)), low), high), (low, high)


def _fit(count: int, pairs: Pairs, prior: float) -> tuple[list[float], Matrix]:
    """The strengths, and how far each would move for one more point to each player."""
    strengths = [0.0] * count
    for _ in range(_MAX_STEPS):
        surplus = [0.0] * count
        # The constants pin the mean, and any player who has not played yet, at 0.
        slopes = [[1 + 1e-6 * (a == b) for b in range(count)] for a in range(count)]
        for (a, b), pair in pairs.items():
            gap = strengths[a] - strengths[b]
            extra = pair.games * (_tempered(pair, prior) - _expected(gap))
            slope = pair.games * _slope(gap)
            for one, other, sign in (a, b, 1), (b, a, -1):
                surplus[one] += sign * extra
                slopes[one][one] += slope
                slopes[one][other] -= slope
        response = _inverse(slopes)
        steps = [sum(r * s for r, s in zip(row, surplus, strict=True)) for row in response]
        longest = max(map(abs, steps))
        if longest < 1e-8:
            break
        strengths = [s + step / max(longest, 1) for s, step in zip(strengths, steps, strict=True)]
    return strengths, response


def _tempered(pair: Evidence, draws: float) -> float:
    return (pair.score * pair.distinct + draws / 2) / (pair.distinct + draws)


def _expected(gap: float) -> float:
    return 1 / (1 + math.exp(-gap))


def _slope(gap: float) -> float:
    return _expected(gap) * _expected(-gap)


def score_for(elo: float) -> float:
    """The share of the points that a player who is stronger by `elo` expects."""
    return _expected(elo / _ELO)


def _elo_for(score: float) -> float:
    if score in (0, 1):
        return math.inf if score else -math.inf
    return _ELO * math.log(score / (1 - score))


def _reached(player: int, arrows: list[tuple[int, int]]) -> set[int]:
    reached = {player}
    while more := {b for a, b in arrows if a in reached} - reached:
        reached |= more
    return reached


def _inverse(matrix: Matrix) -> Matrix:
    """Gauss-Jordan elimination. The matrix is positive definite, so no pivot is zero."""
    size = len(matrix)
    rows = [row + [float(a == b) for b in range(size)] for a, row in enumerate(matrix)]
    for at in range(size):
        pivot = [value / rows[at][at] for value in rows[at]]
        rows = [[v - row[at] * p for v, p in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    return [row[size:] for row in rows]
