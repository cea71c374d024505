import attrs
import pytest

import combgames as cg
from tests.games_for_tests import Squares


@attrs.frozen
class Pairs(Squares):
    def generate_moves(self):
        return [(1, 2), (2, 1)] if self.counters else []

    def apply(self, move):
        return Pairs(self.counters - 1, self.turn.other)


def test_two_methods_make_a_game():
    state = Squares(10)
    assert state.legal_moves() == (1, 4, 9)
    assert state.outcome() is None
    end = state.play(9).play("1")
    assert end.is_terminal()
    assert end.outcome() == cg.Outcome(cg.Player.SECOND, "Player 1 has no move")


@pytest.mark.parametrize("move", [0, -1, 2, True, 10**5000, None, [1], "2"], ids=type)
def test_an_illegal_move_is_refused_with_the_legal_ones(move):
    with pytest.raises(cg.IllegalMoveError, match="1, 4 and 9"):
        Squares(10).play(move)


@pytest.mark.parametrize("text", ["(1, 2)", "1 2", "1,2\r\n", " [1; 2] ", "１ ２"])
def test_typed_moves_are_read_as_people_type_them(text):
    assert Pairs(1).parse_move(text) == (1, 2)


@pytest.mark.parametrize("text", ["", "  ", "1" * 1001, b"1", None], ids=range(5))
def test_what_is_not_a_typed_move_is_unreadable(text):
    with pytest.raises(cg.UnreadableMoveError):
        Squares(10).parse_move(text)


def test_no_move_is_taken_after_the_end():
    with pytest.raises(cg.GameOverError, match="has no move"):
        Squares(0).play(1)


def test_a_typed_move_is_found_in_an_enormous_range_at_once():
    @attrs.frozen
    class Any(Squares):
        def generate_moves(self):
            return range(1, self.counters + 1)

    assert Any(10**18).parse_move(f" {10**18:,}\n") == 10**18
    with pytest.raises(cg.IllegalMoveError):
        Any(10**18).parse_move("0")
