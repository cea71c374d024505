"""Minimax and alpha-beta as a textbook writes them, noting every step so that it can be shown.

A textbook's search has no table, and its counts are the ones reported. But equal positions share a
subtree, and the same search of a subtree is done once, so a vast tree is counted in little time.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, Literal

import attrs

from combgames.core.budget import Budget
from combgames.core.state import State
from combgames.frontend.tree_growth import Subtree


@attrs.frozen(repr=False)
class Visit:
    """What a search found in a subtree.

    Attributes:
        least, most: What the subtree can be worth, whatever the leaves that were cut off hold.
        children: The visits to its children, up to any cut-off.
        nodes: How many nodes were visited, this one included.
    """

    value: float
    least: float
    most: float
    window: tuple[float, float] | None
    children: tuple[Visit, ...] = ()
    nodes: int = 1


def search(root: Subtree, prunes: bool, budget: Budget) -> Visit:
    """Minimax, or with `prunes` alpha-beta."""
    known: dict[object, Visit] = {}

    def visit(tree: Subtree, alpha: float, beta: float) -> Visit:
        window = (alpha, beta) if prunes else None
        if not tree.children:
            return Visit(tree.value, tree.value, tree.value, window)
        if (id(tree), window) in known:
            return known[id(tree), window]
        seen = []
        for child in tree.children:
            seen.append(visit(child, alpha, beta))
            if tree.maximizes:
                alpha = max(alpha, seen[-1].value)
            else:
                beta = min(beta, seen[-1].value)
            if prunes and alpha >= beta:
                break
        budget.spend(len(seen))
        known[id(tree), window] = _backed_up(tree, seen, window)
        return known[id(tree), window]

    return visit(root, -math.inf, math.inf)


def _backed_up(tree: Subtree, seen: list[Visit], window: tuple[float, float] | None) -> Visit:
    best = max if tree.maximizes else min
    value = best(child.value for child in seen)
    least, most = best(child.least for child in seen), best(child.most for child in seen)
    if len(seen) < len(tree.children):  # What was cut off might be anything.
        least, most = best(least, -math.inf), best(most, math.inf)
    return Visit(value, least, most, window, tuple(seen), 1 + sum(child.nodes for child in seen))


@attrs.frozen(repr=False)
class TreeNode:
    """A position in a `SearchTree`, and what the search made of it.

    Attributes:
        move: The move that leads here. In a tree that was written out, the node's name, or else
            its index in its list. None at the root.
        order: When it was visited, from 1. None if it was cut off.
    """

    _subtree: Subtree = attrs.field(hash=False)
    _visit: Visit | None = attrs.field(hash=False)
    move: Any
    order: int | None

    @property
    def state(self) -> State[Any] | None:
        """The position, or None in a tree that was written out."""
        return self._subtree.state

    @property
    def name(self) -> str | None:
        """Its name in a tree that was written out, if it was given one."""
        return self._subtree.name

    @property
    def maximizes(self) -> bool:
        """Whether MAX is to move."""
        return self._subtree.maximizes

    @property
    def value(self) -> float | None:
        """Its value for MAX. None if it was cut off."""
        return self._visit.value if self._visit else None

    @property
    def window(self) -> tuple[float, float] | None:
        """Alpha and beta on arrival. None under minimax, or if it was cut off."""
        return self._visit.window if self._visit else None

    @property
    def bound(self) -> Literal["=", "≥", "≤"]:
        """Whether `value` is exact, or a cut-off left only a bound."""
        visit = self._visit
        if visit is None or visit.window is None or visit.least == visit.most:
            return "="
        return "≤" if visit.value <= visit.window[0] else "≥"

    @property
    def children(self) -> tuple[TreeNode, ...]:
        """A node for each move, whether or not it was visited."""
        visits = iter(self._visit.children if self._visit else ())
        children, order = [], (self.order or 0) + 1
        for move, subtree in zip(self._subtree.moves, self._subtree.children, strict=True):
            visit = next(visits, None)
            children.append(TreeNode(subtree, visit, move, order if visit else None))
            order += visit.nodes if visit else 0
        return tuple(children)

    def walk(self) -> Iterator[TreeNode]:
        """This node and all those below it, parents first, from left to right."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children)

    def __repr__(self) -> str:
        shown = ("state", "name", "move", "maximizes", "value", "bound", "order", "window")
        return f"TreeNode({', '.join(f'{name}={getattr(self, name)!a}' for name in shown)})"


def best_index(node: TreeNode) -> int:
    """The place of the first child that gives a visited node its value."""
    return [child.value for child in node.children].index(node.value)


def caption(parent: TreeNode | None, node: TreeNode) -> str:
    """What a node is called: the move that leads to it, or its name, or nothing."""
    return parent.state.format_move(node.move) if parent and parent.state else node.name or ""
