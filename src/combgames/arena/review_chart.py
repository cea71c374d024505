"""The chart of a review: the first player's chances over the game, with the faults marked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from combgames.drawing import INK, PAPER, Circle, Line, Picture, Polygon, Shape, Target, Text
from combgames.drawing.shapes import AMBER, BLUE, FAINT_INK, GREEN, RED, RULE, Point

LEAST_WIDTH = 300

_COLOURS = {"inaccuracy": BLUE, "mistake": AMBER, "blunder": RED}
_LEFT, _TOP, _MARGIN = 50, 36, 16
_TICK_ROOM, _KEY_ROOM = 40, 96

_small = partial(Text, size=12, fill=FAINT_INK)


class Plotted(NamedTuple):
    """What the chart needs of a move."""

    number: int  # which the two moves of a pair may share
    judgement: str
    exact: bool


def draw_chart(
    title: str,
    scores: Sequence[float],
    moves: Sequence[Plotted],
    plies: int,
    at: int | None,
    width: float,
) -> Picture:
    """The score before and after each of `moves`, which begin a game of so many plies."""
    right, bottom = width - _MARGIN, _TOP + max(width / 4.5, 90)
    step = (right - _LEFT) / max(plies, 1)

    def point(ply: float, score: float) -> Point:
        return _LEFT + step * ply, bottom - (bottom - _TOP) * score

    points = [point(ply, score) for ply, score in enumerate(scores)]
    shapes: list[Shape] = [Text(_MARGIN, 18, title, size=13, anchor="start", bold=True)]
    if not all(move.exact for move in moves):
        shapes.append(_small(right, 18, "thin line: estimated", anchor="end"))
    if points:
        shapes.append(Polygon([point(0, 0.5), *points, point(len(moves), 0.5)], fill="#e9e1cc"))
    for score in 0, 0.5, 1:
        _, y = point(0, score)
        shapes.append(Line([(_LEFT, y), (right, y)], stroke=RULE, thickness=1))
        shapes.append(_small(_LEFT - 9, y, f"{score:.0%}", anchor="end"))
    shapes.append(_small(_LEFT - 9, bottom + 17, "move", anchor="end"))
    for ply, number in _ticks(moves, step):
        shapes.append(_small(_LEFT + step * ply, bottom + 17, f"{number:,}"))
    for ply, move in enumerate(moves, 1):
        shapes.append(Line(points[ply - 1 : ply + 1], stroke=INK, thickness=1.2 + 2 * move.exact))
    for place, move in zip(points[1:], moves, strict=True):
        if move.judgement in _COLOURS:
            shapes.append(_dot(*place, move.judgement))
    shapes += _key((width - len(_COLOURS) * _KEY_ROOM) / 2, bottom + 37)
    if at is None:
        return Picture(width, bottom + 52, shapes, upright=True)
    x = _LEFT + step * at
    shapes.append(Line([(x, _TOP - 7), (x, bottom + 7)], stroke=GREEN, thickness=2.5))
    strip = min(step, 2 * _MARGIN)
    targets = [
        Target(
            str(ply),
            _LEFT + step * ply - strip / 2,
            _TOP - 7,
            strip,
            bottom - _TOP + 14,
            label=f"After {ply:,} of {plies:,} moves",
            live=True,
            selected=ply == at,
        )
        for ply in range(plies + 1)
    ]
    return Picture(width, bottom + 52, shapes, targets, upright=True)


def _ticks(moves: Sequence[Plotted], step: float) -> Iterator[tuple[int, int]]:
    """Round move numbers that have room, each with the first ply that bears it."""
    first = {move.number: ply for ply, move in reversed(list(enumerate(moves, 1)))}
    room = step * len(moves) / max(len(first), 1)
    gaps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    gap = next(gap for gap in gaps if not moves or gap * room >= _TICK_ROOM)
    return ((ply, number) for number, ply in first.items() if number % gap == 0)


def _key(left: float, y: float) -> Iterator[Shape]:
    for place, fault in enumerate(_COLOURS):
        x = left + 14 + _KEY_ROOM * place
        yield _dot(x, y, fault)
        yield _small(x + 11, y, fault, anchor="start")


def _dot(x: float, y: float, fault: str) -> Circle:
    """A worse fault is larger too, for those who cannot tell the colours apart."""
    return Circle(x, y, 4 + 1.5 * list(_COLOURS).index(fault), fill=_COLOURS[fault], stroke=PAPER)
