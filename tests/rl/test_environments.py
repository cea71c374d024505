"""The environments, under their own libraries' tests and against the games' rules."""

import subprocess
import sys
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.test.state_test import test_state as check_state

import combgames as cg
from combgames import rl
from tests.rl.games import STARTS, DotsAndBoxes, Endless, Row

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
    check_state(rl.aec_env(start, max_plies=30), num_cycles=5)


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


def test_pettingzoo_accepts_every_render_mode():
    render_test(partial(rl.aec_env, cg.Nim([9, 9])))


def test_the_human_mode_prints_each_step_unasked(capsys):
    start = cg.TicTacToe()
    one, two = (
        rl.gym_env(start, first_move, render_mode="human"),
        rl.aec_env(start, render_mode="human"),
    )
    assert capsys.readouterr().out == ""
    for environment, after in (one, start.play("2 2").play("1 1")), (two, start.play("2 2")):
        environment.reset()
        environment.step(4)
        assert capsys.readouterr().out == f"{start}\n\n{after}\n\n"
    one.step(4)  # The board does not show that this illegal action ended the game.
    assert "O wins" in capsys.readouterr().out


@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
def test_a_list_mode_gives_the_frames_of_gymnasiums_own_wrapper(mode):
    def frames(environment):
        environment.reset()
        environment.reset()
        environment.step(0)
        return np.array(environment.render()).tolist(), environment.render()

    make = partial(gymnasium.make, "combgames/Game-v0", start=cg.Nim([5]), opponent=first_move)
    ours = frames(make(render_mode=f"{mode}_list"))
    assert ours == frames(gymnasium.wrappers.RenderCollection(make(render_mode=mode)))
    assert (len(ours[0]), ours[1]) == (2, [])


def test_the_global_state_has_one_view_and_the_turn():
    environment = rl.aec_env(cg.TicTacToe(1, 3))
    assert environment.state().tolist() == [0, 0, 0, 0, 0, 0, 0]
    environment.step(2)
    assert environment.state().tolist() == [0, 0, 0, 0, 1, 0, 1]


@pytest.mark.filterwarnings("error")
def test_the_mask_can_be_in_the_observation():
    environment = rl.gym_env(cg.TicTacToe(), first_move, mask_in_observation=True)
    check_env(environment, skip_render_check=True)
    environment.reset()
    seen, state = environment.step(4)[0], environment.record.state
    assert seen["mask"].tolist() == [0, 1, 1, 1, 0, 1, 1, 1, 1]
    assert np.array_equal(seen["obs"], environment.encoding.observe(state))


def first_steps(environment):
    environment.reset(seed=5)
    environment.step(environment.unwrapped.action_masks().argmax())
    return environment.unwrapped.side, environment.unwrapped.record, environment.observation_space


@pytest.mark.filterwarnings("error")
def test_every_registered_id_makes_its_game():
    ids = [id for id in gymnasium.registry if id.startswith("combgames/") and "/Game-" not in id]
    assert {"combgames/Checkers-v0", "combgames/ConnectFour-v0"} < set(ids)
    for id in ids:
        environment = gymnasium.make(EnvSpec.from_json(gymnasium.make(id).spec.to_json()))
        assert id == f"combgames/{type(first_steps(environment)[1].start).__name__}-v0"


@pytest.mark.parametrize("start", [cg.TicTacToe(2, 3).play("1 2"), Row()], ids=["built in", "own"])
@pytest.mark.parametrize(
    "opponent",
    [
        "hard",
        cg.level("easy"),
        cg.level(2),
        cg.RandomMove(),
        cg.AlphaBeta(2),
        cg.MCTS(5),
        cg.Perfect(),
        first_move,
    ],
)
def test_a_spec_goes_through_json(start, opponent):
    environment = rl.gym_env(start, opponent, side=SECOND, mask_in_observation=True)
    again = gymnasium.make(EnvSpec.from_json(environment.spec.to_json()))
    assert first_steps(again) == first_steps(environment)
    assert again.unwrapped._original == cg.as_strategy(opponent)


def test_a_saved_spec_still_opens():
    start = {
        "format": "combgames",
        "version": 1,
        "state": {"game": "nim", "heaps": [3, 4], "misere": False, "turn": "first"},
    }
    opponent = {"class": "combgames:AlphaBeta", "arguments": {"depth": 3}}
    arguments = {"game": "combgames:Nim", "start": start, "opponent": opponent, "side": "SECOND"}
    spec = EnvSpec("combgames/Game-v0", "combgames.rl:_from_spec", kwargs=arguments)
    side, record, _ = first_steps(gymnasium.make(spec))
    assert (side, record.start) == (SECOND, cg.Nim([3, 4]))


def test_a_spec_that_json_cannot_hold_still_makes_more():
    start = cg.Sum(Row(), cg.Nim([2]))
    environment = rl.gym_env(start, lambda state: state.legal_moves()[-1])
    assert first_steps(environment.spec.make()) == first_steps(environment)
    with pytest.raises(TypeError, match="not JSON serializable"):
        environment.spec.to_json()


class Counting(cg.Strategy):
    """It takes one more each time that it moves."""

    taken = 0

    def choose(self, state, rng=None):
        self.taken += 1
        return f"1 {self.taken}"


def test_each_game_meets_the_opponent_as_its_owner_last_left_it():
    opponent = Counting()
    environment = rl.gym_env(cg.Nim([50]), opponent)

    def takes(seed):
        environment.reset(seed=seed)
        environment.step(0)
        environment.step(0)
        return [move.count for move in environment.record.moves[1::2]]

    assert takes(1) == takes(1) == takes(None) == [1, 2]
    opponent.taken = 5
    assert takes(None) == [6, 7]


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


def test_a_game_that_ends_on_its_last_ply_is_not_truncated_and_a_draw_pays_nothing():
    start = cg.TicTacToe(1, 2, k=2)
    two, one = rl.aec_env(start, max_plies=2), rl.gym_env(start, first_move, max_plies=2)
    two.step(0)
    two.step(1)
    assert two.last()[1:4] == (0, True, False)
    one.reset()
    assert one.step(0)[1:4] == (0, True, False)
    two.step(None)
    two.step(None)
    with pytest.raises(cg.GameOverError, match="reset"):
        two.step(None)


def test_the_last_observation_is_from_the_agents_side():
    environment = rl.gym_env(cg.TicTacToe(1, 3, k=2), lambda state: state.legal_moves()[-1])
    environment.reset()
    environment.step(0)
    assert environment.step(1)[0][0, :, 0].tolist() == [1, 1, 0]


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


def test_a_score_is_no_action_where_there_is_only_one():
    start = cg.Nim([1])
    assert rl.strategy(lambda seen, mask: [7], rl.encoding(start)).choose(start).count == 1


def test_perfect_keeps_its_proofs_from_game_to_game():
    reports, work = [], []
    opponent = cg.Perfect(progress=lambda report: reports.append(report.done))
    environment = rl.gym_env(cg.TicTacToe(), opponent, side=SECOND)
    for _ in range(2):
        reports[:] = [0]
        environment.reset(seed=1)
        work.append(max(reports))
    assert work[1] < work[0] / 4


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


class Tensor:
    """What PyTorch's does when it requires grad."""

    def __init__(self, numbers):
        self.tolist, self.detach = lambda: numbers, None

    def __array__(self, *_, **__):
        raise RuntimeError("it requires grad")


@pytest.mark.parametrize("answer", [Tensor([[0.1, 0.7, 0.2]]), Tensor(1), [0, Tensor(0.7), 0.2]])
def test_a_policy_may_return_tensors_with_gradients(answer):
    start = cg.Nim([3])
    assert rl.strategy(lambda seen, mask: answer, rl.encoding(start)).choose(start).count == 2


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


def cost_of_an_illegal_action(start, **options):
    environment = rl.aec_env(start, margin=True, **options)
    environment.step(list(environment.encoding.mask(start)).index(False))
    return environment.rewards["player_0"]


def test_an_illegal_action_is_on_the_scale_of_the_games_own_margins():
    start = cg.Kalah(3, 2).play(2)  # It has 12 seeds, and now an empty pit.
    own = rl.encoding(start, observe=lambda state: [0], actions=4, action=lambda state, pit: pit)
    assert cost_of_an_illegal_action(start) == -12
    assert -24 <= cost_of_an_illegal_action(start, encoding=own) <= -12
    assert cost_of_an_illegal_action(cg.Breakthrough(4, 4)) == -1  # It has no score.
