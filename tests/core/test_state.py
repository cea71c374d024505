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


def test_a_move_that_is_text_is_not_taken_for_anothers_notation():
    @attrs.frozen
    class Digits(cg.State[str]):
        last: str = ""
        turn: cg.Player = cg.Player.FIRST

        def generate_moves(self):
            return [] if self.last else ["0", "1"]

        def apply(self, move):
            return Digits(move, self.turn.other)

        def format_move(self, move):
            return str(int(move) + 1)

    assert Digits().play("1").last == "1"
    assert Digits().parse_move("1") == "0"
    record = cg.Record(Digits(), ["0"])
    assert cg.from_json(cg.to_json(record), games=Digits) == record


@attrs.frozen
class Columns(Squares):
    """Moves count from 0, and their notation from 1. Column 0 is full."""

    def generate_moves(self):
        return [1, 2]

    def format_move(self, move):
        return str(move + 1)


def test_a_moves_value_is_never_mixed_up_with_its_notation():
    with pytest.raises(cg.IllegalMoveError, match=r"'1' is not a legal move; .* 2 and 3"):
        Columns(9).play("1")
    with pytest.raises(cg.IllegalMoveError, match=r"3 is not a legal move; .* 1 and 2"):
        Columns(9).play(3)


@pytest.mark.parametrize(
    ("hook", "result"),
    [("ending", False), ("when_stuck", None), ("generate_moves", None), ("apply", None)],
)
def test_a_hook_that_returns_the_wrong_thing_is_named(hook, result):
    game = type("Slip", (Squares,), {hook: lambda *arguments: result})
    start = game(0 if hook == "when_stuck" else 4)
    for work in cg.solve, lambda start: cg.play(start, cg.RandomMove(), cg.RandomMove()).outcome():
        with pytest.raises(cg.InvalidStateError, match=rf"Slip.{hook}\(\) must return"):
            work(start)
