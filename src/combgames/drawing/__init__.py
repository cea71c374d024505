"""A picture as plain data, and its SVG."""

from combgames.drawing.picture import Inset, Picture, Shape
from combgames.drawing.shapes import INK, PAPER, Arrow, Circle, Line, Polygon, Rect, Target, Text

__all__ = [
    "INK",
    "PAPER",
    "Arrow",
    "Circle",
    "Inset",
    "Line",
    "Picture",
    "Polygon",
    "Rect",
    "Shape",
    "Target",
    "Text",
]
