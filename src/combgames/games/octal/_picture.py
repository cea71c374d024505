"""Rows of skittles. A move is a click on each end of the run that it knocks down."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from combgames.core._steps import Choices, Route, Step, finish, follow, key_in, keys
from combgames.drawing import Line, Picture, Polygon, Rect, Shape, Target, Text
from combgames.drawing._layout import flow
from combgames.drawing._shapes import AMBER, FAINT_INK, RED
from combgames.games._heap_picture import (
    MAX_DRAWN_HEAPS,
    ROW,
    box_of,
    describe_heaps,
    matchbox,
    other_heaps,
    titled,
    way_to,
)
from combgames.games.octal._moves import OctalMove, count_options, moves_from, options
from combgames.theory._rules import digits_of, title_of

if TYPE_CHECKING:
    from combgames.games.octal._state import Octal

_MOST_DRAWN = 24
_PITCH, _GAP = 28, 20
_WIDTH = 460
# Half a skittle's outline, from its crown to its foot: how far out, and how far down.
_PROFILE = (
    *((1.6, 5), (3.6, 6.3), (4.8, 9), (4.8, 12), (3.6, 16.5), (3.2, 20), (3.8, 24), (6, 29)),
    *((8.4, 34), (9.4, 39), (9.4, 43), (8.4, 49), (6.6, 55), (5, 59)),
)


def draw_alleys(state: Octal, last: OctalMove | None = None) -> Picture:
    """The heaps side by side, and the ghosts of the skittles that the last move took."""
    gap = _GAP if digits_of(state.code)[0] else 0  # where a heap can be split with no take
    heaps = [_heap(heap, size, gap) for heap, size in enumerate(state.heaps[:MAX_DRAWN_HEAPS])]
    if last and last.heap < MAX_DRAWN_HEAPS and 0 < last.count <= _MOST_DRAWN:
        heaps.insert(last.heap + bool(last.split), _ghosts(last.count))
    body = flow(heaps, _WIDTH, 16)
    return titled(title_of(state.code), body, describe_heaps(state.heaps), len(state.heaps))


def _heap(heap: int, size: int, gap: int) -> Picture:
    shapes: list[Shape] = []
    targets = []
    if size > _MOST_DRAWN:
        shapes, box = matchbox(size, box_of(heap), f"heap {heap + 1}, {size:,}: key in a move")
        targets, width = [box], box.width
    else:
        span = size * (_PITCH + gap) - gap
        width = max(span, 46)
        shapes.append(Rect(0, 58, width, 5, radius=2.5, fill="#c9a468"))
        for place in range(size):
            x = (width - span) / 2 + place * (_PITCH + gap)
            shapes += _skittle(x + _PITCH / 2)
            targets.append(Target(_pin(heap, place), x, 0, _PITCH, ROW - 4))
            if gap and place:
                targets.append(Target(_cut(heap, place), x - gap, 0, gap, ROW - 4))
    shapes.append(Text(width / 2, ROW + 3, f"heap {heap + 1}", size=11, fill=FAINT_INK))
    return Picture(width, ROW + 10, shapes, targets, background=None)


def _ghosts(count: int) -> Picture:
    outlines = [_outline((place + 0.5) * _PITCH) for place in range(count)]
    shapes = [Line([*o, o[0]], stroke=AMBER, thickness=1.2, dashed=True) for o in outlines]
    return Picture(count * _PITCH, ROW, shapes, background=None)


def _outline(x: float) -> list[tuple[float, float]]:
    return [(x + out, y) for out, y in _PROFILE] + [(x - out, y) for out, y in _PROFILE[::-1]]


def _skittle(x: float) -> list[Shape]:
    stripes = [Line([(x - 2.4, y), (x + 2.4, y)], stroke=RED, thickness=2) for y in (18.5, 22.5)]
    return [Polygon(_outline(x), fill="#fff", stroke="#5c5751", thickness=1.2), *stripes]


def _pin(heap: int, place: int) -> str:
    return f"heap {heap + 1} pin {place + 1}"


def _cut(heap: int, place: int) -> str:
    return f"heap {heap + 1} gap {place}"


def clicks_of(state: Octal, move: OctalMove) -> list[Route]:
    """Every way to enter a move: its run may lie at either end, and be clicked from either end."""
    heap, size = move.heap, state.heaps[move.heap]
    by_count = options(state.code, size)
    if heap >= MAX_DRAWN_HEAPS or size > _MOST_DRAWN:
        split = keys(move.split) if len(by_count[move.count]) > 1 else ()
        return [(*way_to(heap), *keys(move.count), *split)]
    routes: list[Route] = []
    for start in (move.split, size - move.count - move.split):
        ends = _pin(heap, start), _pin(heap, start + move.count - 1)
        if move.count == 0:
            routes.append((_cut(heap, start),))
        else:  # Where no move takes two, one click is enough.
            routes += [ends, ends[::-1]] if max(by_count) > 1 else [ends[:1]]
    return list(dict.fromkeys(routes))


def first_step(state: Octal) -> Step:
    """The skittles that a move can start on, each box, and the way to the other heaps."""
    playable = [heap for heap, size in enumerate(state.heaps) if count_options(state.code, size)]
    choices: Choices = {}
    for heap in playable:
        if heap >= MAX_DRAWN_HEAPS:
            break
        if state.heaps[heap] > _MOST_DRAWN:
            choices[box_of(heap)] = partial(_key_in_move, state, heap)
        else:
            choices |= follow(_routes(state, heap)).choices
    return Step(choices | other_heaps(playable, partial(_key_in_move, state)))


def _routes(state: Octal, heap: int) -> Iterator[tuple[Route, OctalMove]]:
    for move in moves_from(state.code, heap, state.heaps[heap]):
        yield from ((route, move) for route in clicks_of(state, move))


def _key_in_move(state: Octal, heap: int) -> Step:
    by_count = options(state.code, state.heaps[heap])

    def key_in_split(count: int) -> Step:
        splits = by_count[count]
        if len(splits) == 1:
            return finish(OctalMove(heap, count, splits[0]))
        return key_in("Split off", splits, lambda split: finish(OctalMove(heap, count, split)))

    return key_in("Take", list(by_count), key_in_split)
