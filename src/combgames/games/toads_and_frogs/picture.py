"""A strip of squares, on which each animal faces the way that it goes."""

from combgames.drawing import INK, Circle, Picture, Polygon, Rect, Shape, Target, Text
from combgames.drawing.marks import corners, route_mark
from combgames.drawing.shapes import AMBER, BLUE, FAINT_INK, RED

_SIDE, _MARGIN, _PITCH, _PER_ROW, _LEAST_WIDTH = 44, 14, 66, 14, 190
_NAMES = {"T": "toad", "F": "frog", ".": "empty"}


def draw_strip(strip: str, last: tuple[int, int] | None = None) -> Picture:
    """The strip with a target on each square, and an arrow along the `last` move."""
    across = min(len(strip), _PER_ROW) * _SIDE
    width = max(across + 2 * _MARGIN, _LEAST_WIDTH)
    shapes: list[Shape] = []
    targets = []
    for index, square in enumerate(strip):
        row, column = divmod(index, _PER_ROW)
        box = (width - across) / 2 + column * _SIDE, 24 + row * _PITCH, _SIDE, _SIDE
        targets.append(Target(str(index + 1), *box, label=f"square {index + 1}, {_NAMES[square]}"))
        x, y = targets[-1].centre
        shapes.append(Rect(*box, fill="#fffdf7", stroke="#b3a88f"))
        shapes.append(Text(x, y - 32, index + 1, size=12, fill=FAINT_INK))
        shapes += _animal(square, x, y) if square != "." else []
    if last is not None:
        route = [targets[index] for index in last]
        shapes += [*corners(route[1]), *route_mark(route, AMBER, 4)]
    bottom = targets[-1].y + _SIDE
    shapes.append(
        Text(width / 2, bottom + 15, "Left: toads. Right: frogs", size=12, fill=FAINT_INK)
    )
    squares = ", ".join(_NAMES[square] for square in strip[:100]) + ", ..." * (len(strip) > 100)
    words = f"Toads and Frogs. Left's toads go right, and Right's frogs go left: {squares}."
    return Picture(width, bottom + 30, shapes, targets, description=words, upright=True)


def _animal(letter: str, x: float, y: float) -> list[Shape]:
    ahead, paint = (1, BLUE) if letter == "T" else (-1, RED)
    nose = [(x + 5 * ahead, y - 8), (x + 19 * ahead, y + 2), (x + 5 * ahead, y + 12)]
    return [
        Polygon(nose, fill=paint),
        Circle(x - 3 * ahead, y + 2, 13, fill=paint),
        Circle(x + 6 * ahead, y - 9, 4.5, fill="#fff", stroke=paint, thickness=1.5),
        Circle(x + 7 * ahead, y - 9, 1.8, fill=INK),
        Text(x - 3 * ahead, y + 3, letter, fill="#fff", bold=True),
    ]
