"""The lead in discs that the player to move can expect at the end of the game.

The score is a learned sum (see `games/learned.py`) of a few terms and of patterns. The shapes of
the patterns are those that Michael Buro found for Logistello: every line of four cells or more,
each edge with the two cells that guard its corners, and two blocks in each corner.
"""

from __future__ import annotations

from functools import cache
from typing import Final, final

from combgames.core.bits import count_bits
from combgames.core.words import i64, vec
from combgames.games.learned import END, Weights, weights_named
from combgames.games.othello.kernel import Board, first_spot, sideways, up_and_down, without_first

DISC: Final = 32
TERMS: Final = "moves", "replies", "share of moves", "frontier", "their frontier", "odd", "turn"

Shape = tuple[tuple[int, int], ...]  # rows and columns, from the lowest digit up


def shapes(size: int) -> list[Shape]:
    rows = [tuple((row, column) for column in range(size)) for row in range(size // 2)]
    diagonals = [
        tuple((row, row + offset) for row in range(size - offset)) for offset in range(size - 3)
    ]
    blocks = [
        tuple((row, column) for row in range(height) for column in range(width))
        for height, width in [(3, 3), (2, min(5, size - 1))]
    ]
    return [(*rows[0], (1, 1), (1, size - 2)), *rows[1:], *diagonals, *blocks]


def reflections(shape: Shape, size: int) -> list[Shape]:
    """All eight, the shape itself first."""
    found = [shape]
    found += [tuple((column, row) for row, column in each) for each in found]
    found += [tuple((size - 1 - row, column) for row, column in each) for each in found]
    return found + [tuple((row, size - 1 - column) for row, column in each) for each in found]


@final
class _Layout:
    """Where the patterns lie on a board. The reflections of one shape share its weights."""

    def __init__(self, size: int) -> None:
        blank = [0] * len(TERMS)
        digits: list[list[int]] = [[] for _ in range(64)]
        first_row, margin = len(TERMS), (8 - size) // 2
        for shape in shapes(size):
            for cells in {frozenset(each): each for each in reflections(shape, size)}.values():
                for place, (row, column) in enumerate(cells):
                    digits[8 * (row + margin) + column + margin] += len(blank), 3**place
                blank.append(first_row + 3 ** len(shape) // 2)
            first_row += 3 ** len(shape)
        self.blank = vec[i64](blank)  # the features of an empty board
        # For each spot, the patterns that it is in, each followed by its digit's worth there.
        self.digits = vec[vec[i64]]([vec[i64](each) for each in digits])


@cache
def _layout(size: int) -> _Layout:
    return _Layout(size)


@final
class Evaluation:
    """Judges one board after another. Those of a search differ by a few discs, so it keeps the
    patterns of the last, and changes only their digits for those discs."""

    def __init__(self, size: int, weights: Weights | None = None) -> None:
        weights = weights or weights_named(f"othello-{size}")
        assert weights is not None
        self.weights = weights
        self.layout = _layout(size)
        self.features = self.layout.blank[:]
        self.moves: i64 = size * size - 4  # in a whole game
        self.own: i64 = 0
        self.other: i64 = 0
        self.mover: i64 = 0

    def evaluate(self, board: Board) -> i64:
        return self.weights.score(self.features, self.describe(board))

    def describe(self, board: Board) -> i64:
        """Fill in the `features`, and say how far the game has gone."""
        if board.mover != self.mover:
            self._change_sides()
        self._change_digits(board.own, board.other)
        features, empties = self.features, count_bits(board.empty)
        moves, replies = count_bits(board.options), count_bits(board.replies())
        features[0], features[1] = moves, replies
        features[2] = 32 * (moves + 2) // (moves + replies + 4) - 16
        features[3] = count_bits(_around(board.own) & board.empty)
        features[4] = count_bits(_around(board.other) & board.empty)
        features[5] = empties & 1
        features[6] = 1
        return max(END - END * empties // self.moves, 0)

    def _change_sides(self) -> None:
        """Digits 0 and 2 change places, which reflects each number in that of the empty pattern."""
        features, blank = self.features, self.layout.blank
        for pattern in range(self.weights.terms, len(features)):
            features[pattern] = 2 * blank[pattern] - features[pattern]
        self.own, self.other, self.mover = self.other, self.own, 1 - self.mover

    def _change_digits(self, own: i64, other: i64) -> None:
        features = self.features
        changed = (own ^ self.own) | (other ^ self.other)
        while changed:
            spot = first_spot(changed)
            change = (own >> spot & 1) - (other >> spot & 1)
            change -= (self.own >> spot & 1) - (self.other >> spot & 1)
            digits = self.layout.digits[spot]
            for at in range(0, len(digits), 2):
                features[digits[at]] += change * digits[at + 1]
            changed = without_first(changed)
        self.own, self.other = own, other


def _around(discs: i64) -> i64:
    wide = discs | sideways(discs)
    return wide | up_and_down(wide)
