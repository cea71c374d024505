"""Steps a second beside PettingZoo's own environments: `python -m benchmarks.rl`."""

import random
import time
from statistics import median

from pettingzoo.classic import connect_four_v3, tictactoe_v3

import combgames as cg
from benchmarks.common import print_header, print_row, rounded
from combgames import rl

GAMES = [
    ("`tictactoe_v3`", cg.TicTacToe(), tictactoe_v3),
    ("`connect_four_v3`", cg.ConnectFour(), connect_four_v3),
]


def steps_a_second(environment, seconds=0.2):
    """PettingZoo's usual loop, with random legal actions. Each step reads observation and mask."""
    choice, steps, began = random.Random(0).choice, 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        environment.reset()
        for _ in environment.agent_iter():
            seen, _, terminated, truncated, _ = environment.last()
            if terminated or truncated:
                environment.step(None)
            else:
                environment.step(choice(seen["action_mask"].nonzero()[0].tolist()))
                steps += 1
    return steps / spent


def main():
    print_header("Peer", ">Theirs", ">Ours", ">Ratio", ">Ratio to its `raw_env`")
    for name, start, peer in GAMES:
        environments = rl.aec_env(start), peer.env(), peer.raw_env()
        rounds = [[steps_a_second(each) for each in environments] for _ in range(9)]
        ours, theirs, _ = map(median, zip(*rounds, strict=True))
        ratios = [median(rates[0] / rates[other] for rates in rounds) for other in (1, 2)]
        speeds = (f"{rounded(rate)} steps/s" for rate in (theirs, ours))
        print_row(name, *speeds, *(f"{rounded(ratio)}x" for ratio in ratios))


if __name__ == "__main__":
    main()
