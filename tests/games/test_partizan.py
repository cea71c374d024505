"""Domineering, Hackenbush, Toads and Frogs, and their sums."""

import attrs
import pytest
from hypothesis import given, settings, strategies as st

import combgames as cg
from tests import starts
from tests.theory.oracles import Wythoff, check_theory, mover_wins
from tests.theory.partizan.definitions import ByRules, Tree, trees

LEFT, RIGHT = cg.Player
BOARD = cg.Domineering.from_diagram("..#/...")
BUSH = cg.Hackenbush("BRB", "GG")
STRIP = cg.ToadsAndFrogs("TTF.F")


def moves(state):
    return [str(move) for move in state.legal_moves()]


def test_the_rules_of_domineering():
    assert moves(BOARD) == ["1 1", "1 2"]
    assert moves(attrs.evolve(BOARD, turn=RIGHT)) == ["1 1", "2 1", "2 2"]
    after = BOARD.play("1 1")
    assert after == BOARD.play("2 1 1 1") == cg.Domineering.from_diagram("#.#/#..", turn=RIGHT)
    assert after.play("2 2").describe() == "Right wins: Left has no move"


@pytest.mark.parametrize(
    "diagram", ["..#|...", "..#\r\n...\r\n", "  . . X\n  . . .", ["..#", "..."], str(BOARD)]
)
def test_ways_to_draw_a_board(diagram):
    assert cg.Domineering.from_diagram(diagram) == BOARD


def test_boards_with_the_same_regions_share_a_key():
    def key(diagram, turn=LEFT):
        return cg.Domineering.from_diagram(diagram, turn=turn).key()

    assert key("..#./.##./####") == key(".###/.##./##..") != key("..#./.###/####")
    assert key("../../#.") == key("..#/...", RIGHT) != key("../../#.", RIGHT)


def test_the_rules_of_hackenbush():
    assert moves(BUSH) == ["1", "3", "4", "5"]
    assert BUSH.play("1").gone == {0, 1, 2}
    arch = cg.Hackenbush.from_edges([(0, 1, "b"), (1, 0, "r"), (1, 1, "g")])
    assert moves(arch.play("1")) == ["2", "3"]
    assert arch.play("1").play("edge 2").gone == {0, 1, 2}


def test_the_rules_of_toads_and_frogs():
    assert (moves(STRIP), STRIP.play("2").strip) == (["2-4"], "T.FTF")
    assert moves(STRIP.play("2")) == ["3-2"]
    assert moves(cg.ToadsAndFrogs("TT.TFF.")) == ["2-3"]
    assert cg.ToadsAndFrogs(" t t _ f ") == cg.ToadsAndFrogs("TT.F")


@pytest.mark.parametrize(
    ("state", "move", "rule", "code", "values"),
    [
        (BOARD, "1 1 1 2", "vertical", "wrong_direction", {"player": "Left", "vertical": True}),
        (BOARD, "1 1 2 2", "share a side", "not_a_domino", {}),
        (BOARD, "3 1", "from 1 to 2", "no_such_row", {"rows": 2}),
        (BOARD, "1 0", "from 1 to 3", "no_such_column", {"columns": 3}),
        (BOARD, "1 3", "is filled", "domino_overlaps", {"start": "1 3", "cell": "1 3"}),
        (BOARD, "2 1", "over the edge", "domino_over_edge", {"start": "2 1"}),
        (BOARD, "1", "such as 2 3", "unreadable", {"text": "1", "example": "2 3"}),
        (BUSH, "6", "from 1 to 5", "no_such_edge", {"edges": 5}),
        (BUSH, "2", "is red", "wrong_colour", {"edge": 2, "player": "Left", "colour": "red"}),
        (BUSH.play("1"), "2", "has fallen", "edge_gone", {"edge": 2}),
        (BUSH, 1, "give a HackenbushMove", "not_a_move", {"move": "1"}),
        (STRIP, "6", "from 1 to 5", "off_the_strip", {"squares": 5}),
        (STRIP, "3", "none on 3", "no_animal", {"player": "Left", "animal": "toad", "square": 3}),
        (STRIP, "1", "is blocked", "animal_blocked", {"animal": "toad", "square": 1}),
        (STRIP, "2-3", "only to 4", "wrong_hop", {"square": 2, "end": 4}),
        (cg.Sum(BUSH, STRIP), "2: 6", "in part 2, there", "off_the_strip", {"squares": 5}),
        (cg.Sum(BUSH), "2: 1", "no part 2", "no_such_part", {"part": 2, "parts": 1}),
        (cg.Sum(BUSH, cg.Nim([])), "2: 1", "no move left", "part_finished", {"part": 2}),
        (
            cg.Sum(BUSH, cg.Hackenbush("R")),
            "2: 1",
            "no move for Left",
            "no_move_in_part",
            {"part": 2, "player": "Left"},
        ),
    ],
)
def test_a_refusal_names_the_rule(state, move, rule, code, values):
    with pytest.raises(cg.MoveError, match=rule) as caught:
        state.play(move)
    assert (caught.value.code, caught.value.values) == (code, values)


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: cg.Domineering(0, 3), "rows"),
        (lambda: cg.Domineering(51), "at most 2,500 cells"),
        (lambda: cg.Domineering(2, filled=[(2, 0)]), "filled cell's row"),
        (lambda: cg.Domineering(2, turn="left"), "turn"),
        (lambda: cg.Domineering.from_diagram("../."), "row 2 has 1 cell"),
        (lambda: cg.Domineering.from_diagram("../.?"), r"row 2 has '\?'"),
        (lambda: cg.Hackenbush("B", "BY"), "stalk 2 has 'Y'"),
        (lambda: cg.Hackenbush([(0, 1, "blue")]), "from_edges"),
        (lambda: cg.Hackenbush("B" * 10**7), "at most 5,000 edges"),
        (lambda: cg.Hackenbush.from_edges([(0, 1, "pink")]), "edge 1 must be"),
        (lambda: cg.Hackenbush.from_edges([(0, 1)]), "two points and a colour"),
        (lambda: cg.Hackenbush.from_edges([(0, 1, "b"), (2, 3, "r")]), "edge 2.*not joined"),
        (lambda: cg.ToadsAndFrogs("TT  FF"), "not a space"),
        (lambda: cg.ToadsAndFrogs("T.X"), "square 3"),
        (lambda: cg.ToadsAndFrogs(""), "from 1 to 5,000"),
    ],
)
def test_bad_positions(make, why):
    with pytest.raises(cg.InvalidStateError, match=why):
        make()


@pytest.mark.parametrize(
    ("state", "clicks", "move"),
    [
        (BOARD, ["2 2", "1 2"], "1 2"),
        (BUSH, ["4"], "4"),
        (STRIP, ["2"], "2-4"),
        (cg.Sum(*[BUSH] * 19, BOARD), ["20: 1 1", "20: 2 1"], "20: 1 1"),
    ],
)
def test_clicks(state, clicks, move):
    entry = cg.MoveEntry(state, clicks)
    assert entry.move == state.parse_move(move)
    assert set(clicks) <= {target.id for target in state.picture().targets}


@given(starts.domineering(4) | starts.hackenbush(7) | starts.toads_and_frogs(8))
def test_one_game_is_played_by_its_value(state):
    check_theory(state)


@settings(max_examples=20)
@given(starts.domineering(4))
def test_a_search_of_domineering_agrees_with_brute_force(state):
    for move, verdict in cg.analyze(state).items():
        assert (verdict.winner is state.turn) != mover_wins(state.play(move))


def test_a_board_too_large_to_value_is_searched():
    solution = cg.solve(cg.Domineering(5))
    assert (solution.winner, solution.nodes > 0) == (RIGHT, True)


parts = starts.small_parts | trees.map(Tree) | st.just(Wythoff(1, 1)) | st.just(cg.Nim([5]))


@given(st.lists(parts, max_size=3), starts.players)
def test_a_sum_is_played_by_its_values(games, turn):
    state = cg.Sum(*games, turn=turn)
    assert cg.value(state) == sum(map(cg.value, games))
    assert state.impartial == all(game.impartial for game in games)
    check_theory(state)


def test_a_sum_has_the_value_that_its_rules_give():
    state = cg.Sum(BOARD, cg.Hackenbush("GB"), cg.Nim([2]))
    assert cg.value(state) == cg.value(ByRules(state)) == cg.Value("+-1 + ^* + *2")
    with pytest.raises(cg.UnsupportedGameError, match=r"value\(\)"):
        cg.grundy(state)


def test_the_reason_gives_the_values():
    state = cg.Sum(cg.Domineering(2, 3), cg.Hackenbush("RRB"), cg.Nim([2]))
    reasons = {cg.solve(state).reason} | {
        strategy.decide(state).reason for strategy in (cg.Perfect(), cg.level("expert"))
    }
    assert reasons == {
        "The parts have the values {2|-1/2}, -3/2 and *2, which make a total of {1/2*2|-2*2}. "
        "Playing 1 2 in part 1 changes its value from {2|-1/2} to 2, and leaves a total of 1/2*2. "
        "That total is >= 0, so Right moves and loses."
    }


@pytest.mark.parametrize("turn", [LEFT, pytest.param(RIGHT, marks=pytest.mark.slow)])
def test_twenty_boards_are_played_with_no_search(turn):
    boards = [cg.Domineering(rows, columns) for rows in (2, 3, 4) for columns in (2, 3, 4)]
    others = [cg.ToadsAndFrogs("TT..FF"), cg.Hackenbush("GBR", "GRB", "GG")]
    state = cg.Sum(*boards, *boards, *others, turn=turn)
    solution = cg.solve(state)
    assert (solution.winner, solution.nodes) == (cg.value(state).winner(turn), 0)
    players = [cg.Perfect(), cg.level("hard")][:: 1 if solution.winner is LEFT else -1]
    assert cg.play(state, *players, seed=1).outcome().winner is solution.winner


def test_a_sum_too_large_to_value_is_searched_by_its_parts_evaluations():
    state = cg.Sum(cg.Domineering(9).play("1 2"), cg.Hackenbush("BB"), cg.Nim([3]), turn=RIGHT)
    assert state.evaluate() == state.parts[0].evaluate() + state.parts[1].evaluate() < 0
    assert cg.level("hard").decide(state).depth >= 1


def test_a_huge_heap_beside_a_board():
    state = cg.Sum(cg.Nim([10**17]), cg.Hackenbush("GB"), cg.Hackenbush("GR"), turn=RIGHT)
    assert cg.value(state.play(cg.solve(state).move)) <= 0
