"""The endings in which the stronger side has only so many moves to win.

Each has a clock, and the clocks are packed into one integer, a byte each. A clock shows 0 outside
its ending, 1 in its first position, and one more after each ply.
"""

from __future__ import annotations

from typing import Final, NamedTuple

from combgames.core.bits import count_bits
from combgames.core.cursor import NEVER
from combgames.core.words import i64
from combgames.games.checkers.generator import Pieces
from combgames.games.checkers.rules import Rules

_TWO_AGAINST_ONE: Final = 0  # FMJD 6.4, and FMJD-64 7.2.8
_THREE_AGAINST_ONE: Final = 1  # FMJD 6.3
_LONG_DIAGONAL: Final = 2  # FMJD 6.3, and FMJD-64 7.2.7
_THREE_KINGS: Final = 3  # FMJD-64 7.2.4
_FOUR_OR_FIVE: Final = 4  # FMJD-64 7.2.6
_SIX_OR_SEVEN: Final = 5  # FMJD-64 7.2.6
_SPANISH_KINGS: Final = 6  # as the Portuguese rules count it
_POOL_KINGS: Final = 7


class Limit(NamedTuple):
    """The plies allowed in an ending, and the draw when they run out. Files use its code too."""

    plies: int
    reason: str
    code: str


_HELD_OUT: Final = "a lone king has held out for {} moves"
_NO_CHANGE: Final = "nothing was captured or crowned for {} moves"
LIMITS: Final[list[Limit]] = [
    Limit(10, f"{_HELD_OUT} against one or two pieces", code="king_against_two"),
    Limit(32, f"{_HELD_OUT} against three pieces", code="king_against_three"),
    Limit(
        10,
        "a lone king has held the long diagonal for {} moves against three pieces",
        code="king_on_long_diagonal",
    ),
    Limit(30, f"{_HELD_OUT} against three or more kings", code="king_against_three_kings"),
    Limit(60, f"with four or five pieces, {_NO_CHANGE}", code="four_or_five_pieces"),
    Limit(120, f"with six or seven pieces, {_NO_CHANGE}", code="six_or_seven_pieces"),
    Limit(
        24, f"{_HELD_OUT} since three kings took the long diagonal", code="three_kings_on_diagonal"
    ),
    Limit(26, f"{_HELD_OUT} against three kings", code="three_kings_against_one"),
]
_PLIES: Final = bytes([limit.plies for limit in LIMITS])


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
    if endgame == _LONG_DIAGONAL:
        holds_it = (weak | strong) & rules.long_diagonal == weak
        return rules.long_diagonal_draws and alone and count_bits(strong) == 3 and holds_it
    if not rules.russian_endgames:
        return False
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
    if rules.spanish_endgames or rules.pool_endgames:
        return _tick_three_kings(clocks, pieces)
    if not (rules.international_endgames or rules.russian_endgames):
        return 0
    if count_bits(pieces.own) > 1 and count_bits(pieces.enemy) > 1 and not rules.russian_endgames:
        return 0  # Only a lone king starts a clock, and a search mostly meets more.
    ticked: i64 = 0
    endgame: i64
    for endgame in range(_SIX_OR_SEVEN + 1):
        if _is_in(endgame, pieces):
            plies = clock(clocks, endgame) + 1
            if material_changed and endgame >= _FOUR_OR_FIVE:
                plies = 1
            ticked |= plies << (8 * endgame)
    return ticked


def _tick_three_kings(clocks: i64, pieces: Pieces) -> i64:
    """Spanish and Pool limit one ending: three kings against one, with no men."""
    strong = pieces.own if count_bits(pieces.own) == 3 else pieces.enemy
    everyone = pieces.own | pieces.enemy
    if everyone != pieces.kings or count_bits(everyone) != 4 or count_bits(strong) != 3:
        return 0
    if pieces.rules.pool_endgames:
        return (clock(clocks, _POOL_KINGS) + 1) << (8 * _POOL_KINGS)
    # The count begins when one of the three stands on the long diagonal, and then runs on.
    if clocks or strong & pieces.rules.long_diagonal:
        return (clock(clocks, _SPANISH_KINGS) + 1) << (8 * _SPANISH_KINGS)
    return 0


def expired(clocks: i64) -> i64:
    """The number of the first ending whose clock has run out, or else -1."""
    for endgame in range(_POOL_KINGS + 1):
        if clock(clocks, endgame) > _PLIES[endgame]:
            return endgame
    return -1


def least_left(clocks: i64, rules: Rules) -> i64:
    """Plies that must pass before any clock runs out, even one that has yet to start."""
    left: i64 = NEVER
    if rules.international_endgames or rules.russian_endgames:
        left = _PLIES[_TWO_AGAINST_ONE]
    elif rules.spanish_endgames or rules.pool_endgames:
        left = _PLIES[_SPANISH_KINGS]
    if diagonal := clock(clocks, _LONG_DIAGONAL):
        left = _PLIES[_LONG_DIAGONAL] + 1 - diagonal
    return min(left, left_for_change(clocks))


def left_for_change(clocks: i64) -> i64:
    """The plies within which something must be captured or crowned, or a clock runs out."""
    left: i64 = NEVER
    endgame: i64 = 0
    while clocks:
        # The long diagonal's clock also stops when the lone king no longer has it to himself.
        if clocks & 0xFF and endgame != _LONG_DIAGONAL:
            left = min(left, _PLIES[endgame] + 1 - (clocks & 0xFF))
        clocks >>= 8
        endgame += 1
    return left


def pack_clocks(clocks: i64) -> i64:
    """The clocks in fewer bits: ten for each that is running, of which there are at most three."""
    packed: i64 = 0
    endgame: i64 = 0
    while clocks:
        if clocks & 0xFF:
            packed = packed << 10 | endgame << 7 | clocks & 0xFF
        clocks >>= 8
        endgame += 1
    return packed
