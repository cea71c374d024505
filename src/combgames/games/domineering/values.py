"""The value of a Domineering board: the sum of its regions, each shape worked out once."""

from __future__ import annotations

from collections.abc import Generator
from typing import Any, final

from combgames.core.words import i64
from combgames.games.domineering.kernel import (
    fits_turned,
    mirror_images,
    regions,
    shape,
    starts,
    usable,
)
from combgames.theory.partizan.arithmetic import BYTES_PER_ENTRY, Arithmetic
from combgames.theory.partizan.forms import Form
from combgames.theory.work import NODES_PER_POSITION, run


@final
class Regions:
    """Values regions on one board. What is `known` serves any board as wide."""

    def __init__(self, work: Arithmetic, known: dict[Any, Form], rows: int, stride: int) -> None:
        self.work = work
        self.known = known
        self.rows, self.stride = rows, stride
        self.zero = work.named(0)

    def value(self, cells: int) -> Form:
        total = self.zero
        for region in regions(cells, self.stride):
            if shape(region) not in self.known:
                run(self._learn(region))
            total = self.work.add(total, self.known[shape(region)])
        return total

    def _learn(self, region: int) -> Generator[Any, Any, None]:
        work, stride, known = self.work, self.stride, self.known
        vertical, horizontal = self._moves(region, stride), self._moves(region, 1)
        if not (vertical and horizontal):  # A strip is one player's, with a move for two cells.
            self._remember(region, work.named(region.bit_count() // 2 * (1 if vertical else -1)))
            return
        options: list[Form] = []
        for rest in vertical + horizontal:
            total = known.get(shape(rest)) if rest else self.zero  # Most are in one piece.
            if total is None:
                total = self.zero
                for part in regions(rest, stride):
                    form = known.get(shape(part))
                    if form is None:
                        yield self._learn(part)
                        form = known[shape(part)]
                    total = work.add(total, form)
            options.append(total)
        self._remember(region, work.game(options[: len(vertical)], options[len(vertical) :]))

    def _remember(self, region: int, form: Form) -> None:
        stride = self.stride
        for image in mirror_images(region, stride, False, stride):
            self.known[image] = form
        if fits_turned(region, self.rows, stride):  # That gives each player the other's moves.
            negative = self.work.negative(form)
            for image in mirror_images(region, stride, True, stride):
                self.known[image] = negative

    def _moves(self, region: int, step: int) -> list[int]:
        """What each of a player's moves leaves."""
        boards: list[int] = []
        firsts = starts(region, step)
        while firsts:
            first = firsts & -firsts
            firsts ^= first
            boards.append(usable(region ^ first ^ (first << step), self.stride))
        words: i64 = region.bit_length() // 64 + 1
        self.work.budget.spend(words * (NODES_PER_POSITION + len(boards)))
        self.work.budget.hold(2 * (BYTES_PER_ENTRY + 8 * words))
        return boards
