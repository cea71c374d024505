"""All that the race of `MiniCheckers` changes in the kernel: the rules and the cursor."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, cast, final

from combgames.core.bits import count_bits
from combgames.core.words import i64, vec
from combgames.games.checkers.cursor import CheckersCursor
from combgames.games.checkers.evaluation import MAN
from combgames.games.checkers.generator import Pieces
from combgames.games.checkers.position import Position
from combgames.games.checkers.rules import WHITE, Rules
from combgames.games.checkers.variant import Variant

_RUNNERS: Final = 3  # how many men must reach the goal


@final
class RaceRules(Rules):
    """Nobody is crowned. Three men in the goal win, and a side with fewer than three has lost."""

    def __init__(self, variant: Variant, multi_jump: bool, goal_rows: i64) -> None:
        super().__init__(variant, False)
        self.identity = (variant, multi_jump, goal_rows)
        self.multi_jump = multi_jump
        self.has_other_wins = True
        self.crowns_white = self.crowns_black = 0
        self.goal_rows: i64 = goal_rows
        self.lines = [goal_rows, self.size - goal_rows]
        self.white_goal: i64 = self.rows(0, goal_rows)
        self.black_goal: i64 = self.rows(self.size - goal_rows, self.size)
        self.each_row = vec[i64]([self.rows(row, row + 1) for row in range(self.size)])

    def goal(self, colour: i64) -> i64:
        return self.white_goal if colour == WHITE else self.black_goal

    def has_arrived(self, colour: i64, men: i64) -> bool:
        return count_bits(men & self.goal(colour)) >= _RUNNERS

    def has_won(self, colour: i64, own: i64, enemy: i64) -> bool:
        return self.has_arrived(colour, own) or count_bits(enemy) < _RUNNERS


@final
class RaceCursor(CheckersCursor):
    def __init__(self, start: Position, as_state: Callable[[Position], Any]) -> None:
        super().__init__(start, as_state)
        self.race = cast(RaceRules, start.rules)
        self.selective = False
        # Men only go forward, so they run out of steps.
        self.decided_within = count_bits(start.own | start.enemy) * (self.race.size - 1)
        self.trial = Pieces(self.race, WHITE, 0, 0, 0)  # cheaper than a new position for each move

    def evaluate(self) -> i64:
        position, colour = self.position, self.position.colour
        return self._side(position.own, colour) - self._side(position.enemy, 1 - colour)

    def _side(self, men: i64, colour: i64) -> i64:
        """The men, less the steps that the three leaders still have to take."""
        rules = self.race
        steps: i64 = 0
        wanted: i64 = _RUNNERS
        for distance in range(rules.size):
            row = rules.each_row[distance if colour == WHITE else rules.size - 1 - distance]
            here = min(wanted, count_bits(men & row))
            steps += here * max(0, distance + 1 - rules.goal_rows)
            wanted -= here
        return MAN * count_bits(men) - 20 * steps

    def promise(self, index: i64) -> i64:
        """Win, capture, stay safe, and leave few replies: that keeps a proof small."""
        position, path, after = self.position, self.path(index), self.trial
        after.colour = 1 - position.colour
        after.own = position.enemy ^ path.victims
        after.enemy = position.own ^ path.start ^ path.end
        goal = self.race.goal(position.colour)
        if count_bits(after.enemy & goal) >= _RUNNERS:
            return 1000
        promise: i64 = 100 + 8 * path.jumps - after.count_steps()
        if after.capturers():
            promise -= 4
        # These weights gave the smallest proof of those tried. A man in the goal has spare moves.
        if path.start & goal:
            promise += 4
        elif path.end & goal:
            promise -= 1
        if path.start & self.race.goal(after.colour):
            promise += 1
        return promise
