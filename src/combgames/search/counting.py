"""Counting the leaves of a game tree."""

from __future__ import annotations

from combgames.core.budget import Budget
from combgames.core.cursor import ALL, Cursor
from combgames.core.words import i64


def count_leaves(cursor: Cursor, depth: i64, budget: Budget) -> int:
    """The number of lines of exactly `depth` moves, for a depth of at least 1."""
    if depth == 1:
        return cursor.count_moves()
    leaves = 0
    # The moves not yet tried here, and the same for each position on the way here.
    untried = _list_moves(cursor)
    above: list[int] = []
    while untried or above:
        if not untried:
            cursor.pop()
            untried = above.pop()
            continue
        untried -= 1
        cursor.push(untried)
        budget.tick()
        if len(above) + 2 == depth:
            leaves += int(cursor.count_moves())
            cursor.pop()
        else:
            above.append(untried)
            untried = _list_moves(cursor)
    return leaves


def _list_moves(cursor: Cursor) -> i64:
    if cursor.is_over():
        return 0
    return cursor.list_moves(ALL)
