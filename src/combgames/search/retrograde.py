"""Solving by working backward from the ends, which copes with positions that repeat.

First find every position that can be reached. The finished ones have a result. Then, in order of
distance from the end: a position is won once one move wins, and lost once every move loses.
Whatever never gets a result is a draw, because both players can keep away from a loss for ever.

Positions and moves are numbers, and the graph is columns of words, so that it is freed at once.
"""

from __future__ import annotations

from typing import Final, final

from combgames.core.budget import Budget
from combgames.core.cursor import ALL, NEVER, NOBODY, Cursor
from combgames.core.words import append, i64, vec
from combgames.search.proof import Job
from combgames.search.proof_table import MOST_COST, Bounds, ProofTable, WordTable, pack_key

_NONE: Final = -1
_POSITION_BYTES: Final = 200
_ARROW_BYTES: Final = 48


@final
class Retrograde(Job):
    """The whole graph of a game. When it is done, every position's value has gone to the table."""

    def __init__(self, cursor: Cursor, proofs: ProofTable) -> None:
        super().__init__(cursor)
        self.proofs = proofs
        self.bounds = Bounds()
        self.bounds.cost = MOST_COST  # To find one value again may take the whole graph.
        # A position's number, under its key in whichever form that has.
        self.numbers: dict[object, int] = {}
        self.packed_numbers = WordTable()
        # For each position:
        self.keys: list[object] = []
        self.is_packed = bytearray()
        self.key_words = vec[i64]()  # two each, in place of a key that is packed
        self.values = vec[i64]()  # as in the table, and 0 until it is decided
        self.hopes = vec[i64]()  # its moves that are not yet known to lose
        self.last_arrow_in = vec[i64]()
        # For each move, or arrow:
        self.sources = vec[i64]()  # twice the position that it leaves, plus 1 if the turn passes
        self.arrow_before = vec[i64]()  # the one before it that leads to the same position

        self.decided = vec[i64]()  # positions, in order of plies to the end
        self.passed_back: i64 = 0
        self.published: i64 = 0
        # The positions from the start to the cursor, and the moves that each has yet to follow.
        self.line = vec[i64]()
        self.unexplored = vec[i64]()
        self.depth: i64 = 0
        self._enter()

    def value(self) -> i64:
        """That of the start, once it is done."""
        return self.values[0]

    def work(self, budget: Budget, steps: i64) -> None:
        for _ in range(steps):
            if self.depth:
                self._explore(budget)
            elif self.passed_back < len(self.decided):
                self._pass_back(self.decided[self.passed_back])
                self.passed_back += 1
            elif self.published < len(self.values):
                self._publish(self.published)
                self.published += 1
            else:
                self.done = True
                return
        budget.is_out_of_time()  # The last two stages count no nodes, so nothing else would look.

    def _explore(self, budget: Budget) -> None:
        """Follow one more move, or step back if there is none."""
        cursor, top = self.cursor, self.depth - 1
        index = self.unexplored[top] - 1
        if index < 0:
            self.depth = top
            if top:
                cursor.pop()
            self.is_finishing = not top
            return
        self.unexplored[top] = index
        mover = cursor.turn
        cursor.push(index)
        budget.spend(1)
        self.sources = append(self.sources, 2 * self.line[top] + (cursor.turn ^ mover))
        there = self._enter()
        self.arrow_before = append(self.arrow_before, self.last_arrow_in[there])
        self.last_arrow_in[there] = len(self.sources) - 1
        self.held_bytes += _ARROW_BYTES
        if self.depth == top + 1:  # It was no new position.
            cursor.pop()

    def _enter(self) -> i64:
        """The number of the cursor's position. A new one joins the line, to be explored."""
        cursor, words = self.cursor, self.bounds.words
        new: i64 = len(self.values)
        key: object = None
        self.bounds.is_packed = pack_key(cursor, words)
        if self.bounds.is_packed:
            number = self.packed_numbers.get(words.first, words.second, new)
            self.packed_numbers.put(words.first, words.second, number)
        else:
            key = cursor.key()
            number = self.numbers.setdefault(key, new)
        if number == new:
            self._add(new, key)
        return number

    def _add(self, number: i64, key: object) -> None:
        cursor, words = self.cursor, self.bounds.words
        moves: i64 = 0 if cursor.is_over() else cursor.list_moves(ALL)
        self.keys.append(key)
        self.is_packed.append(self.bounds.is_packed)
        self.key_words = append(append(self.key_words, words.first), words.second)
        self.values = append(self.values, 0)
        self.hopes = append(self.hopes, moves)
        self.last_arrow_in = append(self.last_arrow_in, _NONE)
        if not moves and cursor.winner() != NOBODY:
            self._decide(number, cursor.winner() == cursor.turn, 0)
        if self.depth == len(self.line):
            self.line, self.unexplored = append(self.line, 0), append(self.unexplored, 0)
        self.line[self.depth] = number
        self.unexplored[self.depth] = moves
        self.depth += 1
        # Depth first, most of the graph can be on the cursor's stack at once.
        self.held_bytes += 2 * self.proofs.weigh(cursor) + _POSITION_BYTES

    def _decide(self, position: i64, mover_wins: bool, plies: i64) -> None:
        self.values[position] = NEVER - plies if mover_wins else plies - NEVER
        self.decided = append(self.decided, position)

    def _pass_back(self, position: i64) -> None:
        """Tell the positions before a decided one. The first win is the fastest, the last loss
        the slowest."""
        value, arrow = self.values[position], self.last_arrow_in[position]
        while arrow != _NONE:
            before = self.sources[arrow] // 2
            if not self.values[before]:
                is_winning_move = (value > 0) != (self.sources[arrow] % 2 == 1)
                self.hopes[before] = self.hopes[before] - 1
                if is_winning_move or not self.hopes[before]:
                    self._decide(before, is_winning_move, NEVER - abs(value) + 1)
            arrow = self.arrow_before[arrow]

    def _publish(self, position: i64) -> None:
        bounds = self.bounds
        bounds.key = self.keys[position]
        bounds.is_packed = self.is_packed[position] == 1
        bounds.words.first = self.key_words[2 * position]
        bounds.words.second = self.key_words[2 * position + 1]
        bounds.lower = bounds.upper = self.values[position]
        self.proofs.save(self.cursor, bounds)
        self.held_bytes -= self.proofs.position_bytes  # The table now answers for its key.
