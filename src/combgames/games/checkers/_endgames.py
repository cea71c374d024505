"""The endings in which the stronger side has only so many moves to win.

Each has a clock, and the clocks are packed into one integer, a byte each. A clock shows 0 outside
its ending, 1 in its first position, and one more after each ply.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from combgames.core._bits import count_bits
from combgames.games.checkers._generator import Pieces

if TYPE_CHECKING:
    from mypy_extensions import i64

_TWO_AGAINST_ONE: Final = 0  # FMJD 6.4, and FMJD-64 7.2.8
_THREE_AGAINST_ONE: Final = 1  # FMJD 6.3
_LONG_DIAGONAL: Final = 2  # FMJD-64 7.2.7
_THREE_KINGS: Final = 3  # FMJD-64 7.2.4
_FOUR_OR_FIVE: Final = 4  # FMJD-64 7.2.6
_SIX_OR_SEVEN: Final = 5  # FMJD-64 7.2.6

# The plies allowed in each, and the reason given when they run out.
ENDGAMES: Final[list[tuple[int, str]]] = [
    (10, "a lone king has held out for 5 moves against one or two pieces"),
    (32, "a lone king has held out for 16 moves against three pieces"),
    (10, "a lone king has held the long diagonal for 5 moves against three pieces"),
    (30, "a lone king has held out for 15 moves against three or more kings"),
    (60, "with four or five pieces, nothing was captured or crowned for 30 moves"),
    (120, "with six or seven pieces, nothing was captured or crowned for 60 moves"),
]


def _is_in(endgame: i64, pieces: Pieces) -> bool:
    """Whether a position in which both sides have a king belongs to an ending."""
    rules = pieces.rules
    weak, strong = pieces.own, pieces.enemy
    if count_bits(weak) > count_bits(strong):
        weak, strong = strong, weak
    alone = count_bits(weak) == 1
    if endgame == _TWO_AGAINST_ONE:
        return alone and count_bits(strong) <= 2
    if endgame == _THREE_AGAINST_ONE:
        # A capture does not extend this limit, so its clock runs on with fewer pieces.
        return rules.international_endgames and alone and count_bits(strong) <= 3
    if not rules.russian_endgames:
        return False
    if endgame == _LONG_DIAGONAL:
        holds_it = (weak | strong) & rules.long_diagonal == weak
        return alone and count_bits(strong) == 3 and holds_it
    if endgame == _THREE_KINGS:
        return alone and count_bits(strong & pieces.kings) >= 3
    return count_bits(weak | strong) // 2 == (2 if endgame == _FOUR_OR_FIVE else 3)


def clock(clocks: i64, endgame: i64) -> i64:
    return (clocks >> (8 * endgame)) & 0xFF


def tick(clocks: i64, pieces: Pieces, material_changed: bool) -> i64:
    """The clocks of a position, given those of the one before."""
    rules = pieces.rules
    if not (pieces.own & pieces.kings and pieces.enemy & pieces.kings):
        return 0
    if not (rules.international_endgames or rules.russian_endgames):
        return 0
    ticked: i64 = 0
    for endgame in range(len(ENDGAMES)):
        if _is_in(endgame, pieces):
            restarts = material_changed and endgame >= _FOUR_OR_FIVE
            ticked |= (1 if restarts else clock(clocks, endgame) + 1) << (8 * endgame)
    return ticked


def expired(clocks: i64) -> str:
    """Why the game is drawn, if a clock has run out. Otherwise nothing."""
    for endgame in range(len(ENDGAMES)):
        if clock(clocks, endgame) > ENDGAMES[endgame][0]:
            return ENDGAMES[endgame][1]
    return ""
