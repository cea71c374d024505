"""What the default budget of `solve` reaches, at what cost: `python -m benchmarks.solving`."""

import json
import sys
import time

import attrs

import combgames as cg
from benchmarks.common import in_new_process, peak_megabytes, print_header, print_row, rounded


@attrs.frozen
class Endless(cg.State[int]):
    """A user's game in which no position ever comes back, so that memory must run out."""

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
    "Connect Four": cg.ConnectFour(),
    "English, two kings against two": cg.Checkers("english", "B:WK31,K32:BK1,K2"),
    "English, from the start": cg.Checkers("english"),
    "A user's endless game": Endless(),
}
RESULTS = {cg.Player.FIRST: "First player wins", cg.Player.SECOND: "Second player wins"}


def solve_one(name):
    solve, began = cg.solve, time.process_time()  # The name is loaded first, off the clock.
    try:
        solution = solve(GAMES[name])
        found = [RESULTS.get(solution.winner, "Draw"), f"{solution.nodes:,}"]
    except cg.BudgetError:
        found = ["`BudgetError`", ""]
    print(json.dumps([*found, rounded(time.process_time() - began), f"{peak_megabytes():,.0f}"]))


def main():
    print_header("Game", "Result", ">Nodes", ">Seconds", ">Peak MB")
    for name in GAMES:
        print_row(name, *in_new_process("benchmarks.solving", name))


if __name__ == "__main__":
    solve_one(sys.argv[1]) if sys.argv[1:] else main()
