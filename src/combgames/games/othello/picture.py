"""Discs on green baize, in a dark frame."""

from __future__ import annotations

from itertools import product

from combgames.core.player import Player
from combgames.drawing import Circle, Line, Picture, Rect, Shape, Target, Text
from combgames.drawing.shapes import AMBER, Point
from combgames.grid.board import Grid
from combgames.grid.move import cell_name, column_name
from combgames.grid.picture import cell_label, describe_stones, newest_mark, stone

_SIDE = 54
_EDGE = 24
_RADIUS = 22
_FRAME, _BAIZE, _RULING, _LETTERING = "#26302b", "#2f8a5b", "#1b5738", "#e9efe6"


def draw_board(discs: Grid) -> Picture:
    """The board, with a target on each cell that has the cell's name."""
    size = discs.rows
    shapes, targets = _empty_board(size), []
    for row, column in discs:
        x, y = _EDGE + column * _SIDE, _EDGE + row * _SIDE
        label = cell_label(discs, (row, column))
        targets.append(Target(cell_name(row, column), x, y, _SIDE, _SIDE, label=label, mark="dot"))
        if isinstance(owner := discs[row, column], Player):
            shapes += stone(owner, *_centre(row, column), _RADIUS)
    whole = 2 * _EDGE + size * _SIDE
    description = f"Othello, {size} by {size}.{describe_stones(discs)}"
    return Picture(whole, whole, shapes, targets, description=description, background=None)


def changes(before: Grid, after: Grid) -> list[Shape]:
    """A dot on the new disc, and a ring on each one that it turned over."""
    return [
        newest_mark(*_centre(*cell), _RADIUS)
        if before[cell] is Grid.EMPTY
        else Circle(*_centre(*cell), 5, fill="none", stroke=AMBER, thickness=2)
        for cell in before
        if before[cell] is not after[cell]
    ]


def _centre(row: float, column: float) -> Point:
    return _EDGE + (column + 0.5) * _SIDE, _EDGE + (row + 0.5) * _SIDE


def _empty_board(size: int) -> list[Shape]:
    span = size * _SIDE
    shapes: list[Shape] = [
        Rect(0, 0, span + 2 * _EDGE, span + 2 * _EDGE, radius=10, fill=_FRAME),
        Rect(_EDGE, _EDGE, span, span, fill=_BAIZE),
    ]
    for at in range(_EDGE + _SIDE, _EDGE + span, _SIDE):
        shapes.append(Line([(_EDGE, at), (_EDGE + span, at)], stroke=_RULING, thickness=1.5))
        shapes.append(Line([(at, _EDGE), (at, _EDGE + span)], stroke=_RULING, thickness=1.5))
    if size == 8:
        shapes += [Circle(*_centre(*at), 4, fill=_RULING) for at in product((1.5, 5.5), repeat=2)]
    for index, edge in product(range(size), (_EDGE / 2, 1.5 * _EDGE + span)):
        along = _EDGE + (index + 0.5) * _SIDE
        shapes.append(Text(along, edge, column_name(index), size=12, fill=_LETTERING))
        shapes.append(Text(edge, along, index + 1, size=12, fill=_LETTERING))
    return shapes
