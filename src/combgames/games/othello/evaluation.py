"""How good an Othello position looks, in hundredths of a corner.

Until the last moves, discs count for little, since they can be turned over. What counts is having
moves to choose from, and discs that never can be: the corners, and those that lean on them.
"""

from __future__ import annotations

from typing import Final

from combgames.core.bits import count_bits
from combgames.core.words import i64
from combgames.games.othello.board import Board, Grid, sideways, up_and_down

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
    grid, empty, replies = board.grid, board.empty, board.replies()
    moves, answers = count_bits(board.options), count_bits(replies)
    shares = moves + answers + 4
    score = _MOBILITY * moves // shares - _MOBILITY * answers // shares
    score += _OPEN_CORNER * (
        count_bits(board.options & grid.corners) - count_bits(replies & grid.corners)
    )
    score += _placing(grid, board.own, empty) - _placing(grid, board.other, empty)
    lateness = _ENDING - count_bits(empty)
    if lateness > 0:
        score += lateness * (count_bits(board.own) - count_bits(board.other))
    return score


def _placing(grid: Grid, discs: i64, empty: i64) -> i64:
    """What one player's discs are worth for where they stand."""
    free_corners = grid.corners & empty
    beside = sideways(free_corners)
    wide = discs | sideways(discs)
    score = -_FRONTIER * count_bits((wide | up_and_down(wide)) & empty)
    score -= _X_SQUARE * count_bits(discs & up_and_down(beside))
    score -= _C_SQUARE * count_bits(discs & (beside | up_and_down(free_corners)))
    if discs & grid.corners:
        score += _CORNER * count_bits(discs & grid.corners)
        score += _STABLE * count_bits(stable_discs(grid, discs))
    return score


def stable_discs(grid: Grid, discs: i64) -> i64:
    """Discs that can never be turned: on each of four lines, they touch the rim or another such."""
    cells = grid.cells
    # A cell is inside a line if it has a neighbour both ways.
    across = cells & (cells << 1) & (cells >> 1) & 0x7E7E7E7E7E7E7E7E
    down = cells & (cells << 8) & (cells >> 8) & 0x00FFFFFFFFFFFF00
    inside = across & down
    stable = discs & grid.corners
    while True:
        held = discs & (~across | (stable << 1) | (stable >> 1))
        held &= ~down | (stable << 8) | (stable >> 8)
        held &= ~inside | (stable << 7) | (stable >> 7)
        held &= ~inside | (stable << 9) | (stable >> 9)
        if held == stable:
            return stable
        stable = held
