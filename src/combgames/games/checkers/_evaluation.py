"""How good a position looks for the side to move. A man is worth about 100."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from combgames.core._bits import count_bits
from combgames.games.checkers._position import RACE_MEN, Position
from combgames.games.checkers._rules import WHITE, Rules

if TYPE_CHECKING:
    from mypy_extensions import i64

MAN: Final = 100


@final
class Judge:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.rows: list[int] = [rules.rows(row, row + 1) for row in range(rules.size)]

    def evaluate(self, position: Position) -> i64:
        return self._side(position, position.colour) - self._side(position, 1 - position.colour)

    def _side(self, position: Position, colour: i64) -> i64:
        pieces = position.of(colour)
        if self.rules.goal_rows:
            return MAN * count_bits(pieces) - 20 * self._steps_to_goal(pieces, colour)
        king: i64 = 300 if self.rules.flying_kings else 140
        return MAN * count_bits(pieces) + (king - MAN) * count_bits(pieces & position.kings)

    def _steps_to_goal(self, men: i64, colour: i64) -> i64:
        """The steps that the three leading men still have to take."""
        rules = self.rules
        steps: i64 = 0
        wanted: i64 = RACE_MEN
        for distance in range(rules.size):
            row: i64 = self.rows[distance if colour == WHITE else rules.size - 1 - distance]
            here = min(wanted, count_bits(men & row))
            steps += here * max(0, distance + 1 - rules.goal_rows)
            wanted -= here
        return steps
