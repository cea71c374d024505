"""The simple shapes. Lengths are in pixels, with x to the right and y downwards."""

import unicodedata
from collections.abc import Iterable
from typing import Literal, TypeAlias

import attrs

INK = "#2b2a33"
"""The default colour of lines and text."""
PAPER = "#faf6ec"
"""The default background. A picture brings its own, so it reads the same on any page."""

FAINT_INK = "#6f6a60"
RULE = "#d9d0bb"
BLUE, RED, GREEN, AMBER = "#1c64c8", "#c23b22", "#17754a", "#e08a00"

Point: TypeAlias = tuple[float, float]


def _points(points: Iterable[Point]) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in points)


@attrs.frozen(kw_only=True)
class Painted:
    """The paint of a shape with an inside.

    Attributes:
        fill: The inside, as any CSS colour, or "none".
        stroke: The outline's colour.
        thickness: The outline's width.
    """

    fill: str = INK
    stroke: str = "none"
    thickness: float = 1


@attrs.frozen
class Rect(Painted):
    """A rectangle with its top left corner at `x`, `y`, and corners rounded by `radius`.

    It is painted with `fill`, and outlined with `stroke` and `thickness`.
    """

    x: float
    y: float
    width: float
    height: float
    radius: float = attrs.field(default=0, kw_only=True)


@attrs.frozen
class Circle(Painted):
    """A circle with its centre at `x`, `y`, painted as a `Rect` is."""

    x: float
    y: float
    radius: float


@attrs.frozen
class Polygon(Painted):
    """A closed shape through `points`, each `(x, y)`, painted as a `Rect` is."""

    points: tuple[Point, ...] = attrs.field(converter=_points)


@attrs.frozen
class Line:
    """A line through two or more `points`, each `(x, y)`, with round ends."""

    points: tuple[Point, ...] = attrs.field(converter=_points)
    stroke: str = attrs.field(default=INK, kw_only=True)
    thickness: float = attrs.field(default=2, kw_only=True)
    dashed: bool = attrs.field(default=False, kw_only=True)


@attrs.frozen
class Arrow(Line):
    """A `Line` with a head whose tip is the last point, and perhaps an `outline` colour."""

    outline: str = attrs.field(default="none", kw_only=True)


@attrs.frozen
class Text:
    """One line of text, which is never read as markup.

    Attributes:
        x: Where the text starts, is centred or ends, as `anchor` says.
        y: The height of its middle.
        mono: Use a typewriter font, and keep the spaces.
    """

    x: float
    y: float
    text: str = attrs.field(converter=str)
    size: float = attrs.field(default=14, kw_only=True)
    fill: str = attrs.field(default=INK, kw_only=True)
    anchor: Literal["start", "middle", "end"] = attrs.field(default="middle", kw_only=True)
    bold: bool = attrs.field(default=False, kw_only=True)
    mono: bool = attrs.field(default=False, kw_only=True)

    @property
    def width(self) -> float:
        """About how wide the text is. The reader's fonts decide, so this errs on the wide side."""
        letters = sum(1.7 if unicodedata.east_asian_width(c) in "WF" else 1 for c in self.text)
        return letters * self.size * (0.68 if self.bold else 0.62)
