"""A row of matches for each heap. A click on one takes it and all that come after it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from combgames.core.steps import Choices, Route, Step, finish, keys
from combgames.drawing import Picture, Text
from combgames.drawing.layout import flow
from combgames.drawing.shapes import FAINT_INK
from combgames.games.heap_picture import (
    MAX_DRAWN_HEAPS,
    box_of,
    describe_heaps,
    draw_matches,
    key_in_take,
    loose,
    other_heaps,
    titled,
    way_to,
    with_ending,
)
from combgames.games.nim.moves import NimMove

_MOST_DRAWN = 40


def draw_rows(
    history: Sequence[tuple[int, ...]], misere: bool, last: NimMove | None = None
) -> Picture:
    """The last heaps of a history, and the ghosts of the matches that the last move took."""
    heaps = history[-1]
    rows = [
        _row(heap, [h[heap] for h in history], last.count if last and last.heap == heap else 0)
        for heap in range(min(len(heaps), MAX_DRAWN_HEAPS))
    ]
    card = titled("Nim", flow(rows, 0, 0), describe_heaps(heaps), len(heaps))
    return with_ending(card, "Nim", f"The last match {'loses' if misere else 'wins'}")


def _row(heap: int, sizes: list[int], taken: int) -> Picture:
    def name(count: int) -> tuple[str, str]:
        return str(NimMove(heap, count)), f"heap {heap + 1}, take {count}"

    label = Text(0, 22, f"heap {heap + 1}", size=13, fill=FAINT_INK, anchor="start")
    matches = draw_matches(sizes, _MOST_DRAWN, taken, box_of(heap), name)
    return flow([Picture(54, matches.height, [label], background=None), matches], float("inf"), 0)


def clicks_of(heaps: tuple[int, ...], move: NimMove) -> Route:
    """A click on a match, or the way to a heap and then the keypad."""
    if move.heap < MAX_DRAWN_HEAPS and move.count <= loose(heaps[move.heap], _MOST_DRAWN):
        return (str(move),)
    return (*way_to(move.heap), *keys(move.count))


def first_step(heaps: tuple[int, ...]) -> Step:
    """Every match that is drawn, each box, and the way to the other heaps."""

    def any_take(heap: int) -> Step:
        return key_in_take(range(1, heaps[heap] + 1), partial(NimMove, heap))

    choices: Choices = {}
    for heap, size in enumerate(heaps[:MAX_DRAWN_HEAPS]):
        moves = [NimMove(heap, count) for count in range(1, loose(size, _MOST_DRAWN) + 1)]
        choices |= {str(move): partial(finish, move) for move in moves}
        if size > _MOST_DRAWN:
            choices[box_of(heap)] = partial(any_take, heap)
    return Step(choices | other_heaps([h for h, size in enumerate(heaps) if size], any_take))
