"""Dots and boxes: a game with a score, in which a player may move twice in a row.

The players take turns to join two neighbouring dots. Whoever draws the fourth side of a box owns
it, and moves again. When all the lines are drawn, the player with more boxes wins.
"""

from __future__ import annotations

from collections.abc import Hashable

import attrs

import combgames as cg
from combgames.drawing import Circle, Line, Picture, Rect, Shape, Target, Text
from combgames.testing import check_game

# A row and a column on a grid twice as fine as the dots. Both are even at a dot, and both are odd
# in a box. Anywhere else is the middle of a line.
Spot = tuple[int, int]

STEP = 32  # from one spot to the next, in pixels
TINTS = {cg.Player.FIRST: "#c5dbf7", cg.Player.SECOND: "#f7cdc3"}


def around(spot: Spot) -> list[Spot]:
    row, column = spot
    return [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]


def ends(line: Spot) -> list[Spot]:
    return [(row, column) for row, column in around(line) if row % 2 == column % 2 == 0]


def pixel(spot: Spot) -> tuple[int, int]:
    return (spot[1] + 1) * STEP + 16, (spot[0] + 1) * STEP + 16


@attrs.frozen
class DotsAndBoxes(cg.State[Spot]):
    """A grid of `rows` x `columns` boxes. A move is typed as the dots that it joins: `a1-b1`."""

    rows: int = 2
    columns: int = 2
    lines: frozenset[Spot] = frozenset()
    boxes: frozenset[tuple[Spot, cg.Player]] = frozenset()
    turn: cg.Player = cg.Player.FIRST

    def spots(self) -> list[Spot]:
        return [(r, c) for r in range(2 * self.rows + 1) for c in range(2 * self.columns + 1)]

    def completed_by(self, line: Spot) -> list[Spot]:
        # A box outside the grid never has three sides drawn, so it needs no test of its own.
        boxes = [(row, column) for row, column in around(line) if row % 2 == column % 2 == 1]
        return [box for box in boxes if len(self.lines.intersection(around(box))) == 3]

    def lead(self) -> int:
        """How many more boxes the player to move has than the opponent."""
        return sum(1 if owner is self.turn else -1 for _, owner in self.boxes)

    def generate_moves(self) -> list[Spot]:
        return [spot for spot in self.spots() if sum(spot) % 2 and spot not in self.lines]

    def apply(self, move: Spot) -> DotsAndBoxes:
        won = {(box, self.turn) for box in self.completed_by(move)}
        turn = self.turn if won else self.turn.other
        return attrs.evolve(self, lines=self.lines | {move}, boxes=self.boxes | won, turn=turn)

    def when_stuck(self) -> cg.Outcome:
        lead, total = self.lead(), len(self.boxes)
        winner = None if lead == 0 else self.turn if lead > 0 else self.turn.other
        margin = abs(lead)
        score = f"{(total + margin) // 2} to {(total - margin) // 2}"
        return cg.Outcome(winner, score, margin=margin)

    # The rest is optional.

    def format_move(self, move: Spot) -> str:
        return "-".join(f"{chr(ord('a') + c // 2)}{r // 2 + 1}" for r, c in ends(move))

    def player_name(self, player: cg.Player) -> str:
        return "AB"[player.value]

    def evaluate(self) -> float:
        return self.lead()

    def count_captures(self, move: Spot) -> int:
        return len(self.completed_by(move))

    def key(self) -> Hashable:
        """Only the lead matters, not who owns which box."""
        return self.rows, self.columns, self.lines, self.lead()

    def __str__(self) -> str:
        marks = {box: f" {self.player_name(owner)} " for box, owner in self.boxes}
        marks |= {(row, column): "|" if row % 2 else "---" for row, column in self.lines}
        text = "   " + "   ".join(chr(ord("a") + column) for column in range(self.columns + 1))
        for row, column in self.spots():
            if column == 0:
                text += "\n   " if row % 2 else f"\n{row // 2 + 1:>2} "
            text += marks.get((row, column), "   " if column % 2 else " " if row % 2 else "+")
        return "\n".join(line.rstrip() for line in text.splitlines())

    def picture(self) -> Picture:
        shapes: list[Shape] = []
        for box, owner in sorted(self.boxes):
            x, y = pixel(box)
            shapes.append(Rect(x - STEP, y - STEP, 2 * STEP, 2 * STEP, fill=TINTS[owner]))
            shapes.append(Text(x, y, self.player_name(owner), size=24, bold=True))
        shapes += [Line(map(pixel, ends(line)), thickness=4) for line in sorted(self.lines)]
        shapes += [Text(*pixel((-1, 2 * n)), chr(ord("a") + n)) for n in range(self.columns + 1)]
        shapes += [Text(*pixel((2 * n, -1)), str(n + 1)) for n in range(self.rows + 1)]
        targets = []
        for row, column in self.spots():
            x, y = pixel((row, column))
            if (row + column) % 2:
                name = self.format_move((row, column))
                targets.append(Target(name, x - STEP / 2, y - STEP / 2, STEP, STEP, mark="dot"))
            elif row % 2 == 0:
                shapes.append(Circle(x, y, 5))
        width, height = pixel((2 * self.rows + 1, 2 * self.columns + 1))
        drawn = ", ".join(map(self.format_move, sorted(self.lines))) or "none"
        return Picture(width, height, shapes, targets, description=f"Lines drawn: {drawn}")


if __name__ == "__main__":
    start = DotsAndBoxes(2, 2)
    print(check_game(start))
    record = cg.play(start, cg.Perfect(), cg.level("hard"), seed=1)
    print(record, record.state, sep="\n")
