"""A thermograph, drawn as the books do: temperature upwards, and larger values to the left."""

from fractions import Fraction

from combgames.drawing import Arrow, Circle, Line, Picture, Polygon, Shape, Text
from combgames.drawing.layout import shortened
from combgames.drawing.shapes import BLUE, FAINT_INK, RED, RULE, Point
from combgames.theory.partizan.temperature import Thermograph

_WIDTH, _SPAN, _TALLEST = 400, 240, 170
_CENTRE, _AXIS = 226, 70
_MAST_TOP, _PEAK = 44, 84


def draw_thermograph(walls: Thermograph, name: str) -> Picture:
    """Left's wall in blue, Right's in red, and the mast that stands on the mean."""
    high, low, heat, mean = walls.left[0][1], walls.right[0][1], walls.temperature, walls.mean
    # One scale serves both axes, so that the slants are at 45 degrees.
    scale = min(_SPAN / (high - low), _TALLEST / heat) if heat else Fraction(0)
    ground = _PEAK + float(heat * scale) if heat else _PEAK + 40

    def place(t: Fraction, stop: Fraction) -> Point:
        return _CENTRE - float((stop - (high + low) / 2) * scale), ground - float(t * scale)

    left, right = ([place(*corner) for corner in wall] for wall in walls)
    x, y = place(heat, mean)
    shapes: list[Shape] = [
        Text(_WIDTH / 2, 20, shortened(name, 42), bold=True, size=13),
        Polygon([*left, *reversed(right)], fill="#e08a0022"),
        Line([(_AXIS, _MAST_TOP), (_AXIS, ground), (_WIDTH - 20, ground)], stroke=FAINT_INK),
        Text(_AXIS - 8, _MAST_TOP + 4, "t", anchor="end", fill=FAINT_INK),
    ]
    labelled: list[float] = []
    for t, stop in [(heat, mean), *walls.left, *walls.right]:
        across, level = place(t, stop)
        if all(abs(level - other) > 13 for other in labelled):
            labelled.append(level)
            shapes.append(Text(_AXIS - 8, level, _label(t, 8), anchor="end", size=12))
            if t:
                guide = [(_AXIS, level), (across, level)]
                shapes.append(Line(guide, stroke=RULE, thickness=1.5, dashed=True))
    for stop in dict.fromkeys([high, low]):
        shapes.append(Text(place(heat, stop)[0], ground + 15, _label(stop, 14), size=12))
    facts = f"mean {_label(mean, 16)}" + (f", temperature {_label(heat, 16)}" if heat else "")
    shapes += [
        Line(left, stroke=BLUE, thickness=3),
        Line(right, stroke=RED, thickness=3),
        Arrow([(x, y), (x, _MAST_TOP)], thickness=2.5),
        Circle(x, y, 3.5),
        Text(_WIDTH / 2, ground + 40, facts, size=13),
    ]
    stops = f"Left stop {_label(high, 16)}, Right stop {_label(low, 16)}"
    description = f"The thermograph of {name}: {stops}, {facts}."
    return Picture(_WIDTH, ground + 58, shapes, description=description, upright=True)


def _label(number: Fraction, most: int) -> str:
    too_long = max(abs(number.numerator), number.denominator) >= 10**100
    return "…" if too_long else shortened(str(number), most)
