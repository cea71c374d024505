import pytest
from hypothesis import given

import combgames as cg
from combgames.testing import states

WHITE, BLACK = cg.Player
board = cg.MiniCheckers.from_diagram

DOUBLE_JUMP = """
    6   b   b   .
    5 .   .   b
    4   .   .   .
    3 .   b   .
    2   w   .   .
    1 .   w   w
      a b c d e f
"""


@pytest.mark.parametrize(
    ("options", "captures", "count"),
    [
        ({}, ["b2xd4"], 5),
        ({"forced_capture": True}, ["b2xd4"], 1),
        ({"multi_jump": True}, ["b2xd4xf6"], 5),
    ],
)
def test_the_options_for_captures(options, captures, count):
    moves = board(DOUBLE_JUMP, **options).legal_moves()
    assert [str(move) for move in moves if move.captured] == captures
    assert len(moves) == count


@pytest.mark.parametrize(
    ("move", "rule"), [("b2-a1", "men cannot move backward"), ("b2xd4xf6", "one step or one jump")]
)
def test_an_illegal_move_names_its_rule(move, rule):
    with pytest.raises(cg.IllegalMoveError, match=rule):
        board(DOUBLE_JUMP).play(move)


def test_three_men_in_the_goal_win():
    diagram = "w../.w./..w/bbb/.../..."
    outcome = board(diagram).play("f4-e5").outcome()
    assert outcome == cg.Outcome(WHITE, "White has three men in the enemy's home rows")
    assert board(diagram, goal_rows=1).play("f4-e5").outcome() is None


def test_fewer_than_three_men_lose():
    state = board(DOUBLE_JUMP, multi_jump=True).play("b2xf6")
    assert state.outcome() == cg.Outcome(WHITE, "Black has fewer than three men")
    assert not any(piece.king for piece in state.pieces().values())


def test_no_move_loses():
    state = board(".../.../.../b../ww./bbw", BLACK)
    assert state.outcome() == cg.Outcome(WHITE, "Black has no move")


@given(states(cg.MiniCheckers()))
def test_a_printed_board_reads_back(state):
    assert board(str(state)) == state


def test_a_diagram_may_show_every_square_in_any_case():
    assert board(".B.B.B\nB.B.B.\n......\n......\n.W.W.W\nW.W.W.") == cg.MiniCheckers()


@pytest.mark.parametrize(
    ("diagram", "cause"),
    [
        ("bbb/bbb/.../www/www", "6 rows, not 5"),
        ("bbb/bbb/..../.../www/www", "row 3 from the top must show"),
        ("b...../bbb/.../.../www/www", "light square"),
        ("bbb/bbb/.x./.../www/www", "has 'x'"),
        ("bbb/bbb/b../.../www/www", "more than the six"),
        ("www/.../.../.../.../bbb", "cannot both have won"),
    ],
)
def test_an_impossible_diagram_is_refused_with_its_cause(diagram, cause):
    with pytest.raises(cg.InvalidStateError, match=cause):
        board(diagram)


@pytest.mark.parametrize(
    "options", [{"goal_rows": 0}, {"goal_rows": 3}, {"goal_rows": True}, {"multi_jump": 1}]
)
def test_a_bad_option_is_refused(options):
    with pytest.raises(cg.InvalidStateError, match=next(iter(options))):
        cg.MiniCheckers(**options)
