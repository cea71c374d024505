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


class Bare(cg.Strategy):
    def decide(self, state, rng=None):
        return state.legal_moves()[0]


@pytest.mark.parametrize(
    ("bot", "advice"),
    [
        (Bare(), "must return a Decision"),
        (cg.Strategy(), "must define decide"),
        (cg.RandomMove, "not its class"),
        (lambda state: 1, "must take two arguments"),
        ("easy", "expected a Strategy"),
    ],
)
def test_the_usual_slips_get_advice(bot, advice):
    with pytest.raises(cg.ArgumentError, match=advice):
        cg.play(cg.TicTacToe(), bot, cg.RandomMove())
