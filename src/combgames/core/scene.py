"""A state's picture with what a record adds: the last move, and a line on how the game stands."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Protocol

import attrs

from combgames.core.errors import ArgumentError
from combgames.core.steps import Clicks, Route, as_routes
from combgames.core.text import show
from combgames.drawing import PAPER, Picture, Shape, Target
from combgames.drawing.layout import MARGIN, on_card, paragraph, stack
from combgames.drawing.marks import corners, pointer, route_mark
from combgames.drawing.shapes import AMBER

_LEAST_PANEL_WIDTH = 220


class Pictured(Protocol):
    """The part of a state that draws it."""

    def picture(self) -> Picture: ...
    def clicks(self, move: Any) -> Clicks: ...


def picture_of(state: Pictured) -> Picture:
    """What a game's `picture` hook returns, checked."""
    picture: object = state.picture()
    if not isinstance(picture, Picture):
        raise ArgumentError(
            f"{type(state).__name__}.picture() must return a combgames.drawing.Picture, "
            f"not {show(picture)}"
        )
    return picture


def places(picture: Picture) -> dict[str, Target]:
    """A picture's targets by id."""
    return {target.id: target for target in picture.targets}


def is_directed(routes: Sequence[Route]) -> bool:
    """Whether a move goes somewhere. A domino does not: it can be clicked from either end."""
    return routes[0][::-1] not in routes[1:]


def _way(picture: Picture, state: Pictured, move: object) -> tuple[list[Target], bool]:
    """The targets of a move's first route, if they all have a place, and whether it is directed."""
    targets, routes = places(picture), as_routes(state.clicks(move))
    route = [targets[id] for id in routes[0]] if all(id in targets for id in routes[0]) else []
    return route, is_directed(routes)


def hint_marks(picture: Picture, state: Pictured, move: object) -> list[Shape]:
    """What points a move out in green. There is nothing if it has no place on the picture."""
    route, directed = _way(picture, state, move)
    return pointer(route, directed) if route else []


def mark_last_move(
    picture: Picture, before: Pictured, move: object, colour: str = AMBER
) -> Picture:
    """The picture with brackets where a move ends, and an arrow along its way."""
    route, directed = _way(picture, before, move)
    brackets = [mark for end in route[-1 if directed else 0 :] for mark in corners(end, colour)]
    return picture.adding(*brackets, *(route_mark(route, colour, 4, directed) if route[1:] else ()))


def panel_width(board: Picture) -> float:
    """How wide the things under a board may be."""
    return max(board.width, _LEAST_PANEL_WIDTH)


def framed(
    board: Picture, status: str, panels: Sequence[Picture] = (), *, caption: bool
) -> Picture:
    """A board with panels under it. `status` joins its description, and may be its caption."""
    description = f"{board.description.rstrip('.')}. {status}.".removeprefix(". ")
    if caption:
        panels = [paragraph(status, panel_width(board)), *panels]
    if not panels:
        return attrs.evolve(board, description=description)
    if board.background == PAPER:  # It needs no card of its own on the larger one.
        board = attrs.evolve(board, background=None)
    return on_card(stack([board, *panels], 8), description, MARGIN - 4)
