"""What `rank` costs, and how soon `think` stops: `python -m benchmarks.analysis`."""

import random
import time
from functools import partial
from itertools import product

import combgames as cg
from benchmarks.common import print_header, print_row

POSITIONS = 20
GAMES = {
    "English": (cg.Checkers("english"), 9),
    "International": (cg.Checkers("international"), 7),
    "MiniCheckers": (cg.MiniCheckers(), 10),
    "15x15, k=5": (cg.TicTacToe(15, k=5), 4),
}
THINKERS = {
    "AlphaBeta": partial(cg.AlphaBeta, 100),
    "MCTS": partial(cg.MCTS, 10**9),
    "Perfect": cg.Perfect,
}


def positions(start):
    """Positions from the games of a weak player, with more than three moves to choose from."""
    rng, found = random.Random(0), []
    while len(found) < POSITIONS:
        weak, plies = cg.level("easy"), rng.randrange(4, 16)
        state = cg.play(start, weak, weak, seed=rng.random().hex(), max_plies=plies).state
        found += [state] if len(state.legal_moves()) > 3 else []
    return found


def timed(work, *arguments):
    began = time.process_time()
    return work(*arguments), time.process_time() - began


def cost_of_rank(start, depth):
    """The ratios of the nodes and of the time, over the positions that are not decided sooner."""
    strategy, costs = cg.AlphaBeta(depth), []
    for state in positions(start):
        one, one_time = timed(strategy.decide, state)
        three, three_time = timed(cg.rank, strategy, state, 3)
        if one.depth == depth:
            costs.append((one.nodes, one_time, three[0].nodes, three_time))
    nodes, seconds, ranked_nodes, ranked_seconds = map(sum, zip(*costs, strict=True))
    return len(costs), f"{ranked_nodes / nodes:.2f}x", f"{ranked_seconds / seconds:.2f}x"


def delays(strategy, state, seconds):
    """The CPU time from a stop to the last decision, and to the end of the iterator."""
    due = time.process_time() + seconds
    thoughts = cg.think(strategy, state, stop=lambda: time.process_time() >= due)
    *_, last = (time.process_time() for _ in thoughts)
    return max(last - due, 0), max(time.process_time() - due, 0)


def main():
    print_header("Game", ">Depth", ">Positions", ">Nodes, top three", ">Time, top three")
    for name, (start, depth) in GAMES.items():
        print_row(name, depth, *cost_of_rank(start, depth))
    print()
    print_header("Strategy", ">Stopped after, s", ">Last decision, ms", ">End, ms")
    starts = cg.Checkers("international"), cg.TicTacToe(15, k=5), cg.ConnectFour()
    for (name, strategy), seconds in product(THINKERS.items(), (0.2, 1)):
        waits = zip(*(delays(strategy(), start, seconds) for start in starts), strict=True)
        print_row(name, seconds, *(f"{1000 * max(wait):.0f}" for wait in waits))


if __name__ == "__main__":
    main()
