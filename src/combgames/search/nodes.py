"""The memory of a Monte Carlo tree, in which a node is only a number.

With an object for each node, Python would take seconds to collect and free a large tree, and a
search could not stop when it is told to. For the same reason it grows by pages, and is never moved.
"""

from __future__ import annotations

import math
from typing import Final, final

from combgames.core.words import append, i64, vec

ROOT: Final = 0
UNPROVEN: Final = -1

# A node's whole numbers.
INDEX: Final = 0  # of the move that leads here
FIRST: Final = 1  # child, which the others follow; 0 while there is no room for any
TRIED: Final = 2  # how many children there are
ALL_TRIED: Final = 3  # 1 once every move has its child
TURN: Final = 4
VISITS: Final = 5
PLIES: Final = 6  # to the end, once there is a winner
_WINNER: Final = 7
_WORDS: Final = 8

# Its real numbers, for whoever moved there.
_POINTS: Final = 0  # 1 for each win, and half for a draw
MEAN: Final = 1  # This and the next are the two halves of the UCT rule, which a parent reads often.
DOUBT: Final = 2
PRIOR: Final = 3
_REALS: Final = 4

_PAGE_BITS: Final = 9
_PAGE: Final = 1 << _PAGE_BITS  # nodes
_FEW: Final = 32  # moves
_FIRST_ROW: Final = 2  # the siblings that have room from the start


@final
class Nodes:
    """The numbers of every node. Siblings lie side by side."""

    def __init__(self) -> None:
        self.words = vec[vec[i64]]()
        self.reals = vec[vec[float]]()
        self.used: i64 = 0
        self._reserve(1)

    def get(self, node: i64, field: i64) -> i64:
        return self.words[node >> _PAGE_BITS][_WORDS * (node & (_PAGE - 1)) + field]

    def put(self, node: i64, field: i64, number: i64) -> None:
        self.words[node >> _PAGE_BITS][_WORDS * (node & (_PAGE - 1)) + field] = number

    def real(self, node: i64, field: i64) -> float:
        return self.reals[node >> _PAGE_BITS][_REALS * (node & (_PAGE - 1)) + field]

    def _put_real(self, node: i64, field: i64, number: float) -> None:
        self.reals[node >> _PAGE_BITS][_REALS * (node & (_PAGE - 1)) + field] = number

    def winner(self, node: i64) -> i64:
        return self.get(node, _WINNER) + UNPROVEN

    def prove(self, node: i64, winner: i64, plies: i64) -> None:
        self.put(node, _WINNER, winner - UNPROVEN)
        self.put(node, PLIES, plies)

    def count(self, node: i64, added: i64, points: float) -> None:
        """Add visits, and the points that were won."""
        visits, total = self.get(node, VISITS) + added, self.real(node, _POINTS) + points
        self.put(node, VISITS, visits)
        self._put_real(node, _POINTS, total)
        self._put_real(node, MEAN, total / float(visits))
        self._put_real(node, DOUBT, 1.0 / math.sqrt(float(visits)))

    def set_priors(self, parent: i64, priors: list[float]) -> None:
        """Make room for every child at once, each with its move and prior, the likeliest first."""
        child = self._reserve(len(priors))
        self.put(parent, FIRST, child)
        for index in _likeliest_first(priors):
            self.put(child, INDEX, index)
            self._put_real(child, PRIOR, priors[index])
            child += 1

    def make_room(self, parent: i64, moves: i64) -> None:
        """Be ready for one more child. A full row of siblings moves to one twice as long."""
        tried = self.get(parent, TRIED)
        if not tried:
            self.put(parent, FIRST, self._reserve(min(moves, _FIRST_ROW)))
        elif tried >= _FIRST_ROW and not tried & (tried - 1):  # a power of two
            old, new = self.get(parent, FIRST), self._reserve(min(moves, 2 * tried))
            for sibling in range(tried):
                self._copy(old + sibling, new + sibling)
            self.put(parent, FIRST, new)

    def _copy(self, old: i64, new: i64) -> None:
        for field in range(i64(_WORDS)):
            self.put(new, field, self.get(old, field))
        for field in range(i64(_REALS)):
            self._put_real(new, field, self.real(old, field))

    def _reserve(self, count: i64) -> i64:
        """The first of so many blank nodes in a row."""
        self.used += count
        words, reals = _WORDS * _PAGE, _REALS * _PAGE
        while self.used > _PAGE * len(self.words):
            self.words = append(self.words, vec[i64]([0] * words))
            self.reals = append(self.reals, vec[float]([0.0] * reals))
        return self.used - count


def _likeliest_first(priors: list[float]) -> vec[i64]:
    """The indices by falling prior. For a few, an insertion sort that makes no objects is best."""
    if len(priors) > _FEW:
        return vec[i64](sorted(range(len(priors)), key=priors.__getitem__, reverse=True))
    order = vec[i64]([0] * len(priors))
    for index in range(len(order)):
        place = index
        while place and priors[order[place - 1]] < priors[index]:
            order[place] = order[place - 1]
            place -= 1
        order[place] = index
    return order


@final
class Node:
    """A copy of one node as an object, for reading a decision off the tree before it grows on."""

    def __init__(self, nodes: Nodes, number: i64) -> None:
        self.nodes = nodes
        self.number: i64 = number
        self.index: i64 = nodes.get(number, INDEX)
        self.turn: i64 = nodes.get(number, TURN)
        self.winner: i64 = nodes.winner(number)
        self.plies: i64 = nodes.get(number, PLIES)
        self.visits: i64 = nodes.get(number, VISITS)
        self.mean = nodes.real(number, MEAN)

    def children(self) -> list[Node]:
        first, tried = self.nodes.get(self.number, FIRST), self.nodes.get(self.number, TRIED)
        return [Node(self.nodes, child) for child in range(first, first + tried)]


def unvisited(index: i64) -> Node:
    """The node of a move that was never tried."""
    nodes = Nodes()
    nodes.put(ROOT, INDEX, index)
    return Node(nodes, ROOT)
