"""Temperature: thermographs, and cooling.

To cool a game by t is to tax every move by t. A thermograph shows the two stops of the cooled game
as t rises. They draw together, and meet at the game's temperature, on its mean.
"""

from bisect import bisect_right
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from combgames.drawing import Arrow, Circle, Line, Picture, Polygon, Shape, Text
from combgames.drawing.layout import shortened
from combgames.drawing.shapes import BLUE, FAINT_INK, RED, RULE, Point
from combgames.theory.partizan.arithmetic import BYTES_PER_ENTRY, Arithmetic
from combgames.theory.partizan.forms import Form, subgames
from combgames.theory.work import NODES_PER_POSITION

# The corners (t, stop) of a line, from t = 0. Above the last one it rises straight up.
Wall: TypeAlias = list[tuple[Fraction, Fraction]]

_ZERO = Fraction(0)


class Thermograph(NamedTuple):
    left: Wall
    right: Wall

    @property
    def temperature(self) -> Fraction:
        """The height at which the walls meet. For a number this is 0."""
        return self.left[-1][0]

    @property
    def mean(self) -> Fraction:
        return self.left[-1][1]


def thermograph(work: Arithmetic, form: Form) -> Thermograph:
    """The thermograph of a game, from those of its options."""
    known: dict[Form, Thermograph] = work.memory.thermographs
    for game in subgames(form, known):
        work.keep(1 + 3 * NODES_PER_POSITION * len(game.left + game.right), 8 * BYTES_PER_ENTRY)
        if game.is_named:
            known[game] = Thermograph([(_ZERO, game.number)], [(_ZERO, game.number)])
        else:
            left = reduce(partial(_outermost, max), [known[g].right for g in game.left])
            right = reduce(partial(_outermost, min), [known[g].left for g in game.right])
            heat = _meeting(left, right)
            known[game] = Thermograph(_taxed(left, -1, heat), _taxed(right, 1, heat))
    return known[form]


def cool(work: Arithmetic, form: Form, tax: Fraction) -> Form:
    """The game with every move taxed. Once nobody wants to move, it freezes to its mean."""
    paid, received = work.named(-tax), work.named(tax)
    cooled: dict[Form, Form] = {}
    for game in subgames(form):
        walls = thermograph(work, game)
        if tax > walls.temperature:
            cooled[game] = work.named(walls.mean)
        elif game.is_named:
            cooled[game] = game
        else:
            left = [work.add(cooled[option], paid) for option in game.left]
            right = [work.add(cooled[option], received) for option in game.right]
            cooled[game] = work.game(left, right)
    return cooled[form]


def _at(wall: Wall, t: Fraction) -> Fraction:
    index = bisect_right(wall, t, key=lambda corner: corner[0])
    low, stop = wall[index - 1]
    if index == len(wall) or low == t or wall[index][1] == stop:
        return stop
    return stop + (t - low if wall[index][1] > stop else low - t)  # every slant is at 45 degrees


def _heights(a: Wall, b: Wall) -> list[Fraction]:
    return sorted({t for t, _ in a + b})


def _outermost(best: Callable[[Fraction, Fraction], Fraction], a: Wall, b: Wall) -> Wall:
    """The better of two walls at each height. It turns where they do, and where they cross."""
    gaps = [(t, _at(a, t) - _at(b, t)) for t in _heights(a, b)]
    crossings = [_root(*low, *high) for low, high in pairwise(gaps) if low[1] * high[1] < 0]
    return [(t, best(_at(a, t), _at(b, t))) for t in sorted(_heights(a, b) + crossings)]


def _meeting(left: Wall, right: Wall) -> Fraction:
    """The least tax that leaves Left's best option no better than Right's."""
    gaps = [(t, _at(left, t) - _at(right, t) - 2 * t) for t in _heights(left, right)]
    for low, high in pairwise(gaps):
        if high[1] <= 0 < low[1]:
            return _root(*low, *high)
    return gaps[-1][0] + gaps[-1][1] / 2 if gaps[0][1] > 0 else _ZERO


def _root(low: Fraction, gap_there: Fraction, high: Fraction, gap_here: Fraction) -> Fraction:
    """The height at which a gap that changes evenly is 0."""
    return low + (high - low) * gap_there / (gap_there - gap_here)


def _taxed(wall: Wall, sign: int, heat: Fraction) -> Wall:
    """A wall leaned over by the tax, up to the temperature, with only its true corners."""
    corners: Wall = []
    for t, stop in [*(corner for corner in wall if corner[0] < heat), (heat, _at(wall, heat))]:
        stop += sign * t
        if len(corners) > 1 and (corners[-2][1] == corners[-1][1]) == (corners[-1][1] == stop):
            corners.pop()
        corners.append((t, stop))
    return corners


# The picture, as the books draw it: temperature upwards, and larger values to the left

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
