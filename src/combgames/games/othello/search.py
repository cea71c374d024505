"""What search knows of Othello: how good a position looks, and the cursor.

The evaluation is in hundredths of a corner. Until the last moves, discs count for little, since
they can be turned over. What counts is having moves to choose from, and discs that never can be:
the corners, and those that lean on them.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, final

from combgames.core.bits import Dice, count_bits, scramble, shift_right
from combgames.core.budget import Budget
from combgames.core.cursor import FORCING, NEVER, Cursor, Words
from combgames.core.words import i64, vec
from combgames.games.othello.endgame import Endgame, ending_cost
from combgames.games.othello.kernel import (
    PASS,
    Board,
    Rules,
    bit_at,
    first_spot,
    openings,
    outflanked,
    sideways,
    up_and_down,
    without_first,
)

_MOST_MOVES: Final = 64
_LOW_BITS: Final = (1 << 62) - 1

_CORNER: Final = 80  # and it is stable too
_STABLE: Final = 20
_MOBILITY: Final = 400  # for having all the moves that there are
_OPEN_CORNER: Final = 30  # a corner that a player could take now
_FRONTIER: Final = 5  # an empty cell next to a player's discs may become the opponent's move
_X_SQUARE: Final = 55  # a disc diagonally next to an empty corner tends to give it away
_C_SQUARE: Final = 15  # so, less often, does one beside it
_ENDING: Final = 12  # with fewer empty cells than this, each disc counts more and more


def evaluate_board(board: Board) -> i64:
    """The score for the player to move."""
    rules, empty, replies = board.rules, board.empty, board.replies()
    moves, answers = count_bits(board.options), count_bits(replies)
    shares = moves + answers + 4
    score = _MOBILITY * moves // shares - _MOBILITY * answers // shares
    score += _OPEN_CORNER * (
        count_bits(board.options & rules.corners) - count_bits(replies & rules.corners)
    )
    score += _placing(rules, board.own, empty) - _placing(rules, board.other, empty)
    lateness = _ENDING - count_bits(empty)
    if lateness > 0:
        score += lateness * (count_bits(board.own) - count_bits(board.other))
    return score


def _placing(rules: Rules, discs: i64, empty: i64) -> i64:
    """What one player's discs are worth for where they stand."""
    free_corners = rules.corners & empty
    beside = sideways(free_corners)
    wide = discs | sideways(discs)
    score = -_FRONTIER * count_bits((wide | up_and_down(wide)) & empty)
    score -= _X_SQUARE * count_bits(discs & up_and_down(beside))
    score -= _C_SQUARE * count_bits(discs & (beside | up_and_down(free_corners)))
    if discs & rules.corners:
        score += _CORNER * count_bits(discs & rules.corners)
        score += _STABLE * count_bits(stable_discs(rules, discs))
    return score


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
        self.endgame: Endgame | None = None  # made when it is first needed
        self.as_state = as_state
        self.board = start
        self.earlier: list[Board] = []
        # The spots listed at each ply. At most every other move is a pass.
        length = _MOST_MOVES * (2 * count_bits(start.empty) + 1)
        self.listed = vec[i64]([0] * length)
        self.first: i64 = 0  # where this ply's begin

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
        left = self.board.options
        if scope == FORCING and (left or self.plain):
            return 0
        if not left:
            self.listed[self.first] = PASS
            return 1
        count: i64 = 0
        while left:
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
        return self.board.rules.moves[self.label(index)]

    def state(self) -> Any:
        return self.as_state(self.board)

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
        return evaluate_board(self.board)

    def label(self, index: i64) -> i64:
        return self.listed[self.first + index]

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
