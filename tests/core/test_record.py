import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest
from hypothesis import given, strategies as st

import combgames as cg
from tests.games_for_tests import Corridor, Graph, Squares

FIRST, SECOND = cg.Player


@pytest.fixture
def record():
    return cg.Record(Squares(14), [9, "4", 1])


def test_a_new_record():
    record = cg.Record(Squares(5))
    assert (record.start, record.state, record.states) == (Squares(5), Squares(5), (Squares(5),))
    assert (record.plies, record.moves, record.undone, record.last_move) == (0, (), (), None)
    assert record.outcome() is None


def test_moves_are_kept_as_moves_even_if_they_were_typed(record):
    assert (record.moves, record.last_move, record.plies) == ((9, 4, 1), 1, 3)
    assert [record.state_at(ply).counters for ply in range(4)] == [14, 5, 1, 0]
    assert record.outcome().winner is FIRST


def test_a_new_move_leaves_nothing_to_redo(record):
    assert record.undo(2).undone == (4, 1)
    assert record.undo(2).play(4).undone == ()


@given(st.lists(st.tuples(st.integers(0, 99), st.sampled_from([1, 4, 9, "undo", "redo"]))))
def test_records_that_branch_from_each_other_never_disturb_each_other(actions):
    made = [(cg.Record(Squares(10_000)), (), ())]
    for index, action in actions:
        record, moves, undone = made[-1 - index % min(len(made), 4)]
        if action == "undo" and moves:
            made.append((record.undo(), moves[:-1], moves[-1:] + undone))
        elif action == "redo" and undone:
            made.append((record.redo(), moves + undone[:1], undone[1:]))
        elif isinstance(action, int):
            made.append((record.play(action), (*moves, action), ()))
    for record, moves, undone in made:
        assert (record.moves, record.undone) == (moves, undone)
        assert record.state.counters == 10_000 - sum(moves)


def test_threads_can_go_on_from_one_record():
    shared = cg.Record(Squares(10_000))
    takes = [n * n for n in range(1, 101)]
    with ThreadPoolExecutor(8) as pool:
        assert [record.last_move for record in pool.map(shared.play, takes)] == takes


def test_equality_ignores_what_could_be_redone(record):
    fresh = cg.Record(Squares(14), [9])
    assert (record.undo(2), hash(record.undo(2))) == (fresh, hash(fresh))
    assert fresh not in (record, cg.Record(Squares(15), [9]), fresh.state)


def test_it_is_frozen(record):
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        record.moves = ()


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_keeps_the_undone_moves_at_any_length(clone):
    record = cg.Record(Corridor(5000), [1] * 5000).undo(2)
    assert (clone(record), clone(record).undone) == (record, (1, 1))


def test_the_repr_makes_it_again(record):
    assert eval(repr(record), {**vars(cg), "Squares": Squares}) == record


def test_the_transcript(record):
    assert str(record).splitlines() == [
        "1. Player 1: 9",
        "2. Player 2: 4",
        "3. Player 1: 1",
        "Player 1 wins: Player 2 has no move",
    ]
    assert record.undo(2).transcript() == "1. Player 1: 9\nUnfinished: Player 2 to move"


def test_the_transcript_of_a_draw_in_which_a_player_moves_twice():
    game = Graph(((SECOND, (1,), None), (SECOND, (2,), None), (FIRST, (), None)))
    lines = cg.Record(game, [1, 2]).transcript().splitlines()
    assert lines == ["1. Player 2: 1", "2. Player 2: 2", "Drawn: the token cannot move"]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda r: r.play(1), cg.GameOverError, "the game is over"),
        (lambda r: r.undo().play(4), cg.IllegalMoveError, "4 is not a legal move"),
        (lambda r: cg.Record(r.start, [9, 9]), cg.IllegalMoveError, "ply 2: 9 is not"),
        (lambda r: r.undo(4), cg.ArgumentError, "there are only 3 moves to undo"),
        (lambda r: r.undo().redo(2), cg.ArgumentError, "there is only 1 move to redo"),
        (lambda r: r.redo(), cg.ArgumentError, "there is no move to redo"),
        (lambda r: r.undo(-1), cg.ArgumentError, "at least 0"),
        (lambda r: r.undo(True), cg.ArgumentError, "a whole number"),
        (lambda r: r.undo().state_at(3), cg.ArgumentError, "at most 2"),
        (lambda r: cg.Record(r.start, 941), cg.ArgumentError, "a list of moves"),
        (lambda r: cg.Record(r), cg.ArgumentError, "pass its .state"),
    ],
)
def test_a_refusal_names_its_cause_and_loses_nothing(record, call, error, message):
    with pytest.raises(error, match=message):
        call(record)
    assert record.moves == (9, 4, 1)
