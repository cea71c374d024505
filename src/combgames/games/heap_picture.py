"""The pictures of the heap games: matches or skittles, on a card that gives the rules in brief.

A heap that is too large to draw is a box, and its moves are keyed in.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import attrs

from combgames.core.lazy_moves import how_many
from combgames.core.steps import Choices, Route, Step, finish, key_in, keys
from combgames.core.text import listed
from combgames.drawing import Circle, Inset, Line, Picture, Polygon, Rect, Shape, Target, Text
from combgames.drawing.layout import MARGIN, button, flow, on_card, paragraph, stack
from combgames.drawing.shapes import AMBER, FAINT_INK, RED
from combgames.theory.rules import Takes, describe_takes, digits_of, takes_up_to, title_of

MAX_DRAWN_HEAPS = 12
REVERSED = "Misère: the result is reversed."

_OTHER_HEAP = "another heap"
_LEAST_WIDTH = 130  # room for the line that says who wins
_PITCH = 32  # from one match or skittle to the next


# The card


def _titled(title: str, body: Picture, description: str, heaps: int = 1) -> Picture:
    """Heaps on a card, under the rules in brief. A button stands for the heaps not drawn."""
    width = max(body.width, min(Text(0, 0, title, size=12).width, 180), _LEAST_WIDTH)
    parts = [paragraph(title, width, size=12, fill=FAINT_INK), body]
    if heaps > MAX_DRAWN_HEAPS:
        parts.append(button(_OTHER_HEAP, f"{heaps - MAX_DRAWN_HEAPS:,} more …"))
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
    """Any game's picture in misère play. A line on who wins now says the opposite."""
    foot = next((shape for shape in card.shapes if isinstance(shape, _Ending)), None)
    if foot is None:
        return attrs.evolve(card, description=f"{REVERSED} {card.description}")
    usual = foot.picture.description
    title = card.description.partition(f". {usual}")[0]
    ending = re.sub("wins|loses", lambda word: "wins" if word[0] == "loses" else "loses", usual)
    return with_ending(without_ending(card), title, ending)


def _describe_heaps(heaps: Sequence[int]) -> str:
    """The heaps' sizes, for a screen reader."""
    sizes = listed(heaps, most=MAX_DRAWN_HEAPS)
    return f"{'Heap' if len(heaps) == 1 else 'Heaps'} of {sizes}" if heaps else "No heaps"


# Boxes, and the heaps that are not drawn


def _matchbox(count: int, target: str, label: str) -> tuple[list[Shape], Target]:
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


def other_heaps(playable: Sequence[int], then: Callable[[int], Step]) -> Choices:
    """The way to the heaps that are not drawn, given the indices of those that have a move."""
    numbers = [heap + 1 for heap in playable if heap >= MAX_DRAWN_HEAPS]
    by_number = partial(key_in, "Heap", numbers, lambda number: then(number - 1))
    return {_OTHER_HEAP: by_number} if numbers else {}


def way_to(heap: int) -> Route:
    """The clicks that choose a heap, before its numbers are keyed in."""
    return (box_of(heap),) if heap < MAX_DRAWN_HEAPS else (_OTHER_HEAP, *keys(heap + 1))


def box_of(heap: int) -> str:
    """The id of the box that stands for a large heap."""
    return f"heap {heap + 1}"


# Matches, for Nim and the subtraction games

# Ten to a row are large enough for a finger on the narrowest phone.
_PER_ROW, _FIVES_GAP, _ROW = 10, 10, 52
_MOST_ALONE, _MOST_AMONG_OTHERS = 120, 40  # that are drawn one by one


class Matches:
    """A heap in rows of fives. A click on a match takes it and all that come after it.

    `move` makes the move that takes so many. `heap` is its index, or None if it is the only one.
    """

    def __init__(
        self, size: int, takes: Takes, move: Callable[[int], object], heap: int | None = None
    ) -> None:
        self.size, self.takes, self.move, self.heap = size, takes_up_to(takes, size), move, heap
        self.most = _MOST_ALONE if heap is None else _MOST_AMONG_OTHERS
        self.box = "box" if heap is None else box_of(heap)
        self.loose = size if size <= self.most else _PER_ROW  # The rest are in the box.

    def clicks(self, count: int) -> Route:
        """A click on a match, or the way to the heap and then the keypad."""
        if self.heap is not None and self.heap >= MAX_DRAWN_HEAPS:
            return (*way_to(self.heap), *keys(count))
        return (str(self.move(count)),) if count <= self.loose else (self.box, *keys(count))

    def choices(self) -> Choices:
        """The matches that can be clicked, and the box if some take needs it."""
        moves = [self.move(count) for count in takes_up_to(self.takes, self.loose)]
        choices: Choices = {str(move): partial(finish, move) for move in moves}
        if how_many(self.takes) > len(moves):
            choices[self.box] = self.key_in
        return choices

    def key_in(self) -> Step:
        return key_in("Take", self.takes, lambda count: finish(self.move(count)))

    def draw(self, earlier: Sequence[int], taken: int) -> Picture:
        """The heap, with room for its `earlier` sizes, and the ghosts of those just `taken`."""
        size, loose = self.size, self.loose
        room = max((had for had in (*earlier, size) if had <= self.most), default=loose)
        shapes: list[Shape] = []
        targets, top = [], 0.0
        if loose < size:
            label = f"{self.box}, {size:,} in all: key in a number"
            shapes, box = _matchbox(size - loose, self.box, label)
            targets, top = [box], box.height
            if taken:
                shapes.append(
                    Text(box.width + 4, 29, f"−{taken:,}", fill=FAINT_INK, anchor="start")
                )
        whose = "" if self.heap is None else f"{self.box}, "
        for slot in range(min(loose + taken, room)):
            row, place = divmod(slot, _PER_ROW)
            x, y, count = _offset(place), top + row * _ROW, loose - slot
            if count < 1:
                shapes += _ghost(x + _PITCH / 2, y)
                continue
            shapes += _match(x + _PITCH / 2, y)
            label = f"{whose}take {count}" if count in self.takes else ""
            targets.append(Target(str(self.move(count)), x, y, _PITCH, _ROW - 2, label=label))
            if label:
                shapes.append(Text(x + _PITCH / 2, y + 40, count, size=13, fill=FAINT_INK))
        width = _offset(max(min(room, _PER_ROW), 1) - 1) + _PITCH
        height = top + _ROW * max(-(-room // _PER_ROW), 1)
        return Picture(width, height, shapes, targets, background=None)


def subtraction_card(matches: Picture, heap: int, takes: Takes, misere: bool) -> Picture:
    advice = f"Take {describe_takes(takes)}" if heap >= takes[0] else "The game is over"
    title = f"{heap:,} left. {advice}"
    card = _titled(title, matches, "Matches")
    return with_ending(card, title, f"The last move {'loses' if misere else 'wins'}")


def nim_card(drawn: Sequence[Picture], heaps: Sequence[int], misere: bool) -> Picture:
    """The heaps that are drawn, one under another, each beside its number."""
    rows = []
    for number, matches in enumerate(drawn, 1):
        name = Text(0, 22, f"heap {number}", size=13, fill=FAINT_INK, anchor="start")
        label = Picture(54, matches.height, [name], background=None)
        rows.append(flow([label, matches], float("inf"), 0))
    card = _titled("Nim", flow(rows, 0, 0), _describe_heaps(heaps), len(heaps))
    return with_ending(card, "Nim", f"The last match {'loses' if misere else 'wins'}")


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


# Skittles, for the octal games

MOST_SKITTLES = 24  # in a heap that is drawn

_GAP, _KERB, _ALLEY, _WIDTH = 20, 7, 72, 360
# Half a skittle's outline, from its crown to its foot: how far out, and how far down.
_PROFILE = (
    *((1.6, 5), (3.6, 6.3), (4.8, 9), (4.8, 12), (3.6, 16.5), (3.2, 20), (3.8, 24), (6, 29)),
    *((8.4, 34), (9.4, 39), (9.4, 43), (8.4, 49), (6.6, 55), (5, 59)),
)


class _Run(NamedTuple):
    """Skittles side by side: the alley that they stand in, the first one's place, and how many."""

    alley: int
    first: int
    size: int


def draw_alleys(
    code: str,
    heaps: tuple[int, ...],
    past: Sequence[tuple[tuple[int, ...], Any]] = (),
    show_last: bool = False,
) -> Picture:
    """The heaps, each where the `past` moves left it, and the ghosts of those last taken."""
    alleys, runs, fallen = _set_up(heaps, past)
    gap = _GAP if digits_of(code)[0] else 0  # where a heap can be split with no take
    pictures = [
        _alley(
            size,
            {heap: run for heap, run in enumerate(runs) if run.alley == alley},
            fallen if show_last and fallen and fallen.alley == alley else None,
            gap,
        )
        for alley, size in enumerate(alleys)
    ]
    return _titled(title_of(code), flow(pictures, _WIDTH, 16), _describe_heaps(heaps), len(heaps))


def _set_up(
    heaps: tuple[int, ...], past: Sequence[tuple[tuple[int, ...], Any]]
) -> tuple[tuple[int, ...], list[_Run], _Run | None]:
    """The alleys' lengths, the run of each heap, and the run that fell last."""
    moves = []
    # Go back to the start, or to the last move that could not be drawn.
    for before, move in reversed(past):
        if max(len(before), len(heaps)) > MAX_DRAWN_HEAPS or before[move.heap] > MOST_SKITTLES:
            break
        heaps = before
        moves.append(move)
    alleys, fallen = heaps[:MAX_DRAWN_HEAPS], None
    runs = [_Run(alley, 0, size) for alley, size in enumerate(alleys)]
    for move in reversed(moves):
        alley, first, size = runs[move.heap]
        fallen, gone = _Run(alley, first + move.split, move.count), move.split + move.count
        pieces = _Run(alley, first, move.split), _Run(alley, first + gone, size - gone)
        runs[move.heap : move.heap + 1] = [piece for piece in pieces if piece.size]
    return alleys, runs, fallen


def _alley(size: int, runs: dict[int, _Run], fallen: _Run | None, gap: int) -> Picture:
    def title(x: float, heap: int) -> Text:
        return Text(x, _ALLEY + 3, f"heap {heap + 1}", size=13, fill=FAINT_INK)

    if size > MOST_SKITTLES:
        (heap,) = runs
        shapes, box = _matchbox(size, box_of(heap), f"heap {heap + 1}, {size:,}: key in a move")
        shapes.append(title(box.width / 2, heap))
        return Picture(box.width, _ALLEY + 10, shapes, [box], background=None)
    pitch = _PITCH + gap
    width = max(size * pitch - gap, _PITCH) + 2 * _KERB
    shapes, targets = [Rect(0, 58, width, 5, radius=2.5, fill="#c9a468")], []
    for heap, run in runs.items():
        left = _KERB + run.first * pitch
        shapes.append(title(left + max(run.size * pitch - gap, _PITCH) / 2, heap))
        for place in range(run.size):
            x = left + place * pitch
            shapes += _skittle(x + _PITCH / 2)
            targets.append(Target(skittle_id(heap, place), x, 0, _PITCH, _ALLEY - 4))
            if gap and place:
                targets.append(Target(gap_id(heap, place), x - gap, 0, gap, _ALLEY - 4))
    for place in range(fallen.first, fallen.first + fallen.size) if fallen else ():
        ghost = _outline(_KERB + place * pitch + _PITCH / 2)
        shapes.append(Line([*ghost, ghost[0]], stroke=AMBER, thickness=1.2, dashed=True))
    return Picture(width, _ALLEY + 10, shapes, targets, background=None)


def _outline(x: float) -> list[tuple[float, float]]:
    return [(x + out, y) for out, y in _PROFILE] + [(x - out, y) for out, y in _PROFILE[::-1]]


def _skittle(x: float) -> list[Shape]:
    stripes = [Line([(x - 2.4, y), (x + 2.4, y)], stroke=RED, thickness=2) for y in (18.5, 22.5)]
    return [Polygon(_outline(x), fill="#fff", stroke="#5c5751", thickness=1.2), *stripes]


def skittle_id(heap: int, place: int) -> str:
    return f"heap {heap + 1} pin {place + 1}"


def gap_id(heap: int, place: int) -> str:
    return f"heap {heap + 1} gap {place}"
