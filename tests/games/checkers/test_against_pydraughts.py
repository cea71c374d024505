"""Legal moves over random games, compared with those of pydraughts.

pydraughts and py-draughts both import as `draughts`, so this one has an environment of its own.
PYDRAUGHTS_PYTHON names its interpreter.
"""

import json
import os
import subprocess

import pytest

from tests.formats.pdn.helpers import VARIANTS, random_record

pytestmark = pytest.mark.peer

GAMES = 30

# It is given only the moves, and keeps its own board. It lists each route as a move.
PEER = """
import json, sys
from draughts import Board

variant, games = json.load(sys.stdin)
answers = []
for game in games:
    board = Board(variant)
    for route in [*game, None]:
        moves = board.legal_moves()
        answers.append([[move.steps_move, move.captures] for move in moves])
        played = [move for move in moves if move.steps_move == route]
        if not played:
            break
        board.push(played[0])
json.dump(answers, sys.stdout)
"""


def numbers(state, squares):
    """Squares as pydraughts numbers them: from a1 in the variants that are written in letters."""
    half = state.size // 2
    row = (lambda s: state.size - 1 - s.row) if state.variant.algebraic else (lambda s: s.row)
    return tuple(row(square) * half + square.column // 2 + 1 for square in squares)


def ask_peer(variant, records):
    python = os.environ.get("PYDRAUGHTS_PYTHON")
    assert python, "set PYDRAUGHTS_PYTHON to a Python that has pydraughts installed"
    games = [[numbers(record.start, move.route) for move in record.moves] for record in records]
    question = json.dumps([variant.replace("international", "standard"), games])
    run = subprocess.run([python, "-I", "-c", PEER], input=question, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_route_of_every_legal_move(variant):
    records = [random_record(variant, seed, draws=False, most=150) for seed in range(GAMES)]
    states = [state for record in records for state in record.states]
    for state, answer in zip(states, ask_peer(variant, records), strict=True):
        ours = {
            (numbers(state, route), frozenset(numbers(state, move.captured)))
            for move in state.legal_moves()
            for route in state.routes(move)
        }
        assert ours == {(tuple(route), frozenset(taken)) for route, taken in answer}, state.fen()
    assert any(piece.king for record in records for piece in record.state.pieces().values())
