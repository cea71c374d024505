"""The notebook board's decisions, with the messages that its view would send."""

import sys
from types import SimpleNamespace

import pytest

import combgames as cg
from combgames.frontend.notebook import _widget_class


def first_move(state, rng):
    return state.legal_moves()[0]


def send(board, action, value=None, stamp=None):
    board._receive({"action": action, "value": value, "stamp": stamp or board._view()["stamp"]})
    return board._view()


def moves(board):
    return [str(move) for move in board.record.moves]


def test_the_opponent_replies_and_undo_takes_back_both_moves():
    board = cg.NotebookBoard(cg.TicTacToe(), first_move)
    assert send(board, "pick", "2 2")["note"].startswith("O chose row 1, column 1.")
    assert moves(board) == ["2 2", "1 1"]
    assert not send(board, "undo")["can_undo"]
    assert moves(board) == []


def test_the_opponent_opens_for_the_second_player():
    board = cg.NotebookBoard(cg.TicTacToe(), first_move, side=cg.Player.SECOND)
    send(board, "undo")
    assert moves(board) == ["1 1"]


def test_two_people_take_turns_and_undo_one_move():
    board = cg.NotebookBoard(cg.Checkers())
    for target in ["9", "11", "15", "22", "18"]:
        send(board, "pick", target)
    assert moves(board) == ["11-15", "22-18"]
    send(board, "undo")
    assert moves(board) == ["11-15"]


def test_the_slider_only_looks_until_a_move_is_made():
    board = cg.NotebookBoard(cg.Record(cg.TicTacToe(), ["2 2", "1 1"]), first_move)
    assert not send(board, "seek", 1)["can_move"]
    send(board, "pick", "3 3")
    send(board, "seek", 0)
    assert moves(board) == ["2 2", "1 1"]
    send(board, "pick", "1 1")
    assert moves(board) == ["1 1", "1 2"]


def test_a_click_on_a_position_that_has_gone_is_dropped():
    board = cg.NotebookBoard(cg.Nim([5]), first_move)
    stamp = board._view()["stamp"]
    send(board, "pick", "1 1", stamp)
    send(board, "pick", "1 1", stamp)
    assert board.record.state.heaps == (3,)


def test_a_hint_gives_its_reason_and_leaves_the_game_alone():
    state = cg.Nim([1, 2])
    board = cg.NotebookBoard(state, "easy", hints=cg.XorNim())
    reason = cg.XorNim().decide(state).reason
    assert send(board, "hint")["note"] == f"Hint: 1 match from heap 2. {reason}"
    assert moves(board) == []


def test_a_refused_click_is_explained_and_undo_first_takes_back_half_a_jump():
    record = cg.Record(cg.Checkers("english", "W:W19,23,32:B1,10"), ["19-15"])
    board = cg.NotebookBoard(record)
    assert "you must capture" in send(board, "pick", "1")["note"]
    send(board, "pick", "10")
    assert send(board, "pick", "19")["note"] == "Jump again, from 19 to 26"
    assert "aria-pressed" not in send(board, "undo")["svg"]
    assert board.record == record


def test_a_failing_opponent_is_reported_with_its_line_and_the_move_is_kept():
    def unlucky(state, rng):
        return rng.choice([])

    board = cg.NotebookBoard(cg.Nim([5]), unlucky)
    view = send(board, "pick", "1 2")
    assert view["trouble"].splitlines() == [
        "unlucky failed.",
        "IndexError: Cannot choose from an empty sequence",
        f"In unlucky, line {unlucky.__code__.co_firstlineno + 1}:",
        "    return rng.choice([])",
    ]
    assert (moves(board), view["can_undo"], view["busy"]) == (["1 2"], True, False)


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (lambda state: None, "None"),
        (lambda state: "1 9", "only 3"),
        (lambda state: sys.exit(), "SystemExit"),
        (lambda state: state.play("1 9"), 'state.play("1 9")'),
    ],
)
def test_any_failure_of_an_opponent_or_a_hint_is_named(bot, words):
    board = cg.NotebookBoard(cg.Nim([3]), hints=bot)
    hinted = send(board, "hint")["trouble"]
    played = send(cg.NotebookBoard(cg.Nim([5]), bot), "pick", "1 2")["trouble"]
    assert hinted == played
    assert played.startswith("<lambda> failed.")
    assert words in played


def test_the_computer_is_seen_to_think_and_can_be_asked_again_after_an_interrupt():
    seen = []

    def slow(state, rng):
        seen.append(board._widget.view)
        if len(seen) == 1:
            raise KeyboardInterrupt
        return "1 1"

    board = cg.NotebookBoard(cg.Nim([5]), slow)
    board._widget = SimpleNamespace()
    view = send(board, "pick", "1 2")
    assert (seen[0]["headline"], seen[0]["ply"]) == ("The computer is thinking…", 1)
    assert (view["trouble"], view["can_reply"]) == ("slow was interrupted.", True)
    for _ in range(2):  # It never makes your move.
        view = send(board, "reply")
    assert (moves(board), view["trouble"], view["headline"]) == (["1 2", "1 1"], "", "Your move")
    assert board._widget.view == view


@pytest.mark.parametrize(
    ("opponent", "pick", "headline"),
    [
        (first_move, "1 2", "You win!"),
        (first_move, "1 1", "The computer wins"),
        (None, "1 2", "Player 1 wins"),
        (None, "1 1", "Player 2 to move"),
    ],
)
def test_the_headline_gives_the_result(opponent, pick, headline):
    assert send(cg.NotebookBoard(cg.Nim([2]), opponent), "pick", pick)["headline"] == headline


def test_any_level_can_take_the_opponents_place():
    view = cg.NotebookBoard(cg.Nim([5]), "expert")._view()
    assert [name.split()[1] for name in view["opponents"]] == [str(n) for n in range(1, 11)]
    assert view["opponent"] == view["opponents"][-1] == "Level 10 (expert)"
    board = cg.NotebookBoard(cg.Nim([5]), first_move)
    assert board._view()["opponents"] == ["first_move", *view["opponents"]]
    send(board, "opponent", 10)
    assert send(board, "pick", "1 1")["headline"] == "The computer wins"


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    _widget_class.cache_clear()
    with pytest.raises(ImportError, match="'notebook' extra"):
        cg.NotebookBoard(cg.Nim([5]))._repr_mimebundle_()


(CLUB,) = cg.parse_pdn(
    '[Black "Ann"] [Result "0-1"] 1. 11-15 23-19!? {Solid} ({Or} 1... 22-18 2. 15x22) 2. 12-16'
)


def test_a_tree_shows_its_notes_and_its_variations_can_be_followed():
    board = cg.NotebookBoard(CLUB)
    view = board._view()
    assert (view["tags"], view["status"][:10]) == ("Black: Ann\nResult: 0-1", "White wins")
    assert send(board, "seek", 2)["comments"] == "1... 23-19!?\nSolid"
    assert send(board, "seek", 1)["choices"] == ["1... 23-19!?", "1... 22-18"]
    view = send(board, "follow", 1)
    assert (view["comments"], view["ply"], view["plies"], view["choices"]) == ("Or", 2, 3, [])
    assert (moves(board), board.tree) == (["11-15", "22-18", "15x22"], CLUB)


@pytest.mark.parametrize("opponent", [None, first_move])
def test_a_move_on_a_tree_loses_no_line(opponent):
    board = cg.NotebookBoard(CLUB, opponent)
    send(board, "seek", 2)
    for target in ["9", "13"]:
        send(board, "pick", target)
    assert moves(board)[:3] == ["11-15", "23-19", "9-13"]
    assert board.tree.node(3, 0, board.record.plies - 2).record == board.record
    assert board.tree.node(3, 0, 1).delete().tree == CLUB


def test_the_board_goes_past_a_set_up_both_ways():
    (game,) = cg.parse_pdn('1. 11-15 /FEN "B:W21,22:B9,10"/ 30. 9-13')
    board = cg.NotebookBoard(game)
    assert send(board, "seek", 0)["choices"] == ["Before the set-up", "30. 9-13"]
    assert (send(board, "follow", 0)["choices"], moves(board)) == (["Set-up"], ["11-15"])
    send(board, "follow", 0)
    assert moves(board) == ["9-13"]


def test_a_game_in_play_is_the_main_line_and_what_was_undone_a_variation():
    board = cg.NotebookBoard(cg.Record(cg.TicTacToe(), ["2 2", "1 1"]))
    send(board, "undo")
    send(board, "pick", "3 3")
    assert board.tree.record == board.record == cg.Record(cg.TicTacToe(), ["2 2", "3 3"])
    assert [child.move.text for child in board.tree.node(1).children] == ["3 3", "1 1"]
