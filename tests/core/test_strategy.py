import random
from collections import Counter

import pytest

import combgames as cg


def test_random_move_is_uniform_and_follows_its_rng():
    def picks():
        rng = random.Random(1)
        return Counter(cg.RandomMove().choose(cg.Nim([1, 3]), rng) for _ in range(4000))

    assert picks() == picks()
    assert list(picks().values()) == pytest.approx([1000] * 4, abs=100)


def test_a_function_may_return_text():
    decision = cg.as_strategy(lambda state, rng: "2 2").decide(cg.TicTacToe())
    assert decision.move == cg.Cell(1, 1)


def test_a_function_may_return_a_decision():
    bot, state = cg.as_strategy(cg.XorNim().decide), cg.Nim([1, 2])
    assert bot.decide(state) == cg.XorNim().decide(state)
    assert bot.choose(state) == cg.NimMove(1, 1)


def first(state):
    return state.legal_moves()[0]


@pytest.mark.parametrize(
    "use",
    [
        lambda bot: cg.play(cg.TicTacToe(), bot, bot, seed=1),
        lambda bot: cg.tournament(cg.Nim([2, 3]), {"a": bot, "b": bot}, games=4, seed=1),
        lambda bot: cg.grade(bot, cg.Nim([2, 3])).mistakes,
        lambda bot: [found.move for found in cg.think(bot, cg.Nim([2, 3]), random.Random(1))],
    ],
)
def test_a_levels_name_and_a_function_of_the_state_are_strategies(use):
    assert use("easy") == use(cg.level("easy"))
    assert use(first) == use(lambda state, rng: first(state))


@pytest.mark.parametrize(
    ("function", "is_given"),
    [
        (lambda state, depth=3: cg.Decision(1, depth), False),
        (lambda state, rng=None: cg.Decision(1, rng), True),
        (lambda state, dice: cg.Decision(1, dice), True),
        (lambda *both: cg.Decision(1, both[-1]), True),
    ],
)
def test_the_rng_goes_only_to_a_parameter_that_is_meant_for_it(function, is_given):
    rng = random.Random()
    assert (cg.as_strategy(function).decide(cg.Nim([1]), rng).reason is rng) == is_given


class Bare(cg.Strategy):
    def decide(self, state, rng=None):
        return state.legal_moves()[0]


@pytest.mark.parametrize(
    ("bot", "advice"),
    [
        (Bare(), "must return a Decision"),
        (cg.Strategy(), "must define decide"),
        (cg.RandomMove, "not its class"),
        (lambda: 1, r"must take \(state\) or"),
        (lambda state, rng, depth: 1, r"must take \(state\) or"),
        ("simple", "the level must be 'easy'"),
        (11, "from 1 to 10, not 11"),
        (2.5, "expected a Strategy"),
    ],
)
def test_the_usual_slips_get_advice(bot, advice):
    with pytest.raises(cg.ArgumentError, match=advice):
        cg.play(cg.TicTacToe(), bot, cg.RandomMove())
