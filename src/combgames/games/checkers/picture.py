"""A wooden board, seen from White's side."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import product

from combgames.core.player import PLAYERS
from combgames.drawing import Circle, Inset, Line, Picture, Polygon, Rect, Shape, Target, Text
from combgames.games.checkers.move import Piece, Square
from combgames.games.checkers.rules import COLOURS, WHITE, Rules

_SIDE = 56
_EDGE = 22
_FRAME, _LIGHT, _DARK, _LETTERING = "#4a3222", "#f0dfbf", "#966942", "#fdf3df"
# The face, the rim and the grooves of a white piece and of a black one.
_WHITE, _BLACK = ("#fffaf0", "#6e5636", "#d8c9a8"), ("#35323a", "#121014", "#625d69")
_CROWN = (-11, 5), (-13, -7), (-6, -1.5), (0, -10), (6, -1.5), (13, -7), (11, 5)


def draw_board(rules: Rules, pieces: Mapping[Square, Piece]) -> Picture:
    """The board, with a target on each playing square that has the square's name."""
    span = int(rules.size) * _SIDE
    used, unused, ink = _DARK, _LIGHT, "#fff"
    if rules.variant.light_squares:
        used, unused, ink = _LIGHT, _DARK, _FRAME
    shapes: list[Shape] = [
        Rect(0, 0, span + 2 * _EDGE, span + 2 * _EDGE, radius=10, fill=_FRAME),
        Rect(_EDGE, _EDGE, span, span, fill=unused),
    ]
    targets = []
    for square in rules.squares_in(rules.board):
        x, y = _corner(square)
        face: list[Shape] = [Rect(0, 0, _SIDE, _SIDE, fill=used)]
        label = "empty"
        if piece := pieces.get(square):
            colour = COLOURS[rules.players.index(piece.player)]
            face += _piece(colour == COLOURS[WHITE], piece.king)
            label = f"{colour} {'king' if piece.king else 'man'}"
        if not rules.variant.algebraic:
            face += _number_tab(square.name, used, ink)
        shapes.append(Inset(Picture(_SIDE, _SIDE, face, background=None), x, y))
        name, label = square.name, f"{square}, {label}"
        targets.append(
            Target(name, x, y, _SIDE, _SIDE, label=label, mark="ring" if piece else "dot")
        )
    if rules.variant.algebraic:
        shapes += _coordinates(rules.size)
    shapes += _lines(rules.size, rules.lines)
    return Picture(
        span + 2 * _EDGE,
        span + 2 * _EDGE,
        shapes,
        targets,
        description=_describe(rules, pieces),
        background=None,
        bottom=COLOURS[WHITE],
    )


def cross_out(rules: Rules, captured: Iterable[Square]) -> list[Shape]:
    """A ghost on each square from which a move took a piece."""
    ink = _FRAME if rules.variant.light_squares else "#ffffff"
    shapes: list[Shape] = []
    for square in captured:
        x, y = (edge + _SIDE / 2 for edge in _corner(square))
        shapes.append(Circle(x, y, 17, fill=f"{ink}26", stroke=f"{ink}99", thickness=1.5))
        shapes += [
            Line([(x - dx, y - dy), (x + dx, y + dy)], stroke=f"{ink}99", thickness=1.5)
            for dx, dy in ((12, 12), (12, -12))
        ]
    return shapes


def mark_jumped(jumped: Iterable[Square]) -> list[Shape]:
    """A cross on each piece that has been jumped, and will go when the move ends."""
    centres = [[edge + _SIDE / 2 for edge in _corner(square)] for square in jumped]
    return [
        Line([(x - 11, y - dy), (x + 11, y + dy)], stroke="#e5482c", thickness=4)
        for x, y in centres
        for dy in (11, -11)
    ]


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


def _number_tab(number: str, fill: str, ink: str) -> list[Shape]:
    """A tab on top of a square. Frames keep within squares and arrows cross only their corners."""
    middle = _SIDE / 2
    return [
        Rect(middle - 11, -16, 22, 20, radius=4, fill=fill),
        Text(middle, -8, number, size=12, fill=ink, bold=True),
    ]


def _coordinates(size: int) -> list[Shape]:
    """Ranks and files on all four sides, so that they read from either end."""
    shapes: list[Shape] = []
    for index, edge in product(range(size), (_EDGE / 2, 1.5 * _EDGE + size * _SIDE)):
        along = _EDGE + (index + 0.5) * _SIDE
        shapes.append(Text(along, edge, "abcdefghij"[index], size=12, fill=_LETTERING))
        shapes.append(Text(edge, along, size - index, size=12, fill=_LETTERING))
    return shapes


def _lines(size: int, rows: list[int]) -> list[Shape]:
    heights = [_EDGE + row * _SIDE for row in rows]
    return [
        Line([(_EDGE, y), (_EDGE + size * _SIDE, y)], stroke=_FRAME, dashed=True) for y in heights
    ]


def _describe(rules: Rules, pieces: Mapping[Square, Piece]) -> str:
    sentences = [f"Checkers, {rules.size} by {rules.size}."]
    for player, king in product(PLAYERS, (False, True)):
        if squares := [s.name for s, p in pieces.items() if (p.player, p.king) == (player, king)]:
            kind = "kings" if king else "men"
            sentences.append(
                f"{COLOURS[rules.players.index(player)]} {kind}: {', '.join(squares)}."
            )
    return " ".join(sentences)
