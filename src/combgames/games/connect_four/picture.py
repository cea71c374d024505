"""Red and yellow discs in an upright frame."""

from __future__ import annotations

from collections.abc import Sequence

from combgames.core.player import Player
from combgames.drawing import Circle, Line, Picture, Rect, Shape, Target, Text
from combgames.drawing.marks import corners
from combgames.drawing.shapes import FAINT_INK, INK, PAPER

NAMES = "Red", "Yellow"

_EDGE = 14
_HEAD = 32  # room for the columns' numbers
_RIM = 6
_FRAME = "#9dbbe6"
_PAINTS = ("#d23c26", "#7e1f12"), ("#f7cf3d", "#8f6d00")


def draw_frame(
    board: Sequence[Sequence[Player | None]],
    k: int,
    line: Sequence[tuple[int, int]] | None,
    last: tuple[int, int] | None = None,
) -> Picture:
    """The board, with a target on each column that is named as its move is."""
    rows, columns = len(board), len(board[0])
    side = max(min(60, 400 // max(rows, columns)), 32)
    width, height = columns * side, rows * side

    def place(row: int, column: int) -> Target:
        return Target("", _EDGE + column * side, _HEAD + row * side, side, side)

    frame = _EDGE - _RIM, _HEAD - _RIM, width + 2 * _RIM, height + 2 * _RIM
    shapes: list[Shape] = [Rect(*frame, radius=10, fill=_FRAME, stroke="#5f86c0")]
    targets = []
    sentences = [f"Connect Four, {rows} by {columns}, {k} in a row wins."]
    for column, owners in enumerate(zip(*board, strict=True)):
        x = _EDGE + column * side
        shapes.append(Text(x + side / 2, _HEAD / 2 - 1, column + 1, size=13, fill=FAINT_INK))
        for row, owner in enumerate(owners):
            shapes += _disc(owner, *place(row, column).centre, side)
        stack = ", ".join(NAMES[owner.value] for owner in reversed(owners) if owner is not None)
        label = f"column {column + 1}, " + (f"from the bottom: {stack}" if stack else "empty")
        targets.append(Target(str(column + 1), x, _HEAD, side, height, label=label))
        if stack:
            sentences.append(f"C{label[1:]}.")
    if line:
        ends = place(*line[0]).centre, place(*line[-1]).centre
        shapes += [Line(ends, stroke=PAPER, thickness=9), Line(ends, stroke=INK, thickness=5)]
    if last:
        shapes += corners(place(*last), INK)
    size = width + 2 * _EDGE, height + _HEAD + _EDGE
    return Picture(*size, shapes, targets, description=" ".join(sentences), upright=True)


def _disc(owner: Player | None, x: float, y: float, side: int) -> list[Shape]:
    if owner is None:
        return [Circle(x, y, 0.39 * side, fill=PAPER, stroke="#5f86c0")]
    fill, edge = _PAINTS[owner.value]
    shapes: list[Shape] = [Circle(x, y, 0.39 * side, fill=fill, stroke=edge, thickness=1.5)]
    if owner is Player.FIRST:  # A ring tells the sides apart without their colours.
        shapes.append(Circle(x, y, 0.22 * side, fill="none", stroke="#f0a094", thickness=2))
    return shapes
