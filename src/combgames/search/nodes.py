"""The memory of a Monte Carlo tree, in which a node is only a number.

With an object for each node, Python would take seconds to collect and free a large tree, and a
search could not stop when it is told to.
"""

from __future__ import annotations

import math
from array import array
from typing import Final, final

from combgames.core.words import i64

ROOT: Final = 0
UNPROVEN: Final = -1

# Where each field starts in a node's record of bytes.
INDEX: Final = 0  # of the move that leads here
FIRST: Final = 9  # child, which the others follow; 0 while there is no room for any
TRIED: Final = 13  # how many children there are
PLIES: Final = 17  # to the end, once there is a winner
TURN: Final = 21
ALL_TRIED: Final = 22  # 1 once every move has its child
_WINNER: Final = 23
_RECORD: Final = 24

_SPARE: Final = 1024  # records, added at a time
_FIRST_ROW: Final = 8  # the siblings that have room from the start
_FEW: Final = 64  # visits


@final
class Tally:
    """A node's results. It never changes, so nodes with the same results can share one."""

    def __init__(self, visits: i64, points: float) -> None:
        self.visits: i64 = visits
        self.points = points  # for whoever moved there: 1 for a win, and half for a draw
        # The two halves of the UCT rule, kept because a parent reads them far more often.
        self.mean = points / float(visits) if visits else 0.0
        self.doubt = 1.0 / math.sqrt(float(visits)) if visits else 0.0


# Nearly every node has one of these. Those of n visits start at n * n.
_SHARED: Final = [Tally(n, halves / 2) for n in range(_FEW) for halves in range(2 * n + 1)]


@final
class Nodes:
    """Each node's record and tally, and with a guide its prior. Siblings lie side by side."""

    def __init__(self) -> None:
        self.records = bytearray()
        self.tallies: list[Tally] = []
        self.priors = array("d", [1.0])
        self.used: i64 = 0
        self._reserve(1)

    # mypyc reads only single bytes quickly, and most numbers are small. So a byte holds seven bits
    # of a number, and its eighth says that more follow.

    def get(self, node: i64, field: i64) -> i64:
        place = _RECORD * node + field
        byte: i64 = self.records[place]
        number = byte & 127
        shift: i64 = 0
        while byte > 127:
            place += 1
            shift += 7
            byte = self.records[place]
            number |= (byte & 127) << shift
        return number

    def put(self, node: i64, field: i64, number: i64) -> None:
        place = _RECORD * node + field
        while number > 127:
            self.records[place] = 128 | (number & 127)
            place += 1
            number >>= 7
        self.records[place] = number

    def winner(self, node: i64) -> i64:
        byte: i64 = self.records[_RECORD * node + _WINNER]
        return byte + UNPROVEN

    def prove(self, node: i64, winner: i64, plies: i64) -> None:
        self.put(node, _WINNER, winner - UNPROVEN)
        self.put(node, PLIES, plies)

    def count(self, node: i64, points: float) -> None:
        """Add one visit, and the points that it won."""
        old = self.tallies[node]
        visits, total = old.visits + 1, old.points + points
        halves: i64 = int(2.0 * total)
        if visits < _FEW and float(halves) == 2.0 * total:
            self.tallies[node] = _SHARED[visits * visits + halves]
        else:
            self.tallies[node] = Tally(visits, total)

    def set_priors(self, parent: i64, priors: list[float]) -> None:
        """Make room for every child at once, each with its move and prior, the likeliest first."""
        likeliest = sorted(range(len(priors)), key=priors.__getitem__, reverse=True)
        child = self._reserve(len(priors))
        self.put(parent, FIRST, child)
        for index in likeliest:
            self.put(child, INDEX, index)
            self.priors.append(priors[index])
            child += 1

    def make_room(self, parent: i64, moves: i64) -> None:
        """Be ready for one more child. A full row of siblings moves to one twice as long."""
        tried = self.get(parent, TRIED)
        if not tried:
            self.put(parent, FIRST, self._reserve(min(moves, _FIRST_ROW)))
        elif tried >= _FIRST_ROW and not tried & (tried - 1):  # a power of two
            old, new = self.get(parent, FIRST), self._reserve(min(moves, 2 * tried))
            row = self.records[_RECORD * old : _RECORD * (old + tried)]
            self.records[_RECORD * new : _RECORD * (new + tried)] = row
            for sibling in range(tried):
                self.tallies[new + sibling] = self.tallies[old + sibling]
                self.tallies[old + sibling] = _SHARED[0]
            self.put(parent, FIRST, new)

    def _reserve(self, count: i64) -> i64:
        """The first of so many blank nodes in a row."""
        self.used += count
        while self.used > len(self.tallies):
            self.records += bytes(_RECORD * _SPARE)
            self.tallies += [_SHARED[0]] * _SPARE
        return self.used - count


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
        self.visits: i64 = nodes.tallies[number].visits
        self.mean = nodes.tallies[number].mean

    def children(self) -> list[Node]:
        first, tried = self.nodes.get(self.number, FIRST), self.nodes.get(self.number, TRIED)
        return [Node(self.nodes, child) for child in range(first, first + tried)]


def unvisited(index: i64) -> Node:
    """The node of a move that was never tried."""
    nodes = Nodes()
    nodes.put(ROOT, INDEX, index)
    return Node(nodes, ROOT)
