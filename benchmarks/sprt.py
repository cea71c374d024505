"""How often `sprt` is wrong, on simulated pairs of games whose true Elo gap is known.

python -m benchmarks.sprt [RUNS]
"""

import random
import sys
from collections.abc import Iterator
from itertools import accumulate, product

from combgames.arena.sprt import Hypotheses, elo_gap
from combgames.arena.statistics import score_for

# elo0, elo1, the share of draws, and the share of the points by which an opening favours a seat
CASES = [(0, 10, 0.6, 0.1), (0, 30, 0.0, 0.0), (0, 30, 0.0, 0.3), (-20, 20, 0.9, 0.0)]


def chances(elo: float, draws: float, bias: float) -> list[float]:
    """The chance of each number of half points from a pair."""
    scores = score_for(elo) + bias, score_for(elo) - bias
    games = [[1 - score - draws / 2, draws, score - draws / 2] for score in scores]
    found = [0.0] * 5
    for one, other in product(range(3), repeat=2):
        found[one + other] += games[0][one] * games[1][other]
    return found


def simulate(
    test: Hypotheses, weights: list[float], runs: int, seed: int = 0
) -> Iterator[tuple[bool, list[int]]]:
    """The verdict of each run, and its counts."""
    rng, totals = random.Random(seed), list(accumulate(weights))
    for _ in range(runs):
        pairs = [0] * 5
        while (verdict := test.verdict(test.llr(pairs))) is None:
            pairs[rng.choices(range(5), cum_weights=totals)[0]] += 1
        yield verdict, pairs


def covers(pairs: list[int], elo: float) -> bool:
    _, (low, high) = elo_gap(pairs)
    return low <= elo <= high


def main(runs: int) -> None:
    print("| elo0, elo1 | Draws | Seat bias | True gap | Wrong | Mean games | Interval covers |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for seed, ((elo0, elo1, draws, bias), is_better) in enumerate(product(CASES, [False, True])):
        elo = elo1 if is_better else elo0
        test = Hypotheses(elo0, elo1, 0.05, 0.05)
        results = list(simulate(test, chances(elo, draws, bias), runs, seed))
        wrong = sum(verdict != is_better for verdict, _ in results) / runs
        games = sum(2 * sum(pairs) for _, pairs in results) / runs
        covered = sum(covers(pairs, elo) for _, pairs in results) / runs
        figures = f"{elo} | {wrong:.1%} | {games:,.0f} | {covered:.0%}"
        print(f"| {elo0}, {elo1} | {draws:.0%} | {bias:.0%} | {figures} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
