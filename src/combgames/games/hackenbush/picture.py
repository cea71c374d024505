"""A drawing that grows from the ground. Cutting an edge moves none of the others.

The points are placed as in a tree, each as high as it is far from the ground. Every other edge
bends just enough to keep its number clear of what is drawn already.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import TypeAlias

from combgames.core.text import listed
from combgames.drawing import Circle, Line, Picture, Polygon, Rect, Shape, Target, Text
from combgames.drawing.shapes import BLUE, FAINT_INK, GREEN, RED, Point

Edge: TypeAlias = tuple[int, int, str]

_ACROSS, _UP, _MARGIN, _LEAST_WIDTH = 62, 54, 26, 170
_BADGE = 26  # the room for an edge's number
_PAINTS = {"blue": BLUE, "red": RED, "green": GREEN}
_PIECES = 12  # of a curve


def draw_edges(
    edges: tuple[Edge, ...], standing: Sequence[int], fallen: Collection[int] = ()
) -> Picture:
    """The edges that stand, each with a target, and a trace of those that have just `fallen`."""
    curves, width, ground = _lay_out(edges)
    shapes: list[Shape] = [
        Rect(10, ground, width - 20, 7, radius=2, fill="#b3a88f"),
        Text(width / 2, ground + 21, "Left: blue. Right: red", size=12, fill=FAINT_INK),
        *(Line(curves[i], stroke=_PAINTS[edges[i][2]] + "70", dashed=True) for i in fallen),
        *(Line(curves[i], stroke=_PAINTS[edges[i][2]], thickness=4.5) for i in standing),
    ]
    joints = dict.fromkeys(curves[index][end] for index in standing for end in (0, -1))
    shapes += [Circle(x, y, 3.5) for x, y in joints if y < ground]
    targets = []
    for index in standing:
        x, y = _middle(curves[index])
        shapes += _badge(edges[index][2], index + 1, x, y)
        box = x - _BADGE / 2, y - _BADGE / 2, _BADGE, _BADGE
        targets.append(Target(str(index + 1), *box, label=_in_words(index, edges[index])))
    words = listed((target.label for target in targets), most=50) or "no edges"
    description = f"Hackenbush. Left cuts blue, Right cuts red, and either cuts green: {words}."
    return Picture(width, ground + 36, shapes, targets, description=description, upright=True)


def _in_words(index: int, edge: Edge) -> str:
    start, end = (f"point {point}" if point else "the ground" for point in edge[:2])
    return f"{edge[2]} edge {index + 1} from {start} to {end}"


def _badge(colour: str, number: int, x: float, y: float) -> list[Shape]:
    """An edge's number, on a shape that tells its colour too."""
    paint = _PAINTS[colour]
    shapes: dict[str, Shape] = {
        "blue": Circle(x, y, 10, fill=paint),
        "red": Rect(x - 9, y - 9, 18, 18, radius=2, fill=paint),
        "green": Polygon([(x - 12, y), (x, y - 12), (x + 12, y), (x, y + 12)], fill=paint),
    }
    size = min(11, 26 / len(str(number)))
    return [shapes[colour], Text(x, y, number, size=size, fill="#fff", bold=True)]


@lru_cache(maxsize=16)
def _lay_out(edges: tuple[Edge, ...]) -> tuple[list[list[Point]], float, float]:
    """Each edge's curve, the picture's width, and the level of the ground."""
    places, branches = _as_a_tree(edges)
    taken: defaultdict[tuple[int, int], list[Point]] = defaultdict(list)

    def claim(point: Point) -> bool:
        column, row = (int(along // _BADGE) for along in point)
        near = (p for i in (-1, 0, 1) for j in (-1, 0, 1) for p in taken[column + i, row + j])
        if any(max(abs(x - point[0]), abs(y - point[1])) < _BADGE for x, y in near):
            return False
        taken[column, row].append(point)
        return True

    for place in places.values():
        claim(place)
    curves: dict[int, list[Point]] = {}
    tries: Counter[tuple[int, int]] = Counter()
    for index in sorted(range(len(edges)), key=lambda index: index not in branches):
        low, high = sorted(edges[index][:2])
        while index not in curves:
            bend = (tries[low, high] + 1) // 2 * (1 if tries[low, high] % 2 else -1)
            tries[low, high] += 1
            if high:
                curve = _curve(places.get(low), places[high], bend)
            else:
                curve = _loop(places[-1 - index], (0, -42))
            if claim(_middle(curve)) or index in branches:
                curves[index] = curve
    xs, ys = zip((0, 0), *(point for curve in curves.values() for point in curve), strict=True)
    width, ground = max(max(xs) - min(xs) + 2 * _MARGIN, _LEAST_WIDTH), _MARGIN - min(ys)
    shift = (width - max(xs) - min(xs)) / 2
    placed = [[(x + shift, y + ground) for x, y in curves[index]] for index in range(len(edges))]
    return placed, width, ground


def _as_a_tree(edges: tuple[Edge, ...]) -> tuple[dict[int, Point], set[int]]:
    """The points' places, and the edges by which they are first reached.

    A loop on the ground needs room too, and so stands on a point of its own, -1 - its index.
    """
    neighbours: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for index, (start, end, _) in enumerate(edges):
        neighbours[start].append((index, end if start or end else -1 - index))
        neighbours[end].append((index, start))
    children: dict[int, list[int]] = {0: []}
    branches, order = set(), [0]
    for point in order:
        for index, other in neighbours[point]:
            if other not in children:
                children[other] = []
                children[point].append(other)
                branches.add(index)
                order.append(other)
    leaves: dict[int, int] = {}
    for point in reversed(order):
        leaves[point] = sum(leaves[child] for child in children[point]) or 1
    places: dict[int, Point] = {}
    corners = {0: (0, 0)}
    for point in order:
        column, level = corners[point]
        places[point] = (column + (leaves[point] - 1) / 2) * _ACROSS, -level * _UP * (point > 0)
        for child in children[point]:
            corners[child] = column, level + 1
            column += leaves[child]
    del places[0]
    return places, branches


def _curve(start: Point | None, end: Point, bend: int) -> list[Point]:
    """An edge between two places, of which None is the ground. `bend` counts steps to one side."""
    if start is None:
        return [(end[0] + 2 * _BADGE * bend, 0), end]
    if start == end:
        return _loop(start, (32 * bend, -20 if bend else -38))
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    if not bend:
        return [start, end]
    bulge = 4 * (_BADGE + 2) * bend / math.hypot(across, down)
    shares = [(t, bulge * t * (1 - t)) for t in (piece / _PIECES for piece in range(_PIECES + 1))]
    curve = [(x + t * across + out * down, y + t * down - out * across) for t, out in shares]
    return [(x, min(y, -_BADGE / 2)) for x, y in curve]  # which keeps it above the ground


def _loop(start: Point, reach: Point) -> list[Point]:
    """An oval from a point to the point `reach` away, and back."""
    (x, y), (across, down) = start, reach
    girth = 15 / math.hypot(across, down)
    angles = [math.pi * piece / _PIECES for piece in range(2 * _PIECES + 1)]
    shares = [((1 - math.cos(angle)) / 2, girth * math.sin(angle)) for angle in angles]
    return [(x + t * across + out * down, y + t * down - out * across) for t, out in shares]


def _middle(curve: list[Point]) -> Point:
    (x, y), (other_x, other_y) = curve[len(curve) // 2], curve[(len(curve) - 1) // 2]
    return (x + other_x) / 2, (y + other_y) / 2
