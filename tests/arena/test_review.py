import math
import pickle
from xml.etree import ElementTree

import attrs
import pytest
from hypothesis import given, settings, strategies as st

import combgames as cg
from tests.games_for_tests import Corridor, Squares
from tests.search.graphs import Uniform, graphs, minimax, move_values

QUICK = {"strategy": cg.AlphaBeta(2), "nodes": 1}


def random_game(start, seed, plies=12):
    return cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=seed, max_plies=plies)


def points(player, winner):
    return 0.5 if winner is None else winner is player


@settings(max_examples=50)
@given(
    graphs() | graphs(cycles=True) | st.just(cg.TicTacToe().play("1 2").play("1 1")),
    st.integers(0, 99),
)
def test_a_small_game_is_judged_as_minimax_would_with_double_moves_and_repeats(start, seed):
    record = random_game(start, seed)
    review = cg.review(record)
    assert (review.record, tuple(move.move for move in review.moves)) == (record, record.moves)
    for move in review.moves:
        truth, values = minimax(move.state), move_values(move.state)
        assert move.exact
        assert move.best_score == points(move.player, truth[0])
        assert move.score == points(move.player, values[move.move][0])
        assert values[move.best] == truth
        expected = "best" if values[move.move] == truth else "blunder" if move.loss else "good"
        assert move.judgement == expected
        assert (move.best == move.move) == (expected == "best")
        assert cg.Record(move.state, move.line).moves[0] == move.best
    assert review.scores == tuple(points(cg.Player.FIRST, minimax(s)[0]) for s in record.states)


def test_the_table():
    review = cg.review(cg.Record(cg.TicTacToe(), ["2 2", "1 2", "3 2"]))
    assert str(review).splitlines() == [
        "Move         Judgement  Better  Score  Loss  Basis",
        "1. X: 2 2         best            50%        exact",
        "2. O: 1 2??    blunder     1 1     0%   50%  exact",
        "3. X: 3 2??    blunder     1 1    50%   50%  exact",
        "",
        "2. O: row 1, column 2?? It throws away a draw: X can now force a win, "
        "starting with row 1, column 1. Instead, row 1, column 1 keeps the draw.",
        "3. X: row 3, column 2?? It throws away a win: best play now leads to a draw. "
        "Instead, row 1, column 1 wins in 5 moves.",
        "X: 1 blunder.",
        "O: 1 blunder.",
        "Accuracy: X 50%, O 0%.",
        "O to move.",
    ]
    assert pickle.loads(pickle.dumps(review)) == review


def test_a_heap_game_of_any_size_is_judged_by_its_theory():
    record = cg.Record(cg.Nim([10**17, 10**16]), ["1 5", f"1 {9 * 10**16 - 5}"])
    judged = [(move.judgement, move.loss, move.exact) for move in cg.review(record).moves]
    assert judged == [("blunder", 1, True), ("best", 0, True)]


@attrs.frozen
class Tolls(Uniform):
    """Endless. A move costs its player a toll, and the first player's 1 is repaid five plies on."""

    def evaluate(self):
        tolls = [(0, 0.1, 0.3, 0.5, 1)[move] for move in self.path]
        lead = sum(tolls[1::2]) - sum(tolls[::2])
        lead += 3 * (self.path[:1] == (4,) and len(self.path) > 5)
        return -lead if len(self.path) % 2 else lead


@pytest.mark.parametrize(
    ("move", "toll", "judgement"),
    [(0, 0, "best"), (1, 0.1, "good"), (2, 0.3, "inaccuracy"), (3, 0.5, "mistake")],
)
def test_an_estimate_is_the_loss_in_expected_score(move, toll, judgement):
    for before in [], [0]:
        judged = cg.review(cg.Record(Tolls(5), [*before, move]), **QUICK).moves[-1]
        assert (judged.judgement, judged.best, judged.exact) == (judgement, 0, False)
        assert judged.loss == pytest.approx(0.5 - 1 / (1 + math.exp(2 * toll)))


@pytest.mark.parametrize(
    "judge", [cg.AlphaBeta(2), cg.MCTS(20, evaluate=lambda state: math.tanh(state.evaluate()))]
)
@pytest.mark.parametrize("turns", [(0, 0, 1), (0, 0, 0), (0, 1, 1), (0, 1, 0)])
def test_hindsight_is_the_movers_own_whoever_moves_next(turns, judge):
    @attrs.frozen
    class Gift(Uniform):
        """Endless. As the first move, 0 takes a point and 1 gives one away."""

        @property
        def turn(self):
            return cg.Player(turns[len(self.path) % 3])

        def evaluate(self):
            given = 2 * self.path[0] - 1 if self.path else 0
            return given if self.turn is cg.Player.SECOND else -given

    for moves in [1], [1, 0, 0]:
        judged = cg.review(cg.Record(Gift(2), moves), judge, nodes=1).moves[0]
        assert (judged.judgement, judged.best, round(judged.score, 2)) == ("blunder", 0, 0.12)
        assert round(judged.best_score, 2) == 0.88


def test_scale_says_what_a_clear_lead_is():
    [judged] = cg.review(cg.Record(Tolls(5), [1]), scale=0.1, **QUICK).moves
    assert (judged.judgement, round(judged.score, 2)) == ("blunder", 0.12)


def test_a_sacrifice_is_cleared_by_what_follows_and_not_by_a_poor_reply():
    def first(moves):
        return cg.review(cg.Record(Tolls(5), moves), **QUICK).moves[0]

    assert first([4]).judgement == "blunder"
    assert first([4, 4, 0]).judgement == "blunder"
    assert first([4] + [0] * 5).mark  # The other replies were never followed up.

    @attrs.frozen
    class Forcing(Tolls):
        def generate_moves(self):
            return [0] if self.path else range(5)

    sound = cg.review(cg.Record(Forcing(5), [4] + [0] * 5), **QUICK).moves[0]
    assert (sound.judgement, sound.best, sound.loss) == ("best", 4, 0)
    assert "sound" in sound.comment


def test_in_checkers_a_shot_is_no_blunder_and_a_gift_is():
    [shot] = cg.review(
        cg.Record(cg.Checkers("english", "B:W22,24,32:B8,11,15"), ["15-19"]), **QUICK
    ).moves
    assert shot.judgement == "best"
    gift = cg.Record(cg.Checkers(), ["11-15", "23-19", "12-16"])
    judged = cg.review(gift, cg.AlphaBeta(3), nodes=1).moves[-1]
    assert (judged.judgement, judged.mark) == ("blunder", "??")
    assert judged.comment.startswith("White can answer 19x12, and gain 1 piece.")


def test_a_win_that_the_draw_counters_forbid_is_not_promised():
    # The kings come back to a position for the third time, which Black could win without the rule.
    start = cg.Checkers("english", "B:WK19:BK10,K14")
    late = cg.Record(start, ["10-7", "19-24", "7-10", "24-19", "10-7", "19-24"]).state
    record = cg.Record(late, ["7-10", "24-19"])
    walk, escape = cg.review(record, cg.AlphaBeta(2)).moves
    assert (walk.score, walk.exact, walk.judgement) == (0.5, True, "blunder")
    assert (escape.score, escape.judgement) == (0.5, "best")


def test_endgame_tables_make_an_ending_exact_and_are_kept(tmp_path):
    record = cg.Record(cg.Checkers("english", "B:WK17:BK26,K32"), ["32-27"])
    assert not cg.review(record, **QUICK).moves[0].exact
    [move] = cg.review(record, cg.AlphaBeta(2), endgames=cg.Endgames(tmp_path), nodes=3000).moves
    assert (move.exact, move.best_score, len(move.line)) == (True, 1, 11)
    assert any(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fen", "endgames"), [("B:WK31,K32:BK1,K2", None), ("B:WK32,K5:BK14,K15,K19", cg.Endgames())]
)
def test_an_ending_too_large_to_search_is_exact_by_its_table(fen, endgames):
    record = random_game(cg.Checkers("english", fen), 1, 1)
    [move] = cg.review(record, endgames=endgames).moves
    assert move.exact
    assert move.best_score == points(move.player, cg.solve(record.start, endgames=endgames).winner)


@pytest.mark.parametrize("strategy", [cg.MCTS(60), cg.level("medium")], ids=type)
def test_any_judge_sees_an_unblocked_line(strategy):
    record = cg.Record(cg.TicTacToe(5, k=4), ["1 1", "5 1", "1 2", "5 3", "1 3", "3 5", "1 4"])
    review = cg.review(record, strategy, nodes=1)
    missed = review.moves[5]
    assert (missed.score, missed.best, missed.exact) == (0, cg.Cell(0, 3), False)
    assert missed.mark
    assert review == cg.review(record, strategy, nodes=1)


@pytest.mark.parametrize(
    "start",
    [cg.MiniCheckers(), cg.ConnectFour(), cg.Othello(6), cg.Hex(5, swap=True), Squares(900)],
    ids=type,
)
def test_every_estimate_hangs_together(start):
    review = cg.review(random_game(start, 0, 5), cg.level("easy"), nodes=1)
    assert len(review.scores) == review.record.plies + 1
    for move in review.moves:
        assert 0 <= move.score <= move.best_score <= 1
        assert (move.best == move.move) == (move.judgement == "best")
        assert cg.Record(move.state, move.line).plies
    str(review).encode("cp1252")


def test_perfect_solves_every_position_or_says_that_it_cannot():
    record = random_game(cg.TicTacToe(), 0)
    assert cg.review(record, cg.Perfect()) == cg.review(record)
    with pytest.raises(cg.BudgetError):
        cg.review(random_game(cg.Checkers(), 0, 2), cg.Perfect(nodes=100))


def test_progress_counts_the_moves():
    reports = []
    cg.review(cg.Record(Corridor(5), [1, 1]), progress=reports.append)
    assert reports == [cg.Progress(done, 2, "moves") for done in (1, 2)]


def test_the_chart_follows_the_scores_and_names_stay_text():
    @attrs.frozen
    class Named(Tolls):
        def player_name(self, player):
            return "<b>&"

    review = cg.review(cg.Record(Named(5), [3, 0, 0, 4]), **QUICK)
    shapes = review.picture().shapes
    floor, _, ceiling, *lines = [s for s in shapes if isinstance(s, cg.drawing.Line)]
    low, high = floor.points[0][1], ceiling.points[0][1]
    heights = [lines[0].points[0][1]] + [line.points[1][1] for line in lines]
    assert heights == pytest.approx([low + (high - low) * score for score in review.scores])
    assert review.scores[1] < 0.3 < 0.7 < review.scores[-1]
    page = ElementTree.fromstring(f"<p>{review._repr_html_()}</p>")
    assert "<b>&: 1 mistake." in "".join(page.itertext())


@pytest.mark.parametrize("width", [300, 720])
def test_the_chart_marks_a_position_and_has_a_target_for_each(width):
    review = cg.review(cg.Record(cg.TicTacToe(), ["1 1", "1 2", "2 2", "3 3"]))
    chart = review.picture(at=2, width=width)
    [blunder] = [s for s in chart.shapes if isinstance(s, cg.drawing.Circle)][:-3]
    assert [(t.id, t.selected) for t in chart.targets] == [(str(n), n == 2) for n in range(5)]
    assert chart.shapes[-1].points[0][0] == blunder.x == pytest.approx(chart.targets[2].centre[0])
    assert all(0 <= t.x < t.x + t.width <= chart.width == width for t in chart.targets)
    assert "plies" not in (chart.to_svg() + str(review)).lower()
    with pytest.raises(cg.ArgumentError, match="at must be"):
        review.picture(at=5)


def test_a_game_with_no_moves_has_an_empty_review():
    review = cg.review(cg.Record(cg.Checkers()))
    assert (review.moves, review.scores) == ((), ())
    assert "<svg" in review._repr_html_()
    assert "no faults" in str(review)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ([cg.TicTacToe()], {}, "expected a Record or a GameTree"),
        (["1. 11-15 *"], {}, "parse_pdn"),
        ([[cg.Record(cg.TicTacToe())]], {}, "one game at a time"),
        ([cg.Record(cg.TicTacToe()), cg.RandomMove()], {}, "scores none"),
        ([cg.Record(cg.TicTacToe())], {"scale": 0}, "scale"),
        ([cg.Record(cg.TicTacToe())], {"endgames": "tables"}, "endgames"),
        ([cg.Record(cg.TicTacToe())], {"nodes": 0}, "nodes"),
    ],
)
def test_bad_arguments_are_refused(arguments, options, message):
    with pytest.raises(cg.ArgumentError, match=message):
        cg.review(*arguments, **options)


def test_a_move_whose_margin_is_unknown_is_not_judged_exactly():
    """Nearly every move wins here, so the result is much cheaper than the margin."""
    played = (
        "e6f4c3d6f5f6g5g4c7c5b4d7e7c6h3c4f3c8b5d8d3f8b8e3e8a8f2b3f7g8b2b7b6a3a4a5a7a6g6h7h5h6h4"
    )
    start = cg.Record(cg.Othello(), played).state
    review = cg.review(cg.Record(start, "g7h8g3g2"), cg.AlphaBeta(1), nodes=300)
    move = review.moves[-1]
    assert "After it White can force a win" in move.comment
    assert (move.best_score, move.margin, move.exact) == (1, None, False)
