"""Kōnane, the Hawaiian game."""

from collections.abc import Iterator

import combgames as cg


class Konane(cg.GridGame):
    """A stone jumps an enemy stone, and may jump more in the same line. Whoever cannot move loses.

    The board starts chequered, with a stone of each colour taken from the middle.
    """

    default_size = 6, 6
    symmetry = "all"
    move_rule = "a stone jumps over enemy stones onto empty cells, along one row or column"

    def start(self) -> cg.Grid:
        black = [cell for cell in self.grid if sum(cell) % 2 == 0]
        full = self.grid.put(cg.Player.SECOND, *self.grid).put(cg.Player.FIRST, *black)
        middle = (self.rows - 1) // 2, (self.columns - 1) // 2
        return full.put(cg.Grid.EMPTY, middle, *full.ray(middle, (0, 1))[:1])

    def generate_moves(self) -> Iterator[cg.GridMove]:
        grid, enemy = self.grid, self.turn.other
        for start, (row, column) in grid.steps(self.turn, captures=cg.Grid.ORTHOGONAL):
            ray = grid.ray(start, (row - start[0], column - start[1]))
            for over, end in zip(ray[::2], ray[1::2], strict=False):
                if grid[over] is not enemy or grid[end] is not cg.Grid.EMPTY:
                    break
                yield cg.GridMove(start, end)

    def apply(self, move: cg.GridMove) -> "Konane":
        (top, left), (bottom, right) = sorted(move)
        way = [(row, column) for row in range(top, bottom + 1) for column in range(left, right + 1)]
        return self.after(self.grid.put(cg.Grid.EMPTY, *way).put(self.turn, move[1]))

    def evaluate(self) -> float:
        """The lead in jumps to choose from."""
        return (len(self.moves_for(self.turn)) - len(self.moves_for(self.turn.other))) / 3
