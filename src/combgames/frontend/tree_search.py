"""Minimax and alpha-beta as a textbook writes them, noting every step so that it can be drawn."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import count
from typing import Any, Literal

import attrs

from combgames.core.state import State


@attrs.frozen
class TreeNode:
    """A position in a `SearchTree`, and what the search made of it.

    Attributes:
        state: The position, or None in a tree given as lists.
        move: The move that leads here, or the index in the list. None at the root.
        maximizes: Whether MAX is to move. MAX is whoever moves at the root.
        children: A node for each move, whether or not it was visited.
        value: Its value for MAX. None if it was cut off.
        bound: "=" if `value` is exact, or "≥" or "≤" if a cut-off left only a bound.
        order: When it was visited, from 1. None if it was cut off.
        window: Alpha and beta on arrival. None under minimax, or if it was cut off.
    """

    state: State[Any] | None
    move: Any
    maximizes: bool
    children: tuple[TreeNode, ...] = attrs.field(default=(), repr=False)
    value: float | None = None
    bound: Literal["=", "≥", "≤"] = attrs.field(default="=", repr=ascii)  # for any console
    order: int | None = None
    window: tuple[float, float] | None = None

    def walk(self) -> Iterator[TreeNode]:
        """This node and all those below it, parents first, from left to right."""
        yield self
        for child in self.children:
            yield from child.walk()


def search(root: TreeNode, prunes: bool) -> TreeNode:
    """Search a tree whose leaves have values, and return it with the findings."""
    clock = count(1)

    def visit(node: TreeNode, alpha: float, beta: float) -> TreeNode:
        node = attrs.evolve(node, order=next(clock), window=(alpha, beta) if prunes else None)
        if not node.children:
            return node
        value = -math.inf if node.maximizes else math.inf
        seen: list[TreeNode] = []
        for child in node.children:
            seen.append(visit(child, alpha, beta))
            if node.maximizes:
                value = max(value, _value(seen[-1]))
                alpha = max(alpha, value)
            else:
                value = min(value, _value(seen[-1]))
                beta = min(beta, value)
            if prunes and alpha >= beta:
                break
        children = (*seen, *map(_unseen, node.children[len(seen) :]))
        return _with_bound(attrs.evolve(node, children=children, value=value))

    return visit(root, -math.inf, math.inf)


def best_child(node: TreeNode) -> TreeNode:
    """The first child that gives a visited node its value."""
    return next(child for child in node.children if child.value == node.value)


def _value(node: TreeNode) -> float:
    assert node.value is not None
    return node.value


def _unseen(node: TreeNode) -> TreeNode:
    return attrs.evolve(node, children=tuple(map(_unseen, node.children)), value=None)


def _with_bound(node: TreeNode) -> TreeNode:
    least, most = _range(node)
    if least == most or node.window is None:
        return node
    return attrs.evolve(node, bound="≤" if _value(node) <= node.window[0] else "≥")


def _range(node: TreeNode) -> tuple[float, float]:
    """The least and the most that a node can be worth, whatever the unseen leaves hold."""
    if not node.children:
        return (-math.inf, math.inf) if node.value is None else (node.value, node.value)
    best = max if node.maximizes else min
    ranges = [_range(child) for child in node.children]
    return best(least for least, _ in ranges), best(most for _, most in ranges)
