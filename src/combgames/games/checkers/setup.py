"""Positions made from outside, and checked."""

from collections.abc import Mapping
from functools import lru_cache

from combgames.core.errors import InvalidStateError
from combgames.games.checkers.move import Square
from combgames.games.checkers.position import Position, set_up
from combgames.games.checkers.rules import BLACK, COLOURS, WHITE, Rules

make_rules = lru_cache(maxsize=64)(Rules)


def start_position(rules: Rules) -> Position:
    rows = rules.variant.home_rows or rules.half - 1
    homes = rules.rows(rules.size - rows, rules.size), rules.rows(0, rows)
    first = rules.first_colour
    return set_up(rules, first, homes[first], homes[1 - first], 0)


def place_pieces(rules: Rules, mover: int, pieces: Mapping[Square, tuple[int, bool]]) -> Position:
    """The position with the given colour, and crown or none, on each square."""
    sides, kings = [0, 0], 0
    for square, (colour, is_king) in pieces.items():
        bit = rules.bit(square.row, square.column)
        if not (is_king or rules.goal_rows) and bit & rules.far_rows(colour):
            raise InvalidStateError(
                f"{COLOURS[colour]}'s man on {square} stands on its crowning row, "
                "so it must be a king"
            )
        sides[colour] |= bit
        kings |= bit if is_king else 0
    if not pieces:
        raise InvalidStateError("there is no piece on the board")
    position = set_up(rules, mover, sides[mover], sides[1 - mover], kings)
    if position.has_won_race(WHITE) and position.has_won_race(BLACK):
        raise InvalidStateError("White and Black cannot both have won")
    return position
