"""The parts of a sum side by side. Each keeps its own targets, with its number in front."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import attrs

from combgames.core.seam import Past, seam
from combgames.core.state import State
from combgames.core.steps import KEYPAD, Choices, Route, Step, as_routes, finish, key_in, keys
from combgames.drawing import Picture
from combgames.drawing.layout import button, flow, on_card, paragraph, stack
from combgames.games.heap_picture import with_ending, without_ending
from combgames.games.sum.moves import SumMove

Parts: TypeAlias = tuple[State[Any], ...]

MOST_BOARDS_DRAWN = 24  # A board cannot be played unseen, as a heap can.

_MOST_HEAPS_DRAWN = 8
_OTHER_PART = "another part"
_WIDTH, _PHONE_WIDTH = 640, 380
_FEW = 3  # parts, which are not too tall in a column
_TITLE = "A sum of games"
_ENDING = "The last move of the whole sum wins"


def draw_parts(parts: Parts, past: Past = (), show_last: bool = False) -> Picture:
    """The parts under their numbers, each as its own share of the `past` moves left it."""
    pictures = []
    for index, part in enumerate(parts[: _most_drawn(parts)]):
        own = [(state.parts[index], move.move) for state, move in past if move.part == index]
        moved = show_last and past[-1][1].part == index
        pictures.append(without_ending(seam(part).picture_in_game(own, moved)))
    cards = [_card(index, picture) for index, picture in enumerate(pictures)]
    words = [f"Part {n}: {p.description.rstrip('.')}." for n, p in enumerate(pictures, 1)]
    rows = [flow(cards, _WIDTH if len(parts) > _FEW else _PHONE_WIDTH, 12)]
    if (rest := len(parts) - len(pictures)) > 0:
        rows.append(button(_OTHER_PART, f"{rest:,} more …"))
    card = on_card(stack(rows, 8), " ".join([f"{_TITLE}.", *words]))
    return with_ending(card, _TITLE, _ENDING)


def _most_drawn(parts: Parts) -> int:
    return _MOST_HEAPS_DRAWN if all(part.impartial for part in parts) else MOST_BOARDS_DRAWN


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


def part_clicked(parts: Parts, clicks: Route) -> tuple[int, Route] | None:
    """The part in which the last click fell, and its own names for the clicks in it."""
    for index in range(min(len(parts), _most_drawn(parts))):
        if clicks[-1].startswith(prefix := _within(index, "")):
            return index, tuple(id.removeprefix(prefix) for id in clicks if id.startswith(prefix))
    return None


def clicks_of(parts: Parts, move: SumMove) -> list[Route]:
    """The part's own routes, after the way to it if it is not drawn."""
    way = () if move.part < _most_drawn(parts) else (_OTHER_PART, *keys(move.part + 1))
    routes = as_routes(parts[move.part].clicks(move.move))
    return [(*way, *(_within(move.part, target) for target in route)) for route in routes]


def first_step(parts: Parts) -> Step:
    """The first clicks of every part that is drawn, and the way to the others."""

    def enter(number: int) -> Step:
        return _in_part(number - 1, seam(parts[number - 1]).first_step)

    playable = [number for number, part in enumerate(parts, 1) if not part.is_terminal()]
    drawn = _most_drawn(parts)
    choices: Choices = {}
    for number in (n for n in playable if n <= drawn):
        for target, onward in enter(number).choices.items():
            # A move of no clicks is offered as DONE, which here must name its part.
            choices[f"{number}: {target}" if target in KEYPAD else target] = onward
    if others := [n for n in playable if n > drawn]:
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
