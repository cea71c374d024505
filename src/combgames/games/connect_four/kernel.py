"""The rules of Connect Four, on bitboards.

A set of cells is one number, with a bit for each cell, column by column from the bottom left:

    4  9 14 19      The top row here is not on the board. Its bits stay clear, so that no line
    3  8 13 18      runs on from one column into the next. They also catch the carry when the
    2  7 12 17      bottom row is added to the discs, which gives the next cell of each column.
    1  6 11 16
    0  5 10 15
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final, final

from combgames.core.bits import count_bits, wrap
from combgames.core.player import PLAYERS, Player
from combgames.core.words import i64
from combgames.grid.board import EMPTY, Grid

MIN_SIDE: Final = 4
WORD: Final = 64
MAX_ROWS: Final = WORD // MIN_SIDE - 1
MAX_COLUMNS: Final = WORD // (MIN_SIDE + 1)

_PLAYERS: Final = PLAYERS


@final
class Rules:
    """What all boards of one shape share."""

    def __init__(self, rows: i64, columns: i64, k: i64, moves: tuple[Any, ...]) -> None:
        bottom: i64 = 0
        for column in range(columns):
            bottom |= 1 << (column * (rows + 1))
        self.rows: i64 = rows
        self.columns: i64 = columns
        self.k: i64 = k
        self.across: i64 = rows + 1  # the step from a cell to its neighbour on the right
        self.first_column: i64 = (1 << rows) - 1
        self.bottom: i64 = bottom
        self.top: i64 = bottom << (rows - 1)
        self.cells: i64 = bottom * ((1 << rows) - 1)
        self.odd_rows: i64 = bottom * (0x5555 & ((1 << rows) - 1))  # counted from 1 at the bottom
        self.top_and_alternate_rows: i64 = bottom * (0xAAAA >> (16 - rows))
        self.moves = moves  # by column. Every list of moves holds these same objects.
        self.listings: dict[int, tuple[Any, ...]] = {}

    def shape(self) -> tuple[int, int, int]:
        return self.rows, self.columns, self.k

    def cell(self, row: i64, column: i64) -> i64:
        """The bit of a cell. Rows count from the top here, as they do for users."""
        return 1 << (column * self.across + self.rows - 1 - row)

    def column(self, column: i64) -> i64:
        return self.first_column << (column * self.across)

    def landings(self, discs: i64) -> i64:
        """The cells in which the next disc could come to rest."""
        return (discs + self.bottom) & self.cells

    def beneath(self, marked: i64) -> i64:
        """The cells under the lowest marked one in each column, or all of it if it has none."""
        return ((marked | (self.top << 1)) - self.bottom) & ~marked & self.cells

    def drops(self, discs: i64) -> tuple[Any, ...]:
        """The moves into columns that are not full."""
        full = discs & self.top
        drops = self.listings.get(full)
        if drops is None:
            drops = tuple([self.moves[c] for c in range(self.columns) if not full & self.column(c)])
            self.listings[full] = drops
        return drops

    def mirrored(self, cells: i64) -> i64:
        image: i64 = 0
        for _column in range(self.columns):
            image = (image << self.across) | (cells & self.first_column)
            cells >>= self.across
        return image

    def code(self, red: i64, discs: i64) -> i64:
        """A word that no other position has: the red discs, and a bit on top of each column."""
        return wrap(red + discs + self.bottom)

    def has_line(self, own: i64) -> bool:
        across = self.across
        return (
            self.line_starts(own, 1)
            | self.line_starts(own, across)
            | self.line_starts(own, across - 1)
            | self.line_starts(own, across + 1)
        ) != 0

    def line_starts(self, own: i64, step: i64) -> i64:
        """The cells from which k of `own` follow each other in one direction."""
        if self.k == 4:
            pairs = own & (own >> step)
            return pairs & (pairs >> (2 * step))
        for _disc in range(self.k - 1):
            own &= own >> step
        return own

    def in_lines(self, own: i64) -> i64:
        """The cells of `own` that are part of a line."""
        across = self.across
        return (
            self._line_cells(own, 1)
            | self._line_cells(own, across)
            | self._line_cells(own, across - 1)
            | self._line_cells(own, across + 1)
        )

    def _line_cells(self, own: i64, step: i64) -> i64:
        cells = self.line_starts(own, step)
        if self.k == 4:
            cells |= cells << step
            return cells | (cells << (2 * step))
        for _disc in range(self.k - 1):
            cells |= cells << step
        return cells

    def threats(self, own: i64, discs: i64) -> i64:
        """The empty cells that would complete a line of `own`, now or once a disc can get there."""
        across = self.across
        if self.k == 4:
            gaps = (own << 1) & (own << 2) & (own << 3)
            gaps |= _gaps_of_four(own, across)
            gaps |= _gaps_of_four(own, across - 1) | _gaps_of_four(own, across + 1)
        else:
            gaps = self._gaps(own, 1) | self._gaps(own, across)
            gaps |= self._gaps(own, across - 1) | self._gaps(own, across + 1)
        return gaps & (self.cells ^ discs)

    def _gaps(self, own: i64, step: i64) -> i64:
        """The cells that are all that a line in one direction lacks."""
        gaps: i64 = 0
        for before in range(self.k):  # A gap has so many discs behind it, and the rest ahead.
            behind = ahead = self.cells
            for _disc in range(before):
                behind = (behind & own) << step
            for _disc in range(self.k - 1 - before):
                ahead = (ahead & own) >> step
            gaps |= behind & ahead
        return gaps


def _gaps_of_four(own: i64, step: i64) -> i64:
    """`Rules._gaps` for the usual k, with its loops written out."""
    behind, ahead = own << step, own >> step
    two_behind, two_ahead = behind & (behind << step), ahead & (ahead >> step)
    return (two_behind & ((two_behind << step) | ahead)) | (
        two_ahead & ((two_ahead >> step) | behind)
    )


@final
class Board:
    """Discs in a frame. It never changes."""

    def __init__(
        self, rules: Rules, red: i64, discs: i64, mover: i64, won: bool, moves: tuple[Any, ...]
    ) -> None:
        self.rules: Final = rules
        self.red: i64 = red
        self.discs: i64 = discs
        self.mover: i64 = mover
        self.won = won  # by the player who moved last
        self.moves = moves

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Board)
            and self.red == other.red
            and self.discs == other.discs
            and self.rules.shape() == other.rules.shape()
        )

    def __hash__(self) -> int:
        return hash(self.rules.code(self.red, self.discs))

    def discs_of(self, player: i64) -> i64:
        if player:
            return self.discs ^ self.red
        return self.red

    def key(self) -> i64:
        """The lesser of the codes of the position and its mirror image."""
        rules = self.rules
        image = rules.code(rules.mirrored(self.red), rules.mirrored(self.discs))
        return min(rules.code(self.red, self.discs), image)

    # What the state's shell calls.

    def grid(self) -> Grid:
        rules = self.rules
        marks = bytearray(rules.rows * rules.columns)
        for place in range(rules.rows * rules.columns):
            cell = rules.cell(place // rules.columns, place % rules.columns)
            if not cell & self.discs:
                marks[place] = EMPTY
            elif not cell & self.red:
                marks[place] = 1
        return Grid(rules.rows, rules.columns, bytes(marks))

    def player(self) -> Player:
        return _PLAYERS[1] if self.mover else _PLAYERS[0]

    def is_over(self) -> bool:
        return self.won or self.discs == self.rules.cells

    def legal_moves(self) -> Sequence[Any]:
        return self.moves

    def after_listed(self, move: object) -> Board | None:
        rules = self.rules
        column: i64 = 0
        for drop in rules.moves:
            if drop is move:
                break
            column += 1
        if self.won or column >= rules.columns:
            return None
        cell = rules.landings(self.discs) & rules.column(column)
        if not cell:
            return None
        red, discs, moves = self.red, self.discs | cell, self.moves
        if not self.mover:
            red |= cell
        won = rules.has_line(self.discs_of(self.mover) | cell)
        if won:
            moves = ()
        elif cell & rules.top:
            moves = rules.drops(discs)
        return Board(rules, red, discs, 1 - self.mover, won, moves)


def board_of(rules: Rules, red: i64, discs: i64) -> Board:
    """The board with these discs, of which Red has as many as Yellow, or one more."""
    won = rules.has_line(red) or rules.has_line(discs ^ red)
    return Board(rules, red, discs, count_bits(discs) & 1, won, () if won else rules.drops(discs))
