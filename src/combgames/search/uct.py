"""Monte Carlo tree search, with the UCT rule and proven results.

Each simulation walks down the tree by the moves that look best or are least tried, adds one
position, plays a random game from there, and counts the result all the way back up.

With a guide, such as a neural net, the rule is AlphaZero's PUCT: the guide's priors say which
moves deserve a look, and its value for the new position takes the place of the random game.
New positions wait for the guide in a batch. Each counts as lost until it is answered, which steers
the next walk elsewhere.
"""

from __future__ import annotations

import math
from typing import Any, Final, final

from combgames.core.bits import Dice
from combgames.core.budget import UNLIMITED, Budget
from combgames.core.cursor import ALL, NOBODY, SOUND, Cursor
from combgames.core.errors import BudgetError
from combgames.core.words import append, i64, vec
from combgames.search.guide import Guide
from combgames.search.nodes import (
    ALL_TRIED,
    DOUBT,
    FIRST,
    INDEX,
    MEAN,
    PLIES,
    PRIOR,
    ROOT,
    TRIED,
    TURN,
    UNPROVEN,
    VISITS,
    Nodes,
)
from combgames.search.ordering import NO_MOVE, winning_index

MAX_GUIDED_MOVES: Final = 100_000

_MAX_NODES: Final = 5_000_000  # about 1 GB; after that the tree stops growing
_STRIDE: Final = 2_147_483_647  # a prime, so stepping by it visits every move once

# In place of a child:
_NEW_MOVE: Final = -1  # try a move that has none yet
_ALL_WAITING: Final = -2  # none can be entered until the guide has answered


@final
class _Leaf:
    """A new position that waits for the guide."""

    def __init__(self, state: Any, line: vec[i64], playout: float) -> None:
        self.state = state
        self.line = line
        self.playout = playout  # the first player's points, if the guide gives no values


@final
class Tree:
    def __init__(self, cursor: Cursor, dice: Dice, exploration: float, guide: Guide | None) -> None:
        self.cursor = cursor
        self.dice = dice
        self.exploration = exploration
        self.guide = guide
        self.scope: i64 = SOUND  # A guide is told of every move, and judges them itself.
        if guide is not None:
            self.scope = ALL
        self.size: i64 = 1
        self.steps: i64 = 0  # moves made inside the tree
        self.most_plies: i64 = UNLIMITED  # in the tree and in random games together
        self.simulations: i64 = 0
        self.nodes = Nodes()
        self.nodes.put(ROOT, TURN, cursor.turn)
        self.root_moves: i64 = cursor.list_moves(self.scope)
        # From the root to the cursor. The list is used again and again, up to `depth`.
        self.line = vec[i64]([ROOT])
        self.depth: i64 = 0
        self.waiting: list[_Leaf] = []
        if guide is not None:
            self.nodes.count(ROOT, 1, 0.0)  # As in any other position, asking the guide is a visit.

    def grow(self, budget: Budget, until: i64) -> None:
        """Simulate until the search is finished, or there have been `until` simulations."""
        if not self.simulations:
            self.cursor.is_out_of_time = budget.is_out_of_time
            # Chance alone might prove a slower win first, or run out of simulations.
            winning = winning_index(self.cursor, self.root_moves, budget)
            if winning != NO_MOVE:
                self._expand(ROOT, self.root_moves, winning)
                self._back_up(_first_share(self.nodes.get(ROOT, TURN)))
        while (self.simulations < until or self.waiting) and not self.is_finished(budget):
            if self._simulate():
                budget.tick()
        self._ask_guide()

    def is_finished(self, budget: Budget) -> bool:
        if not self.simulations:
            return False  # However small the budget, there must be a move to give.
        is_spent = budget.spent or self.steps + self.dice.rolls >= self.most_plies
        return is_spent or self.nodes.winner(ROOT) != UNPROVEN

    def _simulate(self) -> bool:
        """Make one simulation, unless the walk finds only positions that are still waiting."""
        node: i64 = ROOT
        moves = self.root_moves
        while self.nodes.winner(node) == UNPROVEN:
            if node != ROOT:  # The cursor still has the root's moves.
                moves = self.cursor.list_moves(self.scope)
            if self.guide is None:
                child = self._most_promising(node, moves)
            else:
                child = self._most_promising_by_priors(node, moves)
            if child == _ALL_WAITING:
                self._return_to_root()
                self._ask_guide()
                return False
            if child == _NEW_MOVE:
                if self.size < _MAX_NODES:
                    node = self._expand(node, moves, self.untried_index(node, moves))
                break
            node = child
            self._step_to(node)
        if self.nodes.winner(node) != UNPROVEN:
            self._back_up(_first_share(self.nodes.winner(node)))
        elif self.guide is None:
            self._back_up(_first_share(self.cursor.playout(self.dice)))
        else:
            self._wait_for(self.guide)
        return True

    def _most_promising(self, node: i64, moves: i64) -> i64:
        """Once every move is tried, the child with the highest upper confidence bound.

        Proven losses are left out.
        """
        nodes = self.nodes
        if nodes.get(node, TRIED) < moves:
            return _NEW_MOVE
        first, rival = nodes.get(node, FIRST), 1 - self.cursor.turn
        weight = self.exploration * math.sqrt(math.log(float(nodes.get(node, VISITS))))
        best, best_bound = first, -1.0
        for child in range(first, first + moves):
            bound = nodes.real(child, MEAN) + weight * nodes.real(child, DOUBT)
            if bound > best_bound and nodes.winner(child) != rival:
                best, best_bound = child, bound
        return best

    def _most_promising_by_priors(self, node: i64, moves: i64) -> i64:
        """The same by the PUCT rule, where the likeliest untried move counts as a draw."""
        nodes, rival = self.nodes, 1 - self.cursor.turn
        first, tried = nodes.get(node, FIRST), nodes.get(node, TRIED)
        weight = self.exploration * math.sqrt(float(nodes.get(node, VISITS)))
        best: i64 = _ALL_WAITING
        best_bound = -1.0
        for child in range(first, first + tried):
            if not nodes.get(child, FIRST) and nodes.winner(child) == UNPROVEN:
                continue  # It has no priors yet.
            doubt = weight * nodes.real(child, PRIOR) / float(1 + nodes.get(child, VISITS))
            bound = nodes.real(child, MEAN) + doubt
            if bound > best_bound and nodes.winner(child) != rival:
                best, best_bound = child, bound
        if tried < moves and 0.5 + weight * nodes.real(first + tried, PRIOR) > best_bound:
            return _NEW_MOVE
        return best

    def untried_index(self, node: i64, moves: i64) -> i64:
        first, tried = self.nodes.get(node, FIRST), self.nodes.get(node, TRIED)
        if self.guide is not None:
            return self.nodes.get(first + tried, INDEX)
        if not tried:
            return self.dice.below(moves)
        return (self.nodes.get(first + tried - 1, INDEX) + (_STRIDE % moves or 1)) % moves

    def _step_to(self, child: i64) -> None:
        self.cursor.push(self.nodes.get(child, INDEX))
        self.depth += 1
        if self.depth < len(self.line):
            self.line[self.depth] = child
        else:
            self.line = append(self.line, child)

    def _expand(self, parent: i64, moves: i64, index: i64) -> i64:
        nodes, cursor = self.nodes, self.cursor
        if self.guide is None:  # Priors come with room for every child.
            nodes.make_room(parent, moves)
        tried = nodes.get(parent, TRIED)
        child = nodes.get(parent, FIRST) + tried
        nodes.put(parent, TRIED, tried + 1)
        if tried + 1 == moves:
            nodes.put(parent, ALL_TRIED, 1)
        nodes.put(child, INDEX, index)
        self._step_to(child)
        nodes.put(child, TURN, cursor.turn)
        if cursor.is_over():
            nodes.prove(child, cursor.winner(), 0)
        self.size += 1
        return child

    def _wait_for(self, guide: Guide) -> None:
        """Count a visit with no points along the line, and put its last position in the batch."""
        cursor, line, playout = self.cursor, self.line[: self.depth + 1], 0.0
        require_guidable(cursor)
        if guide.evaluate is None:
            playout = _first_share(cursor.playout(self.dice))
        self.waiting.append(_Leaf(cursor.state(), line, playout))
        for node in line:
            self.nodes.count(node, 1, 0.0)
        self.steps += self.depth
        self.simulations += 1
        self._return_to_root()
        if len(self.waiting) >= guide.batch:
            self._ask_guide()

    def _ask_guide(self) -> None:
        """Give each waiting position its priors, and each move on the way to it its points."""
        if self.guide is None or not self.waiting:
            return
        nodes, leaves = self.nodes, self.waiting
        self.waiting = []
        answers = self.guide.ask([leaf.state for leaf in leaves])
        for leaf, (points, priors) in zip(leaves, answers, strict=True):
            line, first_share = leaf.line, leaf.playout
            if not nodes.get(line[-1], FIRST):
                nodes.set_priors(line[-1], priors)
                self.size += len(priors) // 2  # Untried moves take memory too.
            if points is not None:
                first_share = 1.0 - points if nodes.get(line[-1], TURN) else points
            for depth in range(1, len(line)):
                nodes.count(line[depth], 0, self._share_of(line[depth - 1], first_share))

    def _return_to_root(self) -> None:
        while self.depth:
            self.cursor.pop()
            self.depth -= 1

    def _share_of(self, node: i64, first_share: float) -> float:
        """The points of the player who moves at a node."""
        return 1.0 - first_share if self.nodes.get(node, TURN) else first_share

    def _back_up(self, first_share: float) -> None:
        nodes = self.nodes
        self.steps += self.depth
        while self.depth:
            node = self.line[self.depth]
            self.depth -= 1
            parent = self.line[self.depth]
            nodes.count(node, 1, self._share_of(parent, first_share))
            if nodes.winner(node) != UNPROVEN:
                self._learn(parent, node)
            self.cursor.pop()
        nodes.count(ROOT, 1, 0.0)
        self.simulations += 1

    def _learn(self, parent: i64, child: i64) -> None:
        """One proven win proves a position. A draw or a loss takes every move."""
        nodes = self.nodes
        turn, plies = nodes.get(parent, TURN), nodes.get(child, PLIES)
        if nodes.winner(child) == turn:
            nodes.prove(parent, turn, plies + 1)
        elif nodes.get(parent, ALL_TRIED):
            winner, first = 1 - turn, nodes.get(parent, FIRST)
            for other in range(first, first + nodes.get(parent, TRIED)):
                if nodes.winner(other) == UNPROVEN:
                    return
                if nodes.winner(other) == NOBODY:
                    winner = NOBODY
                plies = max(plies, nodes.get(other, PLIES))
            nodes.prove(parent, winner, plies + 1)


def require_guidable(cursor: Cursor) -> None:
    if (count := cursor.count_moves()) > MAX_GUIDED_MOVES:
        raise BudgetError(
            f"MCTS with evaluate, priors or noise takes at most {MAX_GUIDED_MOVES:,} moves "
            f"in a position, and one has {int(count):,}"
        )


def _first_share(winner: i64) -> float:
    return 0.5 if winner == NOBODY else 1.0 if winner == 0 else 0.0
