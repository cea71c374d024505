import math
import pickle

import numpy as np
import pytest

import combgames as cg

FIRST, SECOND = cg.Player


def test_a_move_costs_its_time_and_earns_the_increment():
    start = cg.Clock(60, increment=2)
    clock = start.press(FIRST, 10).press(SECOND, 0.5).press(SECOND, np.float32(1))
    assert (clock.left(FIRST), clock.left(SECOND), clock.flagged) == (52, 62.5, None)
    assert start == cg.Clock((60, 60), 2)
    for same in (
        eval(repr(clock), vars(cg) | {"Clock": cg.Clock}),
        pickle.loads(pickle.dumps(clock)),
    ):
        assert {same} == {clock}


@pytest.mark.parametrize("seconds", [5, 5.5, 1000])
def test_the_increment_does_not_lift_a_fallen_flag(seconds):
    clock = cg.Clock(5, increment=10).press(SECOND, seconds)
    assert (clock.flagged, clock.seconds) == (SECOND, (5, 0))
    assert clock.press(FIRST, 99).press(SECOND, 0) == clock


@pytest.mark.parametrize(
    ("clock", "moves"), [(cg.Clock(1), 60), (cg.Clock(60), 150), (cg.Clock(0.5, 0.01), 5000)]
)
def test_the_shares_last_a_long_game_though_each_is_overrun(clock, moves):
    whole = clock.left(FIRST)
    for move in range(moves):
        clock = clock.press(FIRST, clock.share(FIRST) + 0.001)
        if move == 30:
            assert clock.left(FIRST) < whole / 2  # Time that is left at the end is wasted.
    assert clock.flagged is None


def test_a_share_never_counts_on_an_increment_that_is_not_yet_earned():
    assert 0.1 < cg.Clock(1, increment=30).share(FIRST) < 0.5
    assert 0 < cg.Clock(0.01).share(FIRST) < 0.001


@pytest.mark.parametrize(
    "make",
    [
        *(lambda bad=bad: cg.Clock(bad) for bad in (0, -1, math.nan, math.inf, "60+1", True, (1,))),
        lambda: cg.Clock(1, -1),
        lambda: cg.Clock(1).press(0, 1),
        lambda: cg.Clock(1).press(FIRST, -1),
    ],
)
def test_bad_arguments(make):
    with pytest.raises(cg.ArgumentError):
        make()
