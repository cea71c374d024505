"""Black and white stones, and the board that a grid game has unless it draws its own."""

from __future__ import annotations

from collections.abc import Callable

from combgames.core.player import PLAYERS, Player
from combgames.core.text import listed
from combgames.drawing import Circle, Picture, Rect, Shape, Target, Text
from combgames.drawing.shapes import FAINT_INK
from combgames.grid.board import Grid
from combgames.grid.move import Place, cell_name, column_name

COLOURS = "Black", "White"

# The rim, the face and the gleam.
_PAINTS = {
    Player.FIRST: ("#0e0d10", "#26242b", "#ffffff12"),
    Player.SECOND: ("#7d7768", "#f1ede2", "#ffffffb0"),
}
_EDGE = 26
_SQUARES = "#e9cf9f", "#d9b77e"
_RULING, _BLOCK = "#94733d", "#6b5d4a"


def colour_of(player: Player) -> str:
    return COLOURS[player.value]


def stone(player: Player, x: float, y: float, radius: float) -> list[Shape]:
    rim, face, gleam = _PAINTS[player]
    return [
        Circle(x, y, radius, fill=face, stroke=rim, thickness=max(radius / 16, 1)),
        Circle(x, y, 0.68 * radius, fill=gleam),
    ]


def newest_mark(x: float, y: float, radius: float) -> Shape:
    """A dot on the stone that has just been played."""
    return Circle(x, y, 0.3 * radius, fill="#f0512e", stroke="#fffdf7", thickness=radius / 12)


def cell_label(grid: Grid, cell: Place, name_of: Callable[[Player], str] = colour_of) -> str:
    """A cell and its content, for a screen reader."""
    content = grid[cell]
    if isinstance(content, Player):
        return f"{cell_name(*cell)}, {name_of(content)}"
    return f"{cell_name(*cell)}, {'empty' if content is Grid.EMPTY else 'blocked'}"


def describe_stones(grid: Grid, name_of: Callable[[Player], str] = colour_of) -> str:
    """Where the stones and the blocked cells are, for a screen reader."""
    headings = {player: f"{name_of(player)} on" for player in PLAYERS}
    return "".join(
        f" {heading} {listed((cell_name(*cell) for cell in grid.cells(content)), most=64)}."
        for content, heading in [*headings.items(), (Grid.BLOCKED, "Blocked:")]
        if grid.count(content)
    )


def draw_board(grid: Grid, title: str, name_of: Callable[[Player], str]) -> Picture:
    """Stones on a chequered board, with a target on each cell that has the cell's name."""
    side = max(min(54, 440 // max(grid.rows, grid.columns)), 26)
    width, height = grid.columns * side, grid.rows * side
    shapes, targets = _coordinates(grid, side), []
    for cell in grid:
        row, column = cell
        x, y, content = _EDGE + column * side, _EDGE + row * side, grid[cell]
        shapes.append(Rect(x, y, side, side, fill=_SQUARES[(row + column) % 2]))
        label = cell_label(grid, cell, name_of)
        if isinstance(content, Player):
            shapes += stone(content, x + side / 2, y + side / 2, 0.36 * side)
            targets.append(Target(cell_name(*cell), x, y, side, side, label=label, mark="ring"))
            continue
        if content is not Grid.EMPTY:
            shapes.append(Rect(x + 2, y + 2, side - 4, side - 4, radius=4, fill=_BLOCK))
        targets.append(Target(cell_name(*cell), x, y, side, side, label=label, mark="dot"))
    shapes.append(Rect(_EDGE, _EDGE, width, height, fill="none", stroke=_RULING, thickness=1.5))
    description = f"{title}, {grid.rows} by {grid.columns}.{describe_stones(grid, name_of)}"
    return Picture(width + 2 * _EDGE, height + 2 * _EDGE, shapes, targets, description=description)


def _coordinates(grid: Grid, side: int) -> list[Shape]:
    def middle(index: int) -> float:
        return _EDGE + (index + 0.5) * side

    labels = [(middle(column), _EDGE / 2, column_name(column)) for column in range(grid.columns)]
    labels += [(_EDGE / 2, middle(row), str(row + 1)) for row in range(grid.rows)]
    return [Text(x, y, text, size=12, fill=FAINT_INK) for x, y, text in labels]
