"""The margin of an outcome."""

import pickle

import attrs
import numpy as np
import pytest

import combgames as cg

FIRST, SECOND = cg.Player


def test_a_margin_is_part_of_an_outcome():
    won = cg.Outcome(FIRST, "more", margin=np.int8(6))
    assert type(won.margin) is int
    assert won == cg.Outcome(FIRST, "more", margin=6) == pickle.loads(pickle.dumps(won))
    assert won != cg.Outcome(FIRST, "more", margin=4)
    assert repr(won) == "Outcome(winner=Player.FIRST, reason='more', margin=6)"
    assert cg.Outcome(FIRST).margin is None
    assert cg.Outcome(None, margin=0).margin == 0


@pytest.mark.parametrize(
    ("winner", "margin", "cause"),
    [
        (None, 2, "a draw must be 0"),
        (FIRST, 0, "cannot win by 0"),
        (SECOND, -3, "cannot win by -3"),
        (FIRST, 1_000_001, "from 1 to 1,000,000"),
        (FIRST, 2.5, "whole number"),
        (FIRST, True, "whole number"),
        (FIRST, "6", "whole number"),
    ],
)
def test_a_margin_that_makes_no_sense_is_refused(winner, margin, cause):
    with pytest.raises(cg.ArgumentError, match=cause):
        cg.Outcome(winner, margin=margin)


@attrs.frozen
class Settled(cg.State):
    result: cg.Outcome
    turn: cg.Player = FIRST

    def ending(self):
        return self.result

    def generate_moves(self):
        return []

    def apply(self, move):
        return self


def test_saved_games_keep_a_margin():
    conceded = cg.Outcome(SECOND, "Black gave up 10 discs", margin=10)
    assert cg.from_json(cg.to_json(cg.Record(cg.Othello()).end(conceded))).outcome() == conceded
    assert cg.from_json(cg.to_json(Settled(conceded)), games=[Settled]).outcome() == conceded


def test_a_saved_margin_is_checked():
    saved = cg.to_json(cg.Record(cg.Othello()).end(cg.Outcome(None, margin=0)))
    with pytest.raises(cg.FormatError, match="a draw must be 0"):
        cg.from_json(saved.replace('"margin": 0', '"margin": 3'))
