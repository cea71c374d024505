"""Growing a small tree from a position or from nested lists, and refusing a large one."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any

import attrs

from combgames.core._errors import ArgumentError
from combgames.core._state import State
from combgames.core._text import show
from combgames.frontend._tree_search import TreeNode

MAX_LEAVES = 32
MAX_DEPTH = 10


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


def from_lists(tree: Sequence[Any]) -> TreeNode:
    """The tree that nested lists describe. MAX and MIN alternate, and MAX begins."""
    leaves = _Leaves()

    def grow(part: object, path: tuple[int, ...]) -> TreeNode:
        node = TreeNode(None, path[-1] if path else None, len(path) % 2 == 0)
        if not isinstance(part, list | tuple) or not part:
            where = "tree" + "".join(f"[{index}]" for index in path)
            value = _number(part, f"{where} must be a number or a list that is not empty")
            return attrs.evolve(node, value=value)
        leaves.branch(len(part), len(path))
        children = (grow(child, (*path, index)) for index, child in enumerate(part))
        return attrs.evolve(node, children=tuple(children))

    try:
        return grow(tree, ())
    except _TooLarge as cause:
        raise ArgumentError(f"the tree is too large to read: {cause}. Draw one branch") from None


def from_state(start: State[Any], depth: int | None, evaluate: Callable[[Any], float]) -> TreeNode:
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
        score = _number(evaluate(node.state), "an evaluation must be a number")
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


def _number(value: Any, rule: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or value != value:
        raise ArgumentError(f"{rule}, not {show(value)}")
    try:
        number = float(value)
    except OverflowError:
        raise ArgumentError(f"{rule}, not {show(value)}") from None
    return int(number) if number.is_integer() else number
