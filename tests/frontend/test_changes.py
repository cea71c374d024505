"""The data that animates a move, against the boards before and after it."""

import pytest

import combgames as cg
from examples.chomp import Chomp
from tests.starts import SAMPLES

FIRST, SECOND = cg.Player


def board_of(state):
    """Each piece's owner by place, from the game's public attributes alone."""
    if isinstance(state, cg.Checkers | cg.MiniCheckers):
        return {at.name: piece.player for at, piece in state.pieces().items()}
    if isinstance(state, cg.ToadsAndFrogs):
        owners = {"T": FIRST, "F": SECOND}
        return {str(n): owners[a] for n, a in enumerate(state.strip, 1) if a != "."}
    lettered = isinstance(state, cg.Othello | cg.Hex)
    return {
        f"{chr(96 + column)}{row}" if lettered else f"{row} {column}": owner
        for row, cells in enumerate(state.board, 1)
        for column, owner in enumerate(cells, 1)
        if owner is not None
    }


BOARDS = cg.TicTacToe, cg.ConnectFour, cg.Othello, cg.Hex, cg.Checkers, cg.ToadsAndFrogs


@pytest.mark.parametrize("start", [s for game in BOARDS for s in SAMPLES[game]])
def test_the_changes_turn_each_board_into_the_next(start):
    record = cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=2, max_plies=80)
    board = board_of(start)
    for state, move in zip(record.states, record.moves, strict=False):
        for change in cg.changes(state, move):
            if change.kind != "appeared":
                assert board.pop(change.places[0]) is change.player
            if change.kind != "went":
                assert change.places[-1] not in board
                board[change.places[-1]] = change.player
        assert board == board_of(state.play(move))


@pytest.mark.parametrize(
    ("state", "move", "expected"),
    [
        (
            cg.Checkers("english", "B:WK18,27:B14"),
            "14x32",
            "moved man FIRST 14 23 32; went king SECOND 18; went man SECOND 27; "
            "went man FIRST 32; appeared king FIRST 32",
        ),
        (cg.Othello(), "d3", "appeared disc FIRST d3; went disc SECOND d4; appeared disc FIRST d4"),
        (cg.Hex(3, swap=True).play("b1"), "swap", "went stone FIRST b1; appeared stone SECOND a2"),
        (cg.Domineering(2), "1 2", "appeared domino FIRST 1 2 2 2"),
        (cg.Hackenbush("BRG"), "1", "went edge FIRST 1; went edge SECOND 2; went edge 3"),
        (cg.Subtraction(9), "4", "went counter heap 1 x4"),
        (cg.Octal.kayles([9]), "1 2 3", "went counter heap 1 x2; moved counter heap 1 heap 2 x4"),
        (cg.Sum(cg.Nim([1]), cg.Nim([1, 5])), "2: 2 3", "went counter 2: heap 2 x3"),
    ],
)
def test_each_game_names_its_pieces(state, move, expected):
    def in_words(kind, piece, player, places, number):
        words = [kind, piece, player and player.name, *places, number > 1 and f"x{number}"]
        return " ".join(filter(None, words))

    assert "; ".join(in_words(*change) for change in cg.changes(state, move)) == expected


def test_a_users_game_has_the_targets_of_its_picture():
    state = Chomp((2, 2))
    bite = next(move for move in state.legal_moves() if state.play(move).rows == (2, 1))
    [change] = cg.changes(state, bite)
    assert (change.kind, list(change.places)) == ("went", state.clicks(bite))
    with pytest.raises(cg.IllegalMoveError):
        cg.changes(cg.Nim([1]), "1 2")
