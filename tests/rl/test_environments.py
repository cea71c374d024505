"""The environments, under their own libraries' tests and against the games' rules."""

import subprocess
import sys

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import combgames as cg
from combgames import rl
from tests.rl.games import STARTS, DotsAndBoxes, Endless

FIRST, SECOND = cg.Player
ONE_OF_EACH = {type(start).__name__: start for start in STARTS.values()}
EACH = pytest.mark.parametrize("start", ONE_OF_EACH.values(), ids=ONE_OF_EACH)


def first_move(state, rng):
    return state.legal_moves()[0]


# PettingZoo warns of a dict or an empty board in any environment that is not on its own list.
@pytest.mark.filterwarnings("ignore::UserWarning")
@EACH
def test_pettingzoo_accepts(start):
    api_test(rl.aec_env(start, max_plies=30), num_cycles=40)
    seed_test(lambda: rl.aec_env(start, max_plies=30), num_cycles=20)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("side", [FIRST, SECOND, None])
@EACH
def test_gymnasium_accepts(start, side):
    environment = rl.gym_env(start, cg.RandomMove(), side=side)
    check_env(environment, skip_render_check=True)


@pytest.mark.filterwarnings("error")
def test_rendering():
    check_env(rl.gym_env(cg.TicTacToe(), "easy", render_mode="rgb_array"))
    assert rl.aec_env(cg.Nim([2]), render_mode="ansi").render() == str(cg.Nim([2]))
    environment = rl.aec_env(cg.Octal.kayles([7]), render_mode="rgb_array")
    before = environment.render()
    environment.step(environment.encoding.action(cg.Octal.kayles([7]), "1 1 3"))
    after = environment.render()
    assert (before.shape, before.dtype, before.shape[2]) == (after.shape, np.uint8, 3)
    assert (before != after).any()


@pytest.mark.parametrize("seed", range(10))
def test_agents_follow_the_turn_and_are_paid_by_the_outcome(seed):
    record = cg.play(DotsAndBoxes(1, 3), cg.RandomMove(), cg.RandomMove(), seed=seed)
    environment, rewards = rl.aec_env(record.start), {}
    for state, move in zip(record.states, record.moves, strict=False):
        assert environment.agent_selection == f"player_{state.turn.value}"
        assert not environment.observe(f"player_{state.turn.other.value}")["action_mask"].any()
        environment.step(environment.encoding.action(state, move))
    for agent in environment.agent_iter():
        _, rewards[agent], terminated, truncated, _ = environment.last()
        assert (terminated, truncated) == (True, False)
        environment.step(None)
    winner = record.outcome().winner
    assert rewards == {f"player_{winner.value}": 1, f"player_{winner.other.value}": -1}
    assert environment.record == record


@pytest.mark.parametrize("side", cg.Player)
@pytest.mark.parametrize("seed", range(5))
def test_the_gym_agent_moves_only_for_its_side(side, seed):
    environment = rl.gym_env(DotsAndBoxes(1, 3), cg.RandomMove(), side=side)
    environment.reset(seed=seed)
    rewards, terminated = [], False
    while not terminated:
        assert environment.record.state.turn is side
        _, reward, terminated, _, _ = environment.step(environment.action_masks().argmax())
        rewards.append(reward)
    assert rewards[-1] == (1 if environment.record.outcome().winner is side else -1)
    assert not any(rewards[:-1])
    with pytest.raises(cg.GameOverError, match="reset"):
        environment.step(0)


def test_the_waiting_agent_sees_the_board_from_its_own_side():
    environment = rl.aec_env(cg.TicTacToe())
    environment.step(0)
    corner = [environment.observe(a)["observation"][0, 0].tolist() for a in environment.agents]
    assert corner == [[1, 0], [0, 1]]


def test_an_illegal_action_loses_or_raises():
    start = cg.TicTacToe().play("1 1")
    two = rl.aec_env(start)
    two.step(0)
    assert (two.rewards, all(two.terminations.values())) == ({"player_0": 0, "player_1": -1}, True)
    assert two.record.describe() == "X wins: O chose the illegal action 0"
    one = rl.gym_env(start, "easy", side=SECOND)
    one.reset()
    assert one.step(0)[1:4] == (-1, True, False)
    strict = rl.aec_env(start, illegal="raise")
    with pytest.raises(cg.IllegalMoveError, match="legal actions are 1, 2"):
        strict.step(np.int64(0))
    with pytest.raises(cg.ArgumentError, match="at most 8"):
        strict.step(9)
    assert strict.record == cg.Record(start)


def test_an_endless_game_is_truncated():
    two = rl.aec_env(Endless(), max_plies=3)
    for _ in range(3):
        assert two.last()[2:4] == (False, False)
        two.step(1)
    assert two.last()[1:4] == (0, False, True)
    one = rl.gym_env(Endless(), first_move, max_plies=50)
    one.reset()
    assert one.step(1)[1:4] == (0, False, True)
    assert one.record.plies == 50


def test_a_game_that_the_opponent_ends_at_once_is_lost_in_the_first_step():
    environment = rl.gym_env(cg.Nim([3]), cg.Perfect(), side=SECOND)
    assert not environment.reset()[1]["action_mask"].any()
    assert environment.step(0)[1:4] == (-1, True, False)


def test_the_seed_decides_the_seat_and_the_opponents_play():
    environment = rl.gym_env(cg.ConnectFour(), cg.RandomMove(), side=None)

    def opening(seed):
        environment.reset(seed=seed)
        environment.step(3)
        return environment.side, environment.record

    games = [opening(seed) for seed in range(12)]
    assert games == [opening(seed) for seed in range(12)]
    assert {side for side, _ in games} == set(cg.Player)
    assert len(set(games)) > 6


def test_a_policy_is_a_strategy():
    start = cg.TicTacToe()
    encoding = rl.encoding(start)
    by_action = rl.strategy(lambda seen, mask: mask.argmax(), encoding)
    assert len(cg.grade(by_action, start).mistakes) == 1869  # the first free cell's known figure
    by_score = rl.strategy(lambda seen, mask: [[0, 0, 0, 0, 9, 0, 0, 0, 5]], encoding)
    assert cg.play(start, by_score, by_score, max_plies=2).moves == (cg.Cell(1, 1), cg.Cell(2, 2))
    sampled = rl.strategy(lambda seen, mask: [1, 0, 0, 0, 0, 0, 0, 0, 3], encoding, sample=True)
    moves = [cg.play(start, sampled, sampled, seed=n, max_plies=1).last_move for n in range(200)]
    assert 130 < moves.count(cg.Cell(2, 2)) == 200 - moves.count(cg.Cell(0, 0)) < 170


@pytest.mark.parametrize(
    ("answer", "message"),
    [(None, "must return"), ([1, 2], "each of the 9"), ([np.nan] * 9, "NaN"), ([-1] * 9, "from 0")],
)
def test_a_wrong_answer_of_a_policy_is_named(answer, message):
    bot = rl.strategy(lambda seen, mask: answer, rl.encoding(cg.TicTacToe()), sample=True)
    with pytest.raises(cg.ArgumentError, match=message):
        bot.choose(cg.TicTacToe())


def test_a_missing_extra_names_its_install_command():
    program = """
import sys, combgames as cg
sys.modules["pettingzoo"] = None
try:
    import combgames.rl
except ImportError as error:
    print(isinstance(error, cg.ArgumentError), error)
"""
    said = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert said.startswith("True combgames.rl needs pettingzoo")
    assert 'pip install ".[rl]"' in said
