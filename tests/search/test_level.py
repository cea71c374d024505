import pickle
import random
from collections import Counter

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


def test_the_names_are_points_on_a_scale_of_ten():
    assert cg.level(7) is cg.level(" 7 ") is cg.level("Level 7") is cg.as_strategy(7)
    assert (cg.level(7).name, repr(cg.level(7))) == ("level 7", "level(7)")
    assert (cg.level("expert"), repr(cg.level("expert"))) == (cg.level(10), "level('expert')")
    numbers = [cg.level(name).number for name in cg.LEVELS]
    assert numbers == sorted(set(numbers))


@pytest.mark.parametrize(
    "number", [0, 11, -1, True, 7.5, "", "7.5", None, pytest.param(10**5000, id="huge")]
)
def test_a_number_off_the_scale_is_refused(number):
    with pytest.raises(cg.ArgumentError, match="from 1 to 10"):
        cg.level(number)


def decisions(name, state, count):
    return [cg.level(name).decide(state, random.Random(seed)) for seed in range(count)]


def share_of_slips(decided):
    return sum("without looking" in decision.reason for decision in decided) / len(decided)


@pytest.mark.parametrize(
    ("name", "searching", "by_theory"),
    [("easy", 0.3, 0.7), ("medium", 0.08, 0.35), ("hard", 0, 0.1), ("expert", 0, 0)],
)
def test_each_level_slips_as_often_as_the_manual_says(name, searching, by_theory):
    ending = cg.TicTacToe.from_diagram("XOX/XO./O..")
    assert share_of_slips(decisions(name, ending, 200)) == pytest.approx(searching, rel=0.5)
    heaps = decisions(name, cg.Nim([100, 200, 301]), 200)
    assert share_of_slips(heaps) == pytest.approx(by_theory, rel=0.3)
    assert Counter(decision.move for decision in heaps).most_common()[0][0] == cg.NimMove(2, 129)


@pytest.mark.parametrize(("name", "depth"), [("easy", 1), ("medium", 2), ("hard", 4)])
def test_each_level_looks_as_far_as_the_manual_says(name, depth):
    state = cg.Checkers("english", "B:W30,32:B1,3")
    searched = [d for d in decisions(name, state, 20) if isinstance(d, cg.SearchDecision)]
    assert {decision.depth for decision in searched} == {depth}


def test_with_no_evaluation_the_expert_solves_and_the_others_sample():
    assert "fastest" in cg.level("expert").decide(Squares(50)).reason
    efforts = [decisions(name, Squares(300), 1)[0].simulations for name in NAMES[:3]]
    assert efforts[0] < efforts[1] < efforts[2] < 1000
