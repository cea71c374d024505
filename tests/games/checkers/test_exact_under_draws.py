"""Exact answers are for a state's own draw rules. The truth here is plain minimax."""

import math
import random
from functools import cache

import attrs
import pytest

import combgames as cg
from combgames.core.budget import Budget
from combgames.core.cursor import NEVER
from combgames.core.seam import seam
from combgames.games.checkers.game import CheckersSeam
from combgames.search.solver import Solver
from tests.games.checkers.test_draws import wander
from tests.games.checkers.test_endgame_tables import RULES, on_board, random_endings

FIRST, SECOND = cg.Player
CHASE = "B:WK32:BK1,K2"


def best_for(player, results):
    """Given the winner and the plies after each move, the same before it."""
    if wins := [plies for winner, plies in results if winner is player]:
        return player, min(wins) + 1
    if (None, None) in results:
        return None, None
    return player.other, max(plies for _, plies in results) + 1


def minimax_by(key):
    known = {}

    def minimax(state):
        if outcome := state.outcome():
            return outcome.winner, None if outcome.winner is None else 0
        if key(state) not in known:
            results = [minimax(state.play(move)) for move in state.legal_moves()]
            known[key(state)] = best_for(state.turn, results)
        return known[key(state)]

    return minimax


def with_a_past(variant, pieces, count, most=7, least=0):
    """Endings in which both sides have just gone to and fro for a while."""
    rng = random.Random(1)
    for start in random_endings(variant, pieces, count):
        state, moves = cg.Checkers(variant, start.fen()), []
        for _ in range(rng.randint(least, most)):
            back = "-".join(moves[-2].split("-")[::-1]) if moves[1:] else None
            if legal := [*map(str, state.legal_moves())]:
                moves.append(back if back in legal else rng.choice(legal))
                state = state.play(moves[-1])
        if not state.is_terminal():
            yield state


def without_draws(state):
    return cg.Checkers(state.variant, state.fen(), draws=False)


def assert_all_agree(state, minimax, endgames):
    winner, plies = minimax(state)
    after = {move: minimax(state.play(move)) for move in state.legal_moves()}
    assert endgames.probe(state) == cg.Verdict(winner, plies)
    solution = cg.solve(state, endgames=endgames)
    assert solution.winner is after[solution.move][0] is winner
    assert cg.analyze(state, endgames=endgames) == {
        move: cg.Verdict(who, None if who is None else left + 1)
        for move, (who, left) in after.items()
    }
    assert after[cg.Perfect(endgames=endgames).choose(state)] == (winner, plies and plies - 1)


@pytest.mark.parametrize("name", [*RULES, "brazilian"])
def test_every_variant_agrees_with_minimax_under_a_short_limit(name):
    variant = attrs.evolve(RULES.get(name) or cg.Variant.named(name), size=4, king_move_limit=3)
    minimax, endgames, changed = minimax_by(lambda state: state), cg.Endgames(), 0
    for state in with_a_past(variant, 3, 80, most=2):
        assert_all_agree(state, minimax, endgames)
        changed += endgames.probe(state) != endgames.probe(without_draws(state))
    assert changed or name == "free give-away"  # There nobody can be made to capture.


def test_the_search_alone_agrees_with_minimax(monkeypatch):
    monkeypatch.setattr(CheckersSeam, "tablebase", lambda self, store: None)
    minimax, solver = minimax_by(lambda state: state), Solver(Budget())
    for state in with_a_past(on_board(4, king_move_limit=7), 3, 60, most=6):
        assert solver.result(state) == minimax(state)


@cache
def wins_within(state, player, plies):
    """Brute force, on whole states with their histories."""
    if state.is_terminal() or plies == 0:
        return state.is_terminal() and state.outcome().winner is player
    wins = (wins_within(state.play(move), player, plies - 1) for move in state.legal_moves())
    return any(wins) if state.turn is player else all(wins)


@pytest.mark.parametrize(
    "variant",
    [on_board(6, king_move_limit=8), on_board(6), on_board(6, endgame_draws="international")],
    ids=["king moves", "repetition", "clocks"],
)
def test_each_draw_rule_stops_or_delays_just_the_wins_that_brute_force_says(variant):
    endgames, sure = cg.Endgames(), []
    for state in with_a_past(variant, 3, 3000, least=6):
        hoped = endgames.probe(without_draws(state))
        if 0 < (hoped.plies or 0) <= 6:
            plies = next((n for n in range(9) if wins_within(state, hoped.winner, n)), None)
            verdict = endgames.probe(state)
            assert verdict.plies == plies if plies else (verdict.plies or math.inf) > 8
            tables = seam(state).tablebase(endgames)
            sure.append(tables.is_sure(seam(state).cursor(), Budget(), 10**6))
            assert sure[-1] == (plies == hoped.plies)
        if min(sure.count(False), sure.count(True)) == 8:
            return
    pytest.fail("too few cases")


@pytest.mark.parametrize("name", ["english", "russian", "give-away", "free captures"])
def test_the_plies_to_progress_say_just_which_wins_come_in_time(name):
    variant, endgames = on_board(4, name, king_move_limit=3, endgame_draws="none"), cg.Endgames()
    minimax, late = minimax_by(lambda state: state), 0
    for state in with_a_past(variant, 3, 150, most=2):
        tables, cursor = seam(state).tablebase(endgames), seam(state).cursor()
        while tables.cost(cursor)[0]:
            tables.build(cursor, Budget())
        solving, hoped = seam(state).solving_cursor(tables), tables.value(cursor)
        winners = [player for player in cg.Player if solving.soonest_win(player.value) < NEVER]
        assert (winners or [None]) == [minimax(state)[0]]
        late += hoped and not winners
    assert late


@pytest.mark.slow
@pytest.mark.parametrize("draws", ["international", "russian", "spanish", "pool"])
def test_the_clocks_of_endings_agree_with_minimax(draws):
    """With so short a count of kings' moves, no position can arise three times."""
    variant = on_board(4, "russian", king_move_limit=7, endgame_draws=draws)
    minimax = minimax_by(lambda s: (s.fen(), s._position.king_plies, s._position.clocks))
    endgames = cg.Endgames()
    for state in with_a_past(variant, 4, 100):
        assert_all_agree(state, minimax, endgames)


@pytest.fixture(scope="module")
def kings():
    return cg.Endgames()


def late_chase():
    return wander(cg.Checkers("english", CHASE), 76)[-1]


def short_chase():
    return cg.Checkers(attrs.evolve(RULES["english"], king_move_limit=5), CHASE)


@pytest.mark.parametrize("make", [late_chase, short_chase])
def test_nobody_names_a_winner_in_a_drawn_chase(make, kings):
    state, perfect = make(), cg.Perfect(endgames=kings)
    assert not wins_within(state, FIRST, 7)
    assert kings.probe(without_draws(state)).winner is FIRST
    assert cg.solve(state).winner is None
    assert {kings.probe(state), *cg.analyze(state).values()} == {cg.Verdict(None, None)}
    assert {decision.score for decision in cg.rank(perfect, state)} == {0}
    assert "draw" in perfect.decide(state).reason
    assert "force a win" not in str(cg.review(cg.play(state, perfect, perfect), perfect))


def test_a_win_on_the_last_ply_counts(kings):
    # The last of its 33 plies is a capture.
    for limit, verdict in (33, cg.Verdict(FIRST, 33)), (32, cg.Verdict(None, None)):
        state = cg.Checkers(attrs.evolve(RULES["english"], king_move_limit=limit), CHASE)
        assert kings.probe(state) == verdict


def test_perfect_does_not_walk_into_a_third_repetition(kings):
    start, perfect = cg.Checkers("english", "B:WK19:BK10,K14"), cg.Perfect(endgames=kings)
    state = cg.Record(start, ["10-7", "19-24", "7-10", "24-19", "10-7", "19-24"]).state
    assert str(perfect.choose(without_draws(state))) == "7-10"
    assert str(perfect.choose(state)) != "7-10"
    record = cg.play(state, perfect, perfect)
    assert cg.Verdict(record.outcome().winner, record.plies) == kings.probe(state)
    # The loser takes the draw when it is offered.
    assert state.play("7-10").play(perfect.choose(state.play("7-10"))).outcome().winner is None


def test_a_spent_budget_mentions_the_easier_game():
    with pytest.raises(cg.BudgetError, match="draws=False"):
        cg.solve(cg.Checkers(), nodes=100)
    with pytest.raises(cg.BudgetError, match=r"AlphaBeta$"):
        cg.solve(cg.Checkers(draws=False), nodes=100)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "fen"),
    [
        ("pool", "B:WK1:BK4,K5,K9"),
        ("czech", "W:WKa1,Kc1,Ke1:BKb8"),
        ("international", "W:WK6:BK17,K18"),
    ],
)
def test_perfect_plays_a_small_ending_out_as_it_said(variant, fen):
    state, endgames = cg.Checkers(variant, fen), cg.Endgames()
    perfect, verdict = cg.Perfect(endgames=endgames), endgames.probe(state)
    record = cg.play(state, perfect, perfect)
    assert record.outcome().winner is verdict.winner
    assert verdict.plies in (None, record.plies)
