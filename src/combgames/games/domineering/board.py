"""A Domineering board as bits: one for each empty cell, in reading order.

Each row ends with a ghost cell that is never empty, so a row is `stride` bits long and nothing
wraps round. A domino covers a bit and the one a `step` later: `stride` for Left, and 1 for Right.
"""

from __future__ import annotations

from combgames.core.words import i64


def spots(cells: int) -> list[int]:
    """The places of the bits that are set, in order."""
    found: list[int] = []
    while cells:
        rest = cells & (cells - 1)
        found.append((cells ^ rest).bit_length() - 1)
        cells = rest
    return found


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
    places = spots(region)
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
