"""The tree to be searched: grown from a position, or read from lists and dicts."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from operator import methodcaller
from typing import Any, TypeAlias

import attrs

from combgames.core.arguments import require_whole
from combgames.core.budget import UNLIMITED, Budget
from combgames.core.errors import ArgumentError
from combgames.core.lazy_moves import how_many
from combgames.core.state import State, require_hashable, require_state
from combgames.core.text import show
from combgames.frontend.labels import require_number

MAX_PLIES = 200  # Growing and searching both recurse.

Written: TypeAlias = Sequence[Any] | Mapping[str, Any]


@attrs.define(repr=False)
class Subtree:
    """A position and all below it, before any search. A leaf has a `value`, for MAX."""

    maximizes: bool
    state: State[Any] | None = None
    name: str | None = None
    moves: tuple[Any, ...] = ()
    children: tuple[Subtree, ...] = ()
    value: float = 0
    win: float = 0  # at the root: what a win is worth, before its margin is added
    nodes: int = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        self.nodes = 1 + sum(child.nodes for child in self.children)


def from_written(tree: Written, max_begins: bool, budget: Budget) -> Subtree:
    """The tree that nested lists and dicts describe. MAX and MIN alternate."""

    def grow(part: Any, name: str | None, where: str, ply: int) -> Subtree:
        if name is None and isinstance(part, Mapping) and len(part) == 1:
            [(name, part)] = _named(part, where)
            where += f"[{name!r}]"
        maximizes = max_begins == (ply % 2 == 0)
        if not isinstance(part, list | tuple | Mapping) or not part:
            rule = f"{where} must be a number, or a list or dict that is not empty"
            return Subtree(maximizes, name=name, value=require_number(part, rule))
        if ply == MAX_PLIES:
            raise ArgumentError(f"the tree is more than {MAX_PLIES} plies deep")
        budget.spend(len(part))
        moves, children = [], []
        for key, below in _named(part, where) if isinstance(part, Mapping) else enumerate(part):
            child = grow(below, key if isinstance(key, str) else None, f"{where}[{key!r}]", ply + 1)
            moves.append(key if child.name is None else child.name)
            children.append(child)
        return Subtree(maximizes, name=name, moves=tuple(moves), children=tuple(children))

    return grow(tree, None, "tree", 0)


def _named(part: Mapping[Any, Any], where: str) -> list[tuple[str, Any]]:
    for name in part:
        if not isinstance(name, str):
            raise ArgumentError(f"a name in {where} must be text, not {show(name)}")
    return list(part.items())


def from_state(
    start: State[Any],
    depth: int | None,
    evaluate: Callable[[Any], float] | None,
    max_begins: bool,
    budget: Budget,
) -> Subtree:
    """The tree of the next `depth` plies. Equal positions at one ply share a subtree."""
    require_state(start)
    require_hashable(start)
    depth = None if depth is None else require_whole("depth", depth)
    evaluate = evaluate or methodcaller("evaluate")
    maximizer = start.turn if max_begins else start.turn.other
    known: dict[tuple[State[Any], int], Subtree] = {}
    decided: list[tuple[Subtree, int | None]] = []  # with the margin of each
    guesses: list[float] = []

    def leaf(state: State[Any]) -> Subtree:
        tree = Subtree(state.turn is maximizer, state)
        if (outcome := state.outcome()) is None:
            score = require_number(evaluate(state), "an evaluation must be a number")
            tree.value = score if tree.maximizes else 0 - score
            guesses.append(score)
        elif outcome.winner is not None:
            tree.value = 1 if outcome.winner is maximizer else -1
            decided.append((tree, outcome.margin))
        return tree

    def grow(state: State[Any], ply: int) -> Subtree:
        if (tree := known.get((state, ply))) is not None:
            return tree
        if ply == depth or not (moves := state.legal_moves()):
            tree = leaf(state)
        elif ply == MAX_PLIES:
            raise ArgumentError(
                f"the tree is more than {MAX_PLIES} plies deep: pass a small depth="
            )
        else:
            budget.spend(min(how_many(moves), UNLIMITED))
            children = tuple([grow(state.apply(move), ply + 1) for move in moves])
            tree = Subtree(state.turn is maximizer, state, moves=tuple(moves), children=children)
        known[state, ply] = tree
        return tree

    root = grow(start, 0)
    if margins := [margin for _, margin in decided if margin]:
        root.win = _round_number_above(max(map(abs, guesses + margins))) if guesses else 0
        for tree, margin in decided:
            tree.value *= root.win + (margin or 0.5)  # A win with no margin is the least of wins.
    elif guesses:  # A win must outweigh any evaluation.
        for tree, _ in decided:
            tree.value *= math.inf
    return root


def _round_number_above(number: float) -> float:
    """1,000 or a higher power of ten. Added to a margin, it leaves that plain to see."""
    return number if math.isinf(number) else 10 ** max(len(str(int(number))), 3)
