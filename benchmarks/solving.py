"""What the default budget of `solve` reaches, at what cost: `python -m benchmarks.solving`."""

import json
import sys
import time
from functools import partial

import attrs

import combgames as cg
from benchmarks.common import in_new_process, peak_megabytes, print_header, print_row, rounded


@attrs.frozen
class Endless(cg.State[int]):
    """A user's game in which no position ever comes back, so that one line fills the memory."""

    count: int = 0
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return [1, 2]

    def apply(self, move):
        return Endless(self.count + move, self.turn.other)


SHAPES = (4, 4, 4), (4, 5, 4), (4, 6, 4), (5, 5, 4), (5, 6, 4), (6, 6, 4)
GAMES = {
    **{"{},{},{}".format(*shape): cg.TicTacToe(*shape) for shape in SHAPES},
    "MiniCheckers": cg.MiniCheckers(),
    "MiniCheckers, all three options changed": cg.MiniCheckers(True, True, 1),
    "Hex 7x7": cg.Hex(7),
    "Hex 6x6, with the swap": cg.Hex(6, swap=True),
    "Connect Four": cg.ConnectFour(),
    "English, two kings against two": cg.Checkers("english", "B:WK31,K32:BK1,K2"),
    "English, from the start": cg.Checkers("english"),
    "A user's endless game": Endless(),
}
RESULTS = {cg.Player.FIRST: "First player wins", cg.Player.SECOND: "Second player wins"}


def ours(state, **budget):
    solve = cg.solve  # The name is loaded first, off the clock.

    def work():
        try:
            solution = solve(state, **budget)
        except cg.BudgetError:
            return "`BudgetError`", ""
        return RESULTS.get(solution.winner, "Draw"), f"{solution.nodes:,}"

    return work


def bitbully():
    """It has no book, and is asked only whether the first player wins."""
    from bitbully import bitbully_core

    engine = bitbully_core.BitBullyCore()

    def work():
        wins = engine.negamax(bitbully_core.BoardCore(), 0, 1, 0) > 0
        return RESULTS[cg.Player.FIRST] if wins else "No win", f"{engine.getNodeCounter():,}"

    return work


ROWS = {
    **{name: partial(ours, state) for name, state in GAMES.items()},
    "Connect Four, with `memory=2e8`": partial(ours, cg.ConnectFour(), memory=2e8),
    "Connect Four, by BitBully": bitbully,
}


def solve_one(name):
    work, began = ROWS[name](), time.process_time()
    found = work()
    print(json.dumps([*found, rounded(time.process_time() - began), f"{peak_megabytes():,.0f}"]))


def main():
    print_header("Game", "Result", ">Nodes", ">Seconds", ">Peak MB")
    for name in ROWS:
        print_row(name, *in_new_process("benchmarks.solving", name))


if __name__ == "__main__":
    solve_one(sys.argv[1]) if sys.argv[1:] else main()
