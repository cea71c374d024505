"""Writing SVG, with no ids, style sheets or scripts, so that a page can hold any number.

It keeps to SVG 1.1, since the programs that turn a picture into a PNG know less than browsers do.
"""

import colorsys
import math
import re
from collections.abc import Sequence

from combgames.drawing.shapes import (
    Arrow,
    Circle,
    Line,
    Painted,
    Point,
    Polygon,
    Rect,
    Target,
    Text,
)

# CairoSVG reads only a list's first name, and resvg draws no text unless a named font exists.
_SANS = "system-ui,Segoe UI,Helvetica,Arial,DejaVu Sans,Noto Sans,sans-serif"
_MONO = "monospace,Menlo,Consolas,DejaVu Sans Mono"
_ENTITIES = str.maketrans(
    {c: f"&#{ord(c)};" for c in "\"'\n\r\t"} | {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
)
_NOT_IN_XML = "[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"
_AMOUNT = r"(-?(?:\d+(?:\.\d+)?|\.\d+)%?)"
_COLOUR_FUNCTION = (
    rf"(rgb|hsl)a?\(\s*{_AMOUNT}(?:deg)?[\s,]+{_AMOUNT}[\s,]+{_AMOUNT}(?:[\s,/]+{_AMOUNT})?\s*\)"
)


def document(
    width: float, height: float, description: str, body: str, targets: Sequence[Target]
) -> str:
    """An `<svg>` element round `body`. Its targets are written only while a move is entered."""
    clickable = any(target.live or target.selected for target in targets)
    buttons = "".join(map(_target, targets)) if clickable else ""
    return _element(
        "svg",
        _element("desc", _escape(description)) + body + buttons,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_number(width)} {_number(height)}",
        width=width,
        height=height,
        role="group" if clickable else "img",
        aria_label=description,
        font_family=_SANS,
        stroke_linecap="round",
        stroke_linejoin="round",
        # It shrinks to fit a page. CairoSVG would read "height:auto" as a height of 0.
        style="max-width:100%;block-size:auto",
    )


def group(body: str, x: float, y: float, scale: float) -> str:
    """Elements, moved and scaled together."""
    return _element("g", body, transform=f"translate({_number(x)} {_number(y)}) scale({scale:.4g})")


def simple_shape(shape: object) -> str:
    """The elements of any shape but an inset."""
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
    raise TypeError(f"a picture's shapes come from combgames.drawing, unlike {shape!r}")


def _painted(tag: str, paint: Painted, **geometry: str | float | None) -> str:
    if paint.stroke != "none":
        geometry |= _paint("stroke", paint.stroke) | {"stroke_width": paint.thickness}
    return _element(tag, "", **geometry, **_paint("fill", paint.fill))


def _line(line: Line, points: tuple[Point, ...]) -> str:
    return _element(
        "polyline",
        "",
        points=_points(points),
        fill="none",
        **_paint("stroke", line.stroke),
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
    shapes: list[Line | Polygon] = []
    if arrow.outline != "none":
        shapes.append(Line(shaft, stroke=arrow.outline, thickness=arrow.thickness + 2))
        shapes.append(Polygon(corners, fill=arrow.outline, stroke=arrow.outline, thickness=2))
    shapes.append(Polygon(corners, fill=arrow.stroke))
    return "".join(map(simple_shape, shapes)) + _line(arrow, shaft)


def _text(text: Text) -> str:
    return _element(
        "text",
        _escape(text.text.replace(" ", "\xa0") if text.mono else text.text),
        x=text.x,
        y=text.y + 0.35 * text.size,  # Not every viewer knows dominant-baseline.
        font_size=text.size,
        **_paint("fill", text.fill),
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


def _paint(part: str, colour: str | None) -> dict[str, str | float | None]:
    """A fill or a stroke. Its opacity is written apart, or some programs would paint it solid."""
    css = str(colour).strip().lower()
    if css == "transparent":
        return {part: "none"}
    if (channels := _channels(css)) is None:
        return {part: colour}
    *solid, opacity = (min(max(channel, 0), 1) for channel in channels)
    return {
        part: "#" + "".join(f"{round(255 * channel):02x}" for channel in solid),
        f"{part}_opacity": opacity if opacity < 1 else None,
    }


def _channels(css: str) -> list[float] | None:
    """Red, green, blue and opacity, from 0 to 1. None for a colour that can stay as it is."""
    if len(css) in (5, 9) and re.fullmatch("#[0-9a-f]+", css):
        digits = css[1:] if len(css) == 9 else "".join(2 * digit for digit in css[1:])
        return [byte / 255 for byte in bytes.fromhex(digits)]
    if "(" not in css or not (call := re.fullmatch(_COLOUR_FUNCTION, css)):
        return None
    model, *amounts = call.groups("1")
    wholes = (255, 255, 255, 1) if model == "rgb" else (360, 100, 100, 1)
    a, b, c, opacity = (
        float(amount.rstrip("%")) / (100 if "%" in amount else whole)
        for amount, whole in zip(amounts, wholes, strict=True)
    )
    return [a, b, c, opacity] if model == "rgb" else [*colorsys.hls_to_rgb(a, c, b), opacity]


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
