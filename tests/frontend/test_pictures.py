import itertools
import re
import xml.etree.ElementTree as ET
from types import SimpleNamespace

import attrs
import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import combgames as cg
from combgames.drawing import Arrow, Circle, Inset, Line, Picture, Polygon, Rect, Target, Text
from tests.games_for_tests import Squares
from tests.starts import STARTS


@attrs.frozen
class Lamps(cg.State[int]):
    """Put out one lamp."""

    impartial = True

    lit: tuple[int, ...]
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return self.lit

    def apply(self, move):
        return Lamps(tuple(lamp for lamp in self.lit if lamp != move), self.turn.other)

    def picture(self):
        targets = [Target(lamp, 40 * lamp, 0, 40, 40) for lamp in range(3)]
        return Picture(120, 40, [Circle(20 + 40 * lamp, 20, 9) for lamp in self.lit], targets)


def shapes(picture, kind):
    for shape in picture.shapes:
        if isinstance(shape, Inset):
            yield from shapes(shape.picture, kind)
        elif type(shape) is kind:
            yield shape


def words(picture):
    return [text.text for text in shapes(picture, Text)]


def target(picture, id):
    return next(target for target in picture.targets if target.id == id)


def inside(point, box):
    return box.x <= point[0] <= box.x + box.width and box.y <= point[1] <= box.y + box.height


@pytest.mark.parametrize("game", STARTS)
@settings(max_examples=10)
@given(data=st.data(), plies=st.integers(0, 12), flipped=st.booleans())
def test_every_live_target_can_be_clicked_in_the_picture(game, data, plies, flipped):
    start = data.draw(STARTS[game])
    record = cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=1, max_plies=plies)
    entry = cg.MoveEntry(record.state)
    while entry.targets():
        picture = cg.to_picture(record, entry=entry, flipped=flipped)
        nodes = list(ET.fromstring(picture.to_svg()).iter())
        live = [node.get("data-target") for node in nodes if node.get("data-live")]
        assert sorted(live) == sorted(entry.targets())
        assert not any(node.get("id") or node.tag.endswith("style") for node in nodes)
        chosen = target(picture, data.draw(st.sampled_from(entry.targets())))
        assert [t for t in picture.targets if inside(chosen.centre, t)] == [chosen]
        assert inside(chosen.centre, Target("page", 0, 0, picture.width, picture.height))
        entry = entry.click(chosen.id)
    assert ET.fromstring(record._repr_svg_()).get("role") == "img"


@pytest.mark.parametrize(
    "state",
    [
        cg.Subtraction(10**18, range(1, 10**18)),
        cg.Nim([10**13] * 100_000),
        cg.Octal.kayles([10**14] * 1000),
        cg.Sum(*[cg.Nim([10**14])] * 1000),
    ],
    ids=lambda state: type(state).__name__,
)
def test_enormous_heaps_make_small_pictures(state):
    record = cg.Record(state, [state.legal_moves()[10**12]])
    hint = record.state.legal_moves()[-1]
    assert len(cg.to_svg(record, entry=cg.MoveEntry(record.state), arrows=[hint])) < 100_000


@pytest.mark.parametrize("heap", [0, 1, 20, 21, 100, 120])
def test_each_match_is_drawn(heap):
    assert len(list(shapes(cg.Subtraction(heap).picture(), Circle))) == heap


def test_the_box_holds_the_matches_that_are_not_drawn():
    picture = cg.Nim([1_000_000]).picture()
    assert len(list(shapes(picture, Circle))) == 10
    assert "999,990" in words(picture)


@pytest.mark.parametrize(
    "start",
    [
        cg.Subtraction.matches(),
        cg.Nim([7, 25, 8]),
        cg.Octal.kayles([10, 4]),
        cg.Octal("4.77", [9]),
        cg.Sum(cg.Nim([3, 5]), cg.Octal.kayles([7]), cg.Subtraction(30)),
    ],
    ids=repr,
)
def test_heaps_keep_their_size_and_their_places_through_a_game(start):
    def places(picture):
        return {target.centre for target in picture.targets}

    whole = cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=3)
    pictures = [cg.to_picture(whole.undo(back)) for back in range(whole.plies, -1, -1)]
    assert len({(picture.width, picture.height) for picture in pictures}) == 1
    assert all(places(after) < places(before) for before, after in itertools.pairwise(pictures))


def test_the_skittles_that_were_picked_are_those_that_fall():
    record = cg.Record(cg.Octal.kayles([10]), ["1 1 2"])
    before = cg.to_picture(record)
    pins = ["heap 2 pin 2", "heap 2 pin 3"]
    after = cg.to_picture(record.play(cg.MoveEntry(record.state, pins).move))
    fallen = {t.centre for t in before.targets} - {t.centre for t in after.targets}
    assert fallen == {target(before, pin).centre for pin in pins}


def test_a_piece_is_drawn_where_it_has_landed_in_a_multi_jump():
    state = cg.Checkers("english", "B:W14,15,23:B10")
    picture = cg.to_picture(state, entry=cg.MoveEntry(state, ["10", "19"]))
    assert [target(picture, id).label for id in ("10", "19")] == ["10, empty", "19, Black man"]
    assert picture.height == state.picture().height
    strokes = [line.points for line in picture.shapes if type(line) is Line and not line.dashed]
    assert [inside(end, target(picture, "15")) for line in strokes for end in line] == [True] * 4


def test_each_domino_of_a_record_keeps_its_colour():
    picture = cg.to_picture(cg.Record(cg.Domineering(4), ["1 1", "4 1", "1 3"]))
    fills = [rect.fill[:7] for rect in shapes(picture, Rect) if rect.radius]
    assert len(fills) == 3
    assert fills[0] == fills[2] != fills[1]


def test_kings_wear_crowns_and_are_described():
    picture = cg.Checkers("english", "W:WK30,22:BK1,K2").picture()
    assert len(list(shapes(picture, Polygon))) == 3
    assert "Black kings: 1, 2. White men: 22. White kings: 30." in picture.description
    assert target(picture, "30").label == "30, White king"


def test_the_winning_line_joins_its_ends():
    picture = cg.TicTacToe.from_diagram("OOX/.X./X..").picture()
    ends = target(picture, "1 3").centre, target(picture, "3 1").centre
    assert ends in [line.points for line in shapes(picture, Line)]


def test_a_board_can_face_either_player():
    state = cg.Checkers("english")  # Black, who is first, starts on 1 to 12.

    def black_is_on_top(**options):
        picture = cg.to_picture(state, **options)
        return target(picture, "1").y < target(picture, "32").y

    assert black_is_on_top()
    assert black_is_on_top(facing=cg.Player.SECOND)
    assert not black_is_on_top(flipped=True)
    assert not black_is_on_top(facing=cg.Player.FIRST)
    assert cg.to_svg(cg.Nim([3]), flipped=True) == cg.to_svg(cg.Nim([3]))


@pytest.mark.parametrize("flipped", [False, True])
def test_the_last_move_and_arrows_run_between_their_squares(flipped):
    record = cg.Record(cg.Checkers(), ["11-15"])
    picture = cg.to_picture(record, arrows=["22-18"], flipped=flipped)
    squares = [
        [t.id for point in arrow.points for t in picture.targets if inside(point, t)]
        for arrow in shapes(picture, Arrow)
    ]
    assert squares == [["11", "15"], ["22", "18"]]
    assert picture.description.endswith("Arrows show 22-18. Black played 11-15. White to move.")


def test_verdicts_sit_on_their_cells():
    state = cg.TicTacToe.from_diagram("XX./OO./...")
    picture = cg.to_picture(state, verdicts=cg.analyze(state))
    board = picture.shapes[0].picture.shapes[0]
    cells = board.picture.targets
    badges = {
        next(t.id for t in cells if inside((shape.x, shape.y), t)): words(shape.picture)[0]
        for shape in board.picture.shapes
        if isinstance(shape, Inset)
    }
    assert badges == {"1 3": "W1", "2 3": "D", "3 1": "L2", "3 2": "L2", "3 3": "L2"}
    assert "1 3 wins in 1 ply; 2 3 draws; 3 1 loses in 2 plies" in picture.description


@pytest.mark.parametrize(
    "state",
    [Squares(30), cg.Sum(cg.Nim([2]), Lamps((0, 2))), cg.Subtraction(9)],
    ids=lambda state: type(state).__name__,
)
def test_every_verdict_is_shown_in_any_game(state):
    shown = words(cg.to_picture(state, verdicts=cg.analyze(state)))
    badges = [word for word in shown if re.fullmatch(r"(.* )?[WL]\d*", word)]
    assert len(badges) == len(state.legal_moves())


def board_of(picture):
    """The board of a picture that has panels under it."""
    return picture.shapes[0].picture.shapes[0].picture


def badges_on(state, verdicts=None):
    board = board_of(cg.to_picture(state, verdicts=verdicts or cg.analyze(state)))
    return board, board.shapes[len(state.picture().shapes) :]


def badges_by_target(state, verdicts=None):
    board, added = badges_on(state, verdicts)
    return {
        t.id: "".join(words(badge.picture))
        for badge in added
        for t in board.targets
        if isinstance(badge, Inset)
        and inside((badge.x + badge.width / 2, badge.y + badge.height / 2), t)
    }


def made_up(state, winning, plies=3):
    return {
        move: SimpleNamespace(
            winner=state.turn if move == winning else state.turn.other, plies=plies
        )
        for move in state.legal_moves()
    }


def scores_by_target(state, scores):
    board = board_of(cg.to_picture(state, scores=scores))
    return {
        t.id: (*words(badge.picture), badge.picture.shapes[0].fill != "#fff")
        for badge in board.shapes[len(state.picture().shapes) :]
        for t in board.targets
        if inside((badge.x + badge.width / 2, badge.y + badge.height / 2), t)
    }


@pytest.mark.parametrize(
    ("scores", "texts"),
    [
        ([0.756, -0.001, -12.5], ["0.76", "0", "-12.5"]),
        ([0.0123, 0.0004, -np.inf], ["0.012", "0.0004", "-inf"]),
        ([10**9, 1234.4, 3], ["1e+09", "1234", "3"]),
        ([np.uint8(200), np.float16(0.5), np.int8(-128)], ["200", "0.5", "-128"]),
    ],
)
def test_scores_sit_on_their_cells_and_the_highest_stands_out(scores, texts):
    cells = "2 2", "1 1", "3 3"
    given = dict(reversed(list(zip(cells, scores, strict=True))))
    shown = scores_by_target(cg.TicTacToe(), given)
    assert [shown[cell] for cell in cells] == list(zip(texts, [True, False, False], strict=True))


def test_scores_fit_on_a_row_of_matches():
    state = cg.Nim([3, 8])
    shown = scores_by_target(state, {move: -move.count / 100 - 0.1 for move in state.legal_moves()})
    assert len(shown) == 11
    assert (shown["1 1"], shown["2 8"]) == (("-0.11", True), ("-0.18", False))


def test_scores_with_no_place_are_listed_best_first():
    picture = cg.to_picture(Squares(9), scores={1: 0.2, 4: -1, 9: 7})
    assert [w for w in words(picture) if "→" in w] == ["9  →  7", "1  →  0.2", "4  →  -1"]


def test_each_skittle_shows_the_best_move_that_starts_on_it():
    state = cg.Octal.kayles([5, 3])
    wins = {f"heap 1 pin {pin}": "W7" for pin in range(1, 6)}
    losses = {f"heap 2 pin {pin}": "L8" for pin in range(1, 4)}
    assert badges_by_target(state) == wins | losses
    listed = [w for w in words(cg.to_picture(state, verdicts=cg.analyze(state))) if "→" in w]
    assert listed[:2] == ["1 2  →  W7", "1 2 1  →  W7"]
    assert len(listed) == len(state.legal_moves())


@pytest.mark.parametrize("code", ["0.77", "0.07", "0.137", "4.77", "0.007"])
def test_the_board_shows_a_win_exactly_when_there_is_one(code):
    for heaps in itertools.combinations(range(3, 8), 2):
        state = cg.Octal(code, heaps)
        kinds = {words(b.picture)[0][0] for b in badges_on(state)[1] if isinstance(b, Inset)}
        assert kinds
        assert ("W" in kinds) == (cg.solve(state).winner is state.turn)


def test_a_win_past_the_limit_or_inside_a_box_is_on_the_board():
    state = cg.Nim([300])
    assert badges_by_target(state, made_up(state, state.legal_moves()[-1])) == {
        "heap 1": "W3",
        **{f"1 {count}": "L3" for count in range(1, 11)},
    }


def test_the_board_has_no_badges_if_the_only_win_has_no_place():
    state = Lamps((0, 1, 7))
    assert badges_by_target(state, made_up(state, 7)) == {}
    assert "7  →  W3" in words(cg.to_picture(state, verdicts=made_up(state, 7)))


@pytest.mark.parametrize("plies", [2, 10, 100])
@pytest.mark.parametrize(
    "state", [cg.Nim([3, 4, 5]), cg.Octal("4.77", [6]), cg.TicTacToe(14, k=5)], ids=repr
)
def test_badges_are_full_size_and_apart(state, plies):
    verdicts = made_up(state, state.legal_moves()[0], plies)
    board, badges = badges_on(state, verdicts)
    assert len(badges) == len(board.targets)
    assert all(text.size * b.scale >= 11 for b in badges for text in shapes(b.picture, Text))
    for a, b in itertools.combinations(badges, 2):
        assert abs(a.x - b.x) >= a.width + 3 or abs(a.y - b.y) >= a.height + 3
    if plies == 100:
        assert any(w.endswith("W100") for w in words(cg.to_picture(state, verdicts=verdicts)))


@pytest.mark.parametrize("flipped", [False, True])
def test_square_numbers_are_clear_of_frames_and_brackets(flipped):
    record = cg.Record(cg.Checkers(), ["11-15"])
    entry = cg.MoveEntry(record.state, ["22"])
    picture = cg.to_picture(record, entry=entry, arrows=["24-19"], flipped=flipped)
    marks = picture.shapes[len(record.state.picture().shapes) :]
    frames = [mark for mark in marks if isinstance(mark, Rect)]
    points = [point for mark in marks if isinstance(mark, Line) for point in mark.points]
    squares = [shape for shape in picture.shapes if isinstance(shape, Inset)]
    assert frames
    assert len(squares) == 32
    for square in squares:
        (number,) = shapes(square.picture, Text)
        assert number.size >= 12
        assert inside((square.x + 9, square.y + 9), target(picture, number.text))
        x, y = square.x + number.x, square.y + number.y
        for corner in itertools.product((x - 9, x + 9), (y - 6, y + 6)):
            assert not any(inside(corner, t) for t in [*frames, *picture.targets])
        assert not any(inside(point, Rect(x - 12, y - 9, 24, 18)) for point in points)


def test_the_last_moves_brackets_have_a_halo():
    picture = cg.to_picture(cg.Record(cg.Checkers(), ["11-15"]))
    lines = list(shapes(picture, Line))
    assert len(lines) == 8
    for halo, bracket in zip(lines[:4], lines[4:], strict=True):
        assert halo.points == bracket.points
        assert halo.thickness >= bracket.thickness + 2


@pytest.mark.parametrize("moves", [[], ["1: 1 1"], ["2: 1"]])
def test_only_the_whole_sum_says_who_wins(moves):
    parts = cg.Nim([2, 3]), cg.Subtraction(5), cg.Octal.kayles([4])
    picture = cg.to_picture(cg.Record(cg.Sum(*parts), moves))
    assert [w for w in words(picture) if "wins" in w] == ["The last move of the whole sum wins"]
    assert picture.description.count("wins") == 1


def test_a_heap_game_alone_says_who_wins():
    assert "The last match loses" in words(cg.Nim([1], misere=True).picture())
    assert "The last move wins" in words(cg.Subtraction(1).picture())


@pytest.mark.parametrize("size", [3, 15])
def test_live_cells_have_nothing_solid_in_them(size):
    state = cg.TicTacToe(size, k=3)
    marks = cg.to_picture(state, entry=cg.MoveEntry(state)).shapes[len(state.picture().shapes) :]
    assert len(marks) == size * size
    assert all(isinstance(mark, Rect) and int(mark.fill[7:], 16) < 40 for mark in marks)


def test_a_game_with_no_picture_is_its_text_and_a_button_for_each_move():
    picture = cg.to_picture(Squares(5), entry=cg.MoveEntry(Squares(5)))
    assert words(picture) == [str(Squares(5)), "1", "4"]


def test_a_picture_hook_that_returns_no_picture_is_named():
    class Forgetful(Lamps):
        def picture(self):
            return "<svg/>"

    for game in Forgetful((1,)), cg.Sum(Forgetful((1,))):
        with pytest.raises(cg.ArgumentError, match=r"Forgetful\.picture\(\) must return"):
            cg.to_svg(game)


def test_a_sum_keeps_the_targets_of_a_users_part():
    state = cg.Sum(Lamps((1,)), Lamps((0, 2)))
    picture = cg.to_picture(state, entry=cg.MoveEntry(state))
    assert [t.id for t in picture.targets if t.live] == ["1: 1", "2: 0", "2: 2"]
    assert all(a.x < b.x for a, b in itertools.pairwise(picture.targets))


def test_states_and_records_display_how_the_game_stands():
    assert ">X to move<" in cg.TicTacToe()._repr_svg_()
    assert ">X played 2 2. O to move<" in cg.Record(cg.TicTacToe(), ["2 2"])._repr_svg_()
    assert 'aria-pressed="true"' in cg.MoveEntry(cg.Checkers(), ["11"])._repr_svg_()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"entry": cg.MoveEntry(cg.Nim([1]))}, "of the state drawn"),
        ({"arrows": "1 1"}, "a list of moves"),
        ({"arrows": ["1 9"]}, "heap 1 has only 3"),
        ({"verdicts": ["1 1"]}, "what analyze returns"),
        ({"verdicts": {"1 1": "win"}}, "a verdict from analyze"),
        ({"verdicts": {"1 1": 0.5}}, "numbers go in scores="),
        ({"scores": [0.5]}, "a dict from moves to numbers"),
        ({"scores": {"1 1": float("nan")}}, "the score of '1 1' must be a number"),
        ({"scores": {"1 9": 1}}, "heap 1 has only 3"),
        ({"scores": {}, "verdicts": {}}, "not both"),
        ({"flipped": "no"}, "True or False"),
        ({"facing": "White"}, "Player.FIRST"),
    ],
)
def test_a_wrong_option_is_explained(options, message):
    with pytest.raises(cg.GameError, match=message):
        cg.to_svg(cg.Nim([3]), **options)


@pytest.mark.parametrize(
    ("state", "move", "arrows"), [(cg.Cram(1, 2), "a1-b1", 0), (cg.Clobber(1, 2), "a1-b1", 1)]
)
def test_a_move_is_an_arrow_only_if_it_has_a_direction(state, move, arrows):
    def count(picture):
        insets = [shape.picture for shape in picture.shapes if isinstance(shape, cg.drawing.Inset)]
        own = sum(isinstance(shape, cg.drawing.Arrow) for shape in picture.shapes)
        return own + sum(map(count, insets))

    last = cg.to_picture(cg.Record(state, [move]))
    hint = cg.to_picture(state, arrows=[move])
    judged = cg.to_picture(state, verdicts=cg.analyze(state))
    assert [count(last), count(hint), count(judged)] == [arrows] * 3
    assert last.shapes != state.play(move).picture().shapes


@pytest.mark.parametrize("state", [cg.Subtraction(0), cg.Subtraction(1, [2, 3])])
def test_a_finished_heap_asks_for_no_move(state):
    assert "Take" not in cg.to_svg(state)
    assert "Take" in cg.to_svg(cg.Subtraction(2, state.takes))
