import os
import pickle
import random
import subprocess
import sys

import pytest

import combgames as cg
from tests.arena.bots import crashes, first_move, last_move
from tests.games_for_tests import Corridor, Graph

FIRST, SECOND = cg.Player


def test_plays_functions_to_the_end():
    record = cg.play(cg.TicTacToe(), first_move, last_move)
    assert list(map(str, record.moves)) == ["1 1", "3 3", "1 2", "3 2", "1 3"]
    assert record.start == cg.TicTacToe()
    assert record.outcome().winner is FIRST


def test_a_seed_fixes_the_game_and_leaves_global_randomness_alone():
    before = random.getstate()
    bots = cg.RandomMove(), cg.CaptureFirst()
    games = [cg.play(cg.MiniCheckers(), *bots, seed=seed) for seed in (1, 1, 2, "one")]
    assert games[0] == games[1]
    assert len(set(games)) == 3
    assert random.getstate() == before


def test_a_seed_gives_the_same_game_in_any_process():
    game = "cg.play(cg.Checkers(), cg.MCTS(3), cg.CaptureFirst(), seed='a', max_plies=12)"
    command = [sys.executable, "-c", f"import combgames as cg; print(repr({game}))"]
    for salt in "12":
        environment = {**os.environ, "PYTHONHASHSEED": salt}
        printed = subprocess.check_output(command, env=environment, text=True)
        assert printed.strip() == repr(eval(game))


def test_seats_follow_the_turn_even_when_a_player_moves_twice():
    nodes = (SECOND, (1, 2), None), (None, (), None), (SECOND, (1, 3), None), (FIRST, (), SECOND)
    assert cg.play(Graph(nodes), crashes, last_move).moves == (2, 3)


def test_continues_a_record_and_takes_moves_as_text():
    opening = cg.Record(cg.Subtraction(5), [1])
    record = cg.play(opening, lambda state, rng: " 1\n", first_move, max_plies=2)
    assert (record.start.heap, record.state.heap, opening.plies) == (5, 2, 1)


def test_an_illegal_move_names_the_strategy_and_carries_the_record():
    def stubborn(state, rng):
        return "2 2"

    with pytest.raises(cg.StrategyMoveError, match=r"stubborn, playing X.*ply 3.*taken") as caught:
        cg.play(cg.TicTacToe(), stubborn, first_move)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.strategy == "stubborn"
    assert error.record == cg.Record(cg.TicTacToe(), ["2 2", "1 1"])


def test_a_strategys_own_error_is_not_hidden():
    with pytest.raises(KeyError, match="no plan"):
        cg.play(cg.TicTacToe(), crashes, first_move)


@pytest.mark.parametrize("max_plies", [0, 7])
def test_an_endless_game_is_left_visibly_unfinished(max_plies):
    record = cg.play(Corridor(-1), first_move, first_move, max_plies=max_plies)
    assert (record.plies, record.outcome()) == (max_plies, None)
    assert "Unfinished" in str(record)


def test_a_finished_start_asks_nobody():
    assert cg.play(Corridor(0), crashes, crashes).plies == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"start": cg.TicTacToe}, "call the class"),
        ({"first": cg.RandomMove}, "not its class"),
        ({"second": "random"}, "the level must be"),
        ({"seed": 1.5}, "seed must be"),
        ({"max_plies": -1}, "max_plies must be at least 0"),
        ({"max_plies": True}, "max_plies must be a whole number"),
    ],
)
def test_bad_arguments(change, message):
    with pytest.raises(cg.ArgumentError, match=message):
        cg.play(**{"start": cg.TicTacToe(), "first": first_move, "second": first_move, **change})
