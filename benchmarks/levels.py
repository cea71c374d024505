"""Each level against the one below, and its longest move: `python -m benchmarks.levels`."""

import argparse
import random
import time
from itertools import pairwise

import combgames as cg
from benchmarks.common import print_header, print_row

GAMES = {
    "6x7, k=4": cg.TicTacToe(6, 7, k=4),
    "15x15, k=5": cg.TicTacToe(15, k=5),
    "Connect Four": cg.ConnectFour(),
    "Othello": cg.Othello(),
    "Hex": cg.Hex(),
    "MiniCheckers": cg.MiniCheckers(),
    "English": cg.Checkers("english"),
    "Russian": cg.Checkers("russian"),
    "International": cg.Checkers("international"),
}


def score(start, lower, upper, games):
    levels = {name: cg.level(name) for name in (upper, lower)}
    result = cg.tournament(start, levels, games=games, seed=1, opening_plies=2)
    standing = next(standing for standing in result.standings if standing.name == upper)
    return "{:.0%} ({:.0%} to {:.0%})".format(standing.score, *standing.score_interval)


def longest_move(start):
    """The expert's most seconds, over the positions of one game between weaker players."""
    record = cg.play(start, cg.level("medium"), cg.level("medium"), seed=1)
    longest = 0.0
    for state in record.states[: -1 : max(record.plies // 10, 1)]:
        began = time.process_time()
        cg.level("expert").choose(state, random.Random(1))
        longest = max(longest, time.process_time() - began)
    return f"{longest:.2f}"


def print_variants(games):
    """The expert against the hard level, in the checkers that `GAMES` leaves out."""
    print_header("Variant", ">Usual play", ">Give-away")
    for name in cg.VARIANTS:
        starts = cg.Checkers(name), cg.Checkers(name, misere=True)
        scores = ["" if s in GAMES.values() else score(s, "hard", "expert", games) for s in starts]
        print_row(name.title(), *scores)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60, help="0 measures the time alone")
    parser.add_argument("--variants", action="store_true", help="the other checkers instead")
    options = parser.parse_args()
    games = options.games
    steps = list(pairwise(cg.LEVELS)) if games else []
    print(f"Compiled: {cg.COMPILED}\n")
    if options.variants:
        print_variants(games)
        return
    print_header("Game", *(f">{b} against {a}" for a, b in steps), ">Expert's longest move, s")
    for name, start in GAMES.items():
        print_row(name, *(score(start, *step, games) for step in steps), longest_move(start))


if __name__ == "__main__":
    main()
