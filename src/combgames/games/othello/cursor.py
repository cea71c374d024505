"""Search's view of Othello."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, final

from combgames.core.bits import Dice, count_bits, scramble, shift_right
from combgames.core.cursor import FORCING, NEVER, Cursor, Words
from combgames.core.words import i64
from combgames.games.othello.board import (
    PASS,
    Board,
    bit_at,
    first_spot,
    openings,
    outflanked,
    without_first,
)
from combgames.games.othello.evaluation import evaluate_board, stable_discs

_MOST_MOVES: Final = 60
_LOW_BITS: Final = (1 << 62) - 1


@final
class OthelloCursor(Cursor):
    def __init__(self, start: Board, as_state: Callable[[Board], Any]) -> None:
        super().__init__(start.mover)
        self.selective = start.grid.size > 4
        self.as_state = as_state
        self.board = start
        self.earlier: list[Board] = []
        # The spots listed at each ply. At most every other move is a pass.
        self.listed = bytearray(_MOST_MOVES * (2 * count_bits(start.empty) + 1))
        self.first: i64 = 0  # where this ply's begin

    def is_over(self) -> bool:
        return self.board.is_over()

    def winner(self) -> i64:
        return self.board.leader()

    def count_moves(self) -> i64:
        if self.board.options:
            return count_bits(self.board.options)
        return 0 if self.board.is_over() else 1

    def list_moves(self, scope: i64) -> i64:
        left = self.board.options
        if self.plain and scope == FORCING:
            return 0
        if not left:
            self.listed[self.first] = PASS
            return 1
        count: i64 = 0
        while left and scope != FORCING:
            self.listed[self.first + count] = first_spot(left)
            left = without_first(left)
            count += 1
        return count

    def push(self, index: i64) -> None:
        self.earlier.append(self.board)
        self.board = self.board.after(self.label(index))
        self.first += _MOST_MOVES
        self.turn ^= 1

    def pop(self) -> None:
        self.board = self.earlier.pop()
        self.first -= _MOST_MOVES
        self.turn ^= 1

    def move(self, index: i64) -> Any:
        return self.board.grid.moves[self.label(index)]

    def state(self) -> Any:
        return self.as_state(self.board)

    def key(self) -> object:
        return self.board.key()

    def pack_key(self, words: Words) -> bool:
        words.first, words.second = self.board.key()
        return True

    def rules_key(self) -> object:
        return "Othello", self.board.grid.size

    def fingerprint(self) -> i64:
        own, other = self.board.own, self.board.other
        rest = shift_right(own, 62) + 4 * shift_right(other, 62) + 16 * self.turn
        return scramble(scramble(scramble(own & _LOW_BITS) ^ (other & _LOW_BITS)) ^ rest)

    def evaluate(self) -> i64:
        return evaluate_board(self.board)

    def label(self, index: i64) -> i64:
        return self.listed[self.first + index]

    def promise(self, index: i64) -> i64:
        """Corners first, and then the moves that leave the opponent the fewest replies."""
        board, spot = self.board, self.label(index)
        if spot == PASS:
            return 0
        disc, corners = bit_at(spot), board.grid.corners
        turned = outflanked(disc, board.own, board.other)
        replies = openings(board.other ^ turned, board.own | turned | disc) & (board.empty ^ disc)
        gain = count_bits(disc & corners) - count_bits(replies & corners)
        return 2 * _MOST_MOVES + 3 * gain - count_bits(replies)

    def is_quiet(self) -> bool:
        return self.plain or self.board.options != 0

    def soonest_win(self, player: i64) -> i64:
        board = self.board
        against = board.other if player == self.turn else board.own
        half = board.grid.size * board.grid.size // 2
        if count_bits(against) >= half and count_bits(stable_discs(board.grid, against)) >= half:
            return NEVER
        return 1

    def node_cost(self) -> i64:
        return 50

    def position_bytes(self) -> i64:
        return 250

    def playout(self, dice: Dice) -> i64:
        board = self.board
        while not board.is_over():
            left = board.options
            if left:
                for _ in range(dice.below(count_bits(left))):
                    left = without_first(left)
                board = board.after(first_spot(left))
            else:
                board = board.after(PASS)
        return board.leader()
