"""Random games of Hex, for Monte Carlo search."""

from __future__ import annotations

from combgames.core.bits import Dice
from combgames.core.words import i64
from combgames.games.hex.kernel import BLACK, BOTTOM, EMPTY, RIGHT, SWAP, WHITE, Board


def random_winner(board: Board, dice: Dice) -> i64:
    """Playing on after a win cannot change the winner, so fill the board and look once."""
    if board.won:
        return board.winner
    if board.is_before_swap():
        board = board.after(board.rules.spots[dice.below(board.rules.area)])
    if board.can_swap() and dice.below(board.rules.area) == 0:
        board = board.after(SWAP)
    marks = board.marks[:]
    free = board.rules.area - board.filled
    black = (free + 1 - board.mover) // 2
    for spot in board.rules.spots:
        if marks[spot] == EMPTY:
            is_black: i64 = int(dice.below(free) < black)
            marks[spot] = WHITE - is_black
            black -= is_black
            free -= 1
    return 0 if _black_is_joined(marks, board.rules.width) else 1


def _black_is_joined(marks: bytearray, width: i64) -> bool:
    """Whether Black has won a full board. This is David Gale's proof that somebody has.

    From the corner where the top meets the left, walk along the edges of the cells, with Black on
    one hand and White on the other. The walk leaves by the bottom, or else by the right.
    """
    black, white = width + 1, 2 * width
    ahead = 2 * width + 1
    while True:
        mark: i64 = marks[ahead]
        if mark & (BOTTOM | RIGHT):
            return mark & BOTTOM != 0
        if mark & BLACK:
            black, ahead = ahead, ahead + white - black
        elif mark & WHITE:
            white, ahead = ahead, ahead + black - white
        else:
            return ahead > 3 * width  # A corner of the wall: the bottom left, or the top right.
