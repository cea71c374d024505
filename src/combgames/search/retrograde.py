"""Solving by working backward from the ends, which copes with positions that repeat.

First find every position that can be reached. The finished ones have a result. Then, in order of
distance from the end: a position is won once one move wins, and lost once every move loses.
Whatever never gets a result is a draw, because both players can keep away from a loss for ever.
"""

from __future__ import annotations

from typing import Final, final

from combgames.core.budget import Budget
from combgames.core.cursor import ALL, NEVER, NOBODY, Cursor
from combgames.core.words import i64
from combgames.search.knowledge import Entry, Knowledge, pack_key
from combgames.search.proof import Job

_NODE_BYTES: Final = 316
_ARROW_BYTES: Final = 48


@final
class _Node:
    def __init__(self, moves: i64) -> None:
        self.unexplored: i64 = moves
        self.not_yet_losing: i64 = moves
        # For each move that leads here: twice its node's number, plus 1 if the turn passed.
        self.arrows_in: list[int] = []
        self.plies: i64 = NEVER
        self.mover_wins = False
        # Its key as the table wants it, since the cursor will have moved on by then.
        self.is_packed = False
        self.first_word: i64 = 0
        self.second_word: i64 = 0


@final
class Retrograde(Job):
    """The whole graph of a game. When it is done, every position's value is in the table."""

    def __init__(self, cursor: Cursor, knowledge: Knowledge) -> None:
        super().__init__()
        self.cursor = cursor
        self.knowledge = knowledge
        self.entry = Entry()
        self.nodes: list[_Node] = []
        self.numbers: dict[object, int] = {}
        self.decided: list[_Node] = []  # in order of plies to the end
        self.passed_back: i64 = 0
        self.line: list[int] = []  # from the start to the cursor
        self.line.append(self._add(cursor.key()))

    def work(self, budget: Budget, steps: i64) -> None:
        for _ in range(steps):
            if self.line:
                self._explore(budget)
            elif self.passed_back < len(self.decided):
                self._pass_back(self.decided[self.passed_back])
                self.passed_back += 1
            elif self.numbers:
                key, number = self.numbers.popitem()
                self._publish(key, self.nodes[number])
            else:
                self.done = True
                return

    def _add(self, key: object) -> i64:
        cursor = self.cursor
        node = _Node(0 if cursor.is_over() else cursor.list_moves(ALL))
        if not node.unexplored and cursor.winner() != NOBODY:
            self._decide(node, cursor.winner() == cursor.turn, 0)
        words = self.entry.words
        node.is_packed = pack_key(cursor, words)
        node.first_word, node.second_word = words.first, words.second
        self.numbers[key] = len(self.nodes)
        self.nodes.append(node)
        # Depth first, most of the graph can be on the cursor's stack at once.
        self.held_bytes += 2 * self.knowledge.weigh(cursor) + _NODE_BYTES
        return len(self.nodes) - 1

    def _explore(self, budget: Budget) -> None:
        """Follow one more move, or step back if there is none."""
        cursor = self.cursor
        here: i64 = self.line[-1]
        node = self.nodes[here]
        if not node.unexplored:
            self.line.pop()
            if self.line:
                cursor.pop()
            self.is_finishing = not self.line
            return
        node.unexplored -= 1
        mover = cursor.turn
        cursor.push(node.unexplored)
        budget.tick()
        self.held_bytes += _ARROW_BYTES
        key = cursor.key()
        there: i64 = self.numbers.get(key, -1)
        is_new = there < 0
        if is_new:
            there = self._add(key)
            self.line.append(there)
        self.nodes[there].arrows_in.append(2 * here + (cursor.turn ^ mover))
        if not is_new:
            cursor.pop()

    def _decide(self, node: _Node, mover_wins: bool, plies: i64) -> None:
        node.mover_wins = mover_wins
        node.plies = plies
        self.decided.append(node)

    def _pass_back(self, node: _Node) -> None:
        """Tell the positions before a decided one. The first win is the fastest, the last loss
        the slowest."""
        for arrow in node.arrows_in:
            before = self.nodes[arrow // 2]
            if before.plies == NEVER:
                is_winning_move = node.mover_wins != (arrow % 2 == 1)
                before.not_yet_losing -= 1
                if is_winning_move or not before.not_yet_losing:
                    self._decide(before, is_winning_move, node.plies + 1)

    def _publish(self, key: object, node: _Node) -> None:
        entry = self.entry
        entry.key, entry.is_packed = key, node.is_packed
        entry.words.first, entry.words.second = node.first_word, node.second_word
        entry.lower = entry.upper = NEVER - node.plies if node.mover_wins else node.plies - NEVER
        self.knowledge.save(self.cursor, entry)
        self.held_bytes -= self.knowledge.position_bytes  # The table now answers for its key.
