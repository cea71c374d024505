"""Rows of skittles. A move is a click on each end of the run that it knocks down."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from combgames.core.lazy_moves import how_many
from combgames.core.steps import Choices, Route, Step, finish, follow, key_in, keys, prompted
from combgames.drawing import Line, Picture, Polygon, Rect, Shape, Target, Text
from combgames.drawing.layout import flow
from combgames.drawing.shapes import AMBER, FAINT_INK, RED
from combgames.games.heap_picture import (
    MAX_DRAWN_HEAPS,
    box_of,
    describe_heaps,
    matchbox,
    other_heaps,
    titled,
    way_to,
)
from combgames.games.octal.moves import OctalMove, count_options, moves_from, options
from combgames.theory.rules import digits_of, title_of

_MOST_DRAWN = 24
_PITCH, _GAP, _KERB, _ROW = 32, 20, 7, 72
_WIDTH = 360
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
    past: Sequence[tuple[tuple[int, ...], OctalMove]] = (),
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
    return titled(title_of(code), flow(pictures, _WIDTH, 16), describe_heaps(heaps), len(heaps))


def _set_up(
    heaps: tuple[int, ...], past: Sequence[tuple[tuple[int, ...], OctalMove]]
) -> tuple[tuple[int, ...], list[_Run], _Run | None]:
    """The alleys' lengths, the run of each heap, and the run that fell last."""
    moves = []
    # Go back to the start, or to the last move that could not be drawn.
    for before, move in reversed(past):
        if max(len(before), len(heaps)) > MAX_DRAWN_HEAPS or before[move.heap] > _MOST_DRAWN:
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
        return Text(x, _ROW + 3, f"heap {heap + 1}", size=13, fill=FAINT_INK)

    if size > _MOST_DRAWN:
        (heap,) = runs
        shapes, box = matchbox(size, box_of(heap), f"heap {heap + 1}, {size:,}: key in a move")
        shapes.append(title(box.width / 2, heap))
        return Picture(box.width, _ROW + 10, shapes, [box], background=None)
    pitch = _PITCH + gap
    width = max(size * pitch - gap, _PITCH) + 2 * _KERB
    shapes, targets = [Rect(0, 58, width, 5, radius=2.5, fill="#c9a468")], []
    for heap, run in runs.items():
        left = _KERB + run.first * pitch
        shapes.append(title(left + max(run.size * pitch - gap, _PITCH) / 2, heap))
        for place in range(run.size):
            x = left + place * pitch
            shapes += _skittle(x + _PITCH / 2)
            targets.append(Target(_pin(heap, place), x, 0, _PITCH, _ROW - 4))
            if gap and place:
                targets.append(Target(_cut(heap, place), x - gap, 0, gap, _ROW - 4))
    for place in range(fallen.first, fallen.first + fallen.size) if fallen else ():
        ghost = _outline(_KERB + place * pitch + _PITCH / 2)
        shapes.append(Line([*ghost, ghost[0]], stroke=AMBER, thickness=1.2, dashed=True))
    return Picture(width, _ROW + 10, shapes, targets, background=None)


def _outline(x: float) -> list[tuple[float, float]]:
    return [(x + out, y) for out, y in _PROFILE] + [(x - out, y) for out, y in _PROFILE[::-1]]


def _skittle(x: float) -> list[Shape]:
    stripes = [Line([(x - 2.4, y), (x + 2.4, y)], stroke=RED, thickness=2) for y in (18.5, 22.5)]
    return [Polygon(_outline(x), fill="#fff", stroke="#5c5751", thickness=1.2), *stripes]


def _pin(heap: int, place: int) -> str:
    return f"heap {heap + 1} pin {place + 1}"


def _cut(heap: int, place: int) -> str:
    return f"heap {heap + 1} gap {place}"


def clicks_of(code: str, heaps: tuple[int, ...], move: OctalMove) -> list[Route]:
    """Every way to enter a move: its run may lie at either end, and be clicked from either end."""
    heap, size = move.heap, heaps[move.heap]
    by_count = options(code, size)
    if heap >= MAX_DRAWN_HEAPS or size > _MOST_DRAWN:
        split = keys(move.split) if how_many(by_count[move.count]) > 1 else ()
        return [(*way_to(heap), *keys(move.count), *split)]
    routes: list[Route] = []
    for start in (move.split, size - move.count - move.split):
        ends = _pin(heap, start), _pin(heap, start + move.count - 1)
        if move.count == 0:
            routes.append((_cut(heap, start),))
        else:  # Where no move takes two, one click is enough.
            routes += [ends, ends[::-1]] if max(by_count) > 1 else [ends[:1]]
    return list(dict.fromkeys(routes))


def first_step(code: str, heaps: tuple[int, ...]) -> Step:
    """The skittles that a move can start on, each box, and the way to the other heaps."""
    playable = [heap for heap, size in enumerate(heaps) if count_options(code, size)]
    choices: Choices = {}
    for heap in playable:
        if heap >= MAX_DRAWN_HEAPS:
            break
        if heaps[heap] > _MOST_DRAWN:
            choices[box_of(heap)] = partial(_key_in_move, code, heaps, heap)
        else:
            choices |= prompted(follow(_routes(code, heaps, heap)), _ask).choices
    return Step(choices | other_heaps(playable, partial(_key_in_move, code, heaps)))


def _ask(clicks: Route, live: Route) -> str:
    if clicks[0] in live:
        return "Pick the other end of the run, or the same skittle again to take it alone"
    return "Pick the other end of the run"


def move_between(heaps: tuple[int, ...], clicks: Route) -> OctalMove | None:
    """The move, legal or not, that takes the run between two clicks in one heap, or at one."""
    pins = {
        _pin(heap, place): (heap, place)
        for heap, size in enumerate(heaps[:MAX_DRAWN_HEAPS])
        for place in range(min(size, _MOST_DRAWN))
    }
    if clicks[-1] not in pins:
        return None
    heap = pins[clicks[-1]][0]
    places = [pins[id][1] for id in clicks if id in pins and pins[id][0] == heap]
    low, high = min(places), max(places)
    return OctalMove(heap, high - low + 1, min(low, heaps[heap] - high - 1))


def _routes(code: str, heaps: tuple[int, ...], heap: int) -> Iterator[tuple[Route, OctalMove]]:
    for move in moves_from(code, heap, heaps[heap]):
        yield from ((route, move) for route in clicks_of(code, heaps, move))


def _key_in_move(code: str, heaps: tuple[int, ...], heap: int) -> Step:
    by_count = options(code, heaps[heap])

    def key_in_split(count: int) -> Step:
        splits = by_count[count]
        if how_many(splits) == 1:
            return finish(OctalMove(heap, count, splits[0]))
        return key_in("Split off", splits, lambda split: finish(OctalMove(heap, count, split)))

    return key_in("Take", list(by_count), key_in_split)
