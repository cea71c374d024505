import math
import random
from fractions import Fraction
from itertools import product

import attrs
import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import combgames as cg
from combgames.testing import states
from tests.games_for_tests import Corridor, Graph
from tests.search.graphs import Uniform, graphs, minimax, move_values, tangle
from tests.starts import STARTS


def score_for(player, winner):
    return 0 if winner is None else math.inf if winner is player else -math.inf


@settings(max_examples=300)
@given(graphs() | states(cg.TicTacToe()), st.booleans(), st.sampled_from([None, 1000]))
def test_full_depth_agrees_with_minimax(state, table, depth):
    if state.is_terminal():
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


def test_the_table_changes_no_score_where_a_position_comes_up_at_several_depths():
    def evaluate(state):
        return state.at * 7 % 11 - 5

    for state, depth in product(map(tangle, range(40)), (5, 7, 40)):
        remembering, plain = (
            cg.AlphaBeta(depth, evaluate=evaluate, table=table).decide(state)
            for table in (True, False)
        )
        assert remembering.score == plain.score
        if depth == 40:
            assert f"win in {minimax(state)[1]} pl" in remembering.reason or len(plain.line) == 1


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


@pytest.mark.parametrize(
    "score",
    [np.int32(5000), np.int8(100), np.uint8(3), np.float16(0.5), np.float32(-2.25), np.True_],
    ids=repr,
)
def test_numpys_numbers_are_worth_what_pythons_are(score):
    @attrs.frozen
    class Judged(Uniform):
        def evaluate(self):
            return score

    assert cg.AlphaBeta(1, evaluate=lambda state: score).decide(cg.Checkers()).score == -float(
        score
    )
    assert cg.AlphaBeta(1).decide(Judged(2)).score == -float(score)


@pytest.mark.parametrize(
    ("score", "kept"),
    [(Fraction(1, 4), 0.25), (np.array(0.5, "float16"), 0.5), (10**400, 1e9), (math.inf, 1e9)],
    ids=["fraction", "array", "huge", "infinite"],
)
def test_any_real_number_is_an_evaluation(score, kept):
    assert cg.AlphaBeta(1, evaluate=lambda state: score).decide(Uniform(2)).score == -kept


def test_numpys_numbers_are_taken_as_options():
    strategy = cg.AlphaBeta(np.int8(127), np.uint8(200), np.float16(8), table=np.True_)
    assert repr(strategy) == repr(cg.AlphaBeta(127, 200, 8.0))
    assert strategy.decide(cg.Checkers()).nodes == 200


FORCED_LOSS = cg.Checkers("english", "B:WK9,22,32:B14,K26")


@pytest.mark.parametrize(
    "strategy", [cg.AlphaBeta(), cg.AlphaBeta(seconds=60), cg.level("expert")], ids=repr
)
def test_the_score_of_a_forced_move_is_searched(strategy):
    assert strategy.decide(FORCED_LOSS).score == -math.inf


def test_with_no_time_for_any_move_the_score_is_the_positions_own():
    state = cg.Checkers("english", "B:W21-32:B1-6")
    decision = cg.AlphaBeta(nodes=1).decide(state)
    assert (decision.depth, decision.score) == (0, state.evaluate())


@pytest.mark.parametrize("kind", [cg.AlphaBeta, cg.MCTS])
def test_choose_takes_a_forced_move_at_once_unless_a_subclass_decides(kind):
    class Watched(kind):
        def decide(self, state, rng=None):
            reports.append("asked")
            return cg.Decision(1, "")

    reports = []
    assert kind(seconds=5, progress=reports.append).choose(Corridor(-1)) == 1
    assert reports == []
    Watched(seconds=5).choose(Corridor(-1))
    assert reports == ["asked"]


@pytest.mark.parametrize("kind", [cg.AlphaBeta, cg.MCTS])
def test_a_subclass_may_give_its_helpers_any_private_name(kind):
    ours = {name for base in kind.__mro__[:-1] for name in vars(base)}
    private = [name for name in ours if name.startswith("_")]
    assert [name for name in private if not name.startswith(("__", "_combgames_"))] == []
