"""Drawing a searched tree. Each leaf has a column, and a parent sits above its children."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import attrs

from combgames.core.state import State
from combgames.drawing import (
    INK,
    PAPER,
    Circle,
    Inset,
    Line,
    Picture,
    Polygon,
    Rect,
    Shape,
    Text,
)
from combgames.drawing.layout import shortened, text_picture
from combgames.drawing.shapes import BLUE, FAINT_INK, GREEN, RED, RULE, Point
from combgames.frontend.tree_search import TreeNode, best_child

_PAGE = 900  # the width to aim for
_LEAST_BOARD, _MOST_BOARD = 56, 120
_MARGIN, _GAP, _EDGE, _LINE = 16, 12, 34, 15
_FILLS = {True: "#dce9fb", False: "#fbe3c4"}  # for MAX and for MIN
_VEIL = PAPER + "b8"


def _number(value: float) -> str:
    """A value as a textbook prints it."""
    return f"{value:z.6g}".replace("inf", "∞").replace("-", "−")


def _value_text(node: TreeNode) -> str:
    """A node's value with its bound, or a question mark if it was cut off."""
    return "?" if node.value is None else node.bound.strip("=") + _number(node.value)


def draw_tree(root: TreeNode, label: Callable[[Any], object] | None, summary: str) -> Picture:
    """The tree, with the summary and a key below it."""
    canvas = _Canvas(root, label)
    lines = [summary, *_key(root)]
    width = max(canvas.span(root), *(Text(0, 0, line, size=13).width for line in lines))
    canvas.place(root, _MARGIN + (width - canvas.span(root)) / 2, _MARGIN, is_best=True)
    shapes = [*canvas.edges, *canvas.nodes]
    for row, line in enumerate(lines):
        y = canvas.bottom + 22 + 19 * row
        shapes.append(
            Text(_MARGIN, y, line, size=13, fill=FAINT_INK if row else INK, anchor="start")
        )
    height = canvas.bottom + 22 + 19 * len(lines)
    return Picture(width + 2 * _MARGIN, height, shapes, description=summary, upright=True)


class _Canvas:
    def __init__(self, root: TreeNode, label: Callable[[Any], object] | None) -> None:
        self.edges: list[Shape] = []
        self.nodes: list[Shape] = []
        self.bottom = 0.0
        self.prunes = root.window is not None
        self.boards = {id(n): _board(n.state, label) for n in root.walk() if n.state is not None}
        self.moves = {
            id(child): shortened(node.state.format_move(child.move), 14)
            for node in root.walk()
            for child in node.children
            if node.state is not None
        }
        self.scale = _scale(list(self.boards.values()), sum(not n.children for n in root.walk()))
        self.board_height = self.scale * max((b.height for b in self.boards.values()), default=0)

    def span(self, node: TreeNode) -> float:
        """The width of a node's whole subtree."""
        board = self.boards.get(id(node))
        widths = [_badge(node, 0, 0)[0], self.scale * board.width if board else 0]
        widths += [text.width for text in self._notes(node, 0, 0)]
        widths.append(Text(0, 0, self.moves.get(id(node), ""), size=12).width)
        return max(max(widths) + _GAP, sum(map(self.span, node.children)))

    def place(self, node: TreeNode, left: float, top: float, is_best: bool) -> Point:
        """Draw a subtree, and return the point at which the edge from its parent ends."""
        body = top + (_LINE + 2 if id(node) in self.moves else 0)
        foot = body + self.board_height + (26 if node.state else 30)
        notes_end = foot + (2 * _LINE + 4 if self.prunes and node.children else 0)
        self.bottom = max(self.bottom, notes_end)
        best = best_child(node) if is_best and node.children else None
        at = left + (self.span(node) - sum(map(self.span, node.children))) / 2
        ends = []
        for child in node.children:
            ends.append(self.place(child, at, notes_end + _EDGE, child is best))
            at += self.span(child)
        x = (ends[0][0] + ends[-1][0]) / 2 if ends else left + self.span(node) / 2
        for child, end in zip(node.children, ends, strict=True):
            cut = child.order is None and node.order is not None
            self.edges += _edge((x, notes_end + 2), end, child, child is best, cut)
        if move := self.moves.get(id(node)):
            ink = FAINT_INK if node.order is None else INK
            self.nodes.append(Text(x, top + _LINE / 2, move, size=12, fill=ink, bold=is_best))
        self.nodes += [*self._body(node, x, body), *self._notes(node, x, foot)]
        return x, top

    def _body(self, node: TreeNode, x: float, top: float) -> list[Shape]:
        """The board if there is one, the value, and the visiting order."""
        width, shapes = _badge(node, x, top + self.board_height + 14)
        corner = x - width / 2 + 2, top
        if board := self.boards.get(id(node)):
            slack = self.board_height - self.scale * board.height
            inset = Inset(board, x - self.scale * board.width / 2, top + slack, scale=self.scale)
            shapes.append(inset)
            corner = inset.x + 3, inset.y + 3
            if node.order is None:
                shapes.append(Rect(inset.x, inset.y, inset.width, inset.height, fill=_VEIL))
        if self.prunes and node.order is not None:
            shapes.append(Circle(*corner, 8, fill=BLUE))
            shapes.append(Text(*corner, node.order, size=10, fill="#fff", bold=True))
        return shapes

    def _notes(self, node: TreeNode, x: float, top: float) -> list[Text]:
        """Alpha and beta on arrival."""
        if node.window is None or not node.children:
            return []
        return [
            Text(x, top + 2 + _LINE * (row + 0.5), f"{'αβ'[row]}={_number(end)}", size=12)
            for row, end in enumerate(node.window)
        ]


def _badge(node: TreeNode, x: float, y: float) -> tuple[float, list[Shape]]:
    """A value and its width: in a box at a leaf, else pointing up for MAX and down for MIN."""
    seen = node.order is not None
    text = Text(x, y, _value_text(node), bold=seen, fill=INK if seen else FAINT_INK)
    half, stroke = max(text.width / 2 + 5, 15), FAINT_INK if seen else RULE
    if not node.children:
        fill = "#fff" if seen else PAPER
        return 2 * half, [Rect(x - half, y - 10, 2 * half, 20, fill=fill, stroke=stroke), text]
    up = 1 if node.maximizes else -1
    outline = [(-half, 9), (-half, -6), (0, -14), (half, -6), (half, 9)]
    points = [(x + dx, y + up * dy + (1 + up)) for dx, dy in outline]
    fill = _FILLS[node.maximizes] if seen else PAPER
    return 2 * half, [Polygon(points, fill=fill, stroke=stroke), attrs.evolve(text, y=y + 1 + up)]


def _edge(start: Point, end: Point, child: TreeNode, is_best: bool, cut: bool) -> list[Shape]:
    if child.order is not None:
        colour, thickness = (GREEN, 3) if is_best else (FAINT_INK, 1.2)
        return [Line([start, end], stroke=colour, thickness=thickness)]
    shapes: list[Shape] = [Line([start, end], stroke="#b9b2a2", thickness=1.2, dashed=True)]
    if cut:
        x, y = (a + 0.6 * (b - a) for a, b in zip(start, end, strict=True))
        shapes += [
            Line([(x - 5, y - d), (x + 5, y + d)], stroke=RED, thickness=2.5) for d in (5, -5)
        ]
    return shapes


def _board(state: State[Any], label: Callable[[Any], object] | None) -> Picture:
    if label is None and type(state).picture is not State.picture:
        return state.picture()
    lines = (str(label(state)) if label else _brief(state)).splitlines()
    card = text_picture("\n".join(f" {line} " for line in lines))  # Room for the visiting order.
    return attrs.evolve(card, background="#fff")


def _brief(state: State[Any]) -> str:
    """A state's own text, or else its fields without their names and the turn."""
    game = type(state)
    if game.__str__ is not object.__str__ or not attrs.has(game):
        return str(state)
    fields = [field.name for field in attrs.fields(game) if field.repr and field.name != "turn"]
    return "\n".join(shortened(repr(getattr(state, field)), 24) for field in fields)


def _scale(boards: list[Picture], leaves: int) -> float:
    """One scale for all the boards: they fill the page if they can, and text stays legible."""
    if not boards:
        return 1
    if all(isinstance(shape, Text) for board in boards for shape in board.shapes):
        return 0.85
    side = min(max(_PAGE / leaves - _GAP, _LEAST_BOARD), _MOST_BOARD)
    return min(1, side / max(max(board.width, board.height / 1.3, 1) for board in boards))


def _key(root: TreeNode) -> list[str]:
    names = ["MAX", "MIN"]
    if state := root.state:
        sides = state.player_name(state.turn), state.player_name(state.turn.other)
        names = [f"{role} ({shortened(side, 20)})" for role, side in zip(names, sides, strict=True)]
    lines = [f"{names[0]} points up, and {names[1]} down. The thick line is best play."]
    if root.window is not None:
        lines.append("Circles give the visiting order, α and β are on arrival, and × is a cut-off.")
    return lines
