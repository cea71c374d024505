"""The built-in evaluations, against their definitions and against what any player knows."""

import random
import tracemalloc
from array import array
from itertools import product

import attrs
import pytest
from hypothesis import given

import combgames as cg
from combgames.core.seam import seam
from combgames.games.checkers.evaluation import TERMS, Evaluation, untrained
from combgames.games.learned import Weights, read_weights, rules_of_thumb, weights_file
from combgames.testing import states
from tests.starts import STARTS


def open_lines(state, player):
    """Each line with only the player's marks is worth 1,024, and a quarter for each it lacks."""
    board, k, total = state.board, state.k, 0
    ways = [(0, 1), (1, 0), (1, 1), (1, -1)]
    for row, column, (down, across) in product(range(state.rows), range(state.columns), ways):
        cells = [(row + down * step, column + across * step) for step in range(k)]
        if all(r < state.rows and 0 <= c < state.columns for r, c in cells):
            marks = [board[r][c] for r, c in cells]
            if player in marks and player.other not in marks:
                total += max(1024 // 4 ** marks.count(None), 1)
    return total


@given(STARTS["tictactoe"].flatmap(states))
def test_tic_tac_toe_counts_the_open_lines(state):
    units = open_lines(state, state.turn) * 5 // 4 - open_lines(state, state.turn.other)
    assert state.evaluate() == units / 100
    assert seam(state).cursor().evaluate() == units


@pytest.mark.parametrize("state", [cg.TicTacToe(15, k=5).play("8 8"), cg.Checkers()], ids=type)
def test_an_evaluation_sets_up_no_tables(state):
    state.evaluate()
    tracemalloc.start()
    state.evaluate()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2500


def test_mini_checkers_counts_men_and_the_steps_of_the_leading_three():
    def worth(diagram):
        return cg.MiniCheckers.from_diagram(diagram).evaluate()

    assert worth(".../bbb/.../.../www/...") == 0
    assert worth(".../bbb/.../.../www/w..") == 1
    assert worth(".../bbb/.../w../.ww/...") == pytest.approx(0.2)
    assert worth("b../.bb/.../.../www/...") == pytest.approx(0.2)
    # A fourth man's progress counts for nothing, and nor do steps inside the goal.
    assert worth(".../bbb/.../www/w../...") == worth(".../bbb/.../www/.../w..")
    assert worth("w../.../bbb/.../.ww/...") == worth(".../w../bbb/.../.ww/...")


def features(state, weights):
    evaluation = Evaluation(state._position.rules, weights)
    evaluation.describe(state._position, found := evaluation.new_features())
    return list(found)


def test_each_term_of_checkers_counts_what_its_name_says():
    # White has four men and a central king, and Black has three men.
    for turn, sign in ("W", 1), ("B", -1):
        state = cg.Checkers("english", f"{turn}:W13,21,25,29,K19:B2,3,4")
        terms = dict(zip(TERMS, features(state, untrained(state.variant)), strict=True))
        assert terms.pop("turn") == 1
        assert {name: sign * amount for name, amount in terms.items()} == {
            "men": 1,
            "kings": 1,
            "a king": 1,
            "central kings": 1,
            "steps": 5 - 3,
            "lopsided": 4 - 2,
            "lead": 2 * 40 // 8,
            "advance": 1,
        }


def judged_by(weights, state):
    evaluation = Evaluation(state._position.rules, weights)
    return evaluation.evaluate(state._position, evaluation.new_features()) / 100


def quiet_positions(variant, count, misere=False):
    rng, found = random.Random(1), []
    while len(found) < count:
        state = cg.Checkers(variant, misere=misere)
        for _ in range(rng.randrange(6, 24)):
            state = state.play(rng.choice(state.legal_moves()))
        found += [] if any(move.captured for move in state.legal_moves()) else [state]
    return found


BORROWED = {
    "pool": "russian",
    "brazilian-giveaway": "russian-giveaway",
    "pool-giveaway": "russian-giveaway",
    "italian-giveaway": "english-giveaway",
    "spanish-giveaway": "czech-giveaway",
}


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("variant", cg.VARIANTS)
def test_each_variant_is_judged_by_the_weights_learned_for_its_moves(variant, misere):
    name = variant + "-giveaway" * misere
    learned = read_weights(weights_file(BORROWED.get(name, name)))
    positions = quiet_positions(variant, 8, misere)
    scores = [state.evaluate() for state in positions]
    assert scores == [judged_by(learned, state) for state in positions]
    assert scores != [judged_by(untrained(state.variant), state) for state in positions]


@pytest.mark.parametrize("variant", ["english", "russian", "international"])
def test_a_position_is_worth_the_same_in_a_mirror(variant):
    mirrored = attrs.evolve(cg.Variant.named(variant), mirrored=True)
    endings = [cg.Checkers(variant, fen) for fen in ("B:WK32:BK12,K20", "W:WK18,K23,30:BK5,9")]
    for state in quiet_positions(variant, 8) + endings:
        rows = [
            row[: 2 * state.size + 1].strip("0123456789")[::-1] for row in str(state).split("\n")
        ]
        image = cg.Checkers.from_diagram(rows[: state.size], state.turn, variant=mirrored)
        assert image.evaluate() == cg.Checkers(variant, state.fen()).evaluate()


def test_a_weight_is_blended_from_the_two_nearest_stages():
    # In each of the nine windows, any pattern is worth 8, then 0, then -24 as the men come off.
    weights = Weights(len(TERMS), 3, array("h", [0] * 3 * len(TERMS) + [8, 0, -24] * 9 * 3**8))
    scores = {"W21-32:B1-12": 0.72, "W24-32:B1-9": 0.36, "W27-32:B1-6": 0, "W30-32:B1-3": -1.08}
    for fen, score in scores.items():
        assert judged_by(weights, cg.Checkers("english", f"W:{fen}")) == score


@pytest.mark.parametrize("variant", ["english", "international", "italian"])
def test_a_pattern_is_the_men_of_its_window_in_base_three_as_the_mover_sees_them(variant):
    for state in quiet_positions(variant, 12):
        last, windows = state.size - 1, range(state.size // 2 - 1)
        digits = {}
        for square, piece in state.pieces().items():
            row, column = square.row, square.column
            column = last - column if state.variant.mirrored else column
            if state.player_name(state.turn) == "Black":
                row, column = last - row, last - column
            digits[row, column // 2] = 1 if piece.king else 2 * (piece.player is state.turn)
        expected = [
            len(TERMS)
            + 3**8 * window
            + sum(
                3**place * digits.get((2 * down + place // 2, across + place % 2), 1)
                for place in range(8)
            )
            for window, (down, across) in enumerate(product(windows, windows))
        ]
        assert features(state, read_weights(weights_file(variant)))[len(TERMS) :] == expected


def test_a_score_in_checkers_is_the_same_whatever_was_judged_before():
    start, anything = cg.Checkers("english"), cg.RandomMove()
    games = [cg.play(start, anything, anything, seed=seed) for seed in range(40)]
    cursors = [seam(state).cursor() for game in games for state in game.states[:-1]]
    positions = [cursor.position for cursor in cursors if not cursor.position.kings]
    evaluation = Evaluation(cursors[0].rules, read_weights(weights_file("english")))
    row = evaluation.new_features()
    sums = [evaluation.weights.score(row, evaluation.describe(each, row)) for each in positions]
    assert [evaluation.evaluate(each, row) for each in positions * 2] == sums * 2


@pytest.mark.parametrize("size", [4, 6, 8])
def test_othellos_patterns_are_the_same_whatever_was_judged_before(size):
    cursor, rng = seam(cg.Othello(size)).cursor(), random.Random(size)
    for _ in range(150):
        if cursor.is_over() or (cursor.depth and rng.random() < 0.3):
            cursor.pop()
        else:
            cursor.push(rng.randrange(cursor.list_moves(0)))
        if rng.random() < 0.6:
            assert cursor.evaluate() / cursor.point == cursor.state().evaluate()


def test_othellos_evaluation_is_near_the_solved_lead_in_discs():
    errors, leads = [], []
    for seed in range(12):
        state = cg.play(cg.Othello(), "easy", "easy", seed=seed, max_plies=51).state
        verdict = cg.solve(state, margin=True)
        leads.append(verdict.margin * (1 if verdict.winner is state.turn else -1))
        errors.append(state.evaluate() - leads[-1])
    assert sum(map(abs, errors)) < min(sum(map(abs, leads)) / 2, 9 * len(errors))


def english(fen):
    return cg.Checkers("english", fen).evaluate()


def test_kings_close_in_and_drive_a_lone_king_from_the_double_corner():
    assert english("B:WK32:BK12,K20") > english("B:WK32:BK3,K4") + 0.05
    assert english("W:WK32:BK12,K20") < english("W:WK32:BK3,K4") - 0.05
    assert english("B:WK29:BK18,K14") > english("B:WK32:BK18,K19") + 0.1


@pytest.mark.parametrize(
    ("variant", "too_few", "enough"),
    [
        ("russian", "W:WKc1,Ke1:BKh6", "W:WKc1,Ke1,Kg1,Ka3:BKh4"),
        ("international", "W:WK47,K48,K49:BK1", "W:WK47,K48,K49,K50:BK1"),
    ],
)
def test_a_lead_that_cannot_catch_a_flying_king_counts_for_little(variant, too_few, enough):
    assert 0 < cg.Checkers(variant, too_few).evaluate() < 1
    assert cg.Checkers(variant, enough).evaluate() > 2


def test_a_lead_fades_while_only_kings_move():
    start = cg.Checkers("english", "B:WK32:BK1,K2,K3")
    later = cg.Record(start, ["1-5", "32-28", "5-1", "28-32"]).state
    assert 0.9 * start.evaluate() < later.evaluate() < start.evaluate()


def test_a_small_lead_against_a_flying_king_counts_for_half():
    kings_only = rules_of_thumb(tuple(100 * (name == "kings") for name in TERMS))
    for fen, score in ("W:WKc1,Ke1,Kg1:BKh4", 1), ("W:WKc1,Ke1,Kg1,Ka3:BKh4", 3):
        assert judged_by(kings_only, cg.Checkers("russian", fen)) == score


def test_in_give_away_a_crowd_of_kings_beats_a_lone_one_and_is_judged_so():
    # The crowd can wait, and then feed its kings to the lone one.
    crowd = cg.Checkers("english", "B:WK32:BK1,K2,K3", misere=True)
    assert cg.solve(crowd).winner is crowd.turn
    assert crowd.evaluate() > 0
