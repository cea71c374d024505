"""No helper in a user's class can change a result, whatever it is called."""

import re
from pathlib import Path

import attrs
import pytest

import combgames as cg
from combgames.core.cursor import NOBODY, Cursor
from combgames.core.seam import Seam
from combgames.testing import check_game

SOURCE = "\n".join(p.read_text("utf-8") for p in Path(cg.__file__).parent.rglob("*.py"))
# Every private name that the library uses anywhere, but for the notebook's own protocol.
PRIVATE = set(re.findall(r"\b_[a-z]\w*[a-z]\b", SOURCE)) - {"_combgames_seam", "_abc_impl"}


@attrs.frozen
class Counters(cg.State[int]):
    impartial = True

    left: int
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return [take for take in (1, 3, 4) if take <= self.left]

    def apply(self, move):
        return type(self)(self.left - move, self.turn.other)


def with_helpers(cls):
    def helper(*arguments, **named):
        raise AssertionError("the library called a user's helper")

    return type(cls.__name__, (cls,), dict.fromkeys(PRIVATE, helper))


def everything(start):
    record = cg.play(start, cg.level("medium"), cg.MCTS(20), seed=1)
    return [
        start.play(3).left,
        start.play("3").left,
        str(record),
        cg.solve(start),
        cg.analyze(start),
        cg.Perfect().decide(start),
        cg.AlphaBeta(3).decide(start),
        cg.grundy(cg.Sum(start, cg.Nim([2]))),
        cg.perft(start, 3),
        cg.to_svg(record),
        cg.MoveEntry(start).click("3").move,
        len(cg.grade(cg.RandomMove(), start, seed=1).mistakes),
        check_game(start).positions,
    ]


def test_a_games_helpers_change_nothing():
    assert {"_position", "_of"} < PRIVATE
    game = with_helpers(Counters)
    assert everything(game(10)) == everything(Counters(10))
    with pytest.raises(cg.IllegalMoveError):
        game(10).play(99)


@pytest.mark.parametrize(
    "cls",
    [
        cls
        for cls in map(cg.__getattr__, cg.__all__)
        if isinstance(cls, type) and issubclass(cls, cg.Strategy)
    ]
    + [cg.State, cg.Nim, cg.Subtraction, cg.Octal, cg.Sum],
)
def test_classes_that_users_extend_have_no_private_member_with_an_everyday_name(cls):
    private = {name for name in dir(cls) if re.fullmatch(r"_[a-z]\w*[a-z]", name)}
    assert {n for n in private if not n.startswith("_combgames_")} <= {"_abc_impl", "_is_protocol"}


class BareCursor(Cursor):
    """Only what a cursor must have."""

    def __init__(self, state):
        super().__init__(state.turn.value)
        self.line = [state]

    def is_over(self):
        return self.line[-1].is_terminal()

    def winner(self):
        return 1 - self.turn if self.is_over() else NOBODY

    def list_moves(self, scope):
        return len(self.line[-1].legal_moves())

    def push(self, index):
        self.line.append(self.line[-1].apply(self.move(index)))
        self.turn ^= 1

    def pop(self):
        self.line.pop()
        self.turn ^= 1

    def move(self, index):
        return self.line[-1].legal_moves()[index]

    def state(self):
        return self.line[-1]

    def key(self):
        return self.line[-1].left


@attrs.frozen
class Bare(Counters):
    pass


class BareSeam(Seam, game=Bare):
    def cursor(self):
        return BareCursor(self.state)


@pytest.mark.skipif(cg.COMPILED, reason="a compiled class takes no subclass from Python")
@pytest.mark.parametrize("strategy", [cg.Perfect(), cg.AlphaBeta(10), cg.MCTS(300)])
def test_a_cursor_needs_only_eight_methods(strategy):
    # The lost heaps of the game that takes 1, 3 or 4 are those that leave 0 or 2 when divided by 7.
    for left in (3, 4, 5, 6, 8, 10):
        assert (left - strategy.choose(Bare(left))) % 7 in (0, 2)
