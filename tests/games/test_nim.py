import itertools
import pickle

import attrs
import pytest

import combgames as cg
from tests.theory.oracles import check_moves, check_theory


@pytest.mark.parametrize("misere", [False, True])
def test_the_theory_agrees_with_brute_force(misere):
    for heaps in itertools.product(range(6), range(5), range(4), range(2)):
        check_theory(cg.Nim(heaps, misere=misere))


def test_a_lost_game_is_dragged_out_one_counter_at_a_time():
    record = cg.play(cg.Nim([6, 10, 12]), cg.XorNim(), cg.XorNim())
    assert len(record.moves) == 28
    assert record.state.outcome().winner is cg.Player.SECOND


def test_the_reason_shows_the_binary_columns():
    decision = cg.XorNim().decide(cg.Nim([3, 4, 5]))
    assert decision.move == cg.NimMove(0, 2)
    assert decision.reason.splitlines()[1:-1] == [
        "heap 1   3 = 011",
        "heap 2   4 = 100",
        "heap 3   5 = 101",
        "nim-sum  2 = 010",
    ]


@pytest.mark.parametrize("heaps", [[], [2, 0, 3], [0, 300, 0, 0, 2, 0], [1, 0] * 30])
def test_moves(heaps):
    state = cg.Nim(heaps)
    expected = [cg.NimMove(i, n + 1) for i, size in enumerate(heaps) for n in range(size)]
    assert list(state.legal_moves()) == expected
    check_moves(state)


@pytest.mark.parametrize("heaps", [[10**18 - 5, 5], range(10**12, 10**12 + 99_999)])
def test_enormous_games(heaps):
    state = cg.Nim(heaps)
    decision = cg.XorNim().decide(state)
    assert len(state.legal_moves()) == sum(heaps)
    assert decision.move in state.legal_moves()
    assert cg.grundy(state.play(str(decision.move))) == 0
    assert len(str(state)) + len(decision.reason) < 3000


@pytest.mark.parametrize("move", ["3 8", "3,8", " 3, 8\r\n", "3–8", "(3, 8)", cg.NimMove(2, 8)])
def test_ways_to_give_a_move(move):
    assert cg.Nim([7, 7, 8]).play(move) == cg.Nim([7, 7, 0], turn=cg.Player.SECOND)


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("1 8", "heap 1 has only 7"),
        ("2 1", "heap 2 is empty"),
        ("0 1", "there is no heap 0"),
        ("4 1", "heaps 1 to 3"),
        ("1 0", "at least 1"),
        ("1 -1", "at least 1"),
        ("1", "cannot read"),
        (cg.NimMove(-1, 1), "no heap 0"),
        (cg.NimMove(10**5000, 1), "no heap"),
        (cg.NimMove(0, True), "whole number"),
        (cg.NimMove(0, 1.0), "whole number"),
        (cg.Take(1), "not a move of Nim"),
        ((1, 1), "not a move of Nim"),
    ],
)
def test_bad_moves_name_the_rule(move, rule):
    state = cg.Nim([7, 0, 8])
    with pytest.raises(cg.MoveError, match=rule):
        state.play(move)


def test_no_move_after_the_end():
    with pytest.raises(cg.GameOverError, match="Player 1 took the last one"):
        cg.Nim([1]).play("1 1").play(cg.NimMove(0, 1))


@pytest.mark.parametrize("heaps", [7, "778", [-1], [True], [1.5], [10**18, 1], itertools.repeat(1)])
def test_bad_heaps(heaps):
    with pytest.raises(cg.InvalidStateError):
        cg.Nim(heaps)


def test_a_state_is_a_value():
    state = cg.Nim([3, 1, 2], misere=True).play("2 1")
    copies = pickle.loads(pickle.dumps(state)), eval(repr(state), vars(cg)), attrs.evolve(state)
    assert set(copies) == {state}
    assert state.key() == cg.Nim([2, 3], misere=True).key() != cg.Nim([2, 3]).key()
