"""Kōnane, the Hawaiian game."""

import combgames as cg


class Konane(cg.GridGame):
    """A stone jumps an enemy stone, and may jump more in the same line. Whoever cannot move loses.

    It may stop after any jump, and a move is its first and last cell. The board starts chequered,
    with a stone of each colour taken from the middle.
    """

    default_size = 6, 6
    symmetry = "all"
    colours_alike = True
    move_rule = "a stone jumps over enemy stones onto empty cells, along one row or column"

    def start(self) -> cg.Grid:
        black = [cell for cell in self.grid if sum(cell) % 2 == 0]
        full = self.grid.put(cg.Player.SECOND, *self.grid).put(cg.Player.FIRST, *black)
        middle = (self.rows - 1) // 2, (self.columns - 1) // 2
        return full.put(cg.Grid.EMPTY, middle, *full.ray(middle, (0, 1))[:1])

    def generate_moves(self) -> list[cg.GridMove]:
        return self.grid.jumps(self.turn, cg.Grid.ORTHOGONAL)

    def apply(self, move: cg.GridMove) -> "Konane":
        return self.after(self.grid.jump(*move))

    def evaluate(self) -> float:
        """The lead in jumps to choose from."""
        return (len(self.moves_for(self.turn)) - len(self.moves_for(self.turn.other))) / 3
