"""Chomp: an impartial game, written as any user would write it.

The players take turns to bite a bar of chocolate. A bite takes a square, and all those below it
and to its right. The top left square is poisoned, and whoever is left with it loses.
"""

from __future__ import annotations

from collections.abc import Hashable

import attrs

import combgames as cg
from combgames.drawing import Picture, Rect, Shape, Target, Text
from combgames.testing import check_game

Bite = tuple[int, int]  # a row and a column, from 0

SIDE = 44  # of a square, in pixels
MARGIN = 26


@attrs.frozen
class Chomp(cg.State[Bite]):
    """`rows` is how many squares are left in each row: `Chomp((4, 4, 4))` is a 3 x 4 bar."""

    impartial = True

    rows: tuple[int, ...]
    turn: cg.Player = cg.Player.FIRST

    def squares(self) -> list[Bite]:
        return [(row, column) for row, length in enumerate(self.rows) for column in range(length)]

    def generate_moves(self) -> list[Bite]:
        # Nobody bites the poison by choice, so the loser is simply the player with no move.
        return self.squares()[1:]

    def apply(self, move: Bite) -> Chomp:
        row, column = move
        bitten = tuple(min(length, column) for length in self.rows[row:])
        return Chomp(self.rows[:row] + bitten, self.turn.other)

    # The rest is optional.

    def when_stuck(self) -> cg.Outcome:
        return cg.Outcome(self.turn.other, f"{self.player_name(self.turn)} is left with the poison")

    def format_move(self, move: Bite) -> str:
        return f"{move[0] + 1} {move[1] + 1}"

    def key(self) -> Hashable:
        """A bar and its mirror image in the diagonal are the same game."""
        rows = tuple(length for length in self.rows if length)
        columns = tuple(sum(length > column for length in rows) for column in range(rows[0]))
        return min(rows, columns)

    def __str__(self) -> str:
        lines = ["  " + "".join(f"{column + 1:>3}" for column in range(self.rows[0]))]
        lines += [f"{row:>2}{'  #' * length}" for row, length in enumerate(self.rows, 1) if length]
        return "\n".join(lines).replace("#", "x", 1)

    def picture(self) -> Picture:
        shapes: list[Shape] = []
        targets = []
        for row, column in self.squares():
            x, y = MARGIN + column * SIDE, MARGIN + row * SIDE
            shapes.append(Rect(x + 3, y + 3, SIDE - 6, SIDE - 6, radius=5, fill="#7b4a2d"))
            if row == 0:
                shapes.append(Text(x + SIDE / 2, MARGIN / 2, str(column + 1)))
            if column == 0:
                shapes.append(Text(MARGIN / 2, y + SIDE / 2, str(row + 1)))
            # By default a move is entered by clicking the target that has its text as id.
            targets.append(Target(self.format_move((row, column)), x, y, SIDE, SIDE))
        shapes.append(Text(MARGIN + SIDE / 2, MARGIN + SIDE / 2, "×", size=32, fill="white"))
        width, height = 2 * MARGIN + self.rows[0] * SIDE, 2 * MARGIN + len(self.rows) * SIDE
        words = f"A bar of chocolate with rows of {', '.join(map(str, self.rows))} squares"
        return Picture(width, height, shapes, targets, description=words, upright=True)


if __name__ == "__main__":
    bar = Chomp((7, 7, 7, 7))
    print(check_game(bar), bar, sep="\n")
    print("Grundy value:", cg.grundy(bar))
    print(cg.play(bar, cg.Perfect(), cg.level("hard"), seed=1))
