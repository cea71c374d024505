"""A Domineering board as bits: one for each empty cell, in reading order.

Each row ends with a ghost cell that is never empty, so a row is `stride` bits long and nothing
wraps round. A domino covers a bit and the one a `step` later: `stride` for Left, and 1 for Right.
"""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import Any, final

from combgames.core.bits import members, scramble
from combgames.core.cursor import FORCING, NEVER, Cursor
from combgames.core.words import i64
from combgames.theory.partizan.arithmetic import BYTES_PER_ENTRY, Arithmetic
from combgames.theory.partizan.forms import Form
from combgames.theory.work import NODES_PER_POSITION, run


def starts(cells: int, step: int) -> int:
    """The first cell of each domino that fits."""
    return cells & (cells >> step)


def most_dominoes(cells: int, step: int) -> i64:
    """How many dominoes one player could place, if left alone."""
    count: i64 = 0
    while True:
        firsts = starts(cells, step) & ~(cells << step)
        if not firsts:
            return count
        count += firsts.bit_count()
        cells ^= firsts | (firsts << step)


def safe_dominoes(cells: int, step: int, across: int) -> i64:
    """How many one player can place on cells that the other can never cover."""
    return most_dominoes(cells & ~(cells << across) & ~(cells >> across), step)


def lead(cells: int, step: int, across: int) -> i64:
    """One player's possible and safe dominoes, less the other's."""
    ours = most_dominoes(cells, step) + safe_dominoes(cells, step, across)
    return ours - most_dominoes(cells, across) - safe_dominoes(cells, across, step)


def usable(cells: int, stride: int) -> int:
    """The cells that have a neighbour. Nobody can use any other."""
    return cells & ((cells << 1) | (cells >> 1) | (cells << stride) | (cells >> stride))


def regions(cells: int, stride: int) -> list[int]:
    """The connected regions of the usable cells."""
    found: list[int] = []
    cells = usable(cells, stride)
    while cells:
        region = 0
        grown = cells & -cells
        while grown != region:
            region = grown
            grown |= cells & ((grown << 1) | (grown >> 1) | (grown << stride) | (grown >> stride))
        found.append(region)
        cells ^= region
    return found


def shape(region: int) -> int:
    """A number that tells a region's shape, wherever on the board it lay."""
    slid = region // (region & -region)
    return slid ^ (slid >> 11)  # A dict looks at the low bits, which many shapes would share.


def mirror_images(region: int, stride: int, turned: bool, new_stride: int) -> list[int]:
    """A region's shape in four mirrors, on rows of `new_stride` bits, perhaps `turned` first."""
    places = members(region)
    top, bottom = places[0] // stride, places[-1] // stride
    down, along = (1, new_stride) if turned else (new_stride, 1)
    plain = upside_down = backwards = both = 0
    for place in places:
        row, column = place // stride, place % stride
        from_top, from_bottom = (row - top) * down, (bottom - row) * down
        from_left, from_right = column * along, (stride - 2 - column) * along
        plain |= 1 << (from_top + from_left)
        upside_down |= 1 << (from_bottom + from_left)
        backwards |= 1 << (from_top + from_right)
        both |= 1 << (from_bottom + from_right)
    return [shape(plain), shape(upside_down), shape(backwards), shape(both)]


def fits_turned(region: int, rows: int, stride: int) -> bool:
    """Whether a region would still fit on the board after a quarter turn."""
    columns = height = 0
    while region:
        row = region & ((1 << stride) - 1)
        if row:
            columns |= row
            height += 1
        region >>= stride
    return height < stride and columns < (columns & -columns) << rows


@final
class DomineeringCursor(Cursor):
    """Search's view, for boards that are too large to value."""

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
        for spot in members(empty):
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
        self.listed = [] if scope == FORCING else members(starts(self.empty, self._step(self.turn)))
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


@final
class Regions:
    """A board's value: the sum of its regions, each shape worked out once.

    What is `known` serves any board as wide.
    """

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
