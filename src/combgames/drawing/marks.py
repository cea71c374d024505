"""What is drawn over any game's targets. Each mark differs in shape as well as in colour."""

import math
from collections.abc import Sequence

from combgames.drawing.picture import Picture, Shape
from combgames.drawing.shapes import (
    AMBER,
    BLUE,
    GREEN,
    INK,
    RED,
    Arrow,
    Circle,
    Line,
    Point,
    Rect,
    Target,
    Text,
)

_HALO = "#fffdf7"  # sets a mark off from a dark square
_TINT = "#6ec1ff1f"  # too faint to be taken for a piece
_BADGES = {
    "W": (GREEN, "#fff", 9),
    "D": ("#fff", "#44424d", 5),
    "L": (RED, "#fff", 1),
    "best": (BLUE, "#fff", 9),
    "score": ("#fff", INK, 3),
}


def live_mark(target: Target) -> list[Shape]:
    """A dot, a ring or a pale frame: this can be clicked."""
    x, y = target.centre
    side = min(target.width, target.height)
    if target.mark == "dot":
        return [Circle(x, y, max(side / 14, 5.5), fill=BLUE, stroke=_HALO, thickness=2)]
    if target.mark == "ring":
        paints = (_HALO, 5), (BLUE, 2.5)
        return [Circle(x, y, 0.41 * side, fill="none", stroke=c, thickness=t) for c, t in paints]
    return [_frame(target, _TINT, BLUE + "80", 1, margin=max(side / 12, 1.5))]


def selected_mark(target: Target) -> list[Shape]:
    """A heavy frame: this has been clicked."""
    return [_frame(target, "none", _HALO, 5), _frame(target, BLUE + "14", BLUE, 3)]


def _frame(target: Target, fill: str, stroke: str, thickness: float, margin: float = 1.5) -> Rect:
    box = (
        target.x + margin,
        target.y + margin,
        target.width - 2 * margin,
        target.height - 2 * margin,
    )
    return Rect(*box, radius=5, fill=fill, stroke=stroke, thickness=thickness)


def corners(target: Target, colour: str = AMBER) -> list[Shape]:
    """A bracket in each corner."""
    x, y = target.centre
    across, down = target.width / 2 - 4, target.height / 2 - 4
    arm = min(across, down) * 0.4
    return [
        Line(
            [
                (x + right * (across - arm), y + below * down),
                (x + right * across, y + below * down),
                (x + right * across, y + below * (down - arm)),
            ],
            stroke=stroke,
            thickness=thickness,
        )
        for stroke, thickness in ((_HALO, 6), (colour, 3))
        for right in (-1, 1)
        for below in (-1, 1)
    ]


def route_mark(
    route: Sequence[Target], colour: str, thickness: float, directed: bool = True
) -> list[Shape]:
    """An arrow through a move's targets or at its only one, or a bar if it has no direction."""
    points = [target.centre for target in route]
    reach = min(route[-1].width, route[-1].height)
    if len(set(points)) == 1:
        x, y = points[0]
        slant = 0.3 * reach
        tall = route[0].height > 1.5 * route[0].width
        points = [(x, y - 16), (x, y + 10)] if tall else [(x - slant, y - slant), (x + 3, y + 3)]
    elif not directed:
        paints = (_HALO, thickness + 2), (colour, thickness)
        return [Line(points, stroke=c, thickness=t) for c, t in paints]
    else:
        points[0] = towards(points[0], points[1], 0.25 * reach)
        points[-1] = towards(points[-1], points[-2], 0.2 * reach)
    return [Arrow(points, stroke=colour, thickness=thickness, outline=_HALO)]


def pointer(route: Sequence[Target], directed: bool) -> list[Shape]:
    """A bold arrow along a move, with a frame on each of its ends."""
    ends, paints = dict.fromkeys([route[0], route[-1]]), ((_HALO, 5), (GREEN, 2.5))
    frames = [
        _frame(end, "none", colour, thickness) for colour, thickness in paints for end in ends
    ]
    return [*frames, *route_mark(route, GREEN, 4.5, directed)]


def trail(route: Sequence[Target]) -> list[Shape]:
    """A dashed line through the targets that have been clicked."""
    points = [target.centre for target in route]
    return [Line(points, stroke=BLUE, thickness=3, dashed=True)] if len(points) > 1 else []


def towards(start: Point, end: Point, distance: float) -> Point:
    """The point at a distance from `start`, on the way to `end`."""
    share = distance / (math.dist(start, end) or math.inf)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def badge(kind: str, text: str) -> Picture:
    """A win ("W") on a pill, a draw ("D") on white, or a loss ("L") on a box.

    A "score" is on white, and the "best" one on a pill.
    """
    fill, ink, radius = _BADGES[kind]
    width = max(Text(0, 0, text, size=11, bold=True).width + 7, 18)
    shapes: list[Shape] = [
        Rect(0, 0, width, 18, radius=radius, fill=fill, stroke=ink),
        Text(width / 2, 9, text, size=11, fill=ink, bold=True),
    ]
    return Picture(width, 18, shapes, background=None)


def narrow_badge(kind: str, number: str) -> Picture:
    """A badge with its letter above a number of up to two digits, to fit on a match."""
    if not number:
        return badge(kind, kind)
    fill, ink, radius = _BADGES[kind]
    shapes: list[Shape] = [
        Rect(0, 0, 19, 24, radius=min(radius, 7), fill=fill, stroke=ink),
        Text(9.5, 6.8, kind, size=11, fill=ink, bold=True),
        Text(9.5, 17.2, number, size=11, fill=ink, bold=True),
    ]
    return Picture(19, 24, shapes, background=None)
