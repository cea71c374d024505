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
from combgames.frontend.tree_search import TreeNode, best_index, caption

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


@attrs.frozen
class _Box:
    """A node with what is drawn for it."""

    node: TreeNode
    caption: str
    board: Picture | None
    children: list[_Box]


def _boxed(parent: TreeNode | None, node: TreeNode, label: Callable[[Any], object] | None) -> _Box:
    board = None if node.state is None else _board(node.state, label)
    children = [_boxed(node, child, label) for child in node.children]
    return _Box(node, shortened(caption(parent, node), 14), board, children)


def _each(box: _Box) -> list[_Box]:
    return [box, *(below for child in box.children for below in _each(child))]


def draw_tree(root: TreeNode, label: Callable[[Any], object] | None, summary: str) -> Picture:
    """The tree, with the summary and a key below it."""
    top = _boxed(None, root, label)
    canvas = _Canvas(top)
    lines = [summary, *_key(root)]
    width = max(canvas.span(top), *(Text(0, 0, line, size=13).width for line in lines))
    canvas.place(top, _MARGIN + (width - canvas.span(top)) / 2, _MARGIN, is_best=True)
    shapes = [*canvas.edges, *canvas.nodes]
    for row, line in enumerate(lines):
        y = canvas.bottom + 22 + 19 * row
        shapes.append(
            Text(_MARGIN, y, line, size=13, fill=FAINT_INK if row else INK, anchor="start")
        )
    height = canvas.bottom + 22 + 19 * len(lines)
    return Picture(width + 2 * _MARGIN, height, shapes, description=summary, upright=True)


class _Canvas:
    def __init__(self, top: _Box) -> None:
        self.edges: list[Shape] = []
        self.nodes: list[Shape] = []
        self.bottom = 0.0
        self.prunes = top.node.window is not None
        boxes = _each(top)
        boards = [box.board for box in boxes if box.board]
        self.scale = _scale(boards, sum(not box.children for box in boxes))
        self.board_height = self.scale * max((board.height for board in boards), default=0)
        self.has_captions = any(box.caption for box in boxes[1:])

    def span(self, box: _Box) -> float:
        """The width of a node's whole subtree."""
        widths = [_badge(box.node, 0, 0)[0], self.scale * box.board.width if box.board else 0]
        widths += [text.width for text in self._notes(box.node, 0, 0)]
        widths.append(Text(0, 0, box.caption, size=12).width)
        return max(max(widths) + _GAP, sum(map(self.span, box.children)))

    def place(self, box: _Box, left: float, top: float, is_best: bool) -> Point:
        """Draw a subtree, and return the point at which the edge from its parent ends."""
        node = box.node
        # Nodes at one ply stand level, whether or not they all have names.
        has_room = box.caption or (self.has_captions and top > _MARGIN)
        room = _LINE + (2 if box.board else 8)  # With no board, the visiting order stands higher.
        body = top + (room if has_room else 0)
        foot = body + self.board_height + (26 if box.board else 30)
        notes_end = foot + (2 * _LINE + 4 if self.prunes and box.children else 0)
        self.bottom = max(self.bottom, notes_end)
        best = box.children[best_index(node)] if is_best and box.children else None
        at = left + (self.span(box) - sum(map(self.span, box.children))) / 2
        ends = []
        for child in box.children:
            ends.append(self.place(child, at, notes_end + _EDGE, child is best))
            at += self.span(child)
        x = (ends[0][0] + ends[-1][0]) / 2 if ends else left + self.span(box) / 2
        for child, end in zip(box.children, ends, strict=True):
            cut = child.node.order is None and node.order is not None
            self.edges += _edge((x, notes_end + 2), end, child.node, child is best, cut)
        if box.caption:
            ink = FAINT_INK if node.order is None else INK
            self.nodes.append(
                Text(x, top + _LINE / 2, box.caption, size=12, fill=ink, bold=is_best)
            )
        self.nodes += [*self._body(node, box.board, x, body), *self._notes(node, x, foot)]
        return x, top if box.caption else body

    def _body(self, node: TreeNode, board: Picture | None, x: float, top: float) -> list[Shape]:
        """The board if there is one, the value, and the visiting order."""
        width, shapes = _badge(node, x, top + self.board_height + 14)
        corner = x - width / 2 + 2, top
        if board:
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
        maximizer = state.turn if root.maximizes else state.turn.other
        sides = state.player_name(maximizer), state.player_name(maximizer.other)
        names = [f"{role} ({shortened(side, 20)})" for role, side in zip(names, sides, strict=True)]
    lines = [f"{names[0]} points up, and {names[1]} down. The thick line is best play."]
    if root.window is not None:
        lines.append("Circles give the visiting order, α and β are on arrival, and × is a cut-off.")
    return lines
