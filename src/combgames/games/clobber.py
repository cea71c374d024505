"""Clobber, by Michael Albert, J. P. Grossman and Richard Nowakowski."""

import combgames as cg


class Clobber(cg.GridGame, cg.Divisible):
    """A stone moves onto an enemy stone beside it, and removes it. Whoever cannot move loses."""

    default_size = 5, 6
    symmetry = "all"
    colours_alike = True
    move_rule = "a stone moves onto an enemy stone that shares a side with it"

    def start(self) -> cg.Grid:
        black = [cell for cell in self.grid if sum(cell) % 2 == 0]
        return self.grid.put(cg.Player.SECOND, *self.grid).put(cg.Player.FIRST, *black)

    def generate_moves(self) -> list[cg.GridMove]:
        return self.grid.steps(self.turn, captures=cg.Grid.ORTHOGONAL)

    def apply(self, move: cg.GridMove) -> "Clobber":
        return self.after(self.grid.move(*move))

    def split(self) -> list["Clobber"]:
        return self.regions(*cg.Player)  # No stone ever crosses an empty cell.
