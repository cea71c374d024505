"""Search's view of Domineering, for boards that are too large to value."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, final

from combgames.core.bits import scramble
from combgames.core.cursor import FORCING, NEVER, Cursor
from combgames.core.words import i64
from combgames.games.domineering.board import lead, most_dominoes, safe_dominoes, spots, starts


@final
class DomineeringCursor(Cursor):
    def __init__(
        self,
        rows: int,
        columns: int,
        empty: int,
        turn: i64,
        as_state: Callable[[int, int], Any],
        as_move: Callable[[int, int, bool], Any],
    ) -> None:
        super().__init__(turn)
        self.rows, self.stride = rows, columns + 1
        self.as_state, self.as_move = as_state, as_move
        self.point = 2
        self.decided_within = empty.bit_count() // 2
        # The board is kept in three mirrors as well, so that a key costs little.
        self.empty = self.upside_down = self.backwards = self.both = 0
        self.hash: i64 = 0
        self.listed: list[int] = []
        self.listings: list[list[int]] = []
        self.placed: list[int] = []
        for spot in spots(empty):
            self._toggle(spot)

    def _toggle(self, spot: int) -> None:
        column, last = spot % self.stride, self.rows * self.stride - 2
        across = spot - column + (self.stride - 2 - column)
        self.empty ^= 1 << spot
        self.backwards ^= 1 << across
        self.upside_down ^= 1 << (last - across)
        self.both ^= 1 << (last - spot)
        self.hash ^= scramble(spot + 2)

    def _step(self, player: i64) -> int:
        return 1 if player else self.stride

    def is_over(self) -> bool:
        return not starts(self.empty, self._step(self.turn))

    def winner(self) -> i64:
        return 1 - self.turn

    def count_moves(self) -> i64:
        return starts(self.empty, self._step(self.turn)).bit_count()

    def list_moves(self, scope: i64) -> i64:
        self.listed = [] if scope == FORCING else spots(starts(self.empty, self._step(self.turn)))
        return len(self.listed)

    def push(self, index: i64) -> None:
        spot = self.listed[index]
        self.listings.append(self.listed)
        self.placed.append(spot)
        self._toggle(spot)
        self._toggle(spot + self._step(self.turn))
        self.turn ^= 1

    def pop(self) -> None:
        spot = self.placed.pop()
        self.listed = self.listings.pop()
        self.turn ^= 1
        self._toggle(spot)
        self._toggle(spot + self._step(self.turn))

    def move(self, index: i64) -> Any:
        spot = self.listed[index]
        return self.as_move(spot // self.stride, spot % self.stride, self.turn == 0)

    def state(self) -> Any:
        return self.as_state(self.empty, self.turn)

    def key(self) -> object:
        least = min(min(self.empty, self.upside_down), min(self.backwards, self.both))
        return 2 * least + int(self.turn)

    def rules_key(self) -> object:
        return "domineering", self.stride

    def fingerprint(self) -> i64:
        return self.hash ^ self.turn

    def evaluate(self) -> i64:
        return lead(self.empty, self._step(self.turn), self._step(1 - self.turn))

    def label(self, index: i64) -> i64:
        return 2 * self.listed[index] + int(self.turn)

    def promise(self, index: i64) -> i64:
        step, across = self._step(self.turn), self._step(1 - self.turn)
        first = 1 << self.listed[index]
        after = self.empty ^ first ^ (first << step)
        return max(lead(after, step, across) - lead(self.empty, step, across) + 8, 0)

    def soonest_win(self, player: i64) -> i64:
        """To win, a player must outlast the dominoes that the other has in hand."""
        step, across = self._step(player), self._step(1 - player)
        needed = safe_dominoes(self.empty, across, step)
        plies = 2 * needed
        if player == self.turn:
            needed, plies = needed + 1, plies + 1
        if most_dominoes(self.empty, step) < needed:
            return NEVER
        return max(plies, 1)

    def node_cost(self) -> i64:
        return 30 + self.rows * self.stride * 2

    def position_bytes(self) -> i64:
        return 200 + self.rows * self.stride // 7
