"""Search's view of Connect Four."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, final

from combgames.core.bits import Dice, bit_slot, count_bits, scramble
from combgames.core.cursor import ALL, FORCING, NEVER, NOBODY, Cursor, Words
from combgames.core.words import i64
from combgames.games.connect_four.board import DROPS, Board, board_of
from combgames.games.connect_four.judgement import (
    FAILS,
    HOLDS,
    WINS,
    evaluate_discs,
    follow_up,
    timely,
)

_MIRRORED: Final = 12  # with more discs than this, a search seldom meets a mirror image


@final
class _Ply:
    """A position on the cursor's way. Each depth has one, used again and again."""

    def __init__(self) -> None:
        self.own: i64 = 0  # the discs of the player to move
        self.discs: i64 = 0
        self.landings: i64 = 0
        self.own_threats: i64 = 0
        self.enemy_threats: i64 = 0
        self.listed: i64 = 0  # columns, four bits each
        self.won = False

    def winning(self) -> i64:
        return self.landings & self.own_threats

    def safe(self) -> i64:
        """The landings after which the opponent cannot win at once."""
        blocks = self.landings & self.enemy_threats
        if blocks & (blocks - 1):
            return 0
        if blocks:
            return blocks & ~(self.enemy_threats >> 1)
        return self.landings & ~(self.enemy_threats >> 1)


@final
class ConnectFourCursor(Cursor):
    def __init__(self, start: Board, as_state: Callable[[Board], Any]) -> None:
        super().__init__(start.mover)
        grid, ply = start.grid, _Ply()
        ply.own, ply.discs, ply.won = start.discs_of(start.mover), start.discs, start.won
        ply.landings = grid.landings(ply.discs)
        ply.own_threats = grid.threats(ply.own, ply.discs)
        ply.enemy_threats = grid.threats(ply.discs ^ ply.own, ply.discs)
        self.grid = grid
        self.as_state = as_state
        self.ply = ply
        self.plies = [ply]
        self.depth: i64 = 0
        self.first_discs: i64 = count_bits(start.discs)

    def is_over(self) -> bool:
        return self.ply.won or not self.ply.landings

    def winner(self) -> i64:
        if self.ply.won:
            return 1 - self.turn
        return NOBODY

    def count_moves(self) -> i64:
        if self.ply.won:
            return 0
        return count_bits(self.ply.landings)

    def list_moves(self, scope: i64) -> i64:
        cells, rows, first_column = self._cells(scope), self.grid.rows, self.grid.first_column
        listed: i64 = 0
        count: i64 = 0
        column: i64 = 0
        while cells:
            # No `if` here: a processor cannot guess which columns are listed.
            is_listed = ((cells & first_column) + first_column) >> rows
            listed |= (column * is_listed) << (4 * count)
            count += is_listed
            cells >>= rows + 1
            column += 1
        self.ply.listed = listed
        return count

    def _cells(self, scope: i64) -> i64:
        """Where the discs of the moves to list would land."""
        ply = self.ply
        if self.plain and scope == FORCING:
            return 0
        if self.plain or scope == ALL:
            return ply.landings
        # Nothing beats winning now, and nothing but a block stops the opponent from doing so.
        urgent = ply.winning()
        if not urgent:
            urgent = ply.landings & ply.enemy_threats
        if urgent or scope == FORCING:
            return urgent & -urgent
        safe = ply.safe()
        if safe:
            return safe
        return ply.landings & -ply.landings

    def push(self, index: i64) -> None:
        grid, before, cell = self.grid, self.ply, self._cell(index)
        self.depth += 1
        if self.depth == len(self.plies):
            self.plies.append(_Ply())
        ply = self.ply = self.plies[self.depth]
        ply.own = before.discs ^ before.own
        ply.discs = before.discs | cell
        ply.landings = grid.landings(ply.discs)
        ply.won = before.own_threats & cell != 0
        ply.own_threats = before.enemy_threats & ~cell
        ply.enemy_threats = grid.threats(before.own | cell, ply.discs)
        self.turn ^= 1

    def pop(self) -> None:
        self.depth -= 1
        self.ply = self.plies[self.depth]
        self.turn ^= 1

    def move(self, index: i64) -> Any:
        return DROPS[self._column(index)]

    def state(self) -> Any:
        red = self.ply.own
        if self.turn:
            red ^= self.ply.discs
        return self.as_state(board_of(self.grid, red, self.ply.discs))

    def key(self) -> object:
        words = Words()
        self.pack_key(words)
        return words.first, words.second

    def pack_key(self, words: Words) -> bool:
        """A disc that can never be in a line only fills its cell, so its colour is left out."""
        grid, own, discs = self.grid, self.ply.own, self.ply.discs
        enemy, empty = discs ^ own, grid.cells ^ discs
        own &= grid.in_lines(own | empty)
        enemy &= grid.in_lines(enemy | empty)
        words.first, words.second = grid.code(own, discs), enemy
        if self.first_discs + self.depth <= _MIRRORED:
            first = grid.code(grid.mirrored(own), grid.mirrored(discs))
            second = grid.mirrored(enemy)
            if first < words.first or (first == words.first and second < words.second):
                words.first, words.second = first, second
        return True

    def rules_key(self) -> object:
        return "connect four", self.grid.shape()

    def fingerprint(self) -> i64:
        return scramble(scramble(self.ply.own) ^ self.ply.discs)

    def evaluate(self) -> i64:
        return evaluate_discs(self.grid, self.ply.own, self.ply.discs, self.turn)

    def _column(self, index: i64) -> i64:
        return (self.ply.listed >> (4 * index)) & 15

    def _cell(self, index: i64) -> i64:
        return self.ply.landings & self.grid.column(self._column(index))

    def label(self, index: i64) -> i64:
        return bit_slot(self._cell(index))

    def promise(self, index: i64) -> i64:
        """Above all a win in sight, then the threats that a move leaves, and then the centre."""
        grid, ply, column, cell = self.grid, self.ply, self._column(index), self._cell(index)
        discs = ply.discs | cell
        threats = grid.threats(ply.own | cell, discs)
        urgent = threats & grid.landings(discs)
        if urgent & ((urgent - 1) | (threats >> 1)):  # One block will not do.
            return 1000
        outlook = follow_up(grid, ply.discs ^ ply.own, discs, threats)
        if outlook == WINS:
            return 500
        promise = (min(column, grid.columns - 1 - column) + 1) >> 1
        if outlook == HOLDS:
            promise += 8
        if not cell & (ply.own_threats >> 1):  # Or else the opponent blocks a threat at no cost.
            promise += 4
        threats &= ~(ply.enemy_threats << 1)  # The game would end before those counted.
        if threats:
            promise += 8 * count_bits(threats)
            promise += 4 * count_bits(timely(grid, threats & ~urgent, self.turn))
        return promise

    def is_quiet(self) -> bool:
        return self.plain or not self.ply.enemy_threats & self.ply.landings

    def soonest_win(self, player: i64) -> i64:
        ply = self.ply
        if player != self.turn:
            if ply.winning():
                return NEVER
            return 4 if ply.safe() else 2
        if ply.winning():
            return 1
        if not ply.safe() or follow_up(self.grid, ply.own, ply.discs, ply.enemy_threats) != FAILS:
            return NEVER
        return 3

    def latest_win(self, player: i64) -> i64:
        ply = self.ply
        if player == self.turn:
            return 1 if ply.winning() else NEVER
        if ply.winning():
            return NEVER
        if not ply.safe():
            return 2
        if follow_up(self.grid, ply.own, ply.discs, ply.enemy_threats) == WINS:
            return count_bits(self.grid.cells ^ ply.discs)
        return NEVER

    def node_cost(self) -> i64:
        if self.grid.k == 4:
            return 25
        return 8 * self.grid.k * self.grid.k

    def playout(self, dice: Dice) -> i64:
        if self.is_over():
            return self.winner()
        grid, own, discs, turn = self.grid, self.ply.own, self.ply.discs, self.turn
        while discs != grid.cells:
            cell = grid.landings(discs) & grid.column(dice.below(grid.columns))
            if cell:  # Or else the column is full, and the dice choose again.
                if grid.has_line(own | cell):
                    return turn
                own ^= discs
                discs |= cell
                turn ^= 1
        return NOBODY
