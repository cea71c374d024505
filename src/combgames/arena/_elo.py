"""Elo ratings that best explain all the scores at once: the Bradley-Terry model.

A strategy that is stronger by `d` expects to score `1 / (1 + exp(-d))`. Newton's method finds
the strengths, with mean 0, at which everyone's expected points equal their real points.
"""

import math
from collections.abc import Mapping
from typing import TypeAlias

from combgames.arena._evidence import Evidence, Z

Pairs: TypeAlias = Mapping[tuple[int, int], Evidence]  # each as the first of the two saw it
Rating: TypeAlias = tuple[float, tuple[float, float]]  # with its 95% interval
Matrix: TypeAlias = list[list[float]]

_ELO = 400 / math.log(10)
_MAX_STEPS = 100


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


def difference(pair: Evidence) -> Rating:
    """How far one player is above another, by their games together."""
    low, high = map(_elo_for, pair.interval())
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
