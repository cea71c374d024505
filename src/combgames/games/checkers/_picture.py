"""A wooden board, seen from White's side."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

from combgames.core._player import PLAYERS
from combgames.drawing import Circle, Inset, Line, Picture, Polygon, Rect, Shape, Target, Text
from combgames.games.checkers._move import CheckersMove, Square
from combgames.games.checkers._rules import COLOURS, WHITE

if TYPE_CHECKING:
    from combgames.games.checkers._board_state import BoardState

_SIDE = 56
_EDGE = 22
_FRAME, _LIGHT, _DARK, _LETTERING = "#4a3222", "#f0dfbf", "#966942", "#fdf3df"
# The face, the rim and the grooves of a white piece and of a black one.
_WHITE, _BLACK = ("#fffaf0", "#6e5636", "#d8c9a8"), ("#35323a", "#121014", "#625d69")
_CROWN = (-11, 5), (-13, -7), (-6, -1.5), (0, -10), (6, -1.5), (13, -7), (11, 5)


def draw_board(state: BoardState) -> Picture:
    """The board, with a target on each dark square that has the square's name."""
    rules, pieces = state._position.rules, state.pieces()
    span = state.size * _SIDE
    shapes: list[Shape] = [
        Rect(0, 0, span + 2 * _EDGE, span + 2 * _EDGE, radius=10, fill=_FRAME),
        Rect(_EDGE, _EDGE, span, span, fill=_LIGHT),
    ]
    targets = []
    for square in rules.squares_in(rules.board):
        x, y = _corner(square)
        face: list[Shape] = [Rect(0, 0, _SIDE, _SIDE, fill=_DARK)]
        label = "empty"
        if piece := pieces.get(square):
            colour = state.player_name(piece.player)
            face += _piece(colour == COLOURS[WHITE], piece.king)
            label = f"{colour} {'king' if piece.king else 'man'}"
        if not rules.variant.algebraic:
            face += _number_tab(square.name)
        shapes.append(Inset(Picture(_SIDE, _SIDE, face, background=None), x, y))
        name, label = square.name, f"{square}, {label}"
        targets.append(
            Target(name, x, y, _SIDE, _SIDE, label=label, mark="ring" if piece else "dot")
        )
    if rules.variant.algebraic:
        shapes += _coordinates(state.size)
    shapes += _goal_lines(state.size, rules.goal_rows)
    return Picture(
        span + 2 * _EDGE,
        span + 2 * _EDGE,
        shapes,
        targets,
        description=_describe(state),
        background=None,
        bottom=COLOURS[WHITE],
    )


def cross_out(move: CheckersMove) -> list[Shape]:
    """A ghost on each square from which a move took a piece."""
    shapes: list[Shape] = []
    for square in move.captured:
        x, y = (edge + _SIDE / 2 for edge in _corner(square))
        shapes.append(Circle(x, y, 17, fill="#ffffff26", stroke="#ffffff99", thickness=1.5))
        shapes += [
            Line([(x - dx, y - dy), (x + dx, y + dy)], stroke="#ffffff99", thickness=1.5)
            for dx, dy in ((12, 12), (12, -12))
        ]
    return shapes


def _corner(square: Square) -> tuple[int, int]:
    return _EDGE + square.column * _SIDE, _EDGE + square.row * _SIDE


def _piece(white: bool, king: bool) -> list[Shape]:
    face, rim, groove = _WHITE if white else _BLACK
    x, y = _SIDE / 2, _SIDE / 2 - 0.5
    shapes: list[Shape] = [
        Circle(x, y + 2.5, 19, fill=rim),
        Circle(x, y, 18.5, fill=face, stroke=rim),
    ]
    if not king:
        grooves = [Circle(x, y, r, fill="none", stroke=groove, thickness=1.4) for r in (13, 8)]
        return [*shapes, *grooves]
    gold = "#b57a00" if white else "#f5c542"
    crown = Polygon([(x + dx, y + dy - 1) for dx, dy in _CROWN], fill=gold, stroke=gold)
    return [*shapes, crown, Line([(x - 10, y + 8), (x + 10, y + 8)], stroke=gold, thickness=2.5)]


def _number_tab(number: str) -> list[Shape]:
    """A tab on top of a square. Frames keep within squares and arrows cross only their corners."""
    middle = _SIDE / 2
    return [
        Rect(middle - 11, -16, 22, 20, radius=4, fill=_DARK),
        Text(middle, -8, number, size=12, fill="#fff", bold=True),
    ]


def _coordinates(size: int) -> list[Shape]:
    """Ranks and files on all four sides, so that they read from either end."""
    shapes: list[Shape] = []
    for index, edge in product(range(size), (_EDGE / 2, 1.5 * _EDGE + size * _SIDE)):
        along = _EDGE + (index + 0.5) * _SIDE
        shapes.append(Text(along, edge, "abcdefghij"[index], size=12, fill=_LETTERING))
        shapes.append(Text(edge, along, size - index, size=12, fill=_LETTERING))
    return shapes


def _goal_lines(size: int, goal_rows: int) -> list[Shape]:
    heights = [_EDGE + row * _SIDE for row in (goal_rows, size - goal_rows) if goal_rows]
    return [
        Line([(_EDGE, y), (_EDGE + size * _SIDE, y)], stroke=_FRAME, dashed=True) for y in heights
    ]


def _describe(state: BoardState) -> str:
    sentences = [f"Checkers, {state.size} by {state.size}."]
    pieces = state.pieces().items()
    for player, king in product(PLAYERS, (False, True)):
        if squares := [s.name for s, p in pieces if (p.player, p.king) == (player, king)]:
            kind = "kings" if king else "men"
            sentences.append(f"{state.player_name(player)} {kind}: {', '.join(squares)}.")
    return " ".join(sentences)
