"""In a browser `len` has 32 bits. Nothing may call it on a longer list of moves."""

import builtins
import random
from contextlib import suppress

import attrs
import pytest

import combgames as cg
from combgames.core.lazy_moves import how_many, pick
from combgames.games.nim.moves import LazyNimMoves
from combgames.testing import check_game


@attrs.frozen
class Countdown(cg.State[int]):
    left: int
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return range(1, self.left + 1)

    def apply(self, move):
        return Countdown(self.left - move, self.turn.other)


STARTS = [
    cg.Nim([10**10, 3]),
    cg.Subtraction(10**11, range(1, 10**10)),
    cg.Subtraction(10**11, range(1, 10**11, 2)),
    cg.Octal("0.77", [10**10]),
    cg.Sum(cg.Nim([10**10]), cg.Subtraction(10**11, range(1, 10**10))),
    Countdown(10**10),
]


def narrow_len(sized, wide_len=len):
    if (size := wide_len(sized)) >= 2**31:
        raise OverflowError("cannot fit 'int' into an index-sized integer")
    return size


def click_through(start):
    entry = cg.MoveEntry(start)
    for _ in range(3):
        entry = entry.click(list(entry.targets())[-1]) if entry.move is None else entry
    return entry.prompt, entry.targets()


USES = {
    "random": lambda start: cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=1, max_plies=4),
    "level": lambda start: cg.level("easy").decide(start, random.Random(1)),
    "alpha-beta": lambda start: cg.AlphaBeta(nodes=20).decide(start),
    "mcts": lambda start: cg.MCTS(2).choose(start, random.Random(1)),
    "solve": lambda start: cg.solve(start, nodes=5000),
    "analyze": lambda start: cg.analyze(start, nodes=100),
    "rank": lambda start: cg.rank("easy", start),
    "review": lambda start: cg.review(cg.Record(start, start.legal_moves()[:1]), nodes=100),
    "tree": lambda start: cg.minimax_tree(start, depth=1, nodes=100).value,
    "text": lambda start: start.play(start.format_move(start.legal_moves()[-1])),
    "moves": lambda start: (repr(moves := start.legal_moves()), moves[5:] == moves[6:]),
    "picture": lambda start: start.picture(),
    "clicks": click_through,
    "grade": lambda start: repr(cg.grade(cg.RandomMove(), start, sample=2, nodes=100).mistakes),
    "openings": lambda start: cg.openings(start, 1, 1, seed=1),
    "laws": lambda start: check_game(start, positions=2, max_plies=2) and None,
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("start", STARTS, ids=lambda start: type(start).__name__)
def test_a_32_bit_len_changes_nothing(start, use, monkeypatch):
    def result():
        with suppress(cg.BudgetError, cg.ArgumentError):
            return USES[use](start)
        return "refused"

    with monkeypatch.context() as patch:
        patch.setattr(builtins, "len", narrow_len)
        narrow = result()
    assert narrow == result()


def test_a_list_too_long_for_any_len_works_where_python_would_call_it_unseen():
    moves = LazyNimMoves((10**30, 1))
    assert moves
    assert not moves[10**31 :]
    assert next(reversed(moves)) == moves[-1] == cg.NimMove(1, 1)
    assert how_many(moves[::2]) == 10**30 // 2 + 1
    entry = cg.MoveEntry(Countdown(10**30)).click("enter a move")
    assert len(entry.targets()) >= 9


@pytest.mark.parametrize("moves", [(), range(0), range(3, 40, 7), range(9, -9, -4), [1, 2], "a"])
def test_counting_and_picking_are_pythons_own(moves):
    assert how_many(moves) == len(moves)
    for seed in range(20 * bool(moves)):
        assert pick(moves, random.Random(seed)) == random.Random(seed).choice(moves)
