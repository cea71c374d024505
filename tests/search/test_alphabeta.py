import math
import random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import combgames as cg
from combgames.testing import states
from tests.games_for_tests import Corridor, Graph
from tests.search.graphs import graphs, minimax, move_values
from tests.starts import STARTS


def score_for(player, winner):
    return 0 if winner is None else math.inf if winner is player else -math.inf


@settings(max_examples=300)
@given(graphs() | states(cg.TicTacToe()), st.booleans(), st.sampled_from([None, 1000]))
def test_full_depth_agrees_with_minimax(state, table, depth):
    if state.is_terminal() or (depth is None and len(state.legal_moves()) == 1):
        return
    decision = cg.AlphaBeta(depth=depth, table=table).decide(state)
    winner, plies = minimax(state)
    assert decision.score == score_for(state.turn, winner)
    assert move_values(state)[decision.move] == (winner, plies)
    if winner is not None and depth:
        assert len(decision.line) == plies
        assert cg.Record(state, decision.line).outcome().winner is winner


def plain_score(state, depth, evaluate):
    if state.is_terminal():
        return score_for(state.turn, state.outcome().winner)
    moves = state.legal_moves()
    scores = []
    if depth <= 0:
        captures = [move for move in moves if state.count_captures(move)]
        scores = [evaluate(state)] if len(captures) < len(moves) else []
        moves = captures
    for after in map(state.play, moves):
        scores.append(
            plain_score(after, depth - 1, evaluate) * (1 if after.turn is state.turn else -1)
        )
    return max(scores)


@settings(max_examples=300)
@given(graphs() | graphs(cycles=True), st.integers(1, 5), st.booleans())
def test_a_limited_depth_agrees_with_minimax_on_a_users_evaluation(state, depth, table):
    def evaluate(state):
        return (state.at * 7 % 11 - 5) / 4

    decision = cg.AlphaBeta(depth, evaluate=evaluate, table=table).decide(state)
    assert decision.score == plain_score(state, depth, evaluate)


@given((STARTS["checkers"] | STARTS["mini checkers"]).flatmap(states))
@settings(max_examples=25)
def test_captures_are_played_out_before_the_evaluation(state):
    def material(state):
        return sum(1 if piece.player is state.turn else -1 for piece in state.pieces().values())

    if not state.is_terminal():
        decision = cg.AlphaBeta(depth=2, evaluate=material).decide(state)
        assert decision.score == plain_score(state, 2, material)
        assert cg.Record(state, decision.line).moves[0] == decision.move


def test_a_games_own_evaluation_is_used():
    @attrs.frozen
    class Judged(Graph):
        def apply(self, move):
            return Judged(self.nodes, move)

        def evaluate(self):
            return -self.at

    first, second = cg.Player
    nodes = ((first, (1, 2), None), (second, (0,), None), (second, (0,), None))
    decision = cg.AlphaBeta(depth=1).decide(Judged(nodes))
    assert (decision.move, decision.score) == (2, 2)


@pytest.mark.parametrize("variant", ["english", "russian", "brazilian", "international"])
def test_the_evaluation_likes_men_and_favours_no_colour(variant):
    start = cg.Checkers(variant)
    squares = start.size**2 // 2
    white, black = [squares - 3, squares - 5, squares - 8, squares - 9], [2, 3, 7]
    turned = [[squares + 1 - square for square in side] for side in (black, white)]
    ahead, same, behind = (
        cg.Checkers(variant, f"{turn}:W{str(sides[0])[1:-1]}:B{str(sides[1])[1:-1]}").evaluate()
        for turn, sides in [("W", (white, black)), ("B", turned), ("B", (white, black))]
    )
    assert ahead == same
    assert behind < -0.25 < 0.25 < ahead


def test_on_a_large_board_it_stays_near_the_marks_and_stops_an_open_three():
    state = cg.TicTacToe(25, k=5)
    assert cg.AlphaBeta(nodes=100).choose(state) == cg.Cell(12, 12)
    state = cg.Record(state, ["5 5", "20 20", "5 6", "20 23", "5 7"]).state
    assert str(cg.AlphaBeta(nodes=3000).choose(state)) in {"5 4", "5 8"}


@pytest.mark.parametrize("nodes", [1, 10, 1000])
def test_it_keeps_to_its_nodes_and_always_has_a_move(nodes):
    for state in cg.Checkers(), cg.Nim([10**17, 5]), cg.TicTacToe(9, k=5).play("5 5"):
        decision = cg.AlphaBeta(nodes=nodes).decide(state)
        assert decision.nodes <= nodes
        assert decision.move in state.legal_moves()


@pytest.mark.parametrize("options", [{"nodes": 1}, {"seconds": 1e-9}])
def test_no_budget_is_too_small_to_see_a_win_in_one(options):
    for state in (
        cg.Nim([9]),
        cg.Nim([10**17]),
        cg.MiniCheckers.from_diagram("w../.w./..w/bbb/.../..."),
    ):
        assert state.play(cg.AlphaBeta(**options).choose(state)).is_terminal()


def test_the_depth_has_a_limit():
    assert cg.AlphaBeta(depth=10**6).decide(Corridor(200_000)).depth == 200


def test_the_same_question_gets_the_same_answer():
    strategy, state = cg.AlphaBeta(nodes=500), cg.Checkers("russian")
    assert strategy.decide(state, random.Random(1)) == strategy.decide(state, random.Random(2))


@pytest.mark.parametrize(
    "options",
    [{"depth": 0}, {"depth": True}, {"nodes": -1}, {"seconds": math.nan}, {"evaluate": 3}],
)
def test_bad_options_are_refused(options):
    with pytest.raises(cg.ArgumentError, match=next(iter(options))):
        cg.AlphaBeta(**options)


@pytest.mark.parametrize("score", [None, "1", math.nan])
def test_an_evaluation_must_be_a_number(score):
    with pytest.raises(cg.ArgumentError, match="must be a number"):
        cg.AlphaBeta(depth=1, evaluate=lambda state: score).choose(cg.TicTacToe())


@given(states(cg.TicTacToe()) | graphs())
def test_a_pass_that_is_cut_short_claims_no_false_win_or_loss(state):
    for nodes in [] if state.is_terminal() else range(1, 150, 3):
        decision = cg.AlphaBeta(nodes=nodes).decide(state)
        if math.isinf(decision.score):
            assert decision.score == score_for(state.turn, minimax(state)[0])


def test_a_pass_that_is_cut_short_drops_a_move_that_it_has_seen_lose():
    state = cg.TicTacToe.from_diagram(".../.OX/.X.")
    assert all(math.isfinite(cg.AlphaBeta(nodes=n).decide(state).score) for n in range(1, 200))


def test_the_reasons():
    def reason(state):
        return cg.AlphaBeta(depth=5).decide(state).reason

    assert reason(cg.Checkers().play("11-15").play("22-18")) == "It is the only legal move."
    assert reason(cg.Nim([2])) == "It ends the game. Player 1 wins: Player 1 took the last one."
    assert reason(cg.Nim([1, 2])) == (
        "Looking 3 plies ahead, Player 1 can force a win in 3 plies. "
        "Expected next: Player 2 plays 1 1, then Player 1 plays 2 1."
    )
