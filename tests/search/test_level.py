import pickle
import random
from collections import Counter

import attrs
import pytest

import combgames as cg
from tests.games_for_tests import Corridor, Graph, Squares

slow = pytest.mark.slow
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
@pytest.mark.parametrize("name", [1, 3, 6, pytest.param("expert", marks=slow)])
def test_every_level_plays_every_game_and_a_seed_replays(name, state):
    decision = cg.level(name).decide(state, random.Random(3))
    assert decision.move in state.legal_moves()
    assert pickle.loads(pickle.dumps(cg.level(name))).decide(state, random.Random(3)) == decision


def test_the_expert_makes_no_mistake_in_small_games():
    for start in cg.Nim([2, 3, 4]), Squares(20), cg.TicTacToe().play("1 1").play("1 2"):
        assert not cg.grade(cg.level("expert"), start).mistakes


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


def moves(name, state, count):
    return Counter(str(decision.move) for decision in decisions(name, state, count))


def columns(text):
    return cg.Record(cg.ConnectFour(), list(text)).state


@attrs.frozen
class Shop(cg.State[int]):
    """Each player buys one thing, and sees only its price. Seven is a bomb: it loses."""

    bought: tuple = ()

    @property
    def turn(self):
        return cg.Player(len(self.bought) % 2)

    def generate_moves(self):
        return range(1, 9) if len(self.bought) < 40 and 7 not in self.bought else []

    def apply(self, move):
        return Shop((*self.bought, move))

    def when_stuck(self):
        return cg.Outcome(self.turn if 7 in self.bought else None, "the shop is shut")

    def evaluate(self):
        return (sum(self.bought[self.turn.value :: 2]) * 2 - sum(self.bought)) / 100


@pytest.mark.parametrize(
    ("state", "win"),
    [
        (cg.TicTacToe.from_diagram("XX./OO./..."), "1 3"),
        (columns("121212"), "1"),
        (cg.Nim([0, 9]), "2 9"),
        (Squares(49), "49"),
    ],
    ids=type,
)
def test_no_level_overlooks_a_win_in_one(state, win):
    for number in 1, 2, 4:
        assert set(moves(number, state, 15)) == {win}


def test_the_lower_the_level_the_more_often_it_overlooks_a_threat():
    blocks = [moves(number, columns("12121"), 30)["1"] for number in (1, 2, 3, 5)]
    assert blocks[0] < blocks[1] < blocks[2] < blocks[3] == 30


def test_the_lowest_level_chooses_moves_that_look_good():
    glances = [decision for decision in decisions(1, Shop(), 100) if "glance" in decision.reason]
    assert {decision.move for decision in glances} == {2, 3, 4, 5, 6, 8}
    for decision in decisions(1, cg.TicTacToe(15, k=5).play("8 8"), 20):
        assert max(abs(decision.move.row - 7), abs(decision.move.column - 7)) < 5


def test_in_hex_a_beginner_thinks_of_more_than_the_best_few_moves_but_not_of_all():
    assert 10 < len(moves(1, cg.Hex(swap=False).play("f6"), 120)) < 40


def test_in_a_heap_game_a_level_miscounts_and_a_higher_one_less_often():
    state = cg.Nim([100, 200, 301])
    played = [moves(number, state, 40) for number in (1, 5, 10)]
    assert set(played[0]) == {"3 127", "3 128", "3 129", "3 130", "3 131"}
    assert played[0]["3 129"] < played[1]["3 129"] < played[2]["3 129"] == 40


def test_a_miscount_never_hands_over_the_last_counter():
    assert set(moves(1, cg.Subtraction(6, [1, 2, 3]), 30)) == {"1", "2"}


def test_with_no_evaluation_a_higher_level_samples_more_and_the_expert_solves():
    assert "fastest" in cg.level("expert").decide(Squares(50)).reason
    efforts = [decisions(number, Squares(5003), 1)[0].simulations for number in (1, 7)]
    assert 10 < efforts[0] < efforts[1]


def test_the_expert_varies_among_equal_moves():
    assert set(moves(10, cg.TicTacToe.from_diagram("X../.O./..X"), 30)) == {
        *("1 2", "2 1", "2 3", "3 2")
    }
    draws = tuple((cg.Player.SECOND, (), winner) for winner in (cg.Player.SECOND, None, None))
    assert set(moves(10, Graph(((cg.Player.FIRST, (1, 2, 3), None), *draws)), 12)) == {"2", "3"}


@slow
def test_no_memorised_line_beats_the_expert_at_connect_four():
    def beats(line, seed):
        state, rng = cg.ConnectFour(), random.Random(seed)
        for move in line:
            if state.is_terminal() or move not in state.legal_moves():
                break
            state = state.apply(move)
            if not state.is_terminal():
                state = state.apply(cg.level("expert").choose(state, rng))
        return state.is_terminal() and state.outcome().winner is cg.Player.FIRST

    teacher = cg.AlphaBeta(nodes=200_000)
    games = (cg.play(cg.ConnectFour(), teacher, "expert", seed=seed) for seed in range(20))
    won = (game for game in games if game.outcome().winner is cg.Player.FIRST)
    for game in next(won), next(won):
        assert sum(beats(game.moves[::2], seed) for seed in range(20)) <= 3


@slow
def test_the_expert_solves_what_its_search_cannot_see():
    state = columns("2272322432443")
    decision = cg.level("expert").decide(state)
    assert decision.reason.startswith("Yellow can force a win")  # A search says how far it looked.
    assert cg.solve(state.apply(decision.move)).winner is state.turn


@slow
def test_the_expert_swaps_just_the_winning_openings_of_small_hex():
    for opening in cg.Hex(5).legal_moves():
        wins = cg.solve(cg.Hex(5).apply(opening)).winner is cg.Player.FIRST
        reply = cg.level("expert").choose(cg.Hex(5, swap=True).apply(opening), random.Random(0))
        assert (reply == cg.HexMove.SWAP) == wins, opening


def test_the_expert_builds_a_small_endgame_table():
    state = cg.Checkers("english", "B:WK32:BK1,K2")
    assert "This move is the fastest way" in cg.level("expert").decide(state).reason
