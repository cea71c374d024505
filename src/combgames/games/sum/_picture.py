"""The parts of a sum side by side. Each keeps its own targets, with its number in front."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import attrs

from combgames.core._scene import picture_of
from combgames.core._steps import KEYPAD, Choices, Route, Step, as_routes, finish, key_in, keys
from combgames.drawing import Picture
from combgames.drawing._layout import button, flow, on_card, paragraph, stack
from combgames.drawing._shapes import FAINT_INK
from combgames.games._heap_picture import without_ending
from combgames.games.sum._moves import SumMove

if TYPE_CHECKING:
    from combgames.games.sum._state import Sum

_MOST_DRAWN = 8
_OTHER_PART = "another part"
_WIDTH = 640
_ENDING = "The last move of the whole sum wins"


def draw_parts(state: Sum, moved: tuple[int, Picture] | None = None) -> Picture:
    """The parts under their numbers. `moved` is a part's index, and its picture with its move."""
    pictures = [
        without_ending(moved[1] if moved and moved[0] == index else picture_of(part))
        for index, part in enumerate(state.parts[:_MOST_DRAWN])
    ]
    cards = [_card(index, picture) for index, picture in enumerate(pictures)]
    words = [f"Part {n}: {p.description.rstrip('.')}." for n, p in enumerate(pictures, 1)]
    rows = [flow(cards, _WIDTH, 12)]
    if (rest := len(state.parts) - _MOST_DRAWN) > 0:
        rows.append(button(_OTHER_PART, f"{rest:,} more …"))
    rows.append(paragraph(_ENDING, max(rows[0].width, 150), size=12, fill=FAINT_INK))
    return on_card(stack(rows, 8), " ".join([f"A sum of games. {_ENDING}.", *words]))


def _card(index: int, picture: Picture) -> Picture:
    targets = [
        attrs.evolve(t, id=_within(index, t.id), label=f"part {index + 1}, {t.label or t.id}")
        for t in picture.targets
    ]
    heading = paragraph(f"part {index + 1}", max(picture.width, 60))
    return stack([heading, attrs.evolve(picture, targets=targets)], 2)


def _within(index: int, target: str) -> str:
    # The keypad comes up only once a part is chosen, so all the parts share it.
    return target if target in KEYPAD else f"{index + 1}: {target}"


def clicks_of(state: Sum, move: SumMove) -> list[Route]:
    """The part's own routes, after the way to it if it is not drawn."""
    way = () if move.part < _MOST_DRAWN else (_OTHER_PART, *keys(move.part + 1))
    routes = as_routes(state.parts[move.part].clicks(move.move))
    return [(*way, *(_within(move.part, target) for target in route)) for route in routes]


def first_step(state: Sum) -> Step:
    """The first clicks of every part that is drawn, and the way to the others."""

    def enter(number: int) -> Step:
        return _in_part(number - 1, state.parts[number - 1]._first_step)

    playable = [number for number, part in enumerate(state.parts, 1) if not part.is_terminal()]
    choices: Choices = {}
    for number in (n for n in playable if n <= _MOST_DRAWN):
        for target, onward in enter(number).choices.items():
            # A move of no clicks is offered as DONE, which here must name its part.
            choices[f"{number}: {target}" if target in KEYPAD else target] = onward
    if others := [n for n in playable if n > _MOST_DRAWN]:
        choices[_OTHER_PART] = partial(key_in, "Part", others, enter)
    return Step(choices)


def _in_part(index: int, make: Callable[[], Step]) -> Step:
    step = make()
    if not step.choices:
        return finish(SumMove(index, step.move))
    choices = {
        _within(index, target): partial(_in_part, index, onward)
        for target, onward in step.choices.items()
    }
    return Step(choices, prompt=step.prompt)
