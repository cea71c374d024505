import random

import attrs
import pytest

import combgames as cg

CIRCUIT = "W:WK4:B13,32,37,20"


def moves(variant, fen):
    return [str(move) for move in cg.Checkers(variant, fen).legal_moves()]


def test_a_capture_is_one_move_with_its_route_and_victims():
    (move,) = cg.Checkers("english", "B:W11,19,27:B7").legal_moves()
    assert str(move) == "7x16x23x32"
    assert [square.name for square in move.captured] == ["11", "19", "27"]
    assert (move.start, move.end) == (cg.Square(1, 4, "7"), cg.Square(7, 6, "32"))


def test_a_capture_may_list_its_victims_as_hub_does():
    state = cg.Checkers("international", CIRCUIT)
    assert str(state.parse_move("4x15x13x20x32")) == "4x27x38x15"
    assert str(state.parse_move("4x15x37x20x13")) == "4x31x42x15"
    for text in "4x15x13x20", "4x15x13x32x37", "4x10x13x20x32":
        with pytest.raises(cg.IllegalMoveError):
            state.parse_move(text)


def test_a_blocked_side_has_lost():
    assert moves("english", "W:W9,14,32:B5") == ["9-6", "14-10", "32-27", "32-28"]
    outcome = cg.Checkers("english", "B:W9,14,32:B5").outcome()
    assert outcome == cg.Outcome(cg.Player.SECOND, "Black has no move")


def test_a_side_with_no_pieces_has_lost():
    outcome = cg.Checkers("international", "B:W50:B").outcome()
    assert outcome == cg.Outcome(cg.Player.FIRST, "Black has no pieces left")


def test_two_captures_with_the_same_ends_are_told_apart_by_their_routes():
    state = cg.Checkers("international", CIRCUIT)
    with pytest.raises(cg.AmbiguousMoveError, match="4x27x38x15 or 4x31x42x15"):
        state.play("4x15")
    assert str(state.parse_move("4x42x15")) == "4x31x42x15"
    russian = moves("russian", "W:We3,g3,h4,a5,b2,h2,a3,Kf8:Bc5,e5,g5,g7,h8")
    assert len(russian) == 3
    assert sum(move.startswith("f8") and move.endswith("b4") for move in russian) == 2


def test_every_route_of_a_capture_is_the_same_move():
    state = cg.Checkers("english", "W:WK22:B9,10,17,18")
    (move,) = state.legal_moves()
    assert state.routes(move) == (move.route, move.route[::-1])
    assert state.parse_move("22x15x6x13x22") == state.parse_move("22x22") == move
    assert state.play(cg.CheckersMove(move.route[::-1], move.captured[::-1])) == state.play(move)


@pytest.mark.parametrize(
    "text",
    [
        "11-15",
        "11 15",
        "11,15",
        " 11 – 15\r\n",
        "11x15",
        "F6-E5",
        "f6e5",
        "fe5",
        "1115",
        "11 to 15",
    ],
)
def test_typed_moves(text):
    assert str(cg.Checkers("American").parse_move(text)) == "11-15"


def test_each_variant_writes_its_own_notation_and_reads_both():
    for variant, text in ("russian", "c3:e5"), ("brazilian", "c3xe5"):
        state = cg.Checkers(variant, "W:Wc3:Bd4")
        assert {str(state.parse_move(typed)) for typed in ("22x15", "c3:e5", "с3:е5")} == {text}


@pytest.mark.parametrize(
    ("variant", "fen", "move", "rule"),
    [
        ("english", "B:W18,32:B9,15", "9-13", "you must capture: play 15x22"),
        ("english", "B:W32:B15", "15-11", "men cannot move backward"),
        ("english", "B:W11:B15", "15x8", "even to capture"),
        ("english", "B:W32:B15", "15-22", "steps one square"),
        ("english", "B:W32:BK15", "15-22", "a king steps one square"),
        ("english", "B:W32:B15", "15-16", "diagonal"),
        ("english", "B:W32:B15", "15-18-22", "nothing to capture"),
        ("english", "B:W11,19,27:B7", "7x16", "must go on while it can: play 7x16x23x32"),
        ("english", None, "22-18", "is White's, and Black is to move"),
        ("english", None, "15-18", "no piece on 15"),
        ("english", None, "1-5", "square 5 is taken"),
        ("english", None, "5-14", "its own side"),
        ("english", None, "11-33", "from 1 to 32"),
        ("english", None, "0-5", "from 1 to 32"),
        ("russian", None, "c3-c4", "light square"),
        ("russian", None, "h2-i3", "off the board"),
        ("russian", "W:WKa1:Bc3,d4", "a1:e5", "one piece only"),
        ("russian", "W:WKa1:Bc3,f4", "a1:d4", "land where it can capture again"),
        ("international", "W:W32,35:B27,17,30", "35x24", "as many as it can, here 2 pieces"),
        ("international", None, cg.Checkers().legal_moves()[0], "not a move on this board"),
        ("english", None, True, "not a move on this board"),
    ],
)
def test_an_illegal_move_names_its_rule(variant, fen, move, rule):
    with pytest.raises(cg.IllegalMoveError, match=rule):
        cg.Checkers(variant, fen).play(move)


@pytest.mark.parametrize("text", ["", "11", "castle", "11-", "-11-15", "1" * 50 + "-5"])
def test_what_is_no_move_is_unreadable(text):
    with pytest.raises(cg.UnreadableMoveError, match="such as 9-13"):
        cg.Checkers().play(text)


def test_crowning_in_a_capture_differs_by_variant():
    fen = "W:Wb6:Bc7,e7"
    ends = {name: cg.Checkers(name, fen) for name in ("english", "russian", "brazilian")}
    ends = {name: state.play(state.legal_moves()[0]).fen() for name, state in ends.items()}
    assert ends == {"english": "B:WK2:B7", "russian": "B:WKf6:B", "brazilian": "B:Wf6:B"}


def test_a_variant_of_ones_own():
    variant = attrs.evolve(cg.Variant.named("english"), size=6, forced_capture=False)
    assert cg.Checkers(variant).fen() == "B:W13,14,15,16,17,18:B1,2,3,4,5,6"
    assert moves(variant, "B:W8:B5") == ["5x12", "5-7"]


@pytest.mark.parametrize(
    "rules",
    [
        {"size": 7},
        {"size": 12},
        {"size": 8.0},
        {"home_rows": 5},
        {"flying_kings": "no"},
        {"capture_sign": "-"},
        {"king_move_limit": 0},
        {"endgame_draws": "frisian"},
        {"name": ""},
    ],
)
def test_a_bad_variant_is_refused(rules):
    with pytest.raises(cg.InvalidStateError, match=next(iter(rules))):
        cg.Variant(**rules)


@pytest.mark.parametrize("arguments", [("frisian",), (None,), ([],), ("english", None, "no")])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(cg.InvalidStateError):
        cg.Checkers(*arguments)


def test_capture_first_takes_the_most_and_breaks_ties_at_random():
    state = cg.Checkers("english", "B:W9,11,16,17,18:B5,12")
    chosen = {cg.CaptureFirst().choose(state, random.Random(seed)) for seed in range(30)}
    assert chosen == {move for move in state.legal_moves() if len(move.captured) == 2}
    assert 1 < len(chosen) < len(state.legal_moves())
    optional = cg.MiniCheckers().play("b2-c3").play("c5-d4")
    assert cg.CaptureFirst().decide(optional.play("f2-e3")).reason.startswith("It captures 1 piece")
    with pytest.raises(cg.UnsupportedGameError, match="MiniCheckers and Checkers"):
        cg.CaptureFirst().choose(cg.TicTacToe())


def test_two_moves_at_once_are_named_as_such():
    with pytest.raises(cg.UnreadableMoveError, match="more than one move"):
        cg.Checkers().play("11-15 22-18")


def test_a_row_and_a_column_lead_to_a_piece():
    state = cg.Checkers("russian")
    assert state.square_at(7, 0).name == "a1"
    assert state.pieces()[state.square_at(7, 0)] == cg.Piece(cg.Player.FIRST, king=False)
    assert state.square_at(0, 0) is None
    with pytest.raises(cg.ArgumentError, match="at most 7"):
        state.square_at(8, 1)
