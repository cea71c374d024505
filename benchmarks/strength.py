"""`AlphaBeta` against other libraries' engines, at equal time: `python -m benchmarks.strength`."""

import argparse
import time
from collections import Counter

import combgames as cg
from benchmarks.common import print_header, print_row
from benchmarks.opponents import (
    Dame,
    Ours,
    SpielCheckers,
    SpielConnectFour,
    SpielGomoku,
    SpielHex,
    SpielOthello,
    Turbo,
)
from combgames.arena.statistics import Sample, weigh

OPENING_PLIES = 4

# The games in a match, and the seconds for a move.
LONG, SHORT = (100, 0.05), (50, 0.02)

MATCHES = {
    "english": ("English", cg.Checkers("english"), SpielCheckers, LONG),
    "15x15": ("15x15, k=5", cg.TicTacToe(15, k=5), SpielGomoku, LONG),
    "py-draughts": ("International", cg.Checkers("international"), Turbo, LONG),
    "dame": ("International", cg.Checkers("international"), Dame, LONG),
    "connect-four": ("Connect Four", cg.ConnectFour(), SpielConnectFour, SHORT),
    "othello": ("Othello", cg.Othello(), SpielOthello, SHORT),
    "hex": ("Hex", cg.Hex(), SpielHex, SHORT),
}


def our_points(opening, side, ours, theirs, clock):
    """Play one game, and add the time of each move that was not forced to the clock."""
    for move in opening.moves:
        theirs.observe(move)
    state = opening.state
    while not state.is_terminal():
        player = ours if state.turn is side else theirs
        began = time.perf_counter()
        move = player.choose(state)
        if move is None:
            return 0.5
        if len(state.legal_moves()) > 1:
            clock[player.name] += time.perf_counter() - began
            clock[player.name, "moves"] += 1
        theirs.observe(move)
        state = state.play(move)
    winner = state.outcome().winner
    return 0.5 if winner is None else float(winner is side)


def play_match(title, start, opponent, games, seconds, first_seed):
    clock, results, pairs = Counter(), Counter(), []
    for seed in range(first_seed, first_seed + games // 2):
        random = cg.RandomMove()
        opening = cg.play(start, random, random, seed=seed, max_plies=OPENING_PLIES)
        points = [
            our_points(opening, side, Ours(seconds), opponent(seconds, seed), clock)
            for side in cg.Player
        ]
        results.update(points)
        pairs.append(Sample(sum(points) / 2, games=2))
    evidence = weigh([pairs])
    low, high = evidence.interval()
    times = [1000 * clock[name] / clock[name, "moves"] for name in (Ours.name, opponent.name)]
    print_row(
        title,
        opponent.name,
        f"{results[1]} / {results[0.5]} / {results[0]}",
        f"{evidence.score:.1%}",
        f"{low:.0%} to {high:.0%}",
        "{:.0f} / {:.0f}".format(*times),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--match", action="append", choices=MATCHES, help="by default, all")
    parser.add_argument("--games", type=int, help="by default, each match has its own number")
    parser.add_argument("--seconds", type=float, help="for each move; likewise")
    parser.add_argument("--seed", type=int, default=0, help="of the first opening")
    options = parser.parse_args()
    print_header(
        "Game",
        "Opponent",
        ">Won / drawn / lost",
        ">Score",
        ">95% interval",
        ">ms a move, ours / theirs",
    )
    for name in options.match or MATCHES:
        *match, (games, seconds) = MATCHES[name]
        play_match(*match, options.games or games, options.seconds or seconds, options.seed)


if __name__ == "__main__":
    main()
