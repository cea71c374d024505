"""The layouts of heap games, in which a heap's size is a row of binary digits, and of Kalah."""

from bisect import bisect_right
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

import numpy as np

import combgames as cg
from combgames.rl.layout import Array, Image, Layout


class Heaps(Layout):
    """A row and a block of actions for each heap that a game can come to have."""

    def __init__(self, start: Any, rows: int, block: int) -> None:
        super().__init__(start)
        self.rows, self.block = max(rows, 1), max(block, 1)
        self.largest = max(self.heaps(start), default=0)
        self.shape = self.rows, max(self.largest.bit_length(), 1)
        self.actions = self.rows * self.block

    def heaps(self, state: Any) -> Sequence[int]:
        heaps: Sequence[int] = state.heaps
        return heaps

    def holds(self, state: Any) -> bool:
        if not super().holds(state):
            return False
        heaps = self.heaps(state)
        return len(heaps) <= self.rows and max(heaps, default=0) <= self.largest

    def observe(self, state: Any, side: cg.Player) -> Array:
        places = np.arange(self.shape[1])[::-1]
        return (self._sizes(state)[:, None] >> places & 1).astype(np.int8)

    def images(self, state: Any) -> Iterator[Image]:
        """Every order of the heaps is a symmetry. Of so many, this gives the sorted one."""
        seen, actions = self.observe(state, state.turn), np.arange(self.actions)
        yield seen, actions
        if self.rows > 1:
            order = np.argsort(self._sizes(state), kind="stable")
            yield seen[order], actions.reshape(self.rows, self.block)[np.argsort(order)].ravel()

    def _sizes(self, state: Any) -> Array:
        heaps = self.heaps(state)
        return np.array([*heaps, *[0] * (self.rows - len(heaps))], np.int64)


class SubtractionLayout(Heaps):
    def __init__(self, start: cg.Subtraction) -> None:
        super().__init__(start, 1, bisect_right(start.takes, start.heap))

    def rules(self, state: cg.Subtraction) -> Hashable:
        return state.takes, state.misere

    def heaps(self, state: cg.Subtraction) -> Sequence[int]:
        return [state.heap]

    def moves(self, state: cg.Subtraction) -> dict[int, Any]:
        return dict(enumerate(state.legal_moves()))


class NimLayout(Heaps):
    def __init__(self, start: cg.Nim) -> None:
        super().__init__(start, len(start.heaps), max(start.heaps, default=0))

    def rules(self, state: cg.Nim) -> Hashable:
        return state.misere

    def moves(self, state: cg.Nim) -> dict[int, Any]:
        return {move.heap * self.block + move.count - 1: move for move in state.legal_moves()}


class OctalLayout(Heaps):
    def __init__(self, start: cg.Octal) -> None:
        digits, largest = start.code.replace(".", ""), max(start.heaps, default=0)
        may_split = max(digits) >= "4"
        self.splits = largest // 2 + 1 if may_split else 1
        rows = sum(max(size, 1) for size in start.heaps) if may_split else len(start.heaps)
        super().__init__(start, rows, len(digits) * self.splits)

    def rules(self, state: cg.Octal) -> Hashable:
        return state.code

    def moves(self, state: cg.Octal) -> dict[int, Any]:
        return {
            move.heap * self.block + move.count * self.splits + move.split: move
            for move in state.legal_moves()
        }


class KalahLayout(Layout):
    """One's own pits and store, and the opponent's. Plane n shows which hold more than n seeds."""

    def __init__(self, start: cg.Kalah) -> None:
        super().__init__(start)
        self.largest_margin = seeds = 2 * start.pits * start.seeds
        self.shape, self.actions = (2, start.pits + 1, seeds), start.pits

    def rules(self, state: cg.Kalah) -> Hashable:
        return state.pits, state.seeds, state.empty_capture

    def observe(self, state: cg.Kalah, side: cg.Player) -> Array:
        sides = np.array([state.board[side.value], state.board[side.other.value]])
        return np.array(sides[:, :, None] > np.arange(self.shape[2]), np.int8)

    def moves(self, state: cg.Kalah) -> dict[int, Any]:
        return {pit - 1: pit for pit in state.legal_moves()}
