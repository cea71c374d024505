"""Trees, grown from a position or written out by hand, that show a search at work."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal

import attrs

from combgames.core.arguments import require_whole
from combgames.core.budget import Budget
from combgames.core.errors import ArgumentError, BudgetError
from combgames.core.progress import ProgressOption, reporting
from combgames.core.state import State
from combgames.core.text import counted, show
from combgames.drawing import Picture
from combgames.frontend.tree_growth import Subtree, Written, from_state, from_written
from combgames.frontend.tree_picture import draw_tree
from combgames.frontend.tree_search import TreeNode, Visit, best_index, caption, search

MAX_DRAWN_LEAVES = 32
MAX_DRAWN_PLIES = 10
MAX_PRINTED_NODES = 400


@attrs.frozen(repr=False)
class SearchTree:
    """A tree, and what a search did in it. It prints as an outline, and displays itself.

    A tree of over 400 nodes prints only its top plies, and one too large for `picture` is shown
    in a notebook as its outline.
    """

    _tree: Subtree = attrs.field(hash=False)
    _visit: Visit = attrs.field(hash=False)
    _label: Callable[[Any], object] | None = attrs.field(eq=False)

    @property
    def root(self) -> TreeNode:
        """The top node, from which `walk()` reaches them all."""
        return TreeNode(self._tree, self._visit, None, 1)

    @property
    def value(self) -> float:
        """The value of the root, for MAX."""
        return self._visit.value

    @property
    def move(self) -> Any:
        """The first best move, as `TreeNode.move` has it. None if the root is a leaf."""
        return self._tree.moves[best_index(self.root)] if self._tree.moves else None

    @property
    def nodes(self) -> int:
        """How many nodes the tree has."""
        return self._tree.nodes

    @property
    def visited(self) -> int:
        """How many of them the search visited."""
        return self._visit.nodes

    def picture(self) -> Picture:
        """The tree as drawing data.

        Raises:
            ArgumentError: The tree has more than 32 leaves or 10 plies. The message gives the
                greatest `depth` that fits.
        """
        if refusal := _why_not_drawn(self._tree):
            raise ArgumentError(refusal)
        return draw_tree(self.root, self._label, self._summary())

    def to_svg(self) -> str:
        """The tree as an `<svg>` element, within the limits of `picture`. Save it as UTF-8."""
        return self.picture().to_svg()

    def _repr_svg_(self) -> str | None:
        return None if _why_not_drawn(self._tree) else self.to_svg()

    def __repr__(self) -> str:
        plies, printed, note = 0, 1, []
        for level in _levels(self._tree):
            if (printed := printed + len(level)) > MAX_PRINTED_NODES:
                note = [f"This shows {counted(plies, 'ply')}. root.walk() gives them all."]
                break
            plies += 1
        return "\n".join([self._summary(), *_outline(None, self.root, "", plies), *note])

    def _summary(self) -> str:
        method = "Minimax" if self._visit.window is None else "Alpha-beta"
        effort = f"{self.visited:,} of {counted(self.nodes, 'node')}"
        wins = f" A win is worth {self._tree.win:,} plus its margin." if self._tree.win else ""
        return f"{method} visits {effort}, and finds the value {self.value:z.6g}.{wins}"


def minimax_tree(
    tree: State[Any] | Written,
    *,
    depth: int | None = None,
    evaluate: Callable[[Any], float] | None = None,
    label: Callable[[Any], object] | None = None,
    root: Literal["max", "min"] = "max",
    nodes: int = 250_000,
    progress: ProgressOption = None,
) -> SearchTree:
    """A game tree with the minimax value of every node, to count, to print or to draw.

    Values are for MAX: 1 for a win, 0 for a draw and -1 for a loss. If `depth` cuts any line
    short, a win is infinite, to outweigh the evaluations. In a game with a score a win is worth its
    margin, and in a tree that is cut short, 1,000 more, or a higher power of ten if the
    evaluations need it.

    Args:
        tree: A position of any game, or nested lists of numbers such as `[[3, 5], [2, 9]]`.
            Dicts name the nodes, as in `{"A": {"B": [3, 5], "C": [2, 9]}}`. A dict of one
            entry, at the top or in a list, names that node itself.
        depth: How many plies of a game to search. By default, all. A line has up to 200.
        evaluate: How good a position at that depth is **for the player to move in it**. By
            default, the state's own `evaluate`.
        label: A function from a position to a short text, to draw in place of its board. A
            game with no picture is drawn as its `__str__`, or else as its fields.
        root: Whether MAX or MIN moves first.
        nodes: The budget. Equal positions share their work, so a tree may be far larger.
        progress: True for a progress bar, or a function that takes a `Progress`.

    Raises:
        BudgetError: The tree is too large to count within `nodes`.
    """
    return _searched(tree, depth, evaluate, label, root, nodes, progress, prunes=False)


def alphabeta_tree(
    tree: State[Any] | Written,
    *,
    depth: int | None = None,
    evaluate: Callable[[Any], float] | None = None,
    label: Callable[[Any], object] | None = None,
    root: Literal["max", "min"] = "max",
    nodes: int = 250_000,
    progress: ProgressOption = None,
) -> SearchTree:
    """The tree of `minimax_tree` under alpha-beta, with its bounds, visiting order and cut-offs.

    This is the textbook's algorithm: moves from left to right, no table, and a cut-off as soon as
    alpha reaches beta. The `AlphaBeta` strategy does more, and so visits other nodes.
    """
    return _searched(tree, depth, evaluate, label, root, nodes, progress, prunes=True)


def _searched(
    given: Any,
    depth: int | None,
    evaluate: Callable[[Any], float] | None,
    label: Callable[[Any], object] | None,
    root: str,
    nodes: int,
    progress: ProgressOption,
    prunes: bool,
) -> SearchTree:
    if not isinstance(root, str) or root.lower() not in ("max", "min"):
        raise ArgumentError(f"root must be 'max' or 'min', not {show(root)}")
    for name, function in ("evaluate", evaluate), ("label", label):
        if not (function is None or callable(function)):
            raise ArgumentError(f"{name} must be a function of a state, not {show(function)}")
    is_written, maximizes = isinstance(given, list | tuple | Mapping), root.lower() == "max"
    if is_written and (depth, evaluate, label) != (None, None, None):
        raise ArgumentError("depth, evaluate and label are for a game, not for lists or dicts")
    with reporting(progress, "nodes") as report:
        budget = Budget(require_whole("nodes", nodes, 1), report=report)
        try:
            if is_written:
                tree = from_written(given, maximizes, budget)
            else:
                tree = from_state(given, depth, evaluate, maximizes, budget)
            return SearchTree(tree, search(tree, prunes, budget), label)
        except BudgetError:
            if not budget.spent:  # It comes from the user's own `evaluate`.
                raise
            advice = "" if is_written else "a smaller depth=, or "
            raise BudgetError(
                f"the tree is too large to count in {nodes:,} steps: pass {advice}a larger nodes="
            ) from None


def _levels(root: Subtree) -> Iterator[list[Subtree]]:
    """The nodes at each ply below the root."""
    level = [root]
    while level := [child for tree in level for child in tree.children]:
        yield level


def _why_not_drawn(root: Subtree) -> str | None:
    """Why a tree is too large for a picture, and what to do. None if it fits."""
    ended = 0  # the leaves above this level
    for fitting, level in enumerate(_levels(root)):
        if ended + len(level) > MAX_DRAWN_LEAVES:
            cause = f"it has more than {MAX_DRAWN_LEAVES} leaves"
        elif fitting == MAX_DRAWN_PLIES:
            cause = f"it is more than {MAX_DRAWN_PLIES} plies deep"
        else:
            ended += sum(not tree.children for tree in level)
            continue
        if root.state is None:
            advice = "Draw one branch"
        elif fitting:
            advice = f"Pass depth={fitting}, or start nearer the end of the game"
        else:
            advice = "Start from a position with fewer moves"
        return f"the tree is too large to draw: {cause}. {advice}"
    return None


def _outline(parent: TreeNode | None, node: TreeNode, indent: str, plies: int) -> Iterator[str]:
    """A line for each node down to a depth, with signs that every console can print."""
    start = f"{indent}{name}: " if (name := caption(parent, node)) else indent
    if node.order is None:
        yield f"{start}cut off"
        return
    children = node.children
    role = ("MAX " if node.maximizes else "MIN ") if children else ""
    window = ""
    if node.window and children:
        window = f"  alpha={node.window[0]:z.6g} beta={node.window[1]:z.6g}"
    bound = {"=": "", "≤": "<=", "≥": ">="}[node.bound]
    yield f"{start}{role}{bound}{node.value:z.6g}{window}"
    for child in children if plies else ():
        yield from _outline(node, child, indent + "  ", plies - 1)
