import pickle
import random
from collections import Counter

import attrs
import pytest
from hypothesis import given, settings, strategies as st

import combgames as cg
from combgames.core.steps import as_routes
from tests.games_for_tests import Squares
from tests.starts import STARTS

DONE = cg.MoveEntry.DONE
WINDMILL = cg.Checkers("english", "W:WK30:B26,18,17,25,1")


@attrs.frozen
class Scripted(cg.State[str]):
    """One move, with the clicks that are paired with it."""

    impartial = True

    moves: tuple
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return [name for name, _ in self.moves]

    def apply(self, move):
        return Scripted((), self.turn.other)

    def clicks(self, move):
        return dict(self.moves)[move]


@attrs.frozen
class Wide(cg.State[int]):
    impartial = True

    moves: range
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return self.moves

    def apply(self, move):
        return Wide(range(0), self.turn.other)


def walk(entry):
    """Every sequence of live clicks that cannot go on, with the move that it makes."""
    if entry.targets():
        assert entry.move is None
        for target in entry.targets():
            yield from walk(entry.click(target))
    elif entry.selected:
        yield entry.selected, entry.move


def check_all_clicks(state):
    reached = dict(walk(cg.MoveEntry(state)))
    assert set(reached.values()) == set(state.legal_moves())
    for move in state.legal_moves():
        assert all(reached[route] == move for route in as_routes(state.clicks(move)))


def check_some_clicks(state, rng):
    moves = state.legal_moves()
    for move in [moves[0], moves[-1], rng.choice(moves)]:
        for route in as_routes(state.clicks(move)):
            assert cg.MoveEntry(state, route).move == move
    entry = cg.MoveEntry(state)
    while entry.targets():
        entry = entry.click(rng.choice(entry.targets()))
    assert entry.move in moves


@pytest.mark.parametrize("game", STARTS)
@settings(max_examples=12)
@given(data=st.data(), seed=st.integers(0, 999))
def test_clicks_reach_exactly_the_legal_moves(game, data, seed):
    start = data.draw(STARTS[game])
    record = cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=seed, max_plies=40)
    for state in record.states:
        if len(state.legal_moves()) <= 200:
            check_all_clicks(state)
        else:
            check_some_clicks(state, random.Random(seed))


@pytest.mark.parametrize(
    "state",
    [
        cg.Subtraction(400, range(3, 400, 7)),
        cg.Subtraction(10**18, [11, 100, 1001, 10**17]),
        cg.Nim([40, 41, 0, 130]),
        cg.Nim([1] * 12 + [0, 12, 3]),
        cg.Octal("4.0734", [24, 25, 61, 1, 2, 3, 4]),
        cg.Octal("0.7", [0] * 11 + [3, 5]),
        cg.Sum(*[cg.Nim([n, 50]) for n in range(11)]),
        cg.Sum(Wide(range(4)), cg.Octal.kayles([30, 3]), cg.Subtraction(0)),
        WINDMILL,
    ],
    ids=lambda state: type(state).__name__,
)
def test_clicks_reach_exactly_the_legal_moves_past_what_is_drawn(state):
    check_all_clicks(state)


@pytest.mark.parametrize("moves", [range(1002), range(5000, 3, -3), range(-600, 600)])
def test_a_long_range_of_moves_is_keyed_in(moves):
    for state in Wide(moves), cg.Sum(Wide(moves), Wide(moves[:2])):
        reached = Counter(move for _, move in walk(cg.MoveEntry(state)))
        assert reached == Counter(state.legal_moves())


def test_an_enormous_take_is_keyed_in():
    entry = cg.MoveEntry(cg.Nim([5, 10**17]), ["heap 2", "(1)", *["(0)"] * 16])
    assert entry.prompt.endswith("10,000,000,000,000,000_")
    assert entry.targets() == ("(0)", DONE)
    assert entry.click("(0)").click(DONE).move == cg.NimMove(1, 10**17)


def test_a_capture_that_ends_where_it_began_has_both_routes():
    assert dict(walk(cg.MoveEntry(WINDMILL))) == {
        ("30", "21", "14", "23", "30"): WINDMILL.legal_moves()[0],
        ("30", "23", "14", "21", "30"): WINDMILL.legal_moves()[0],
    }


def test_a_game_with_no_picture_has_a_target_for_each_move():
    assert dict(walk(cg.MoveEntry(Squares(10)))) == {("1",): 1, ("4",): 4, ("9",): 9}


def test_done_ends_a_move_whose_clicks_begin_another():
    state = Scripted((("short", ("a",)), ("long", ("a", "b")), ("pass", ())))
    assert dict(walk(cg.MoveEntry(state))) == {
        ("a", DONE): "short",
        ("a", "b"): "long",
        (DONE,): "pass",
    }


def test_moves_of_no_clicks_stay_apart_in_a_sum():
    state = cg.Sum(*[Scripted((("pass", ()),))] * 2)
    assert [move for _, move in walk(cg.MoveEntry(state))] == list(state.legal_moves())


def test_moves_with_the_same_clicks_are_offered_by_name():
    state = Scripted((("queen", ("a", "b")), ("rook", (("a", "b"), ("c",)))))
    assert dict(walk(cg.MoveEntry(state))) == {
        ("a", "b", "(1) queen"): "queen",
        ("a", "b", "(2) rook"): "rook",
        ("c",): "rook",
    }


def test_a_forced_pass_has_a_prompt():
    stuck = cg.Othello.from_diagram("OOO./.XX./.XXX/....", turn=cg.Player.FIRST)
    assert cg.MoveEntry(stuck).prompt == "No disc can be placed, so pass"
    assert cg.MoveEntry(cg.Othello()).prompt == ""


def test_an_entry_is_a_value():
    start = cg.MoveEntry(cg.Checkers())
    entry = start.click("11")
    assert (start.selected, entry.selected, entry.targets()) == ((), ("11",), ("15", "16"))
    assert entry.back() == start == start.back()
    assert entry.click("15").back().targets() == ("15", "16")
    assert {pickle.loads(pickle.dumps(entry))} == {cg.MoveEntry(cg.Checkers(), ["11"])}


@pytest.mark.parametrize(
    ("target", "selected"), [("15", ("11", "15")), ("11", ()), ("9", ("9",)), ("32", ("11",))]
)
def test_pick_goes_on_takes_back_starts_again_or_does_nothing(target, selected):
    assert cg.MoveEntry(cg.Checkers(), ["11"]).pick(target).selected == selected


@pytest.mark.parametrize(
    ("state", "clicks", "message"),
    [
        (cg.Checkers(), ["1"], "the piece on 1 is blocked"),
        (cg.Checkers(), ["11", "1"], "the piece on 1 is blocked"),
        (cg.Checkers(), ["22"], "the piece on 22 is White's"),
        (cg.Checkers(), ["15"], "there is no piece on 15"),
        (cg.Checkers(), ["11", "20"], "a man steps one square"),
        (cg.Checkers("english", "B:W14:B1,10"), ["1"], "you must capture: play 10x17"),
        (cg.Checkers("international", "W:W32,35:B27,17,30"), ["35"], "as many as it can"),
        (cg.TicTacToe().play("2 2"), ["2 2"], "that cell is taken"),
        (cg.Subtraction.matches(), ["11"], "you may take 1 to 10, not 11"),
        (cg.Octal.dawsons_kayles([1, 4]), ["heap 1 pin 1"], "you may take 2, not 1"),
        (cg.Sum(cg.Nim([1]), cg.Hackenbush("BR")), ["2: 2"], "edge 2 is red"),
        (cg.Sum(cg.Nim([1]), cg.Hackenbush("R")), ["2: 1"], "part 2 has no move for Left"),
        (cg.Nim([50]), ["heap 1", "(0)"], "not a live target"),
        (cg.Checkers(), ["nonsense"], "not a live target"),
        (cg.Checkers(), [None], "not a live target"),
        (cg.Nim([]), ["1 1"], "the game is over"),
    ],
)
def test_a_click_that_is_ignored_has_its_rule(state, clicks, message):
    assert message in str(cg.MoveEntry(state, clicks[:-1]).why_not(clicks[-1]))


@pytest.mark.parametrize("game", STARTS)
@settings(max_examples=3)
@given(data=st.data())
def test_every_click_in_a_picture_does_something_or_says_why_not(game, data):
    record = cg.play(data.draw(STARTS[game]), cg.RandomMove(), cg.RandomMove(), seed=1, max_plies=9)
    entry = cg.MoveEntry(record.state)
    while entry.targets():
        for target in record.state.picture().targets[:40]:
            is_ignored = entry.pick(target.id) == entry
            assert isinstance(entry.why_not(target.id), cg.MoveError) == is_ignored
        entry = entry.click(data.draw(st.sampled_from(entry.targets())))


@pytest.mark.parametrize(
    ("state", "move", "words"),
    [
        (cg.TicTacToe(), "2 3", "row 2, column 3"),
        (cg.Subtraction(9), "1", "1 match"),
        (cg.Octal.kayles([9]), "1 2 3", "2 skittles from heap 1, leaving 3 and 4"),
        (cg.Sum(cg.Nim([1]), cg.Nim([4])), "2: 1 3", "3 matches from heap 1, in part 2"),
        (cg.Checkers("english", "B:W15,23:B10"), "10x26", "10 to 19 to 26, capturing 15 and 23"),
        (cg.Domineering(3), "2 1", "rows 2 and 3 of column 1"),
        (cg.Hackenbush("RB"), "2", "blue edge 2"),
        (cg.ToadsAndFrogs("TF."), "1", "the toad from 1 to 3"),
        (cg.ConnectFour(), "4", "column 4"),
        (cg.Hex(3, swap=True).play("a1"), "swap", "a swap"),
        (Squares(9), 4, "4"),
    ],
)
def test_a_move_is_put_in_words(state, move, words):
    assert cg.describe_move(state, move) == words


@pytest.mark.parametrize(
    ("state", "clicks", "message"),
    [
        (cg.Checkers(), ["11", "18"], "'18' is not a live target; click '15' or '16'"),
        (cg.Checkers(), [["11"]], "not a live target"),
        (cg.Checkers(), ["11", "15", "19"], "11-15 is already complete"),
        (cg.Checkers(), "11", "a list of targets"),
        (cg.Nim([]), ["1 1"], "the game is over"),
        (cg.Record(cg.Nim([1])), [], r"pass its \.state"),
    ],
)
def test_a_wrong_click_is_explained(state, clicks, message):
    with pytest.raises(cg.GameError, match=message):
        cg.MoveEntry(state, clicks)
