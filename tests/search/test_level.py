import pickle
import random

import pytest

import combgames as cg
from tests.games_for_tests import Corridor, Squares

NAMES = "easy", "medium", "hard", "expert"
GAMES = [
    cg.Subtraction.matches(),
    cg.Nim([10**17, 3]),
    cg.Octal("0.007", [10**9]),
    cg.TicTacToe(),
    cg.TicTacToe(15, k=5).play("8 8"),
    cg.MiniCheckers(),
    cg.Checkers("international"),
    Squares(200),
    Corridor(-1),
]


@pytest.mark.parametrize("state", GAMES, ids=type)
@pytest.mark.parametrize("name", [*NAMES[:3], pytest.param("expert", marks=pytest.mark.slow)])
def test_every_level_plays_every_game_and_a_seed_replays(name, state):
    decision = cg.level(name).decide(state, random.Random(3))
    assert decision.move in state.legal_moves()
    assert pickle.loads(pickle.dumps(cg.level(name))).decide(state, random.Random(3)) == decision


def test_the_expert_makes_no_mistake_in_small_games():
    for start in cg.Nim([2, 3, 4]), Squares(20), cg.TicTacToe().play("1 1").play("1 2"):
        assert not cg.grade(cg.level("expert"), start).mistakes


def test_the_easy_level_makes_mistakes_but_takes_a_win():
    assert cg.grade(cg.level("easy"), cg.Nim([2, 3, 4])).mistakes
    state = cg.TicTacToe.from_diagram("XX./OO./...")
    assert {str(cg.level("easy").choose(state, random.Random(seed))) for seed in range(30)} == {
        "1 3"
    }


def test_names_are_read_as_typed():
    assert cg.level(" Hard\n").name == "hard"
    with pytest.raises(cg.ArgumentError, match="'easy', 'medium', 'hard' or 'expert'"):
        cg.level("impossible")
