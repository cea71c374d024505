"""A picture: shapes to look at and targets to click."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

import attrs

from combgames.drawing.shapes import (
    PAPER,
    RULE,
    Circle,
    Line,
    Polygon,
    Rect,
    Target,
    Text,
    plain,
    plain_fields,
)
from combgames.drawing.svg import document, group, simple_shape


@attrs.frozen(field_transformer=plain_fields)
class Inset:
    """A picture inside another, with its top left corner at `x`, `y`.

    It stays upright when the outer picture is flipped. Its targets are not the outer picture's.
    """

    picture: Picture
    x: float
    y: float
    scale: float = attrs.field(default=1, kw_only=True)

    @property
    def width(self) -> float:
        """Its width in the outer picture."""
        return self.picture.width * self.scale

    @property
    def height(self) -> float:
        """Its height in the outer picture."""
        return self.picture.height * self.scale


Shape: TypeAlias = Rect | Circle | Polygon | Line | Text | Inset
"""Anything that a picture can show."""


def _shapes(shapes: Iterable[Shape]) -> tuple[Shape, ...]:
    return tuple(shapes)


def _targets(targets: Iterable[Target]) -> tuple[Target, ...]:
    return tuple(targets)


@attrs.frozen(field_transformer=plain_fields)
class Picture:
    """A drawing as plain data. In a notebook it displays itself.

    Attributes:
        shapes: What is drawn, from back to front.
        targets: What can be clicked.
        description: The picture in words, for screen readers.
        background: The colour of the card behind the shapes, or None for no card.
        upright: Whether `flipped` leaves it as it is, as for heaps or text.
        bottom: The name of the player who sits at the bottom, if the board has sides.
    """

    width: float
    height: float
    shapes: tuple[Shape, ...] = attrs.field(default=(), converter=_shapes, repr=False)
    targets: tuple[Target, ...] = attrs.field(default=(), converter=_targets, repr=False)
    description: str = attrs.field(default="", kw_only=True)
    background: str | None = attrs.field(default=PAPER, kw_only=True)
    upright: bool = attrs.field(default=False, kw_only=True)
    bottom: str | None = attrs.field(default=None, kw_only=True)

    def adding(self, *shapes: Shape) -> Picture:
        """This picture with more shapes in front."""
        return attrs.evolve(self, shapes=self.shapes + shapes)

    def fitted(self, x: float, y: float, width: float, height: float) -> Inset:
        """This picture as a shape for another: as large as fits a box, and centred in it."""
        x, y, width, height = map(plain, (x, y, width, height))
        scale = min(width / (self.width or 1), height / (self.height or 1))
        spare_x, spare_y = width - self.width * scale, height - self.height * scale
        return Inset(self, x + spare_x / 2, y + spare_y / 2, scale=scale)

    def flipped(self) -> Picture:
        """The view from the other side of the table. Text and insets stay upright."""
        if self.upright:
            return self
        return attrs.evolve(
            self,
            shapes=map(self._turn, self.shapes),
            targets=[attrs.evolve(t, **self._opposite(t)) for t in self.targets],
            bottom=None,
        )

    def to_svg(self) -> str:
        """An `<svg>` element, for a file or a page. It has no ids, so several never clash.

        Browsers and resvg draw all of it. CairoSVG uses one font, which must have your letters.
        `pygame.image.load` draws no text, and knows few colours by name: give yours as `#rrggbb`.
        """
        return document(self.width, self.height, self.description, _markup(self), self.targets)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _turn(self, shape: Shape) -> Shape:
        if isinstance(shape, Line | Polygon):
            points = [(self.width - x, self.height - y) for x, y in shape.points]
            return attrs.evolve(shape, points=points)
        if isinstance(shape, Rect | Inset):
            return attrs.evolve(shape, **self._opposite(shape))
        if isinstance(shape, Text) and shape.anchor != "middle":
            shape = attrs.evolve(shape, anchor="end" if shape.anchor == "start" else "start")
        return attrs.evolve(shape, x=self.width - shape.x, y=self.height - shape.y)

    def _opposite(self, box: Rect | Inset | Target) -> dict[str, Any]:
        return {"x": self.width - box.x - box.width, "y": self.height - box.y - box.height}


def _markup(picture: Picture) -> str:
    """A picture's card and shapes as SVG elements."""
    shapes = picture.shapes
    if picture.background is not None:
        width, height = picture.width - 1, picture.height - 1
        card = Rect(0.5, 0.5, width, height, radius=10, fill=picture.background, stroke=RULE)
        shapes = (card, *shapes)
    return "".join(
        group(_markup(shape.picture), shape.x, shape.y, shape.scale)
        if isinstance(shape, Inset)
        else simple_shape(shape)
        for shape in shapes
    )
