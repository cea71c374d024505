"""A verdict on each move, drawn on the board where there is room and under it where not."""

from __future__ import annotations

import math
from collections.abc import Mapping
from itertools import islice
from typing import Any

import attrs

from combgames.core._errors import ArgumentError
from combgames.core._scene import panel_width, places, route_on
from combgames.core._state import State
from combgames.core._text import counted, show
from combgames.drawing import INK, Inset, Picture, Shape, Target
from combgames.drawing._layout import flow, paragraph, shortened
from combgames.drawing._marks import badge, route_mark, towards
from combgames.drawing._shapes import FAINT_INK

MAX_VERDICTS = 200

_WORDS = {"W": "wins", "D": "draws", "L": "loses"}


def with_verdicts(
    board: Picture, state: State[Any], verdicts: Mapping[Any, Any]
) -> tuple[Picture, list[Picture]]:
    """The board with a badge for each move, and the panels that go under it."""
    if not isinstance(verdicts, Mapping):
        raise ArgumentError(f"verdicts must be what analyze returns, not {show(verdicts)}")
    targets = places(board)
    arrows: list[Shape] = []
    placed: list[Inset] = []
    unplaced, spoken = [], []
    for given, verdict in islice(verdicts.items(), MAX_VERDICTS):
        move = state._legal(given)
        kind, plies = _read(state, verdict)
        name, text = state.format_move(move), kind + (str(plies) if 0 < plies < 1000 else "")
        route = route_on(targets, state, move)
        inset = _place(badge(kind, text), route) if route else None
        if inset is None or any(_overlap(inset, other) for other in placed):
            unplaced.append(badge(kind, f"{shortened(name, 40)}  →  {text}"))
        else:
            placed.append(inset)
            arrows += route_mark(route, INK, 2) if len(set(route)) > 1 else []
        length = f" in {counted(plies, 'ply', 'plies')}" if plies else ""
        spoken.append(f"{name} {_WORDS[kind]}{length}")
    if not spoken:
        return board, []
    description = f"{board.description.rstrip('.')}. Verdicts: {'; '.join(spoken)}."
    key = "Win, Draw or Loss, in so many plies"
    if len(verdicts) > MAX_VERDICTS:
        key += f". These are the first {MAX_VERDICTS} of {len(verdicts):,} moves"
    width = panel_width(board)
    panels = [flow(unplaced, width, 4)] if unplaced else []
    panels.append(paragraph(key, width, size=11, fill=FAINT_INK))
    return attrs.evolve(board.adding(*arrows, *placed), description=description), panels


def _read(state: State[Any], verdict: Any) -> tuple[str, int]:
    if not (hasattr(verdict, "winner") and hasattr(verdict, "plies")):
        raise ArgumentError(f"expected a verdict from analyze, not {show(verdict)}")
    kind = "D" if verdict.winner is None else "W" if verdict.winner is state.turn else "L"
    return kind, verdict.plies or 0


def _place(label: Picture, route: list[Target]) -> Inset:
    """On the move's only target, or else on its last leg, since moves may end on one square."""
    end = route[-1]
    x, y = end.centre
    if len(route) > 1:
        x, y = towards((x, y), route[-2].centre, math.dist((x, y), route[-2].centre) / 2)
    width = min(label.width * (1.4 if end.width > 60 else 1), end.width - 1)
    return label.fitted(x - width / 2, y - 15, width, 30)


def _overlap(a: Inset, b: Inset) -> bool:
    return -a.width < a.x - b.x < b.width and -a.height < a.y - b.y < b.height
