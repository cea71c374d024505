"""What the pictures of the heap games share: matches, the box that holds the rest, and a title."""

import re
from collections.abc import Callable, Sequence
from functools import partial

import attrs

from combgames.core.steps import Choices, Route, Step, finish, key_in, keys
from combgames.core.text import listed
from combgames.drawing import Circle, Inset, Line, Picture, Rect, Shape, Target, Text
from combgames.drawing.layout import MARGIN, button, on_card, paragraph, stack
from combgames.drawing.shapes import AMBER, FAINT_INK, RED

MAX_DRAWN_HEAPS = 12
OTHER_HEAP = "another heap"

# Ten matches to a row are large enough for a finger on the narrowest phone.
_PITCH, _FIVES_GAP, _PER_ROW, _ROW = 32, 10, 10, 52
_LEAST_WIDTH = 130  # room for the line that says who wins


def loose(size: int, most: int) -> int:
    """How many matches of a heap are drawn one by one, if there is room for `most`."""
    return size if size <= most else _PER_ROW


def draw_matches(
    sizes: Sequence[int], most: int, taken: int, box: str, name: Callable[[int], tuple[str, str]]
) -> Picture:
    """A heap in rows of fives, followed by the ghosts of those just `taken`.

    `sizes` ends with its size, after those that it has had, for which room is kept. A click on a
    match takes it and all after it: `name` gives the target's id and label for that count, and
    no label if it is no move. Past `most`, a box with the id `box` holds the rest.
    """
    size, shown = sizes[-1], loose(sizes[-1], most)
    room = max((earlier for earlier in sizes if earlier <= most), default=shown)
    shapes: list[Shape] = []
    targets, top = [], 0.0
    if shown < size:
        shapes, target = matchbox(size - shown, box, f"{box}, {size:,} in all: key in a number")
        targets, top = [target], target.height
        if taken:
            shapes.append(Text(target.width + 4, 29, f"−{taken:,}", fill=FAINT_INK, anchor="start"))
    for slot in range(min(shown + taken, room)):
        row, place = divmod(slot, _PER_ROW)
        x, y = _offset(place), top + row * _ROW
        shapes += _match(x + _PITCH / 2, y) if slot < shown else _ghost(x + _PITCH / 2, y)
        if slot < shown:
            id, label = name(shown - slot)
            targets.append(Target(id, x, y, _PITCH, _ROW - 2, label=label))
            if label:
                shapes.append(Text(x + _PITCH / 2, y + 40, shown - slot, size=13, fill=FAINT_INK))
    width = _offset(max(min(room, _PER_ROW), 1) - 1) + _PITCH
    height = top + _ROW * max(-(-room // _PER_ROW), 1)
    return Picture(width, height, shapes, targets, background=None)


def _offset(place: int) -> int:
    return place * _PITCH + place // 5 * _FIVES_GAP


def _match(x: float, top: float) -> list[Shape]:
    return [
        Rect(x - 2.5, top + 12, 5, 21, radius=1, fill="#edc987", stroke="#b98c45", thickness=0.8),
        Rect(x - 4.5, top + 5, 9, 13, radius=4.5, fill=RED),
        Circle(x - 1.5, top + 9, 1.3, fill="#f3a392"),
    ]


def _ghost(x: float, top: float) -> list[Shape]:
    return [
        Line([(x, top + 21), (x, top + 33)], stroke=AMBER, thickness=1.2, dashed=True),
        Rect(x - 4, top + 5.5, 8, 12, radius=4, fill="none", stroke=AMBER),
    ]


def matchbox(count: int, target: str, label: str) -> tuple[list[Shape], Target]:
    """A box that stands for more counters than can be drawn, and the target on it."""
    number = f"{count:,}"
    width = max(Text(0, 0, number, size=13, bold=True).width + 34, 80)
    shapes: list[Shape] = [
        Rect(5, 10, width - 10, 48, radius=4, fill="#5b3a29"),
        Rect(5, 8, width - 10, 42, radius=4, fill=RED),
        Rect(12, 15, width - 24, 28, radius=3, fill="#fdf0c9"),
        Text(width / 2, 29, number, size=13, bold=True),
    ]
    return shapes, Target(target, 0, 0, width, 64, label=label)


def titled(title: str, body: Picture, description: str, heaps: int = 1) -> Picture:
    """Heaps on a card, under the rules in brief. A button stands for the heaps not drawn."""
    width = max(body.width, min(Text(0, 0, title, size=12).width, 180), _LEAST_WIDTH)
    parts = [paragraph(title, width, size=12, fill=FAINT_INK), body]
    if heaps > MAX_DRAWN_HEAPS:
        parts.append(button(OTHER_HEAP, f"{heaps - MAX_DRAWN_HEAPS:,} more …"))
    return on_card(stack(parts, 6), f"{title}. {description}.")


@attrs.frozen
class _Ending(Inset):
    """The line at the foot of a card that says who wins."""


def with_ending(card: Picture, title: str, ending: str) -> Picture:
    """A titled card with a line at its foot that says who wins, which is spoken after the title."""
    line = paragraph(ending, card.width, size=12, fill=FAINT_INK)
    foot = _Ending(attrs.evolve(line, description=ending), 0, card.height - MARGIN / 2)
    description = card.description.replace(title, f"{title}. {ending}", 1)
    return attrs.evolve(
        card.adding(foot), height=card.height + foot.height, description=description
    )


def without_ending(card: Picture) -> Picture:
    """A card as a part of a sum, where the last move in one part decides nothing."""
    foot = next((shape for shape in card.shapes if isinstance(shape, _Ending)), None)
    if foot is None:
        return card
    return attrs.evolve(
        card,
        height=card.height - foot.height,
        shapes=[shape for shape in card.shapes if shape is not foot],
        description=card.description.replace(f" {foot.picture.description}.", "", 1),
    )


def with_reversed_ending(card: Picture) -> Picture:
    """A card in misère play. If it says who wins, it now says the opposite."""
    foot = next((shape for shape in card.shapes if isinstance(shape, _Ending)), None)
    if foot is None:
        return card
    usual = foot.picture.description
    title = card.description.partition(f". {usual}")[0]
    ending = re.sub("wins|loses", lambda word: "wins" if word[0] == "loses" else "loses", usual)
    return with_ending(without_ending(card), title, ending)


def describe_heaps(heaps: Sequence[int]) -> str:
    """The heaps' sizes, for a screen reader."""
    sizes = listed(heaps, most=MAX_DRAWN_HEAPS)
    return f"{'Heap' if len(heaps) == 1 else 'Heaps'} of {sizes}" if heaps else "No heaps"


def key_in_take(counts: Sequence[int], move: Callable[[int], object]) -> Step:
    """Key in how many to take."""
    return key_in("Take", counts, lambda count: finish(move(count)))


def other_heaps(playable: Sequence[int], then: Callable[[int], Step]) -> Choices:
    """The way to the heaps that are not drawn, given the indices of those that have a move."""
    numbers = [heap + 1 for heap in playable if heap >= MAX_DRAWN_HEAPS]
    by_number = partial(key_in, "Heap", numbers, lambda number: then(number - 1))
    return {OTHER_HEAP: by_number} if numbers else {}


def way_to(heap: int) -> Route:
    """The clicks that choose a heap, before its numbers are keyed in."""
    return (box_of(heap),) if heap < MAX_DRAWN_HEAPS else (OTHER_HEAP, *keys(heap + 1))


def box_of(heap: int) -> str:
    """The id of the box that stands for a large heap."""
    return f"heap {heap + 1}"
