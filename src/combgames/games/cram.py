"""Cram: Domineering in which either player may lay a domino either way."""

import combgames as cg


class Cram(cg.GridGame, cg.Divisible):
    """The players cover two empty cells that share a side, in turn. Whoever cannot move loses.

    On one row it is the octal game 0.07.
    """

    impartial = True
    default_size = 3, 4
    symmetry = "all"
    move_rule = "a domino covers two empty cells that share a side"

    def generate_moves(self) -> list[cg.GridMove]:
        return [
            cg.GridMove(cell, other)
            for cell in self.grid.cells(cg.Grid.EMPTY)
            for other in self.grid.neighbours(cell, [(0, 1), (1, 0)])
            if self.grid[other] is cg.Grid.EMPTY
        ]

    def apply(self, move: cg.GridMove) -> "Cram":
        return self.after(self.grid.put(cg.Grid.BLOCKED, *move))

    def split(self) -> list["Cram"]:
        return self.regions(cg.Grid.EMPTY)

    def clicks(self, move: cg.GridMove) -> list[list[str]]:
        halves = str(move).split("-")
        return [halves, halves[::-1]]
