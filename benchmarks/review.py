"""How often `review` finds the move that lost a game: `python -m benchmarks.review [GAMES]`."""

import sys
from collections import Counter
from itertools import combinations

import combgames as cg
from benchmarks.common import print_header, print_row
from combgames.core.budget import Budget
from combgames.search.solver import Solver

STARTS = {
    "Connect Four": cg.ConnectFour(),
    "Othello": cg.Othello(),
    "Hex 5x5": cg.Hex(5),
    "5x5, k=4": cg.TicTacToe(5, k=4),
    "English": cg.Checkers(),
}
PAIRS = list(combinations(cg.LEVELS, 2))
NODES = 2_000_000  # for the truth about one game: fifty times what a review gives a position


def losing_ply(record):
    """The ply that lost the game: 0 if it was lost from the start, and None if that is too dear."""
    solver, winner = Solver(Budget(NODES)), record.outcome().winner
    try:
        for ply in range(record.plies, 0, -1):
            if solver.winner(record.state_at(ply - 1)) is not winner:
                return ply
    except cg.BudgetError:
        return None
    return 0


def tally(start, games):
    counts = Counter()
    for seed in range(games):
        players = PAIRS[seed // 2 % len(PAIRS)][:: 1 if seed % 2 else -1]
        record = cg.play(start, *players, seed=seed)
        if record.outcome().winner is None:
            continue
        review = cg.review(record)
        named = review.turning_point.ply if review.turning_point else 0
        counts["lost"] += 1
        counts["explained"] += bool(named) or "lost from the start" in str(review)
        if (truth := losing_ply(record)) is not None:
            counts["known"] += 1
            counts["right"] += named == truth
    return [counts[name] for name in ("lost", "explained", "known", "right")]


def main(games=40):
    print_header("Game", ">Lost", ">With a cause", ">The solver can tell", ">Right")
    for name, start in STARTS.items():
        print_row(name, *tally(start, int(games)))


if __name__ == "__main__":
    main(*sys.argv[1:])
