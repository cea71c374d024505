"""A rhombus of wooden hexagons, with each player's colour along his two sides."""

from __future__ import annotations

import math
from collections.abc import Sequence

from combgames.core.player import Player
from combgames.drawing import Line, Picture, Polygon, Shape, Target, Text
from combgames.drawing.shapes import FAINT_INK, Point
from combgames.grid.board import Grid
from combgames.grid.move import cell_name, column_name
from combgames.grid.picture import cell_label, describe_stones, newest_mark, stone

_WOOD, _RULING, _GOLD = "#e6c48a", "#94733d", "#f2a516"
_BLACK, _WHITE, _OUTLINE = "#26242b", "#ffffff", "#4d473c"
_RISE = math.sqrt(3) / 2  # from one row to the next, in cell widths
_BORDER = 1.05  # from the centres of the outer cells to the rim, in rows
_LABELS = 13  # and on to the coordinates, in pixels


class _Layout:
    def __init__(self, size: int) -> None:
        self.side = max(min(58, 400 // size), 26)
        self.radius = 0.41 * self.side
        self.label_at = _BORDER + _LABELS / (_RISE * self.side)
        self.left = 1.5 * _BORDER * self.side + 20
        self.top = self.label_at * _RISE * self.side + 14
        right, bottom = self.at(size - 1, size - 1)
        self.width, self.height = round(right + self.left), round(bottom + self.top)

    def at(self, row: float, column: float) -> Point:
        return self.left + (column + row / 2) * self.side, self.top + row * _RISE * self.side


def draw_board(stones: Grid, chain: Sequence[tuple[int, int]]) -> Picture:
    """The board and any winning chain, with a target on each cell that has the cell's name."""
    size = stones.rows
    layout = _Layout(size)
    side, reach = layout.side, layout.side / math.sqrt(3)
    corners = [
        (reach * math.sin(k * math.pi / 3), reach * math.cos(k * math.pi / 3)) for k in range(6)
    ]
    shapes, targets = _frame(layout, size), []
    for row, column in stones:
        x, y = layout.at(row, column)
        fill = _GOLD if (row, column) in chain else _WOOD
        shapes.append(Polygon([(x + dx, y + dy) for dx, dy in corners], fill=fill, stroke=_RULING))
        if isinstance(owner := stones[row, column], Player):
            shapes += stone(owner, x, y, layout.radius)
        # Targets are rectangles, so they lie like bricks.
        box = x - side / 2, y - _RISE * side / 2, side, _RISE * side
        label = cell_label(stones, (row, column))
        targets.append(Target(cell_name(row, column), *box, label=label, mark="dot"))
    if chain:
        shapes.append(Line([layout.at(*cell) for cell in chain], stroke=_GOLD, thickness=side / 8))
    description = (
        f"Hex, {size} by {size}. Black joins top and bottom, and White left and right."
        f"{describe_stones(stones)}"
    )
    return Picture(layout.width, layout.height, shapes, targets, description=description)


def changes(before: Grid, after: Grid) -> list[Shape]:
    """A dot on the new stone, which after a swap is the one that changed colour."""
    layout = _Layout(after.rows)
    return [
        newest_mark(*layout.at(*cell), layout.radius)
        for cell in after
        if after[cell] not in (Grid.EMPTY, before[cell])
    ]


def _frame(layout: _Layout, size: int) -> list[Shape]:
    low, high = -_BORDER, size - 1 + _BORDER
    rim = [layout.at(*corner) for corner in [(low, low), (low, high), (high, high), (high, low)]]
    middle = layout.at((size - 1) / 2, (size - 1) / 2)
    shapes: list[Shape] = [
        Polygon([rim[k - 1], rim[k], middle], fill=_BLACK if k % 2 else _WHITE) for k in range(4)
    ]
    shapes.append(Polygon(rim, fill="none", stroke=_OUTLINE, thickness=1.5))
    for index in range(size):
        for edge in (-layout.label_at, size - 1 + layout.label_at):
            shapes.append(
                Text(*layout.at(edge, index), column_name(index), size=12, fill=FAINT_INK)
            )
            shapes.append(Text(*layout.at(index, edge), index + 1, size=12, fill=FAINT_INK))
    return shapes
