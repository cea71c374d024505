import pytest
from hypothesis import given

import combgames as cg
from combgames.testing import states
from tests.starts import STARTS


@pytest.mark.parametrize(
    "fen",
    [
        "W:W31,32,33,K45:B1,2",
        "W:B2,1:WK45,31-33.",
        " w : w 31 - 33, k 45 : b 01, 02 .\r\n",
        '[FEN "W:W31–33,K45:B1-2"]',
        "W:W31,32,33,K45:B1,2:H0:F1",
        "W:Wb4,d4,f4,Kj2:Bb10,d10",
    ],
)
def test_a_fen_is_read_as_people_write_it(fen):
    assert cg.Checkers("international", fen).fen() == "W:W31,32,33,K45:B1,2"


def test_an_algebraic_variant_writes_an_algebraic_fen():
    assert cg.Checkers("russian", "B:WK1,29:BK2-3").fen() == "B:Wa1,Kb8:BKd8,Kf8"


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("W:WK4,WK5,55:B4", "'WK5' is not a square"),
        ("W:W4:B49", "White's man on 4 stands on its crowning row"),
        ("W:W31,55:B4", "no square 55"),
        ("W:WK4:B4", "square 4 is given two different pieces"),
        ("W:W35-31:B4", "runs backward"),
        ("W:W31:W32:B4", "two lists for White"),
        ("W:W31", "no list for Black"),
        ("W31:B4", "side to move"),
        ("?:W31:B4", "side to move"),
        ("W:W:B", "no piece"),
        ("W:W31:B4" + " " * 2000, "at most 2,000"),
        (7, "must be text"),
    ],
    ids=range(12),
)
def test_a_bad_fen_is_refused_with_its_cause(fen, cause):
    with pytest.raises(cg.InvalidStateError, match=cause):
        cg.Checkers("international", fen)


@given((STARTS["checkers"] | STARTS["custom checkers"]).flatmap(states))
def test_a_fen_and_a_printed_board_read_back(state):
    assert cg.Checkers(state.variant, state.fen()).pieces() == state.pieces()
    read = cg.Checkers.from_diagram(str(state), state.turn, variant=state.variant)
    assert read.fen() == state.fen()


@pytest.mark.parametrize("start", [*map(cg.Checkers, cg.VARIANTS), cg.MiniCheckers()], ids=repr)
def test_bits_and_moves_for_either_side(start):
    record = cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=1)
    for state in map(record.state_at, range(0, record.plies, 7)):
        for player in cg.Player:
            for kings in None, True, False:
                assert state.bits(player, kings=kings) == sum(
                    1 << square.row * state.size + square.column
                    for square, piece in state.pieces().items()
                    if piece.player is player and kings in (None, piece.king)
                )
            rules = {"variant": state.variant} if isinstance(state, cg.Checkers) else {}
            turned = type(state).from_diagram(str(state), player, **rules)
            assert state.moves_for(player) == turned.legal_moves()
    assert not any(map(record.state.moves_for, cg.Player))


def test_what_is_no_player_is_a_wrong_argument():
    with pytest.raises(cg.ArgumentError, match=r"player must be Player\.FIRST"):
        cg.Checkers().bits("white")
