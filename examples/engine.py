"""Run one of the library's searches as an engine: python examples/engine.py hex

Give that command to HexGui, or to any program that speaks GTP (hex, othello) or Hub (a variant of
checkers). To run a bot of your own, pass it in place of `strategy`.
"""

import argparse

import combgames as cg
from combgames.engines import serve_gtp, serve_hub

SEARCHES: dict[str, cg.Strategy] = {"alphabeta": cg.AlphaBeta(), "mcts": cg.MCTS()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=str.lower, choices=["hex", "othello", *cg.VARIANTS])
    strategies = [*SEARCHES, *cg.LEVELS, *map(str, range(1, 11))]
    parser.add_argument("--strategy", type=str.lower, choices=strategies, default="alphabeta")
    parser.add_argument("--swap", action="store_true", help="play Hex with the pie rule")
    parser.add_argument("--misere", action="store_true", help="play checkers to give away")
    options = parser.parse_args()
    if options.swap and options.game != "hex":
        parser.error("--swap is for hex")
    if options.misere and options.game not in cg.VARIANTS:
        parser.error("--misere is for checkers")

    strategy = SEARCHES.get(options.strategy) or cg.level(options.strategy)
    if options.game == "hex":
        serve_gtp(strategy, cg.Hex(swap=options.swap))
    elif options.game == "othello":
        serve_gtp(strategy, cg.Othello())
    else:
        serve_hub(strategy, cg.Checkers(options.game, misere=options.misere))


if __name__ == "__main__":
    main()
