import itertools
import xml.etree.ElementTree as ET

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import combgames as cg
from combgames.drawing import Arrow, Circle, Inset, Line, Picture, Polygon, Target, Text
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
    [cg.Octal("4.77", [6]), Squares(30), cg.Sum(cg.Nim([2]), Lamps((0, 2))), cg.Subtraction(9)],
    ids=lambda state: type(state).__name__,
)
def test_every_verdict_is_shown_in_any_game(state):
    shown = words(cg.to_picture(state, verdicts=cg.analyze(state)))
    badges = [word for word in shown if word.split()[-1][0] in "WL" and word[-1].isdigit()]
    assert len(badges) == len(state.legal_moves())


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
        ({"flipped": "no"}, "True or False"),
        ({"facing": "White"}, "Player.FIRST"),
    ],
)
def test_a_wrong_option_is_explained(options, message):
    with pytest.raises(cg.GameError, match=message):
        cg.to_svg(cg.Nim([3]), **options)
