"""Small trees, grown from a position or from nested lists, that show a search at work."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from operator import methodcaller
from typing import Any

import attrs

from combgames.core.arguments import require_whole
from combgames.core.errors import ArgumentError
from combgames.core.state import State, require_state
from combgames.core.text import counted, show
from combgames.drawing import Picture
from combgames.frontend.labels import require_number
from combgames.frontend.tree_picture import draw_tree
from combgames.frontend.tree_search import TreeNode, best_child, search

MAX_LEAVES = 32
MAX_DEPTH = 10


@attrs.frozen(repr=False)
class SearchTree:
    """A small tree, and what a search did in it. It prints as an outline, and displays itself.

    Attributes:
        root: The top node, from which `walk()` reaches them all.
    """

    root: TreeNode
    _label: Callable[[Any], object] | None = attrs.field(default=None, eq=False)

    @property
    def value(self) -> float:
        """The value for the player to move at the root."""
        assert self.root.value is not None
        return self.root.value

    @property
    def move(self) -> Any:
        """The first best move, or its index in a tree of lists. None if the root is a leaf."""
        return best_child(self.root).move if self.root.children else None

    @property
    def nodes(self) -> int:
        """How many nodes the tree has."""
        return sum(1 for _ in self.root.walk())

    @property
    def visited(self) -> int:
        """How many of them the search visited."""
        return sum(node.order is not None for node in self.root.walk())

    def picture(self) -> Picture:
        """The tree as drawing data."""
        return draw_tree(self.root, self._label, self._summary())

    def to_svg(self) -> str:
        """The tree as an `<svg>` element. Save the text as UTF-8."""
        return self.picture().to_svg()

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        return "\n".join([self._summary(), *_outline(self.root, "", "")])

    def _summary(self) -> str:
        method = "Minimax" if self.root.window is None else "Alpha-beta"
        effort = f"{self.visited} of {counted(self.nodes, 'node')}"
        return f"{method} visits {effort}, and finds the value {self.value:z.6g}."


def minimax_tree(
    tree: State[Any] | Sequence[Any],
    *,
    depth: int | None = None,
    evaluate: Callable[[Any], float] | None = None,
    label: Callable[[Any], object] | None = None,
) -> SearchTree:
    """A small game tree with the minimax value of every node, ready to display.

    Values are for MAX, the player to move at the root: 1 for a win, 0 for a draw and -1 for a
    loss. If `depth` cuts any line short, a win is infinite, to outweigh the evaluations.

    Args:
        tree: A position of any game, or nested lists of numbers such as `[[3, 5], [2, 9]]`.
        depth: How many plies of a game to show. By default, all.
        evaluate: How good a position at that depth is **for the player to move in it**. By
            default, the state's own `evaluate`.
        label: A function from a position to a short text, to draw in place of its board.

    Raises:
        ArgumentError: The tree has more than 32 leaves or 10 plies. The message gives the
            greatest `depth` that fits.
    """
    return SearchTree(search(_grown(tree, depth, evaluate, label), prunes=False), label)


def alphabeta_tree(
    tree: State[Any] | Sequence[Any],
    *,
    depth: int | None = None,
    evaluate: Callable[[Any], float] | None = None,
    label: Callable[[Any], object] | None = None,
) -> SearchTree:
    """The tree of `minimax_tree` under alpha-beta, with its bounds, visiting order and cut-offs.

    This is the textbook's algorithm: moves from left to right, no table, and a cut-off as soon as
    alpha reaches beta. The `AlphaBeta` strategy does more, and so visits other nodes.
    """
    return SearchTree(search(_grown(tree, depth, evaluate, label), prunes=True), label)


def _grown(tree: Any, depth: int | None, evaluate: Any, label: Any) -> TreeNode:
    if isinstance(tree, list | tuple):
        if (depth, evaluate, label) != (None, None, None):
            raise ArgumentError("depth, evaluate and label are for a game, not for nested lists")
        return _from_lists(tree)
    require_state(tree)
    for name, function in ("evaluate", evaluate), ("label", label):
        if not (function is None or callable(function)):
            raise ArgumentError(f"{name} must be a function of a state, not {show(function)}")
    depth = None if depth is None else require_whole("depth", depth)
    return _from_state(tree, depth, evaluate or methodcaller("evaluate"))


class _TooLarge(Exception):
    pass


class _Leaves:
    """Counts the leaves that a tree is sure to have, before its branches are made."""

    def __init__(self) -> None:
        self.count = 1

    def branch(self, branches: int, ply: int) -> None:
        self.count += branches - 1
        if self.count > MAX_LEAVES:
            raise _TooLarge(f"it has more than {MAX_LEAVES} leaves")
        if ply == MAX_DEPTH:
            raise _TooLarge(f"it is more than {MAX_DEPTH} plies deep")


def _from_lists(tree: Sequence[Any]) -> TreeNode:
    """The tree that nested lists describe. MAX and MIN alternate, and MAX begins."""
    leaves = _Leaves()

    def grow(part: object, path: tuple[int, ...]) -> TreeNode:
        node = TreeNode(None, path[-1] if path else None, len(path) % 2 == 0)
        if not isinstance(part, list | tuple) or not part:
            where = "tree" + "".join(f"[{index}]" for index in path)
            value = require_number(part, f"{where} must be a number or a list that is not empty")
            return attrs.evolve(node, value=value)
        leaves.branch(len(part), len(path))
        children = (grow(child, (*path, index)) for index, child in enumerate(part))
        return attrs.evolve(node, children=tuple(children))

    try:
        return grow(tree, ())
    except _TooLarge as cause:
        raise ArgumentError(f"the tree is too large to read: {cause}. Draw one branch") from None


def _from_state(start: State[Any], depth: int | None, evaluate: Callable[[Any], float]) -> TreeNode:
    """The tree of the next `depth` plies, valued for the player to move at its root."""
    try:
        root = _grow(start, depth)
    except _TooLarge as cause:
        raise ArgumentError(f"the tree is too large to read: {cause}. {_advice(start)}") from None
    guesses = any(n.state and not n.children and not n.state.is_terminal() for n in root.walk())
    win = math.inf if guesses else 1  # A win must outweigh any evaluation.

    def valued(node: TreeNode) -> TreeNode:
        assert node.state is not None
        if node.children:
            return attrs.evolve(node, children=tuple(map(valued, node.children)))
        if (outcome := node.state.outcome()) is not None:
            value = {start.turn: win, start.turn.other: -win, None: 0}[outcome.winner]
            return attrs.evolve(node, value=value)
        score = require_number(evaluate(node.state), "an evaluation must be a number")
        return attrs.evolve(node, value=score if node.maximizes else 0 - score)

    return valued(root)


def _grow(start: State[Any], depth: int | None) -> TreeNode:
    leaves = _Leaves()

    def grow(state: State[Any], move: object, ply: int) -> TreeNode:
        moves = () if ply == depth else state.legal_moves()
        if moves:
            leaves.branch(len(moves), ply)
        children = tuple(grow(state.apply(onward), onward, ply + 1) for onward in moves)
        return TreeNode(state, move, state.turn is start.turn, children)

    return grow(start, None, 0)


def _advice(start: State[Any]) -> str:
    for depth in range(MAX_DEPTH, 0, -1):
        try:
            _grow(start, depth)
        except _TooLarge:
            continue
        return f"Pass depth={depth}, or start nearer the end of the game"
    return "Start from a position with fewer moves"


def _outline(node: TreeNode, indent: str, move: str) -> Iterator[str]:
    """A line for each node, in ASCII, which every console can print."""
    if node.order is None:
        yield f"{indent}{move}cut off"
        return
    role = ("MAX " if node.maximizes else "MIN ") if node.children else ""
    window = ""
    if node.window and node.children:
        window = f"  alpha={node.window[0]:z.6g} beta={node.window[1]:z.6g}"
    bound = {"=": "", "≤": "<=", "≥": ">="}[node.bound]
    yield f"{indent}{move}{role}{bound}{node.value:z.6g}{window}"
    for child in node.children:
        name = f"{node.state.format_move(child.move)}: " if node.state else ""
        yield from _outline(child, indent + "  ", name)
