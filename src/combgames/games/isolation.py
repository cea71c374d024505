"""Isolation, played with knights."""

import combgames as cg


class Isolation(cg.GridGame):
    """Each player places a knight, and then jumps with it. No cell is ever used twice.

    A move is the cell that the knight goes to. Whoever cannot move loses.
    """

    default_size = 7, 7
    symmetry = "all"
    colours_alike = True
    move_rule = "a knight is placed, and then jumps, only on cells that nobody has used"

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if any(self.grid.count(player) > 1 for player in cg.Player):
            raise cg.InvalidStateError("each player has at most one knight")

    def generate_moves(self) -> list[cg.GridMove]:
        if not self.grid.count(self.turn):
            return [cg.GridMove(cell) for cell in self.grid.cells(cg.Grid.EMPTY)]
        return [cg.GridMove(end) for _, end in self.grid.steps(self.turn, cg.Grid.KNIGHT)]

    def apply(self, move: cg.GridMove) -> "Isolation":
        left_behind = self.grid.put(cg.Grid.BLOCKED, *self.grid.cells(self.turn))
        return self.after(left_behind.put(self.turn, *move))

    def evaluate(self) -> float:
        """The lead in jumps to choose from."""
        ours, theirs = (self.grid.steps(p, cg.Grid.KNIGHT) for p in (self.turn, self.turn.other))
        return (len(ours) - len(theirs)) / 4
