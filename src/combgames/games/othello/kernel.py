"""The rules of Othello.

A set of cells is a word of 64 bits, eight to a row, and a cell's spot is the number of its bit.
A smaller board is the middle of the large one, so it has the same start and the same symmetries.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, final

from combgames.core.bits import count_bits, shift_right, wrap
from combgames.core.cursor import NOBODY
from combgames.core.player import PLAYERS, Player
from combgames.core.words import i64
from combgames.grid.board import EMPTY, Grid, player_mark

PASS: Final = 64  # in place of a spot
BLACK_START: Final = 0x0000000810000000
WHITE_START: Final = 0x0000001008000000

# A disc on a rim cannot be outflanked across it. Leaving those out also stops a run of discs from
# wrapping round to the next row, and keeps the sign bit out of it.
_INNER_COLUMNS: Final = 0x7E7E7E7E7E7E7E7E
_INNER_ROWS: Final = 0x00FFFFFFFFFFFF00
_INNER: Final = _INNER_COLUMNS & _INNER_ROWS

_PLAYERS: Final = PLAYERS
_WORDS: Final = 2**64


def bit_at(spot: i64) -> i64:
    one: i64 = 1
    return wrap(one << spot)


def first_spot(cells: i64) -> i64:
    return count_bits(~cells & (cells - 1))


def without_first(cells: i64) -> i64:
    return wrap(cells & (cells - 1))


def openings(own: i64, other: i64) -> i64:
    """The cells, empty or not, that lie beyond a run of `other` from a disc of `own`."""
    return wrap(
        beyond_runs(own, other & _INNER_COLUMNS, 1)
        | beyond_runs(own, other & _INNER_ROWS, 8)
        | beyond_runs(own, other & _INNER, 7)
        | beyond_runs(own, other & _INNER, 9)
    )


def beyond_runs(own: i64, other: i64, step: i64) -> i64:
    """The same along one line, both ways. `other` must keep off the rim at the line's ends."""
    # A run has at most six discs: take two steps of one, and then two steps of two.
    pairs = other & (other << step)
    forward = other & (own << step)
    forward |= other & (forward << step)
    forward |= pairs & (forward << 2 * step)
    forward |= pairs & (forward << 2 * step)
    pairs >>= step
    back = other & (own >> step)
    back |= other & (back >> step)
    back |= pairs & (back >> 2 * step)
    back |= pairs & (back >> 2 * step)
    return (forward << step) | (back >> step)


def outflanked(disc: i64, own: i64, other: i64) -> i64:
    """The discs of `other` that a new disc turns over."""
    return (
        _closed_runs(disc, own, other & _INNER_COLUMNS, 1)
        | _closed_runs(disc, own, other & _INNER_ROWS, 8)
        | _closed_runs(disc, own, other & _INNER, 7)
        | _closed_runs(disc, own, other & _INNER, 9)
    )


def _closed_runs(disc: i64, own: i64, other: i64, step: i64) -> i64:
    forward: i64 = 0
    cell = other & (disc << step)
    while cell:
        forward |= cell
        cell = other & (cell << step)
    if not own & (forward << step):
        forward = 0
    back: i64 = 0
    cell = other & (disc >> step)
    while cell:
        back |= cell
        cell = other & (cell >> step)
    if not own & (back >> step):
        back = 0
    return forward | back


def final_lead(own: i64, other: i64, area: i64) -> i64:
    """How far `own` is ahead in a finished game. As in tournaments, the winner gets empty cells."""
    mine, theirs = count_bits(own), count_bits(other)
    if mine > theirs:
        return area - 2 * theirs
    if mine < theirs:
        return 2 * mine - area
    return 0


@final
class Rules:
    """What all boards of one size share."""

    def __init__(self, size: i64, make_move: Callable[[int, int], object], passing: object) -> None:
        self.size: i64 = size
        self.margin: i64 = (8 - size) // 2
        # Each move is made once, and every list of moves holds those same objects.
        self.moves: list[object] = [None] * PASS + [passing]
        self.spot_by_id: dict[int, int] = {id(passing): PASS}
        self.cells: i64 = 0
        for row in range(size):
            for column in range(size):
                spot = self.spot(row, column)
                self.cells |= bit_at(spot)
                self.moves[spot] = make_move(row, column)
                self.spot_by_id[id(self.moves[spot])] = spot
        last = size - 1
        self.top_left: i64 = bit_at(self.spot(0, 0))
        self.top_right: i64 = bit_at(self.spot(0, last))
        self.bottom_left: i64 = bit_at(self.spot(last, 0))
        self.bottom_right: i64 = bit_at(self.spot(last, last))
        self.corners: i64 = self.top_left | self.top_right | self.bottom_left | self.bottom_right

    def spot(self, row: i64, column: i64) -> i64:
        return 8 * (row + self.margin) + column + self.margin

    def word(self, grid: Grid, player: Player) -> i64:
        """A player's discs on a grid."""
        return sum([bit_at(self.spot(row, column)) for row, column in grid.cells(player)])

    def bits(self, cells: i64) -> int:
        """A word as users have it: with no sign, and no margin round a small board."""
        size = self.size
        if size == 8:
            return int(cells) if cells >= 0 else int(cells) + _WORDS
        bits: i64 = 0
        for row in range(size):
            bits |= ((cells >> self.spot(row, 0)) & ((1 << size) - 1)) << (row * size)
        return bits

    def moves_at(self, cells: i64) -> tuple[Any, ...]:
        listed = []
        while cells:
            listed.append(self.moves[first_spot(cells)])
            cells = without_first(cells)
        return tuple(listed)


@final
class Board:
    """The discs of the player to move and of the other one. A state never changes its board."""

    def __init__(self, rules: Rules) -> None:
        self.rules: Final = rules
        self.own: i64 = 0
        self.other: i64 = 0
        self.mover: i64 = 0
        self.empty: i64 = 0
        self.options: i64 = 0

    def set_up(self, own: i64, other: i64, mover: i64) -> Board:
        self.own, self.other, self.mover = own, other, mover
        self.empty = self.rules.cells & ~(own | other)
        self.options = openings(own, other) & self.empty
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.numbers() == other.numbers()

    def __hash__(self) -> int:
        return hash(self.numbers())

    def numbers(self) -> tuple[int, int, int, int]:
        return self.rules.size, self.own, self.other, self.mover

    def replies(self) -> i64:
        """Where the other player could place a disc, were it his turn."""
        return openings(self.other, self.own) & self.empty

    def is_over(self) -> bool:
        return not self.options and not self.replies()

    def leader(self) -> i64:
        """Who has more discs, or NOBODY."""
        lead = count_bits(self.own) - count_bits(self.other)
        if lead == 0:
            return NOBODY
        return self.mover if lead > 0 else 1 - self.mover

    def winning_margin(self) -> i64:
        return abs(final_lead(self.own, self.other, self.rules.size * self.rules.size))

    def allows(self, spot: i64) -> bool:
        if spot == PASS:
            return not self.options and self.replies() != 0
        return self.options & bit_at(spot) != 0

    def after(self, spot: i64) -> Board:
        return Board(self.rules).become(self, spot)

    def copy(self) -> Board:
        return Board(self.rules).set_up(self.own, self.other, self.mover)

    def become(self, before: Board, spot: i64) -> Board:
        """Turn into the board after a move. A cursor does this to reuse its own boards."""
        gained: i64 = 0
        if spot != PASS:
            gained = bit_at(spot) | outflanked(bit_at(spot), before.own, before.other)
        return self.set_up(before.other & ~gained, before.own | gained, 1 - before.mover)

    def key(self) -> tuple[i64, i64]:
        """The discs in the least of the board's eight reflections."""
        own = least_own = self.own
        other = least_other = self.other
        for reflection in range(7):  # These two, by turns, go through them all.
            if reflection & 1:
                own, other = _transposed(own), _transposed(other)
            else:
                own, other = _mirrored(own), _mirrored(other)
            if own < least_own or (own == least_own and other < least_other):
                least_own, least_other = own, other
        return least_own, least_other

    # What the state's shell calls.

    def player(self) -> Player:
        return _PLAYERS[1] if self.mover else _PLAYERS[0]

    def discs(self, player: object) -> i64:
        if player_mark(player) == self.mover:
            return self.own
        return self.other

    def bits(self, player: object) -> int:
        return self.rules.bits(self.discs(player))

    def grid(self) -> Grid:
        size = self.rules.size
        marks = bytearray(size * size)
        white = self.discs(_PLAYERS[1])
        for row in range(size):
            for column in range(size):
                spot = self.rules.spot(row, column)
                mark = ((white >> spot) & 1) + EMPTY * ((self.empty >> spot) & 1)
                marks[row * size + column] = mark
        return Grid(size, size, bytes(marks))

    def placings(self, player: object) -> tuple[Any, ...]:
        if player_mark(player) == self.mover:
            return self.rules.moves_at(self.options)
        return self.rules.moves_at(self.replies())

    def legal_moves(self) -> tuple[Any, ...]:
        if self.options:
            return self.rules.moves_at(self.options)
        return (self.rules.moves[PASS],) if self.replies() else ()

    def after_listed(self, move: object) -> Board | None:
        spot: i64 = self.rules.spot_by_id.get(id(move), -1)
        return self.after(spot) if spot >= 0 and self.allows(spot) else None


def _mirrored(cells: i64) -> i64:
    cells = _exchanged(cells, 0x5555555555555555, 1)
    cells = _exchanged(cells, 0x3333333333333333, 2)
    return _exchanged(cells, 0x0F0F0F0F0F0F0F0F, 4)


def _transposed(cells: i64) -> i64:
    cells = _exchanged(cells, 0x00AA00AA00AA00AA, 7)
    cells = _exchanged(cells, 0x0000CCCC0000CCCC, 14)
    return _exchanged(cells, 0x00000000F0F0F0F0, 28)


def _exchanged(cells: i64, some: i64, places: i64) -> i64:
    """A word in which `some` bits have changed places with those a little higher up."""
    differing = (cells ^ (cells >> places)) & some
    return cells ^ differing ^ wrap(differing << places)


def sideways(cells: i64) -> i64:
    """The cells to the left and right of these."""
    return wrap((cells & 0x7F7F7F7F7F7F7F7F) << 1) | ((cells >> 1) & 0x7F7F7F7F7F7F7F7F)


def up_and_down(cells: i64) -> i64:
    """The cells above and below these."""
    return wrap(cells << 8) | shift_right(cells, 8)
