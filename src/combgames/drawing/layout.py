"""Putting pictures together: text as a picture, rows that wrap, and a panel under a board."""

from collections.abc import Iterable, Sequence

import attrs

from combgames.drawing.picture import Inset, Picture, Shape
from combgames.drawing.shapes import FAINT_INK, INK, Rect, Target, Text, is_ideograph

MARGIN = 12

_MAX_LINES, _MAX_COLUMNS = 60, 120


def shortened(text: str, most: int) -> str:
    """Text cut to `most` characters, with a sign of the cut."""
    return text if len(text) <= most else text[: most - 1] + "…"


def text_picture(text: str) -> Picture:
    """Lines of text on a card, in a typewriter font."""
    lines = [shortened(line.expandtabs(), _MAX_COLUMNS) for line in text.splitlines()]
    if len(lines) > _MAX_LINES:
        lines[_MAX_LINES:] = ["…"]
    shapes = [
        Text(MARGIN, MARGIN + 9 + 18 * row, line, anchor="start", mono=True)
        for row, line in enumerate(lines)
    ]
    width = max((shape.width for shape in shapes), default=0) + 2 * MARGIN
    height = 18 * len(lines) + 2 * MARGIN
    return Picture(width, height, shapes, description="\n".join(lines), upright=True)


def paragraph(text: str, width: float, *, size: float = 13, fill: str = INK) -> Picture:
    """Centred text, wrapped to a width, with no card."""
    lines = _wrapped(shortened(text, 400), width, size)
    pitch = 1.35 * size
    shapes = [
        Text(width / 2, pitch * (row + 0.5), line, size=size, fill=fill)
        for row, line in enumerate(lines)
    ]
    return Picture(width, pitch * len(lines), shapes, background=None)


def _wrapped(text: str, width: float, size: float) -> list[str]:
    """Lines that fit a width. They break between words, or inside one that is too wide."""
    lines, line, last_break = [], "", 0
    for letter in " ".join(text.split()):
        if line and (line[-1] == " " or (is_ideograph(line[-1]) and letter.isalnum())):
            last_break = len(line)
        if line and letter != " " and Text(0, 0, line + letter, size=size).width > width:
            end = last_break or len(line)
            lines.append(line[:end].rstrip())
            line, last_break = line[end:], 0
        line += letter
    return [*lines, line] if line else lines


def button(target: str, label: str, colour: str = FAINT_INK, *, live: bool = False) -> Picture:
    """A target that has no place on the board."""
    width = max(Text(0, 0, label, bold=True).width + 14, 36)
    shapes: list[Shape] = [
        Rect(1, 1, width - 2, 34, radius=7, fill="#fff", stroke=colour),
        Text(width / 2, 18, label, fill=colour, bold=live),
    ]
    place = Target(target, 0, 0, width, 36, label=label, live=live)
    return Picture(width, 36, shapes, [place], background=None)


def flow(pictures: Iterable[Picture], width: float, gap: float) -> Picture:
    """Pictures side by side, wrapping to a new row at `width`. Their targets are kept."""
    insets: list[Inset] = []
    x = y = bottom = 0.0
    for picture in pictures:
        if x and x + picture.width > width:
            x, y = 0, bottom + gap
        insets.append(Inset(picture, x, y))
        x, bottom = x + picture.width + gap, max(bottom, y + picture.height)
    return _joined(max((inset.x + inset.width for inset in insets), default=0), bottom, insets)


def stack(pictures: Sequence[Picture], gap: float) -> Picture:
    """Pictures one above another, centred. Their targets are kept."""
    width = max(picture.width for picture in pictures)
    insets, y = [], 0.0
    for picture in pictures:
        insets.append(Inset(picture, (width - picture.width) / 2, y))
        y += picture.height + gap
    return _joined(width, y - gap, insets)


def on_card(picture: Picture, description: str = "", margin: float = MARGIN) -> Picture:
    """A picture on an upright card of its own, with a margin. Its targets are kept."""
    inset = Inset(picture, margin, margin)
    width, height = picture.width + 2 * margin, picture.height + 2 * margin
    return Picture(width, height, [inset], _targets(inset), description=description, upright=True)


def _joined(width: float, height: float, insets: list[Inset]) -> Picture:
    targets = [target for inset in insets for target in _targets(inset)]
    return Picture(width, height, insets, targets, background=None, upright=True)


def _targets(inset: Inset) -> list[Target]:
    return [attrs.evolve(t, x=t.x + inset.x, y=t.y + inset.y) for t in inset.picture.targets]
