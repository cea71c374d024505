"""Search's view of tic-tac-toe."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from typing import Any, Final, final

from combgames.core.bits import Dice, scramble
from combgames.core.cursor import ALL, FORCING, LIKELY, NEVER, NOBODY, Cursor, Words
from combgames.core.words import i64
from combgames.games.tictactoe.board import EMPTY, WALL, Board, Symmetries
from combgames.games.tictactoe.lines import CERTAIN, Lines, balance

_LARGE: Final = 36  # on more cells than this, a search looks only near the marks
_NEAR: Final = 2


@final
class TicTacToeCursor(Cursor):
    def __init__(self, start: Board, as_state: Callable[[Board], Any]) -> None:
        super().__init__(start.mover())
        self.selective = start.grid.size > _LARGE
        self.as_state = as_state
        self.board = start.copy()
        self.lines = Lines(start.grid)
        self.symmetries: Symmetries | None = None
        self.hash: i64 = 0
        self.marked: list[int] = []
        self.listed: list[int] = []
        self.listings: list[list[int]] = []
        self.free_at_start = start.spots_of(EMPTY)
        for player in range(2):
            for spot in start.spots_of(player):
                self.marked.append(spot)
                self._note(spot, player, 1)

    def _note(self, spot: i64, player: i64, marks: i64) -> None:
        self.lines.change(spot, player, marks)
        self.hash ^= scramble(2 * spot + player)

    def is_over(self) -> bool:
        return self.board.is_over()

    def winner(self) -> i64:
        return 1 - self.turn if self.board.won else NOBODY

    def count_moves(self) -> i64:
        return 0 if self.board.won else self.board.grid.size - self.board.filled

    def list_moves(self, scope: i64) -> i64:
        self.listed = self._spots(scope)
        return len(self.listed)

    def _spots(self, scope: i64) -> list[int]:
        lines = self.lines
        if self.plain or scope == ALL:
            return [] if scope == FORCING else self._free_spots()
        # Nothing beats winning now, and nothing but a block stops the opponent from doing so.
        if lines.of(self.turn).threats:
            return [lines.winning_spot(self.turn)]
        if lines.of(1 - self.turn).threats:
            return [lines.winning_spot(1 - self.turn)]
        if scope == FORCING:
            return []
        near = self._near_spots() if scope == LIKELY and self.selective else []
        if near:
            return near
        free = self._free_spots()
        if self.board.filled * 8 < len(free):
            return free  # Too early for what follows to be worth the look.
        # A mark never hurts its owner, so a cell outside every open line is the worst choice.
        return [spot for spot in free if lines.matters(spot)] or free[:1]

    def _free_spots(self) -> list[int]:
        plies = len(self.listings)
        if plies * 30 > len(self.free_at_start):
            return self.board.spots_of(EMPTY)
        # Near the start, it is quicker to strike a few spots off a list than to search the board.
        free = self.free_at_start[:]
        for spot in self.marked[len(self.marked) - plies :]:
            free.pop(bisect_left(free, spot))
        return free

    def _near_spots(self) -> list[int]:
        grid = self.board.grid
        if not self.marked:
            return [grid.centre()]
        unlisted = self.board.marks[:]
        near: list[int] = []
        for marked in self.marked:
            for direction in grid.directions:
                self._look(marked, direction, unlisted, near)
                self._look(marked, -direction, unlisted, near)
        return near

    def _look(self, spot: i64, step: i64, unlisted: bytearray, near: list[int]) -> None:
        for _ in range(_NEAR):
            spot += step
            if unlisted[spot] == WALL:
                return
            if unlisted[spot] == EMPTY and self.lines.matters(spot):
                unlisted[spot] = 0
                near.append(spot)

    def push(self, index: i64) -> None:
        spot: i64 = self.listed[index]
        self.listings.append(self.listed)
        self.marked.append(spot)
        self.board.place(spot)
        self._note(spot, self.turn, 1)
        self.turn ^= 1

    def pop(self) -> None:
        spot: i64 = self.marked.pop()
        self.listed = self.listings.pop()
        self.turn ^= 1
        self.board.lift(spot)
        self._note(spot, self.turn, -1)

    def move(self, index: i64) -> Any:
        return self.board.grid.cells[self.listed[index]]

    def state(self) -> Any:
        return self.as_state(self.board.copy())

    def key(self) -> object:
        return self._symmetries().key(self.board.marks)

    def pack_key(self, words: Words) -> bool:
        return self._symmetries().pack_key(self.board.marks, words)

    def _symmetries(self) -> Symmetries:
        if self.symmetries is None:
            self.symmetries = Symmetries(self.board.grid)
        return self.symmetries

    def rules_key(self) -> object:
        return self.board.grid.shape()

    def fingerprint(self) -> i64:
        return self.hash

    def evaluate(self) -> i64:
        return balance(self.lines.of(self.turn).score, self.lines.of(1 - self.turn).score)

    def label(self, index: i64) -> i64:
        return self.listed[index]

    def promise(self, index: i64) -> i64:
        return self.lines.urgency(self.listed[index])

    def is_quiet(self) -> bool:
        return self.plain or not self.lines.of(1 - self.turn).threats

    def soonest_win(self, player: i64) -> i64:
        prospects = self.lines.of(player)
        to_move = player == self.turn
        # Erdős and Selfridge: a defender who moves while the chances sum to less than 1 can keep
        # them there, and so stop every line. One move by the attacker at most doubles them.
        if prospects.chances * (2 if to_move else 1) < CERTAIN:
            return NEVER
        marks: i64 = (self.board.filled + 1 - player) // 2
        needed: i64 = 1 if prospects.threats else max(2, self.lines.k - marks)
        return 2 * needed - (1 if to_move else 0)

    def node_cost(self) -> i64:
        return 20 * self.lines.k + self.board.grid.size // 4

    def position_bytes(self) -> i64:
        return 200 + self.board.grid.size

    def playout(self, dice: Dice) -> i64:
        board = self.board.copy()
        free: list[Any] = self._free_spots()  # Any, so that moving one does not unpack it
        while not board.is_over():
            # Deal a free spot, and fill the hole that it leaves with the last one.
            last = board.grid.size - board.filled - 1
            dealt = dice.below(last + 1)
            board.place(free[dealt])
            free[dealt] = free[last]
        return 1 - board.mover() if board.won else NOBODY
