"""How the solver and alpha-beta use endgame tables."""

import math

import attrs
import pytest

import combgames as cg
from combgames.games.checkers.game import CheckersSeam
from tests.games.checkers.test_endgame_tables import on_board, random_endings

FIRST, SECOND = cg.Player
SHUFFLE = ["10-7", "19-24", "7-10", "24-19", "10-7", "19-24"]
SMALL = on_board(6)
CHASE = cg.Checkers(SMALL, "B:WK18:BK1,K2")
POSITIONS = 18 * 17 + 2 * 153 * 16  # of one king, and of two kings, against one


@pytest.fixture(scope="module")
def endgames():
    endgames = cg.Endgames()
    endgames.build(SMALL, 3)
    return endgames


@pytest.fixture(scope="module")
def english_kings():
    endgames = cg.Endgames()
    endgames.probe(cg.Checkers("english", "B:WK32:BK1,K2"))
    return endgames


def with_limit(plies, state=CHASE):
    return cg.Checkers(attrs.evolve(state.variant, king_move_limit=plies), state.fen())


def test_tables_change_no_answer(endgames, monkeypatch):
    def answers(**options):
        perfect = cg.Perfect(**options)
        return cg.analyze(CHASE, **options), [*map(perfect.decide, states)]

    states = [state for state in random_endings(SMALL, 3, 12) if not state.is_terminal()]
    given, unasked = answers(endgames=endgames), answers()
    monkeypatch.setattr(CheckersSeam, "tablebase", lambda self, store: None)
    assert given == unasked == answers()


def test_ready_tables_cost_nothing_and_others_a_node_a_position(endgames):
    assert cg.solve(CHASE, endgames=endgames, nodes=1).nodes == 0
    reports = []
    spent = cg.solve(CHASE, progress=reports.append).nodes
    assert spent == POSITIONS + POSITIONS // 32 == reports[-1].done
    assert cg.solve(CHASE, nodes=spent).nodes == spent


@pytest.mark.parametrize("budget", [{"nodes": POSITIONS // 2}, {"memory": 5000}])
def test_tables_that_do_not_fit_the_budget_are_not_built(budget, tmp_path):
    with pytest.raises(cg.BudgetError, match="still unknown"):
        cg.solve(CHASE, endgames=cg.Endgames(tmp_path), **budget)
    assert not [*tmp_path.iterdir()]
    cg.solve(CHASE, endgames=cg.Endgames(tmp_path))
    assert len([*tmp_path.glob("*/*")]) == 3


def test_a_quick_win_builds_no_table():
    assert cg.solve(cg.Checkers("english", "B:W14,23:B1,2,9")).nodes < 100


def test_perfect_builds_its_tables_once():
    reports = []
    perfect = cg.Perfect(progress=reports.append)
    after = CHASE.play(perfect.choose(CHASE))
    reports.clear()
    assert cg.play(after, perfect, perfect).outcome().winner is FIRST
    assert reports == []


def test_the_solver_looks_in_the_tables_from_a_larger_position(endgames):
    exchange = cg.Checkers(SMALL, "B:WK18,5:BK1,K2")
    assert cg.solve(exchange, endgames=endgames, nodes=100).winner is FIRST
    with pytest.raises(cg.BudgetError):
        cg.solve(exchange, nodes=100)


@pytest.mark.slow
def test_three_kings_beat_two():
    state, perfect = cg.Checkers("english", "B:WK32,K5:BK14,K15,K19"), cg.Perfect()
    assert cg.solve(state).winner is FIRST
    assert cg.play(state, perfect, perfect).outcome().winner is FIRST


def test_alpha_beta_does_not_promise_a_win_that_the_counters_forbid(endgames):
    plies = endgames.probe(CHASE).plies
    # The last ply is a capture, so one fewer are the kings' plain moves.
    for state, forbidden in (with_limit(plies), False), (with_limit(plies - 1), True):
        decision = cg.AlphaBeta(depth=3, endgames=endgames).decide(state)
        assert math.isfinite(decision.score) == forbidden
        assert (f"can force a win in {plies} plies" in decision.reason) != forbidden


def test_alpha_beta_scores_every_move_as_the_tables_do(endgames):
    bot, scores = cg.AlphaBeta(depth=4, endgames=endgames), set()
    for state in random_endings(SMALL, 3, 40):
        for decision in [] if state.is_terminal() else cg.rank(bot, state):
            winner = endgames.probe(state.play(decision.move)).winner
            assert decision.score == {state.turn: math.inf, None: 0}.get(winner, -math.inf)
            assert decision.depth == 1
            scores.add(decision.score)
    assert len(scores) == 3


def test_alpha_beta_looks_in_the_tables_inside_its_search():
    """Whatever it proves from four pieces is true, and it proves more than it can alone."""
    variant, truth, gained = on_board(4), cg.Endgames(), 0
    (three := cg.Endgames()).build(variant, 3)
    for state in random_endings(variant, 4, 60):
        if not state.is_terminal():
            score = cg.AlphaBeta(depth=2, endgames=three).decide(state).score
            if math.isinf(score):
                assert truth.probe(state).winner is (state.turn if score > 0 else state.turn.other)
                gained += math.isfinite(cg.AlphaBeta(depth=2).decide(state).score)
    assert gained >= 5


def test_alpha_beta_builds_nothing_and_still_plays_other_games(tmp_path):
    bot = cg.AlphaBeta(nodes=300, endgames=cg.Endgames(tmp_path))
    for state in CHASE, cg.TicTacToe(), cg.MiniCheckers():
        assert bot.decide(state) == cg.AlphaBeta(nodes=300).decide(state)
    assert not [*tmp_path.iterdir()]
    cg.Endgames(tmp_path).probe(CHASE)
    assert bot.decide(CHASE).score == math.inf


def test_alpha_beta_searches_no_deeper_than_a_table(english_kings):
    """It takes 5,321 nodes if it looks in the tables only at its horizon."""
    bot = cg.AlphaBeta(depth=9, evaluate=lambda state: 0, endgames=english_kings)
    assert bot.decide(cg.Checkers("english", "B:WK14,K18:BK7,K23")).nodes < 4000


def test_alpha_beta_with_tables_does_not_walk_into_a_third_repetition(english_kings):
    start = cg.Checkers("english", "B:WK19:BK10,K14")
    state, bot = cg.Record(start, SHUFFLE).state, cg.AlphaBeta(depth=2, endgames=english_kings)
    assert str(bot.choose(cg.Checkers("english", state.fen()))) == "7-10"
    assert str(bot.choose(state)) != "7-10"
    assert cg.play(state, bot, bot).outcome().winner is FIRST
