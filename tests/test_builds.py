"""A seed gives the same game in any process, compiled or not."""

import os
import subprocess
import sys

PROGRAM = """
import combgames as cg
from tests.games_for_tests import Squares

games = [cg.Nim([7, 7, 8]), Squares(500), cg.TicTacToe(), cg.TicTacToe(9, k=5), cg.MiniCheckers()]
games += map(cg.Checkers, ["english", "russian", "brazilian", "international"])
for start in games:
    print(cg.play(start, cg.MCTS(5), cg.AlphaBeta(nodes=150), seed=1, max_plies=120))
    print(cg.play(start, cg.level("easy"), cg.RandomMove(), seed="two", max_plies=40))
print(cg.solve(cg.TicTacToe(4, 5, k=4)), list(cg.nim_sequence("0.16")[:300]))
"""


def test_the_installed_build_and_the_source_play_the_same_games(root):
    def output(**environment):
        command = [sys.executable, "-c", PROGRAM]
        return subprocess.check_output(command, cwd=root, env=os.environ | environment, text=True)

    installed = output(PYTHONHASHSEED="1")
    assert "wins" in installed
    assert installed == output(PYTHONHASHSEED="2", PYTHONPATH=str(root / "src"))
