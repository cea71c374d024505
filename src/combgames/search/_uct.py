"""Monte Carlo tree search, with the UCT rule and proven results.

Each simulation walks down the tree by the moves that look best or are least tried, adds one
position, plays a random game from there, and counts the result all the way back up.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final, final

from combgames.core._bits import Dice
from combgames.core._cursor import NOBODY, SOUND, Cursor
from combgames.search._meter import Meter
from combgames.search._ordering import NO_MOVE, winning_index

if TYPE_CHECKING:
    from mypy_extensions import i64

UNPROVEN: Final = -1

_MAX_NODES: Final = 5_000_000  # about 1 GB; after that the tree stops growing
_STRIDE: Final = 2_147_483_647  # a prime, so stepping by it visits every move once


@final
class Node:
    """A position in the tree."""

    def __init__(self, index: i64) -> None:
        self.index: i64 = index  # of the move that leads here
        self.visits: i64 = 0
        self.points = 0.0  # for whoever made that move: 1 for a win, and half for a draw
        # The two halves of the UCT rule, kept because a parent reads them far more often.
        self.mean = 0.0
        self.doubt = 0.0
        self.turn: i64 = NOBODY
        self.moves: i64 = 0
        self.children: list[Node] = []
        self.winner: i64 = UNPROVEN
        self.plies: i64 = 0  # to the end, once there is a winner

    def count(self, points: float) -> None:
        self.visits += 1
        self.points += points
        self.mean = self.points / float(self.visits)
        self.doubt = 1.0 / math.sqrt(float(self.visits))

    def untried_index(self, dice: Dice) -> i64:
        if not self.children:
            return dice.below(self.moves)
        return (self.children[-1].index + (_STRIDE % self.moves or 1)) % self.moves

    def most_promising(self, exploration: float) -> Node:
        """The child with the highest upper confidence bound, leaving out proven losses."""
        weight = exploration * math.sqrt(math.log(float(self.visits)))
        best, best_bound = self.children[0], -1.0
        for child in self.children:
            bound = child.mean + weight * child.doubt
            if bound > best_bound and child.winner != 1 - self.turn:
                best, best_bound = child, bound
        return best

    def learn_from(self, child: Node) -> None:
        """One proven win proves a position. A draw or a loss takes every move."""
        if child.winner == self.turn:
            self.winner, self.plies = self.turn, child.plies + 1
        elif len(self.children) == self.moves:
            winner, plies = 1 - self.turn, child.plies
            for other in self.children:
                if other.winner == UNPROVEN:
                    return
                if other.winner == NOBODY:
                    winner = NOBODY
                plies = max(plies, other.plies)
            self.winner, self.plies = winner, plies + 1


@final
class Tree:
    def __init__(self, cursor: Cursor, dice: Dice, exploration: float) -> None:
        self.cursor = cursor
        self.dice = dice
        self.exploration = exploration
        self.size: i64 = 1
        self.steps: i64 = 0  # moves made inside the tree
        self.root = Node(0)
        self.root.turn = cursor.turn
        self.root.moves = cursor.list_moves(SOUND)

    def grow(self, meter: Meter, most_plies: i64) -> None:
        """Simulate until the meter or the plies run out, or the root is proven."""
        root = self.root
        # Chance alone might prove a slower win first, or run out of simulations.
        winning = winning_index(self.cursor, root.moves, meter)
        if winning != NO_MOVE:
            self._back_up([root, self._expand(root, winning)], root.turn)
        while root.winner == UNPROVEN and not meter.spent:
            self._simulate()
            meter.tick()
            if self.steps + self.dice.rolls >= most_plies:
                return

    def _simulate(self) -> None:
        cursor = self.cursor
        node = self.root
        line = [node]
        while node.winner == UNPROVEN:
            if node is not self.root:  # The cursor still has the root's moves.
                node.moves = cursor.list_moves(SOUND)
            if len(node.children) < node.moves:
                if self.size < _MAX_NODES:
                    node = self._expand(node, node.untried_index(self.dice))
                    line.append(node)
                break
            node = node.most_promising(self.exploration)
            line.append(node)
            cursor.push(node.index)
        self._back_up(line, cursor.playout(self.dice) if node.winner == UNPROVEN else node.winner)

    def _expand(self, parent: Node, index: i64) -> Node:
        cursor = self.cursor
        cursor.push(index)
        child = Node(index)
        child.turn = cursor.turn
        if cursor.is_over():
            child.winner = cursor.winner()
        parent.children.append(child)
        self.size += 1
        return child

    def _back_up(self, line: list[Node], winner: i64) -> None:
        self.steps += len(line) - 1
        for place in range(len(line) - 1, 0, -1):
            parent, node = line[place - 1], line[place]
            node.count(0.5 if winner == NOBODY else 1.0 if winner == parent.turn else 0.0)
            if node.winner != UNPROVEN:
                parent.learn_from(node)
            self.cursor.pop()
        self.root.visits += 1
