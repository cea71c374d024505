import pickle

import attrs
import pytest
from hypothesis import given, strategies as st

import combgames as cg
from combgames.core.budget import Budget
from combgames.core.seam import seam
from tests.theory.oracles import (
    Pile,
    Wythoff,
    check_moves,
    check_theory,
    codes,
    mover_wins,
    take_sets,
)

small = st.integers(0, 3)
parts = st.one_of(
    st.builds(cg.Nim, st.lists(small, max_size=2)),
    st.builds(cg.Subtraction, st.integers(0, 9), take_sets),
    st.builds(cg.Octal, codes, st.lists(st.integers(0, 5), max_size=1)),
    st.builds(Wythoff, small, small, st.sampled_from(cg.Player)),
)


@given(st.lists(parts, max_size=3))
def test_the_value_is_zero_exactly_when_the_mover_loses(games):
    state = cg.Sum(*games)
    assert (cg.grundy(state) != 0) == mover_wins(state)
    check_theory(state)
    check_moves(state)


@given(take_sets, st.integers(0, 200))
def test_a_part_can_be_moved_to_every_smaller_value(takes, heap):
    part = cg.Subtraction(heap, takes)
    for value in range(cg.grundy(part)):
        state = cg.Sum(part, cg.Nim([value]))
        assert cg.grundy(state.play(seam(state).theory(Budget()).move)) == 0


def test_the_product_is_never_searched():
    state = cg.Sum(cg.Nim([10**18]), cg.Octal.kayles([10**18]), *[Wythoff(9, 12)] * 200)
    answer = seam(state).theory(Budget())
    assert answer.tree_size is None
    assert cg.grundy(state.play(answer.move)) == 0
    assert len(state.legal_moves()) == 2 * 10**18 + 200 * 30
    assert len(str(state)) + len(answer.reason) < 2000


def test_the_reason_reads_like_a_textbook():
    state = cg.Sum(cg.Nim([3, 4]), cg.Octal.kayles([5]), cg.Subtraction(12))
    assert seam(state).theory(Budget()).reason == (
        "The parts have Grundy values 7, 4 and 1, and 7 xor 4 xor 1 = 2. Playing 1 2 in part 1 "
        "changes its value from 7 to 5, and leaves the opponent a total of 0."
    )


def test_two_games_with_the_same_keys_are_kept_apart():
    class Ones(Pile):
        def key(self):
            return self.size

    class Twos(Ones):
        pass

    assert cg.grundy(cg.Sum(Ones(3), Twos(3, (3, 2, 1)))) == 1 ^ 3


@pytest.mark.parametrize("text", ["2: 1 3", "2 1 3", "2:1,3\r\n", "(2, 1, 3)", "2–1–3", "2 - 1 3"])
def test_ways_to_type_a_move(text):
    state = cg.Sum(Pile(1), cg.Nim([3]))
    assert state.parse_move(text) == cg.SumMove(1, cg.NimMove(0, 3))


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("2: 1 4", "in part 2, heap 1 has only 3"),
        ("1: 1", "part 1 has no move left"),
        ("3: 1", "no part 3"),
        ("−2: 1 1", "no part -2"),
        ("2", "such as 2: 1 1"),
        (cg.SumMove(True, cg.NimMove(0, 1)), "whole number"),
        (cg.SumMove(1, cg.Take(1)), "not a move of Nim"),
        (cg.NimMove(0, 1), "not a move of Sum"),
    ],
)
def test_bad_moves_name_the_rule(move, rule):
    with pytest.raises(cg.MoveError, match=rule):
        cg.Sum(Pile(0), cg.Nim([3])).play(move)


@pytest.mark.parametrize(
    ("games", "why"),
    [
        ([cg.TicTacToe()], "`turn` must be a field that can be set"),
        ([cg.Subtraction.matches()], "misère"),
        ([[Pile(1)]], r"Sum\(\*games\)"),
        ([Pile(1)] * 1001, "at most 1,000 parts"),
        ([cg.Nim([10**18])] * 10, "moves"),
    ],
)
def test_bad_parts(games, why):
    with pytest.raises(cg.InvalidStateError, match=why):
        cg.Sum(*games)


def test_a_state_is_a_value():
    a, b = cg.Nim([2]), cg.Subtraction(5)
    state = cg.Sum(cg.Sum(a, b), a)
    copies = pickle.loads(pickle.dumps(state)), eval(repr(state), vars(cg)), attrs.evolve(state)
    assert set(copies) == {cg.Sum(a, b, a)}
    assert state.key() == cg.Sum(b, a, a, turn=cg.Player.SECOND).key() != cg.Sum(a, b).key()


def test_values_are_played_and_saved():
    state = cg.Sum(cg.Value("{4|1}"), cg.Value("{2|-2}"))
    assert cg.value(state) == cg.Value("{4|1}") + cg.Value("{2|-2}")
    assert state.format_move(cg.solve(state).move) == "2: 2"
    record = cg.Record(state, ["2: 2", cg.SumMove(0, 1)])
    assert cg.value(record.state) == 3
    assert cg.from_json(cg.to_json(record)) == record
    assert cg.MoveEntry(state).click("1: Left 1").move == state.parse_move("1: 4")
    with pytest.raises(cg.IllegalMoveError, match="in part 1, Left can move to 4, but not to 1"):
        state.play("1: 1")
    with pytest.raises(cg.InvalidStateError, match="too many"):
        cg.Sum(cg.Value("*1000000"))


hot = st.builds(
    lambda low, a, b, c: cg.Value([cg.Value([low + a + b + c], [low + a + b])], [low]),
    *[st.integers(-6, 6), st.integers(1, 3), st.integers(0, 3), st.integers(1, 9)],
)


@given(hot, hot)
def test_the_move_in_a_sum_of_values_reaches_the_best_stop(a, b):
    state = cg.Sum(a, -b)
    if not (a - b).is_number:
        assert cg.value(state.play(cg.solve(state).move)).right_stop == (a - b).left_stop


def test_the_hottest_move_is_not_always_the_best():
    hotter, cooler = cg.Value("{4|0}"), cg.Value("{6|3||1}")
    assert hotter.temperature > cooler.temperature
    state = cg.Sum(hotter, cooler)
    assert [cg.value(state.play(move)).right_stop for move in state.legal_moves()] == [5, 6]
    assert cg.solve(state).move.part == 1


@pytest.mark.parametrize("turn", cg.Player)
@pytest.mark.parametrize("text", ["^", "v", "Tiny(1)", "{0|*4}", "{0,*4|0}", "{*5|0}", "{1|*4}"])
def test_a_large_heap_beside_a_small_value(text, turn):
    for size in 4, 5, 6:
        state = cg.Sum(cg.Value(text), cg.Nim([size]), turn=turn)
        assert cg.solve(state).winner is cg.value(state).winner(turn)
