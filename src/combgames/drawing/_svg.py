"""The one renderer. It writes no ids, styles or scripts, so a page can hold any number."""

import math
import re

from combgames.drawing._picture import Inset, Picture, Shape, Target
from combgames.drawing._shapes import (
    RULE,
    Arrow,
    Circle,
    Line,
    Painted,
    Point,
    Polygon,
    Rect,
    Text,
)

_SANS = "system-ui,Segoe UI,Helvetica,Arial,sans-serif"
_MONO = "ui-monospace,Menlo,Consolas,DejaVu Sans Mono,monospace"
_ENTITIES = str.maketrans(
    {c: f"&#{ord(c)};" for c in "\"'\n\r\t"} | {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
)
_NOT_IN_XML = "[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"


def render(picture: Picture) -> str:
    """A picture as an `<svg>` element. Its targets are written only while a move is entered."""
    clickable = any(target.live or target.selected for target in picture.targets)
    targets = "".join(map(_target, picture.targets)) if clickable else ""
    return _element(
        "svg",
        _element("desc", _escape(picture.description)) + _body(picture) + targets,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_number(picture.width)} {_number(picture.height)}",
        width=picture.width,
        height=picture.height,
        role="group" if clickable else "img",
        aria_label=picture.description,
        font_family=_SANS,
        stroke_linecap="round",
        stroke_linejoin="round",
        style="max-width:100%;height:auto",
    )


def _body(picture: Picture) -> str:
    shapes = picture.shapes
    if picture.background is not None:
        width, height = picture.width - 1, picture.height - 1
        card = Rect(0.5, 0.5, width, height, radius=10, fill=picture.background, stroke=RULE)
        shapes = (card, *shapes)
    return "".join(map(_shape, shapes))


def _shape(shape: Shape) -> str:
    match shape:
        case Rect(x, y, width, height):
            corner = shape.radius or None
            return _painted("rect", shape, x=x, y=y, width=width, height=height, rx=corner)
        case Circle(x, y, radius):
            return _painted("circle", shape, cx=x, cy=y, r=radius)
        case Polygon(points):
            return _painted("polygon", shape, points=_points(points))
        case Arrow():
            return _arrow(shape)
        case Line():
            return _line(shape, shape.points)
        case Text():
            return _text(shape)
        case Inset(picture, x, y):
            place = f"translate({_number(x)} {_number(y)}) scale({shape.scale:.4g})"
            return _element("g", _body(picture), transform=place)
    raise TypeError(f"a picture's shapes come from combgames.drawing, unlike {shape!r}")


def _painted(tag: str, paint: Painted, **geometry: str | float | None) -> str:
    if paint.stroke != "none":
        geometry |= {"stroke": paint.stroke, "stroke_width": paint.thickness}
    return _element(tag, "", **geometry, fill=paint.fill)


def _line(line: Line, points: tuple[Point, ...]) -> str:
    return _element(
        "polyline",
        "",
        points=_points(points),
        fill="none",
        stroke=line.stroke,
        stroke_width=line.thickness,
        stroke_dasharray=2.5 * line.thickness if line.dashed else None,
    )


def _arrow(arrow: Arrow) -> str:
    if len(arrow.points) < 2 or arrow.points[-2] == arrow.points[-1]:
        return _line(arrow, arrow.points)
    (from_x, from_y), (x, y) = arrow.points[-2:]
    length = math.hypot(x - from_x, y - from_y)
    head = min(2 * arrow.thickness + 5, length) / length
    dx, dy = (x - from_x) * head, (y - from_y) * head
    corners = (x, y), (x - dx + 0.6 * dy, y - dy - 0.6 * dx), (x - dx - 0.6 * dy, y - dy + 0.6 * dx)
    shaft = (*arrow.points[:-1], (x - dx, y - dy))
    shapes: list[Shape] = []
    if arrow.outline != "none":
        shapes.append(Line(shaft, stroke=arrow.outline, thickness=arrow.thickness + 2))
        shapes.append(Polygon(corners, fill=arrow.outline, stroke=arrow.outline, thickness=2))
    shapes.append(Polygon(corners, fill=arrow.stroke))
    return "".join(map(_shape, shapes)) + _line(arrow, shaft)


def _text(text: Text) -> str:
    return _element(
        "text",
        _escape(text.text.replace(" ", "\xa0") if text.mono else text.text),
        x=text.x,
        y=text.y + 0.35 * text.size,  # Not every viewer knows dominant-baseline.
        font_size=text.size,
        fill=text.fill,
        text_anchor=text.anchor,
        font_weight="600" if text.bold else None,
        font_family=_MONO if text.mono else None,
    )


def _target(target: Target) -> str:
    return _element(
        "rect",
        "",
        x=target.x,
        y=target.y,
        width=target.width,
        height=target.height,
        rx=6,
        fill="none",
        pointer_events="all",
        cursor="pointer" if target.live else None,
        data_target=target.id,
        data_live="true" if target.live else None,
        role="button",
        aria_label=target.label or target.id,
        aria_disabled=None if target.live else "true",
        aria_pressed="true" if target.selected else None,
    )


def _element(tag: str, content: str, /, **attributes: str | float | None) -> str:
    written = "".join(
        f' {name.replace("_", "-")}="{_escape(v) if isinstance(v, str) else _number(v)}"'
        for name, v in attributes.items()
        if v is not None
    )
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def _escape(text: str) -> str:
    return re.sub(_NOT_IN_XML, "\ufffd", text).translate(_ENTITIES)


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _points(points: tuple[Point, ...]) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)
