"""Which endgame tables there are, how large they are, and which must be built first."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from math import comb
from typing import NamedTuple

import attrs

from combgames.core.errors import BudgetError
from combgames.games.checkers.variant import ANTIDRAUGHTS, Variant

MAX_BYTES = 500_000_000

# Any other field of a variant may change a result, and so tells its tables from the rest.
_NOT_IN_TABLES = {
    *("name", "size", "home_rows", "white_starts", "algebraic", "capture_sign"),
    *("light_squares", "reverse_numbering", "king_move_limit", "endgame_draws"),
}


class Side(NamedTuple):
    """What one player has."""

    men: int
    kings: int

    def placings(self, size: int) -> int:
        """The ways to place them, if a king might stand on a man. No man is on the far row."""
        return comb(size * (size - 1) // 2, self.men) * comb(size * size // 2, self.kings)

    def later(self) -> set[Side]:
        """All that captures and crownings can leave of it, short of nothing."""
        return {side for side in _sides(sum(self)) if side.men <= self.men}


class Material(NamedTuple):
    """What the player to move has, and what the other has. Each has a table."""

    own: Side
    enemy: Side

    def swapped(self) -> Material:
        return Material(self.enemy, self.own)

    def entries(self, size: int) -> int:
        """The length of the table. A few entries would put two pieces on a square."""
        return self.own.placings(size) * self.enemy.placings(size)

    def positions(self, size: int) -> int:
        (men, kings), (enemy_men, enemy_kings) = self
        row, squares = size // 2, size * size // 2
        if sum(self.own) + sum(self.enemy) > squares:
            return 0
        # A man on his own back row is in no enemy man's way.
        ways = sum(
            comb(row, men - out)
            * comb(squares - 2 * row, out)
            * comb(squares - row - out, enemy_men)
            for out in range(min(men, squares - 2 * row) + 1)
        )
        free = squares - men - enemy_men
        return ways * comb(free, kings) * comb(free - kings, enemy_kings)

    def __str__(self) -> str:
        return "-".join(f"{side.men}m{side.kings}k" for side in self)


def describe_rules(variant: Variant) -> str:
    """The same text for all variants that can share tables, and for no others."""
    changed = [
        f"{field.name}={getattr(variant, field.name)!r}"
        for field in attrs.fields(Variant)
        if field.name not in _NOT_IN_TABLES and getattr(variant, field.name) != field.default
    ]
    return ", ".join([f"{variant.size}x{variant.size}", *sorted(changed)])


def describe_limits(variant: Variant) -> str:
    """The same, for tables that also depend on the draw rules."""
    limits = f"king_move_limit={variant.king_move_limit}, endgame_draws={variant.endgame_draws!r}"
    if variant == ANTIDRAUGHTS:
        limits = "no limits"
    return f"{describe_rules(variant)}, plies to progress, {limits}"


def reachable(material: Material, size: int) -> list[Material]:
    """The tables that play from this material can need, in an order to build them in."""
    own, enemy = material.own.later(), material.enemy.later()
    one_way = _placings(own, size) * _placings(enemy, size)
    _require_room(2 * one_way - _placings(own & enemy, size) ** 2, "this material")
    return _in_order({*product(own, enemy), *product(enemy, own)})


def up_to(pieces: int, size: int) -> list[Material]:
    """The tables of at most so many pieces, in an order to build them in."""
    most = min(pieces, size * size // 2)
    sides = _sides(most - 1)
    placings = [_placings(_sides(count), size) for count in range(most)]
    entries = sum(side.placings(size) * placings[most - sum(side)] for side in sides)
    _require_room(entries, f"{most} pieces")
    return _in_order((side, other) for side in sides for other in _sides(most - sum(side)))


def _sides(most: int) -> list[Side]:
    return [Side(men, count - men) for count in range(1, most + 1) for men in range(count + 1)]


def _placings(sides: Iterable[Side], size: int) -> int:
    return sum(side.placings(size) for side in sides)


def _in_order(pairs: Iterable[tuple[Side, Side]]) -> list[Material]:
    """A capture leaves fewer pieces, and a crowning fewer men."""
    materials = sorted(Material(*pair) for pair in pairs)
    return sorted(materials, key=lambda m: (sum(m.own) + sum(m.enemy), m.own.men + m.enemy.men))


def _require_room(entries: int, what: str) -> None:
    if entries > MAX_BYTES:
        gigabytes = f"{entries / 1e9:,.2f}" if entries < 10**15 else f"{entries / 1e9:.1e}"
        raise BudgetError(
            f"the endgame tables for {what} would need {gigabytes} GB, and the limit is "
            f"{MAX_BYTES / 1e9:g} GB: use fewer pieces, or estimate with AlphaBeta"
        )
