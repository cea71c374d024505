"""Noughts and crosses on a ruled card."""

from __future__ import annotations

from collections.abc import Sequence

from combgames.core.player import PLAYERS, Player
from combgames.core.text import listed
from combgames.drawing import Circle, Line, Picture, Shape, Target, Text
from combgames.drawing.shapes import AMBER, FAINT_INK, RED
from combgames.grid.board import Grid
from combgames.grid.move import Place

SYMBOLS = "XO"

_EDGE = 26
_CROSS = "#23487e"
_GRID = "#b3a88f"


def draw_grid(grid: Grid, k: int, line: Sequence[Place] | None) -> Picture:
    """The board, with a target on each cell that is named as its move is."""
    rows, columns = grid.rows, grid.columns
    side = max(min(84, 440 // max(rows, columns)), 26)
    shapes = _ruling(rows, columns, side)
    targets = {}
    marked: dict[Player, list[str]] = {player: [] for player in PLAYERS}
    for cell in grid:
        (row, column), owner = cell, grid[cell]
        where = f"row {row + 1} column {column + 1}"
        label = f"{where}, {SYMBOLS[owner.value] if isinstance(owner, Player) else 'empty'}"
        x, y = _EDGE + column * side, _EDGE + row * side
        targets[cell] = Target(f"{row + 1} {column + 1}", x, y, side, side, label=label)
        if isinstance(owner, Player):
            shapes += _mark(owner, *targets[cell].centre, side)
            marked[owner].append(where)
    if line:
        ends = targets[line[0]].centre, targets[line[-1]].centre
        shapes[:0] = [
            Line(ends, stroke=AMBER, thickness=0.56 * side + 4),
            Line(ends, stroke="#fde9a8", thickness=0.56 * side),
        ]
    sentences = [f"Tic-tac-toe, {rows} by {columns}, {k} in a row wins."]
    sentences += [
        f"{SYMBOLS[player.value]} on {listed(cells, most=50)}."
        for player, cells in marked.items()
        if cells
    ]
    width, height = 2 * _EDGE + columns * side, 2 * _EDGE + rows * side
    return Picture(width, height, shapes, targets.values(), description=" ".join(sentences))


def _ruling(rows: int, columns: int, side: int) -> list[Shape]:
    right, bottom = _EDGE + columns * side, _EDGE + rows * side
    thickness = max(side / 32, 1)
    shapes: list[Shape] = []
    for row in range(rows):
        y = _EDGE + row * side
        shapes.append(Text(_EDGE / 2, y + side / 2, row + 1, size=12, fill=FAINT_INK))
        if row:
            shapes.append(Line([(_EDGE, y), (right, y)], stroke=_GRID, thickness=thickness))
    for column in range(columns):
        x = _EDGE + column * side
        shapes.append(Text(x + side / 2, _EDGE / 2 + 1, column + 1, size=12, fill=FAINT_INK))
        if column:
            shapes.append(Line([(x, _EDGE), (x, bottom)], stroke=_GRID, thickness=thickness))
    return shapes


def _mark(owner: Player, x: float, y: float, side: int) -> list[Shape]:
    reach, thickness = 0.24 * side, 0.1 * side
    if owner is Player.SECOND:
        return [Circle(x, y, 1.1 * reach, fill="none", stroke=RED, thickness=thickness)]
    return [
        Line([(x - reach, y - slope), (x + reach, y + slope)], stroke=_CROSS, thickness=thickness)
        for slope in (reach, -reach)
    ]
