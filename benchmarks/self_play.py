"""Self-play with the net of notebook 8, alone and in batches: `python -m benchmarks.self_play`."""

import json
import random
import time
from statistics import median

import numpy as np

import combgames as cg
from benchmarks.common import ROOT, print_header, print_row, rounded
from combgames import rl

SIMULATIONS = 40, 400


def notebook_net(encoding):
    """The notebook's own cell, so that the two cannot drift apart."""
    notebook = json.loads((ROOT / "examples/notebooks/8_alphazero.ipynb").read_bytes())
    cells = ["".join(cell["source"]) for cell in notebook["cells"]]
    names = {"np": np, "cg": cg, "encoding": encoding, "state": cg.TicTacToe()}
    exec("from functools import cache", names)
    exec(next(cell for cell in cells if cell.startswith("class Net")), names)
    return names


def games_a_second(searcher, start, seconds=0.4):
    rng, games, began = random.Random(0), 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        state = start
        while not state.is_terminal():
            state = state.play(searcher.decide(state, rng).move)
        games += 1
    return games / spent


def main():
    start = cg.TicTacToe()
    encoding = rl.encoding(start)
    names = notebook_net(encoding)
    net, arrays_of = names["net"], names["arrays_of"]

    def guess_all(states):
        boards, masks = map(np.array, zip(*map(arrays_of, states), strict=True))
        _, policies, values = net.forward(boards, masks)
        return values, policies

    print_header("Simulations", ">Batch", ">One at a time", ">In batches", ">Ratio")
    for simulations in SIMULATIONS:
        options = {"simulations": simulations, "noise": 0.25, "temperature": 1}
        alone = cg.MCTS(evaluate=names["guess"], **options)
        for batch in 8, 16:
            batched = cg.MCTS(evaluate=guess_all, batch=batch, encoding=encoding, **options)
            rounds = [[games_a_second(each, start) for each in (alone, batched)] for _ in range(5)]
            speeds = (f"{rounded(median(rates))} games/s" for rates in zip(*rounds, strict=True))
            ratio = median(fast / slow for slow, fast in rounds)
            print_row(str(simulations), str(batch), *speeds, f"{rounded(ratio)}x")


if __name__ == "__main__":
    main()
