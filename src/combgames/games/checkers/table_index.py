"""Where a position is in its endgame table, and how to read it there.

The mover's men, the mover's kings, the enemy's men and the enemy's kings are four groups. The ways
to place a group are numbered, and those four numbers are the digits of the index. Black to move is
looked up as White to move on the board turned round, so one table serves both colours.

An entry is 0 for a draw, and otherwise one more than the plies to the end. Whoever is to move then
has no move, so their being odd or even says who wins.
"""

from __future__ import annotations

from functools import lru_cache
from math import comb
from typing import Final, final

from combgames.core.bits import bit_slot, count_bits
from combgames.core.cursor import NEVER
from combgames.core.table_store import TableStore
from combgames.core.words import i64, vec
from combgames.games.checkers.generator import Pieces
from combgames.games.checkers.material import Material, Side
from combgames.games.checkers.position import Position
from combgames.games.checkers.rules import BLACK, WHITE, Rules

UNKNOWN: Final = -1


@final
class Group:
    """Pieces that are alike. On the squares numbered a < b < c, three of them are placing number
    C(a, 1) + C(b, 2) + C(c, 3), which leaves no number out."""

    def __init__(self, rules: Rules, count: int, barred: i64, stride: int) -> None:
        board = [1 << place for place in range(63) if int(rules.board) >> place & 1]
        turned = dict(zip(board, board[::-1], strict=True))
        self.squares = [square for square in board if not square & int(barred)]
        self.count: i64 = count
        self.stride: i64 = stride
        self.ways: i64 = comb(len(self.squares), count)
        # What a piece adds to the index: by colour, by its place in the group, and by square.
        length = 2 * count * 64
        self.terms = vec[i64]([0] * length)
        for number, square in enumerate(self.squares):
            for place in range(count):
                term = comb(number, place + 1) * stride
                self.terms[place * 64 + bit_slot(square)] = term
                self.terms[(2 * count - 1 - place) * 64 + bit_slot(turned[square])] = term

    def share(self, colour: i64, pieces: i64) -> i64:
        """The group's part of the index, with `colour` to move."""
        total: i64 = 0
        row = colour * self.count * 64
        while pieces:
            total += self.terms[row + bit_slot(pieces & -pieces)]
            pieces &= pieces - 1
            row += 64
        return total

    def placings(self) -> vec[i64]:
        """The group's squares in each placing, in the order of their numbers. White is to move."""
        placings = [0]
        for placed in range(self.count):
            placings = [
                earlier | square
                for number, square in enumerate(self.squares)
                for earlier in placings[: comb(number, placed)]
            ]
        return vec[i64](placings)


@final
class Index:
    """The numbering of one material's positions."""

    def __init__(self, rules: Rules, material: Material) -> None:
        own, enemy = material
        self.men = Group(rules, own.men, rules.crowning_row(WHITE), 1)
        self.kings = Group(rules, own.kings, 0, self.men.ways)
        stride = own.placings(rules.size)
        self.enemy_men = Group(rules, enemy.men, rules.crowning_row(BLACK), stride)
        self.enemy_kings = Group(rules, enemy.kings, 0, stride * int(self.enemy_men.ways))
        self.entries: i64 = material.entries(rules.size)

    def of(self, colour: i64, own: i64, enemy: i64, kings: i64) -> i64:
        return (
            self.men.share(colour, own & ~kings)
            + self.kings.share(colour, own & kings)
            + self.enemy_men.share(colour, enemy & ~kings)
            + self.enemy_kings.share(colour, enemy & kings)
        )


@lru_cache(maxsize=256)
def index_for(rules: Rules, material: Material) -> Index:
    return Index(rules, material)


def material_of(pieces: Pieces) -> Material:
    own, enemy, kings = pieces.own, pieces.enemy, pieces.kings
    return Material(
        Side(count_bits(own & ~kings), count_bits(own & kings)),
        Side(count_bits(enemy & ~kings), count_bits(enemy & kings)),
    )


@final
class _Entries:
    """The low byte of every entry, and then the high bytes if any entry needs one."""

    def __init__(self, index: Index, data: bytearray) -> None:
        self.index = index
        self.data = data
        self.is_wide = len(data) > index.entries

    def plies(self, pieces: Pieces) -> i64:
        at = self.index.of(pieces.colour, pieces.own, pieces.enemy, pieces.kings)
        entry: i64 = self.data[at]
        if self.is_wide:
            high: i64 = self.data[self.index.entries + at]
            entry += 256 * high
        if entry == 0:
            return NEVER
        return entry - 1


@final
class Tables:
    """A store's tables of one kind, for one set of rules. It asks the store for each only once."""

    def __init__(self, rules: Rules, store: TableStore, shelf: str) -> None:
        self.rules = rules
        self.store = store
        self.shelf = shelf
        self.opened: dict[int, _Entries | None] = {}
        self.latest: _Entries | None = None  # Most lookups are in the same table as the last.
        self.latest_counts: i64 = 0
        stuck = Position(rules, WHITE, 0, rules.crowning_row(WHITE), 0)
        self.stuck_wins = stuck.winning_colour() == WHITE

    def mover_wins(self, plies: i64) -> bool:
        return (plies & 1 == 0) == self.stuck_wins

    def plies(self, pieces: Pieces) -> i64:
        """The plies to the end with best play: NEVER for a draw, and UNKNOWN with no table."""
        own, enemy, kings = pieces.own, pieces.enemy, pieces.kings
        if not (own and enemy):
            return 1 if own and pieces.can_move() else 0
        counts = count_bits(own) << 24 | count_bits(own & kings) << 16
        counts |= count_bits(enemy) << 8 | count_bits(enemy & kings)
        table = self.latest
        if counts != self.latest_counts:
            if counts not in self.opened:
                self.opened[counts] = self._open(material_of(pieces))
            table = self.latest = self.opened[counts]
            self.latest_counts = counts
        if table is None:
            return UNKNOWN
        return table.plies(pieces)

    def _open(self, material: Material) -> _Entries | None:
        data = self.store._find(self.shelf, str(material))
        return None if data is None else _Entries(index_for(self.rules, material), data)

    def missing(self, materials: list[Material]) -> list[Material]:
        self._close()  # Someone else may have built one since.
        return [m for m in materials if self.store._find(self.shelf, str(m)) is None]

    def keep(self, material: Material, data: bytearray) -> None:
        self.store._keep(self.shelf, str(material), data)
        self._close()

    def _close(self) -> None:
        self.opened.clear()
        self.latest_counts = 0
