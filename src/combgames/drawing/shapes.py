"""The simple shapes, and targets. Lengths are in pixels, with x to the right and y downwards."""

import unicodedata
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

import attrs

INK = "#2b2a33"
"""The default colour of lines and text."""
PAPER = "#faf6ec"
"""The default background. A picture brings its own, so it reads the same on any page."""

FAINT_INK = "#6f6a60"
RULE = "#d9d0bb"
BLUE, RED, GREEN, AMBER = "#1c64c8", "#c23b22", "#17754a", "#e08a00"

Point: TypeAlias = tuple[float, float]


def plain(value: Any) -> Any:
    """Python's own number or flag for one of NumPy's, whose sums wrap round."""
    return value.item() if type(value).__module__ == "numpy" else value


def plain_fields(_: type, fields: list[Any]) -> list[Any]:
    """The fields of a class of drawing data, with its lengths and flags made `plain`."""
    numeric = float, bool, "float", "bool"
    return [field.evolve(converter=plain) if field.type in numeric else field for field in fields]


def _points(points: Iterable[Point]) -> tuple[Point, ...]:
    return tuple((plain(x), plain(y)) for x, y in points)


@attrs.frozen(kw_only=True, field_transformer=plain_fields)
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


@attrs.frozen(field_transformer=plain_fields)
class Rect(Painted):
    """A rectangle with its top left corner at `x`, `y`, and corners rounded by `radius`.

    It is painted with `fill`, and outlined with `stroke` and `thickness`.
    """

    x: float
    y: float
    width: float
    height: float
    radius: float = attrs.field(default=0, kw_only=True)


@attrs.frozen(field_transformer=plain_fields)
class Circle(Painted):
    """A circle with its centre at `x`, `y`, painted as a `Rect` is."""

    x: float
    y: float
    radius: float


@attrs.frozen(field_transformer=plain_fields)
class Polygon(Painted):
    """A closed shape through `points`, each `(x, y)`, painted as a `Rect` is."""

    points: tuple[Point, ...] = attrs.field(converter=_points)


@attrs.frozen(field_transformer=plain_fields)
class Line:
    """A line through two or more `points`, each `(x, y)`, with round ends."""

    points: tuple[Point, ...] = attrs.field(converter=_points)
    stroke: str = attrs.field(default=INK, kw_only=True)
    thickness: float = attrs.field(default=2, kw_only=True)
    dashed: bool = attrs.field(default=False, kw_only=True)


@attrs.frozen(field_transformer=plain_fields)
class Arrow(Line):
    """A `Line` with a head whose tip is the last point, and perhaps an `outline` colour."""

    outline: str = attrs.field(default="none", kw_only=True)


@attrs.frozen(field_transformer=plain_fields)
class Text:
    """One line of text, which is never read as markup.

    Attributes:
        x: Where the text starts, is centred or ends, as `anchor` says.
        y: The height of its middle.
        mono: Use a typewriter font, and keep the spaces.
    """

    x: float
    y: float
    text: str = attrs.field(converter=str, repr=ascii)  # so that it prints on any console
    size: float = attrs.field(default=14, kw_only=True)
    fill: str = attrs.field(default=INK, kw_only=True)
    anchor: Literal["start", "middle", "end"] = attrs.field(default="middle", kw_only=True)
    bold: bool = attrs.field(default=False, kw_only=True)
    mono: bool = attrs.field(default=False, kw_only=True)

    @property
    def width(self) -> float:
        """About how wide the text is. The reader's fonts decide, so this errs on the wide side."""
        ems = sum(_letter_width(letter, self.mono) for letter in self.text)
        return ems * self.size * (1.12 if self.bold and not self.mono else 1)


def is_ideograph(letter: str) -> bool:
    """Whether it fills a square, as Chinese characters do. A line may break after one."""
    return unicodedata.east_asian_width(letter) in "WF"


def _letter_width(letter: str, mono: bool) -> float:
    if is_ideograph(letter):
        return 1.06
    if mono:
        return 0.62
    if letter in "MWmw@%…—→∞ЖМФШЩЫЮжфшщю":
        return 1
    if letter in " fijlrtI.,:;'!|()[]/-":
        return 0.38
    return 0.84 if letter in "+−=<>≤≥#&~^" else 0.76 if letter.isupper() else 0.64


@attrs.frozen(field_transformer=plain_fields)
class Target:
    """A rectangle that can be clicked. It is invisible until it is live or selected.

    Attributes:
        id: Its name in `State.clicks` and `MoveEntry`.
        label: What a screen reader says, such as "c3, White man". By default, the id.
        mark: How it shows that it is live: a frame, a ring round a piece, or a dot.
        live: Whether a click on it would go on with the move. `to_picture` sets this.
        selected: Whether it has been clicked. `to_picture` sets this.
    """

    id: str = attrs.field(converter=str)
    x: float
    y: float
    width: float
    height: float
    label: str = attrs.field(default="", kw_only=True)
    mark: Literal["frame", "ring", "dot"] = attrs.field(default="frame", kw_only=True)
    live: bool = attrs.field(default=False, kw_only=True)
    selected: bool = attrs.field(default=False, kw_only=True)

    @property
    def centre(self) -> Point:
        """Its middle, as `(x, y)`."""
        return self.x + self.width / 2, self.y + self.height / 2
