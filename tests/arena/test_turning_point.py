"""A review explains the result."""

from itertools import combinations

import attrs
import pytest
from hypothesis import given, settings, strategies as st

import combgames as cg
from tests.arena.test_review import QUICK, Tolls, points, random_game
from tests.search.graphs import graphs, minimax

FIRST, SECOND = cg.Player
SLIDE = (
    "e6 f4 c3 d6 f5 f6 g5 g4 c7 c5 b4 d7 e7 c6 h3 c4 f3 c8 b5 d8 d3 f8 b8 e3 e8 a8 f2 b3 f7 g8 b2 "
    "b7 b6 a3 a4 a5 a7 a6 pass g6 h7 h5 h6 h4 g7 h8 g3 g2 h2 g1 d2 h1 f1 e1 c1 a1 b1 d1 "
    "pass c2 e2 a2"
)


def largest_unexplained_fall(review):
    told = [move.mark or "slides" in move.comment for move in review.moves]
    return max(
        abs(review.scores[start] - review.scores[end])
        for start, end in [(0, 0), *combinations(range(len(told) + 1), 2)]
        if not any(told[start:end])
    )


@settings(max_examples=60)
@given(graphs(), st.integers(0, 99))
def test_it_is_the_last_move_before_which_the_loser_was_not_lost(start, seed):
    record = random_game(start, seed, 99)
    review, winner = cg.review(record), record.outcome().winner
    open_plies = [ply for ply, at in enumerate(record.states, 1) if minimax(at)[0] is not winner]
    if winner is None or not record.plies:
        assert review.turning_point is None
    elif open_plies:
        assert (review.turning_point.ply, review.turning_point.exact) == (open_plies[-1], True)
        assert f"The turning point is {open_plies[-1]}. " in str(review)
    else:
        assert review.turning_point is None
        assert "was lost from the start." in str(review)


def test_a_slow_slide_is_marked_and_has_a_turning_point():
    record = cg.Record(Tolls(5), [1, 0] * 14)
    review = cg.review(record.end(cg.Outcome(SECOND, "it is hopeless")), **QUICK)
    assert max(move.loss for move in review.moves) < 0.1
    assert review.scores[0] - review.scores[-1] > 0.4
    assert largest_unexplained_fall(review) < 0.25
    assert (review.turning_point.player, review.turning_point.mark) == (FIRST, "?!")
    assert "The likely turning point is" in str(review)
    assert review.accuracy[FIRST] < 0.95 < review.accuracy[SECOND]
    assert cg.review(record, **QUICK).turning_point is None


def test_resigning_a_level_game_is_its_own_cause():
    record = cg.Record(cg.TicTacToe(), ["2 2", "1 1"]).end(cg.Outcome(SECOND, "X resigned"))
    assert cg.review(record).turning_point is None
    assert "X was not losing when the game ended." in str(cg.review(record))


@attrs.frozen
class Trap(Tolls):
    """The first player's 0 looks free, but then the game is forced, and is lost ten plies on."""

    def generate_moves(self):
        return [0] if self.path[:1] == (0,) else range(5)

    def ending(self):
        return cg.Outcome(SECOND) if self.path == (0,) * 10 else None


def test_what_the_end_proves_is_carried_back_to_the_last_choice():
    review = cg.review(cg.Record(Trap(5), [0] * 10), **QUICK)
    assert review.scores[1:] == (0,) * 10
    assert all(move.exact for move in review.moves[1:])
    first = review.moves[0]
    assert (review.turning_point, first.best, first.exact) == (first, 1, False)
    assert "can force a win. The search estimates" in first.comment


@pytest.mark.parametrize("strategy", ["easy", "hard", cg.AlphaBeta(1), cg.MCTS(5)], ids=str)
def test_failing_to_block_a_win_in_one_is_said_even_in_a_bad_position(strategy):
    record = cg.Record(cg.ConnectFour(), list("1414247"))
    judged = cg.review(record, strategy, nodes=1, scale=0.01).moves[-1]
    assert (judged.judgement, str(judged.best)) == ("blunder", "4")
    assert judged.comment == "It lets Yellow win at once with column 4, which column 4 prevents."


@pytest.mark.parametrize("start", [cg.ConnectFour(), cg.Hex(7), cg.Othello(6)], ids=type)
def test_every_estimate_says_so_and_no_fall_goes_unexplained(start):
    record = cg.play(start, "easy", "medium", seed=3)
    review = cg.review(record, "easy", nodes=1)
    assert largest_unexplained_fall(review) < 0.25
    assert review.turning_point.player is record.outcome().winner.other
    assert review.scores[-1] == points(FIRST, record.outcome().winner)
    for move in review.moves:
        sure = ("only legal move", "win at once")
        assert move.exact or any(words in move.comment for words in ("search", "estimate", *sure))


def test_accuracy_leaves_out_forced_and_hopeless_moves():
    review = cg.review(cg.Record(cg.TicTacToe(), ["2 2", "1 1", "3 3", "1 2", "1 3", "2 1"]))
    assert review.accuracy == {FIRST: 1, SECOND: 0.5}
    assert cg.review(cg.Record(cg.TicTacToe(), ["2 2"])).accuracy[SECOND] is None


@pytest.mark.slow
def test_two_games_that_are_lost_long_before_their_end():
    record = cg.Record(cg.ConnectFour(), list("444435552162157545"))
    assert [cg.solve(state).winner for state in record.states[4:6]] == [FIRST, FIRST.other]
    # An estimate may blame a later move more, but its first fault must be the move that lost.
    review = cg.review(record)
    assert next(move.ply for move in review.moves if move.mark) == 5
    assert largest_unexplained_fall(review) < 0.25
    review = cg.review(cg.Record(cg.Othello(), SLIDE.split()))
    assert review.turning_point.player is FIRST
    assert largest_unexplained_fall(review) < 0.25
