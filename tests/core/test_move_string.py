"""A whole game's moves in one string."""

import re

import pytest
from hypothesis import given, settings, strategies as st

import combgames as cg
from combgames.testing import records
from tests.starts import STARTS

WITH_A_PASS = "f5 f6 d3 g5 h5 h4 f7 h6 pass c5"


@pytest.mark.parametrize(
    ("start", "moves", "texts"),
    [
        (
            cg.Othello(),
            ["f5", "d6", "c3"],
            [
                "f5d6c3",
                "F5 D6 C3",
                " F5d6,C3\n",
                "1. f5 d6 2. c3",
                "1.f5d6 2.c3",
                "1.f5d62.c3",
                "1.f52.d63.c3",
                "1) f5 2) d6 c3.",
            ],
        ),
        (
            cg.Othello(),
            WITH_A_PASS.split(),
            ["f5 f6 d3 g5 h5 h4 f7 h6 c5", "F5F6D3G5H5H4F7H6PAC5", "f5f6d3g5h5h4f7h6--c5"],
        ),
        (cg.Hex(swap=True), ["b2", "swap", "a10", "a1"], ["1.b2 2.swap 3.a10 4.a1", "b2swapa10a1"]),
        (
            cg.ConnectFour(),
            ["4", "4", "5", "3"],
            ["4453", "4 4 5 3", "4,4,5,3", "1. 44 2. 53", "1.4 4 2.5 3", "4. 4. 5. 3", "４４５３"],
        ),
        (cg.ConnectFour(4, 12), ["10", "3"], ["103", "10 3"]),
        (
            cg.Checkers(),
            ["11-15", "22-18", "15x22"],
            ["1. 11-15 22-18 2. 15x22", "1.11-15 1... 22–18 2.15X22", "11-15, 22-18, 15x22"],
        ),
        (cg.Checkers("russian"), ["c3-d4", "f6-e5"], ["c3-d4 f6-e5", "C3D4 F6E5"]),
        (
            cg.TicTacToe(),
            ["2 2", "1 3"],
            ["2 2, 1 3", "2 2 1 3", "2,2 1,3", "(2, 2), (1, 3)", "1. 2 2 2. 1 3", "2 2\n1 3"],
        ),
        (cg.Subtraction.matches(), ["10", "1"], ["10 1", "10, 1"]),
        (cg.Nim([1]), [], ["", " \n"]),
    ],
)
def test_moves_as_players_write_them(start, moves, texts):
    for text in texts:
        assert cg.Record(start, text) == cg.Record(start, moves), text


def test_a_list_may_leave_out_a_pass_and_one_move_may_not():
    moves = WITH_A_PASS.split()
    assert cg.Record(cg.Othello(), [*moves[:-2], "c5"]) == cg.Record(cg.Othello(), moves)
    with pytest.raises(cg.IllegalMoveError, match="must pass"):
        cg.Record(cg.Othello(), moves[:-2]).play("c5")


@pytest.mark.parametrize(
    ("start", "text", "written"),
    [
        (cg.Othello(), WITH_A_PASS, "f5f6d3g5h5h4f7h6c5"),
        (cg.Othello(), WITH_A_PASS[:-3], "f5f6d3g5h5h4f7h6pass"),
        (cg.ConnectFour(), "4 4 5 3", "4453"),
        (cg.ConnectFour(4, 12), "1 1 2", "1 1 2"),
        (cg.Checkers(), "1. 11-15 22-18", "11-15 22-18"),
        (cg.TicTacToe(), "2 2 1 3", "2 2, 1 3"),
    ],
)
def test_a_record_writes_the_plainest_string(start, text, written):
    assert cg.Record(start, text).to_text() == written


@pytest.mark.parametrize("game", STARTS)
@settings(max_examples=8)
@given(data=st.data())
def test_every_game_reads_its_own_string(game, data):
    record = data.draw(records(STARTS[game]))
    assert cg.Record(record.start, record.to_text()).moves == record.moves


@pytest.mark.parametrize(
    ("start", "text", "error", "message"),
    [
        (cg.ConnectFour(4, 12), "4112", cg.AmbiguousMoveError, "ply 2: .* '1' or '1[12]'"),
        (cg.Subtraction(10**6, range(1, 20)), "1" * 300, cg.AmbiguousMoveError, "semicolon"),
        (cg.Othello(), "f5d6a1", cg.IllegalMoveError, "ply 3: a disc must outflank"),
        (cg.Othello(), "f5 dog", cg.UnreadableMoveError, "ply 2: cannot read 'dog'"),
        (cg.Othello(), "f5 PA", cg.IllegalMoveError, "ply 2: a player may pass only"),
        (cg.ConnectFour(), "4458", cg.MoveError, "ply 4: "),
        (cg.ConnectFour(), "12121213", cg.GameOverError, "ply 8: the game is over"),
        (cg.Subtraction.matches(), "3 12 4", cg.IllegalMoveError, "ply 2: you may take 1 to 10"),
        (cg.TicTacToe(), "2 2, 1, 3 3", cg.MoveError, "ply 2: "),
        (cg.Othello(), "f5" * 50_001, cg.ArgumentError, "at most 100,000"),
    ],
    ids=range(10),
)
def test_a_string_that_is_wrong_or_ambiguous(start, text, error, message):
    with pytest.raises(error, match=message):
        cg.Record(start, text)


def test_move_numbers_need_no_spaces_even_after_digits():
    moves = [f"{column}{row}" for column in "ab" for row in (1, 2, 9, 10, 11)] + ["c1"]
    text = "".join(f"{number}.{move}" for number, move in enumerate(moves, 1))
    assert cg.Record(cg.Hex(), text) == cg.Record(cg.Hex(), moves)
    assert cg.Record(cg.ConnectFour(), "1.442.53").to_text() == "4453"


@pytest.mark.parametrize("text", ["f5d6c", "f5d6ccd3", "f5d6z"])
def test_a_slip_in_a_run_of_cells_is_named_by_its_ply(text):
    with pytest.raises(cg.UnreadableMoveError, match=f"ply 3: cannot read '{re.escape(text[4:])}'"):
        cg.Record(cg.Othello(), text)
