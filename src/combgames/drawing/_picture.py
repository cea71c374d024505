"""A picture: shapes to look at and targets to click."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

import attrs

from combgames.drawing._shapes import PAPER, Circle, Line, Point, Polygon, Rect, Text


@attrs.frozen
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


@attrs.frozen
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


@attrs.frozen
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
        """An `<svg>` element, for a file or a page. It has no ids, so several never clash."""
        from combgames.drawing._svg import render  # which needs the classes above

        return render(self)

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
