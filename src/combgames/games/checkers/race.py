"""Judging positions and moves in the race of `MiniCheckers`."""

from __future__ import annotations

from typing import final

from combgames.core.bits import count_bits
from combgames.core.words import i64
from combgames.games.checkers.evaluation import MAN, Judge
from combgames.games.checkers.generator import Pieces
from combgames.games.checkers.position import RACE_MEN, Position
from combgames.games.checkers.rules import WHITE, Path, Rules


@final
class RaceJudge(Judge):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.rows: list[int] = [rules.rows(row, row + 1) for row in range(rules.size)]
        self.trial = Pieces(rules, WHITE, 0, 0, 0)  # cheaper than a new position for each move

    def evaluate(self, position: Position) -> i64:
        colour = position.colour
        return self._side(position.own, colour) - self._side(position.enemy, 1 - colour)

    def _side(self, men: i64, colour: i64) -> i64:
        """The men, less the steps that the three leaders still have to take."""
        rules = self.rules
        steps: i64 = 0
        wanted: i64 = RACE_MEN
        for distance in range(rules.size):
            row: i64 = self.rows[distance if colour == WHITE else rules.size - 1 - distance]
            here = min(wanted, count_bits(men & row))
            steps += here * max(0, distance + 1 - rules.goal_rows)
            wanted -= here
        return MAN * count_bits(men) - 20 * steps

    def promise(self, position: Position, path: Path) -> i64:
        """Win, capture, stay safe, and leave few replies: that keeps a proof small."""
        after = self.trial
        after.colour = 1 - position.colour
        after.own = position.enemy ^ path.victims
        after.enemy = position.own ^ path.start ^ path.end
        goal = self.rules.far_rows(position.colour)
        if count_bits(after.enemy & goal) >= RACE_MEN:
            return 1000
        promise: i64 = 100 + 8 * path.jumps - after.count_steps()
        if after.capturers():
            promise -= 4
        # These weights gave the smallest proof of those tried. A man in the goal has spare moves.
        if path.start & goal:
            promise += 4
        elif path.end & goal:
            promise -= 1
        if path.start & self.rules.far_rows(after.colour):
            promise += 1
        return promise
