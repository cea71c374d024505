"""A board of pale empty cells and grey filled ones."""

from collections.abc import Sequence
from typing import Any

from combgames.core.text import listed
from combgames.drawing import Line, Picture, Rect, Shape, Target, Text
from combgames.drawing.shapes import BLUE, FAINT_INK, RED

_EDGE, _FOOT, _LEAST_WIDTH = 24, 30, 136
_GRID, _EMPTY, _FILLED = "#b3a88f", "#fffdf7", "#857f73"


def target_of(cell: tuple[int, int]) -> str:
    return f"{cell[0] + 1} {cell[1] + 1}"


def draw_board(
    rows: int,
    columns: int,
    filled: frozenset[tuple[int, int]],
    played: Sequence[Any] = (),
    show_last: bool = False,
) -> Picture:
    """The board with a target on each cell, and the `played` dominoes in their owners' colours."""
    side = max(min(42, 400 // max(rows, columns)), 26)
    width = max(2 * _EDGE + columns * side, _LEAST_WIDTH)
    left, bottom = (width - columns * side) / 2, _EDGE + rows * side
    shapes: list[Shape] = [
        *(_small(left - 11, _EDGE + (row + 0.5) * side, row + 1) for row in range(rows)),
        *(_small(left + (column + 0.5) * side, 13, column + 1) for column in range(columns)),
    ]
    targets, covered = [], {cell for move in played for cell in move.cells}
    for row, column in ((r, c) for r in range(rows) for c in range(columns)):
        box = left + column * side, _EDGE + row * side, side, side
        is_filled = (row, column) in filled
        is_grey = is_filled and (row, column) not in covered
        shapes.append(Rect(*box, fill=_FILLED if is_grey else _EMPTY, stroke=_GRID))
        label = f"{_where(row, column)}, {'filled' if is_filled else 'empty'}"
        targets.append(Target(target_of((row, column)), *box, label=label))
    for move in played:
        across, down = (side, 2 * side) if move.vertical else (2 * side, side)
        domino = left + move.column * side + 3, _EDGE + move.row * side + 3, across - 6, down - 6
        opacity = "" if show_last and move == played[-1] else "a0"
        shapes.append(Rect(*domino, radius=6, fill=(BLUE if move.vertical else RED) + opacity))
    x, y = width / 2, bottom + _FOOT / 2
    shapes += [
        Line([(x - 48, y - 4), (x - 48, y + 4)], stroke=BLUE, thickness=6),
        _small(x - 28, y, "Left"),
        Line([(x + 1, y), (x + 9, y)], stroke=RED, thickness=6),
        _small(x + 33, y, "Right"),
    ]
    words = f"Domineering, {rows} by {columns}. Left plays vertically, and Right horizontally."
    if filled:
        words += f" Filled: {listed((_where(*cell) for cell in sorted(filled)), most=50)}."
    return Picture(width, bottom + _FOOT, shapes, targets, description=words, upright=True)


def _small(x: float, y: float, text: object) -> Text:
    return Text(x, y, text, size=12, fill=FAINT_INK)


def _where(row: int, column: int) -> str:
    return f"row {row + 1} column {column + 1}"
