"""Each level against the one below, and the longest move: `python -m benchmarks.levels`."""

import argparse
import random
import time

import combgames as cg
from benchmarks.common import print_header, print_row

GAMES = {
    "english": lambda: cg.Checkers("english"),
    "international": lambda: cg.Checkers("international"),
    "othello": cg.Othello,
    "connect-four": cg.ConnectFour,
    "hex": cg.Hex,
}


def score(start, number, games):
    levels = {"upper": number, "lower": number - 1}
    result = cg.tournament(start, levels, games=games, seed=number, opening_plies=2)
    standing = next(standing for standing in result.standings if standing.name == "upper")
    low, high = standing.score_interval
    return f"{standing.score:.0%} ({100 * low:.0f} to {100 * high:.0f})"


def longest_move(start):
    """The expert's most seconds, over about five positions of a game between weaker players."""
    record = cg.play(start, 3, 3, seed=1)
    longest = 0.0
    for state in record.states[: -1 : record.plies // 5 + 1]:
        began = time.process_time()
        cg.level("expert").choose(state, random.Random(1))
        longest = max(longest, time.process_time() - began)
    return f"{longest:.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=GAMES, default=GAMES, help="these games")
    parser.add_argument("--levels", nargs="*", type=int, default=range(2, 11), help="or none")
    parser.add_argument("--games", type=int, default=100, help="in each match")
    options = parser.parse_args()
    starts = [GAMES[name]() for name in options.only]
    print(f"Compiled: {cg.COMPILED}\n")
    print_header("Level", *(f">{name}" for name in options.only))
    for number in options.levels:
        print_row(str(number), *(score(start, number, options.games) for start in starts))
    print_row("Expert's longest move, s", *map(longest_move, starts))


if __name__ == "__main__":
    main()
