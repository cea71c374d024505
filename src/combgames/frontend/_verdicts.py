"""A verdict on each move. The board never shows a worse outlook than the position has."""

from __future__ import annotations

import heapq
import math
from collections.abc import Mapping
from itertools import combinations
from typing import Any

import attrs

from combgames.core._errors import ArgumentError
from combgames.core._scene import panel_width, places
from combgames.core._state import State
from combgames.core._steps import Route, as_routes
from combgames.core._text import counted, show
from combgames.drawing import INK, Inset, Picture, Shape, Target
from combgames.drawing._layout import flow, paragraph, shortened
from combgames.drawing._marks import badge, narrow_badge, route_mark, towards
from combgames.drawing._shapes import FAINT_INK

MAX_VERDICTS = 200

_WORDS = {"W": "wins", "D": "draws", "L": "loses"}
_CLEARANCE = 2  # the least space between two badges


@attrs.frozen
class _Judged:
    """A move with its verdict, for the player who makes it."""

    name: str
    routes: list[Route]
    kind: str
    plies: int

    @property
    def text(self) -> str:
        return self.kind + (str(self.plies) if 0 < self.plies < 1000 else "")

    @property
    def spoken(self) -> str:
        length = f" in {counted(self.plies, 'ply', 'plies')}" if self.plies else ""
        return f"{self.name} {_WORDS[self.kind]}{length}"


@attrs.frozen
class _Layout:
    """What goes on the board, the moves to list under it, and how to read the badges."""

    shapes: list[Shape]
    listed: list[_Judged]
    note: str = ""


def with_verdicts(
    board: Picture, state: State[Any], verdicts: Mapping[Any, Any]
) -> tuple[Picture, list[Picture]]:
    """The board with its badges, and the panels that go under it."""
    moves = _best_first(state, verdicts)
    if not moves:
        return board, []
    targets = places(board)
    layout = _on_each_move(moves, targets) or _on_first_clicks(moves, targets) or _Layout([], moves)
    key = f"Win, Draw or Loss, in so many plies{layout.note}"
    if len(verdicts) > MAX_VERDICTS:
        key += f". These are the best {MAX_VERDICTS} of {len(verdicts):,} moves"
    width = panel_width(board)
    rows = [
        badge(move.kind, f"{shortened(move.name, 40)}  →  {move.text}") for move in layout.listed
    ]
    panels = [flow(rows, width, 4)] if rows else []
    panels.append(paragraph(key, width, size=11, fill=FAINT_INK))
    spoken = "; ".join(move.spoken for move in moves)
    description = f"{board.description.rstrip('.')}. Verdicts: {spoken}."
    return attrs.evolve(board.adding(*layout.shapes), description=description), panels


def _best_first(state: State[Any], verdicts: Mapping[Any, Any]) -> list[_Judged]:
    """Quick wins, slow wins, draws, slow losses, then quick losses, up to the limit."""
    if not isinstance(verdicts, Mapping):
        raise ArgumentError(f"verdicts must be what analyze returns, not {show(verdicts)}")

    def rank(item: tuple[Any, Any]) -> tuple[int, int]:
        kind, plies = _read(state, item[1])
        return "WDL".index(kind), -plies if kind == "L" else plies

    moves = []
    for given, verdict in heapq.nsmallest(MAX_VERDICTS, verdicts.items(), key=rank):
        move = state._legal(given)
        routes = as_routes(state.clicks(move))
        moves.append(_Judged(state.format_move(move), routes, *_read(state, verdict)))
    return moves


def _read(state: State[Any], verdict: Any) -> tuple[str, int]:
    if not (hasattr(verdict, "winner") and hasattr(verdict, "plies")):
        raise ArgumentError(f"expected a verdict from analyze, not {show(verdict)}")
    kind = "D" if verdict.winner is None else "W" if verdict.winner is state.turn else "L"
    return kind, verdict.plies or 0


def _on_each_move(moves: list[_Judged], targets: Mapping[str, Target]) -> _Layout | None:
    """A badge on every way to make every move, or None if any of them has no room."""
    spots = []
    for move in moves:
        # The same targets in another order need no second badge.
        for route in {frozenset(route): route for route in reversed(move.routes)}.values():
            if not route or any(id not in targets for id in route):
                return None
            spots.append((move, [targets[id] for id in route]))
    if (badges := _badges(spots)) is None:
        return None
    journeys = [route for _, route in spots if len(set(route)) > 1]
    arrows = [mark for route in journeys for mark in route_mark(route, INK, 2)]
    return _Layout([*arrows, *badges], [move for move in moves if _is_long(move)])


def _on_first_clicks(moves: list[_Judged], targets: Mapping[str, Target]) -> _Layout | None:
    """On each target, the best move that starts there. None if the best of all would not show."""
    best: dict[str, _Judged] = {}
    for move in moves:
        for route in move.routes:
            if route and route[0] in targets:
                best.setdefault(route[0], move)
    if not any(move.kind == moves[0].kind for move in best.values()):
        return None
    if (badges := _badges([(move, [targets[id]]) for id, move in best.items()])) is None:
        return None

    def is_told(move: _Judged) -> bool:
        return any(len(route) == 1 and best.get(route[0]) is move for route in move.routes)

    listed = [move for move in moves if _is_long(move) or not is_told(move)]
    return _Layout(
        [*badges], listed, ". A badge on the board is for the best move that starts there"
    )


def _is_long(move: _Judged) -> bool:
    """Whether its number is too long for the board, so that only the list has it."""
    return len(move.text) > 3


def _badges(spots: list[tuple[_Judged, list[Target]]]) -> list[Inset] | None:
    """A badge for each move and route, never shrunk. None if any two would touch."""
    texts = [move.kind if _is_long(move) else move.text for move, _ in spots]
    widest = max(badge(text[0], text).width for text in texts)
    insets = []
    for text, (_, route) in zip(texts, spots, strict=True):
        room = route[-1].width - 2 * _CLEARANCE
        label = badge(text[0], text) if widest <= room else narrow_badge(text[0], text[1:])
        insets.append(_place(label, route, scale=1.4 if room > 56 else 1))
    return None if any(_touch(a, b) for a, b in combinations(insets, 2)) else insets


def _place(label: Picture, route: list[Target], scale: float) -> Inset:
    """On the move's only target, or else on its last leg, since moves may end on one square."""
    x, y = route[-1].centre
    if len(route) > 1:
        x, y = towards((x, y), route[-2].centre, math.dist((x, y), route[-2].centre) / 2)
    return Inset(label, x - scale * label.width / 2, y - scale * label.height / 2, scale=scale)


def _touch(a: Inset, b: Inset) -> bool:
    across = max(b.x - a.x - a.width, a.x - b.x - b.width)
    down = max(b.y - a.y - a.height, a.y - b.y - b.height)
    return max(across, down) < _CLEARANCE
