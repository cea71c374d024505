"""A verdict or a score on each move. A board with badges always shows the best outlook."""

from __future__ import annotations

import heapq
import math
from collections.abc import Mapping
from itertools import combinations
from numbers import Real
from typing import Any

import attrs

from combgames.core.errors import ArgumentError
from combgames.core.scene import is_directed, panel_width, places
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.steps import Route, as_routes
from combgames.core.text import counted, show
from combgames.drawing import INK, Inset, Picture, Shape, Target
from combgames.drawing.layout import flow, paragraph, shortened
from combgames.drawing.marks import badge, narrow_badge, route_mark, towards
from combgames.drawing.shapes import FAINT_INK

MAX_LABELS = 200

_WORDS = {"W": "wins", "D": "draws", "L": "loses"}
_CLEARANCE = 2  # the least space between two badges


@attrs.frozen
class _Label:
    """What is said of a move: in a list, on the board, and to a screen reader."""

    kind: str  # of badge
    text: str
    brief: str
    spoken: str


@attrs.frozen
class _Marked:
    """A move with its label."""

    name: str
    routes: list[Route]
    label: _Label


@attrs.frozen
class _Layout:
    """What goes on the board, the moves to list under it, and how to read the badges."""

    shapes: list[Shape]
    listed: list[_Marked]
    note: str = ""


def with_verdicts(
    board: Picture, state: State[Any], verdicts: Mapping[Any, Any]
) -> tuple[Picture, list[Picture]]:
    """The board with a badge for each verdict, and the panels that go under it."""
    if not isinstance(verdicts, Mapping):
        raise ArgumentError(f"verdicts must be what analyze returns, not {show(verdicts)}")

    def rank(move: object) -> tuple[int, int, int]:
        """Large or quick wins, other wins, draws, small or slow losses, then other losses."""
        kind, margin, plies = _read(state, verdicts[move])
        sign = -1 if kind == "L" else 1
        return "WDL".index(kind), -sign * margin, sign * plies

    best = heapq.nsmallest(MAX_LABELS, verdicts, key=rank)
    moves = [_marked(state, move, _verdict_label(state, verdicts[move])) for move in best]
    key = "Win, Draw or Loss, in so many plies"
    if any(getattr(verdicts[move], "margin", None) is not None for move in best):
        key = f"Win, Draw or Loss, by so many {seam(state).margin_unit}s"
    return _labelled(board, moves, len(verdicts), "Verdicts", key)


def with_scores(
    board: Picture, state: State[Any], scores: Mapping[Any, Any]
) -> tuple[Picture, list[Picture]]:
    """The board with a badge for each number, and the panels that go under it."""
    if not isinstance(scores, Mapping):
        raise ArgumentError(f"scores must be a dict from moves to numbers, not {show(scores)}")

    def score(move: object) -> float:
        return require_number(scores[move], f"the score of {show(move)} must be a number")

    best = heapq.nlargest(MAX_LABELS, scores, key=score)
    labels = _score_labels([score(move) for move in best])
    moves = [_marked(state, move, label) for move, label in zip(best, labels, strict=True)]
    return _labelled(board, moves, len(scores), "Scores", "The highest score is on a blue pill")


def require_number(value: Any, rule: str) -> float:
    """A real number or an infinity, as Python's own. `rule` begins the refusal of all else."""
    if isinstance(value, bool) or not isinstance(value, Real) or value != value:
        raise ArgumentError(f"{rule}, not {show(value)}")
    try:
        number = float(value)
    except OverflowError:
        raise ArgumentError(f"{rule}, not {show(value)}") from None
    return int(number) if number.is_integer() else number


def _read(state: State[Any], verdict: Any) -> tuple[str, int, int]:
    """The kind of a verdict, its margin and its plies. 0 stands for None."""
    if not (hasattr(verdict, "winner") and hasattr(verdict, "plies")):
        raise ArgumentError(
            f"expected a verdict from analyze, not {show(verdict)}: numbers go in scores="
        )
    kind = "D" if verdict.winner is None else "W" if verdict.winner is state.turn else "L"
    return kind, int(getattr(verdict, "margin", None) or 0), int(verdict.plies or 0)


def _verdict_label(state: State[Any], verdict: Any) -> _Label:
    kind, margin, plies = _read(state, verdict)
    if margin:
        spoken = f"{_WORDS[kind]} by {counted(margin, seam(state).margin_unit)}"
        return _Label(kind, f"{kind}{margin}", f"{kind}{margin}" if margin < 100 else kind, spoken)
    text = kind + (str(plies) if 0 < plies < 1000 else "")
    length = f" in {counted(plies, 'ply')}" if plies else ""
    return _Label(kind, text, text if plies < 100 else kind, _WORDS[kind] + length)


def _score_labels(scores: list[float]) -> list[_Label]:
    """Labels with two decimals, or with two figures if all the scores are tiny."""
    are_tiny = all(abs(score) < 0.1 for score in scores if math.isfinite(score))
    labels = []
    for score in scores:
        if are_tiny or abs(score) >= 1e6:
            text = f"{score:z.2g}"
        else:
            text = f"{score:.0f}" if abs(score) >= 100 else f"{round(score, 2):zg}"
        kind = "best" if score == max(scores) else "score"
        labels.append(_Label(kind, text, text, f"scores {text}"))
    return labels


def _marked(state: State[Any], given: object, label: _Label) -> _Marked:
    move = seam(state).legal(given)
    return _Marked(state.format_move(move), as_routes(state.clicks(move)), label)


def _labelled(
    board: Picture, moves: list[_Marked], total: int, title: str, key: str
) -> tuple[Picture, list[Picture]]:
    """Show `moves`, which are the best of `total`, best first."""
    if not moves:
        return board, []
    targets = places(board)
    layout = _on_each_move(moves, targets) or _on_first_clicks(moves, targets) or _Layout([], moves)
    key += layout.note
    if total > len(moves):
        key += f". These are the best {len(moves)} of {total:,} moves"
    width = panel_width(board)
    rows = [
        badge(move.label.kind, f"{shortened(move.name, 40)}  →  {move.label.text}")
        for move in layout.listed
    ]
    panels = [flow(rows, width, 4)] if rows else []
    panels.append(paragraph(key, width, size=11, fill=FAINT_INK))
    spoken = "; ".join(f"{move.name} {move.label.spoken}" for move in moves)
    description = f"{board.description.rstrip('.')}. {title}: {spoken}."
    return attrs.evolve(board.adding(*layout.shapes), description=description), panels


def _on_each_move(moves: list[_Marked], targets: Mapping[str, Target]) -> _Layout | None:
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
    journeys = [(route, is_directed(move.routes)) for move, route in spots if len(set(route)) > 1]
    arrows = [mark for route, directed in journeys for mark in route_mark(route, INK, 2, directed)]
    return _Layout([*arrows, *badges], [move for move in moves if _is_long(move)])


def _on_first_clicks(moves: list[_Marked], targets: Mapping[str, Target]) -> _Layout | None:
    """On each target, the best move that starts there. None if the best of all would not show."""
    best: dict[str, _Marked] = {}
    for move in moves:
        for route in move.routes:
            if route and route[0] in targets:
                best.setdefault(route[0], move)
    if not any(move.label.kind == moves[0].label.kind for move in best.values()):
        return None
    if (badges := _badges([(move, [targets[id]]) for id, move in best.items()])) is None:
        return None

    def is_told(move: _Marked) -> bool:
        return any(len(route) == 1 and best.get(route[0]) is move for route in move.routes)

    listed = [move for move in moves if _is_long(move) or not is_told(move)]
    return _Layout(
        [*badges], listed, ". A badge on the board is for the best move that starts there"
    )


def _is_long(move: _Marked) -> bool:
    """Whether its number is too long for the board, so that only the list has it."""
    return move.label.brief != move.label.text


def _badges(spots: list[tuple[_Marked, list[Target]]]) -> list[Inset] | None:
    """A badge for each move and route, never shrunk. None if any two would touch."""
    widest = max(badge(move.label.kind, move.label.brief).width for move, _ in spots)
    insets: list[Inset] = []
    for move, route in sorted(spots, key=lambda spot: spot[1][-1].x):
        end, kind, text = route[-1], move.label.kind, move.label.brief
        room = end.width - 2 * _CLEARANCE
        folds = widest > room and kind in _WORDS
        picture = narrow_badge(kind, text[1:]) if folds else badge(kind, text)
        inset = _place(picture, route, scale=1.4 if room > max(56, 1.4 * widest) else 1)
        # A score cannot fold, so on a row of matches every other one sits lower.
        if kind not in _WORDS and end.height > 1.5 * end.width:
            high = attrs.evolve(inset, y=inset.y - inset.height)
            low = attrs.evolve(inset, y=inset.y + 2 * _CLEARANCE)
            inset = low if any(_touch(high, other) for other in insets) else high
        insets.append(inset)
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
