"""What endgame tables cost, and what they add to `AlphaBeta`: `python -m benchmarks.endgames`."""

import argparse
import json
import random
import sys
import time
from collections import Counter

import combgames as cg
from benchmarks.common import in_new_process, peak_megabytes, print_header, print_row, rounded
from combgames.arena.statistics import Sample, weigh

NODES = 2000  # for each move of a match
MATCHES = ("english", 4), ("english", 6), ("russian", 6)


def timed(work):
    began = time.process_time()
    result = work()
    return result, time.process_time() - began


def build(variant, pieces):
    last = {}
    _, seconds = timed(
        lambda: cg.Endgames().build(variant, int(pieces), progress=lambda p: last.update(p=p))
    )
    return {"seconds": seconds, "positions": last["p"].done}


def perft():
    leaves, seconds = timed(lambda: cg.perft(cg.Checkers(draws=False), 11))
    return {"rate": leaves / seconds}


def run(work, *arguments):
    return in_new_process("benchmarks.endgames", "--one", work.__name__, *arguments)


def median(key, work, *arguments):
    return sorted((run(work, *arguments) for _ in range(3)), key=lambda found: found[key])[1]


def print_costs():
    leaves, four = median("rate", perft)["rate"], median("seconds", build, "english", "4")
    rate = four["positions"] / four["seconds"]
    print(
        f"English, up to 4 pieces: {rounded(rate)} positions a second, which is "
        f"1/{leaves / rate:.0f} of perft's leaves, and {four['megabytes']:.0f} MB at the peak."
    )


def print_international():
    found = run(build, "international", "4")
    print(
        f"International, up to 4 pieces: {found['positions']:,} positions, "
        f"{found['seconds']:.0f} s, {found['megabytes']:.0f} MB at the peak."
    )


def ending(variant, pieces, rng):
    """The first position of a random game that has so many pieces, shared equally, and no capture
    to make."""
    while True:
        state = cg.Checkers(variant)
        while not state.is_terminal():
            sides = Counter(piece.player for piece in state.pieces().values())
            if [*sides.values()] == [pieces // 2] * 2 and not state.legal_moves()[0].captured:
                return cg.Checkers(variant, state.fen())
            state = state.play(rng.choice(state.legal_moves()))


def print_matches(games):
    endgames, plain = cg.Endgames(), cg.AlphaBeta(nodes=NODES)
    informed = cg.AlphaBeta(nodes=NODES, endgames=endgames)
    print_header("Endings", ">Won / drawn / lost", ">Score", ">95% interval")
    for variant, pieces in MATCHES:
        endgames.build(variant, 4)
        rng, results, pairs = random.Random(0), Counter(), []
        for _ in range(games // 2):
            start, points = ending(variant, pieces, rng), []
            for side, bots in zip(cg.Player, [(informed, plain), (plain, informed)], strict=True):
                winner = cg.play(start, *bots).outcome().winner
                points.append(0.5 if winner is None else float(winner is side))
            results.update(points)
            pairs.append(Sample(sum(points) / 2, games=2))
        evidence = weigh([pairs])
        print_row(
            f"{variant.title()}, {pieces // 2} against {pieces // 2}",
            f"{results[1]} / {results[0.5]} / {results[0]}",
            f"{evidence.score:.1%}",
            "{:.0%} to {:.0%}".format(*evidence.interval()),
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="in each match")
    parser.add_argument("--long", action="store_true", help="also build International tables")
    parser.add_argument("--one", nargs="+", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.one:
        name, *arguments = options.one
        print(json.dumps(globals()[name](*arguments) | {"megabytes": peak_megabytes()}))
        return
    if not cg.COMPILED:
        sys.exit("Install the compiled build first: pip install .")
    print_costs()
    if options.long:
        print()
        print_international()
    if options.games:
        print()
        print_matches(options.games)


if __name__ == "__main__":
    main()
