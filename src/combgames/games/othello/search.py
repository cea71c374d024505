"""Search's view of Othello."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, final

from combgames.core.bits import Dice, count_bits, scramble, shift_right
from combgames.core.budget import Budget
from combgames.core.cursor import FORCING, NEVER, Cursor, Words
from combgames.core.words import append, extend, i64, vec
from combgames.games.othello.endgame import Endgame, ending_cost
from combgames.games.othello.evaluation import DISC, Evaluation
from combgames.games.othello.kernel import (
    PASS,
    Board,
    Rules,
    bit_at,
    first_spot,
    openings,
    outflanked,
    without_first,
)

_MOST_MOVES: Final = 64
_LOW_BITS: Final = (1 << 62) - 1


def stable_discs(rules: Rules, discs: i64) -> i64:
    """Discs that can never be turned: on each of four lines, they touch the rim or another such."""
    cells = rules.cells
    # A cell is inside a line if it has a neighbour both ways.
    across = cells & (cells << 1) & (cells >> 1) & 0x7E7E7E7E7E7E7E7E
    down = cells & (cells << 8) & (cells >> 8) & 0x00FFFFFFFFFFFF00
    inside = across & down
    stable = discs & rules.corners
    while True:
        held = discs & (~across | (stable << 1) | (stable >> 1))
        held &= ~down | (stable << 8) | (stable >> 8)
        held &= ~inside | (stable << 7) | (stable >> 7)
        held &= ~inside | (stable << 9) | (stable >> 9)
        if held == stable:
            return stable
        stable = held


@final
class OthelloCursor(Cursor):
    def __init__(self, start: Board, as_state: Callable[[Board], Any]) -> None:
        super().__init__(start.mover)
        self.selective = start.rules.size > 4
        self.scored = True
        self.point = DISC
        # These two are made when they are first needed.
        self.evaluation: Evaluation | None = None
        self.endgame: Endgame | None = None
        self.as_state = as_state
        # The cursor's own boards, one for each ply, are used again and again.
        self.board = start
        self.boards = vec[Board]([start])
        self.depth: i64 = 0
        self.listed = vec[i64]([0] * _MOST_MOVES)  # the spots listed at each ply

    def is_over(self) -> bool:
        return self.board.is_over()

    def winner(self) -> i64:
        return self.board.leader()

    def margin(self) -> i64:
        return self.board.winning_margin()

    def count_moves(self) -> i64:
        if self.board.options:
            return count_bits(self.board.options)
        return 0 if self.board.is_over() else 1

    def list_moves(self, scope: i64) -> i64:
        left, first = self.board.options, self.depth * _MOST_MOVES
        if scope == FORCING and (left != 0 or self.plain):
            return 0
        if not left:
            self.listed[first] = PASS
            return 1
        count: i64 = 0
        while left:
            self.listed[first + count] = first_spot(left)
            left = without_first(left)
            count += 1
        return count

    def push(self, index: i64) -> None:
        spot = self.label(index)
        self.depth += 1
        if self.depth == len(self.boards):
            self.boards = append(self.boards, self.board.copy())
            self.listed = extend(self.listed, self.listed[:_MOST_MOVES])
        self.board = self.boards[self.depth].become(self.board, spot)
        self.turn ^= 1

    def pop(self) -> None:
        self.depth -= 1
        self.board = self.boards[self.depth]
        self.turn ^= 1

    def move(self, index: i64) -> Any:
        return self.board.rules.moves[self.label(index)]

    def state(self) -> Any:
        return self.as_state(self.board.copy())

    def key(self) -> object:
        return self.board.key()

    def pack_key(self, words: Words) -> bool:
        words.first, words.second = self.board.key()
        return True

    def rules_key(self) -> object:
        return "Othello", self.board.rules.size

    def fingerprint(self) -> i64:
        own, other = self.board.own, self.board.other
        rest = shift_right(own, 62) + 4 * shift_right(other, 62) + 16 * self.turn
        return scramble(scramble(scramble(own & _LOW_BITS) ^ (other & _LOW_BITS)) ^ rest)

    def evaluate(self) -> i64:
        if self.evaluation is None:
            self.evaluation = Evaluation(self.board.rules.size)
        return self.evaluation.evaluate(self.board)

    def doubt(self, depth: i64) -> i64:
        return 3 * DISC + DISC * depth // 8

    def label(self, index: i64) -> i64:
        return self.listed[self.depth * _MOST_MOVES + index]

    def promise(self, index: i64) -> i64:
        """Corners first, and then the moves that leave the opponent the fewest replies."""
        board, spot = self.board, self.label(index)
        if spot == PASS:
            return 0
        disc, corners = bit_at(spot), board.rules.corners
        turned = outflanked(disc, board.own, board.other)
        replies = openings(board.other ^ turned, board.own | turned | disc) & (board.empty ^ disc)
        gain = count_bits(disc & corners) - count_bits(replies & corners)
        return 2 * _MOST_MOVES + 3 * gain - count_bits(replies)

    def is_quiet(self) -> bool:
        return self.plain or self.board.options != 0

    def soonest_win(self, player: i64) -> i64:
        board = self.board
        against = board.other if player == self.turn else board.own
        half = board.rules.size * board.rules.size // 2
        if count_bits(against) >= half and count_bits(stable_discs(board.rules, against)) >= half:
            return NEVER
        return 1

    def ending_plies(self) -> i64:
        return count_bits(self.board.empty)

    def ending_cost(self) -> i64:
        return ending_cost(self.board.empty)

    def solve_ending(self, low: i64, high: i64, budget: Budget) -> i64:
        if self.endgame is None:
            self.endgame = Endgame(self.board.rules)
        return self.endgame.solve(self.board, low, high, budget)

    def node_cost(self) -> i64:
        return 70

    def position_bytes(self) -> i64:
        return 250

    def playout(self, dice: Dice) -> i64:
        board = self.board.copy()
        while not board.is_over():
            left = board.options
            if left:
                for _ in range(dice.below(count_bits(left))):
                    left = without_first(left)
                board.become(board, first_spot(left))
            else:
                board.become(board, PASS)
        return board.leader()
