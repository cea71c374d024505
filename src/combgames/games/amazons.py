"""The Game of the Amazons, by Walter Zamkauskas."""

from collections.abc import Iterator

import combgames as cg


class Amazons(cg.GridGame, cg.Divisible):
    """An amazon moves like a chess queen, and then shoots an arrow that moves like one too.

    The arrow blocks its cell for good. Whoever cannot move loses.
    """

    default_size = 10, 10
    symmetry = "all"
    colours_alike = True
    move_rule = "an amazon, and then her arrow, each go in a straight line over empty cells"

    def start(self) -> cg.Grid:
        if min(self.rows, self.columns) < 4:
            raise cg.InvalidStateError("four amazons each need a board of at least 4 x 4")
        bottom, right = self.rows - 1, self.columns - 1
        down, along = bottom // 3, right // 3
        white = [(0, along), (0, right - along), (down, 0), (down, right)]
        black = [(bottom - row, column) for row, column in white]
        return self.grid.put(cg.Player.FIRST, *black).put(cg.Player.SECOND, *white)

    def generate_moves(self) -> Iterator[cg.GridMove]:
        queen = cg.Grid.KING  # the same eight directions
        for start in self.grid.cells(self.turn):
            lifted = self.grid.put(cg.Grid.EMPTY, start)
            for end in lifted.reach(start, queen):
                for arrow in lifted.reach(end, queen):
                    yield cg.GridMove(start, end, arrow)

    def apply(self, move: cg.GridMove) -> "Amazons":
        start, end, arrow = move
        return self.after(self.grid.move(start, end).put(cg.Grid.BLOCKED, arrow))

    def split(self) -> list["Amazons"]:
        return self.regions(directions=cg.Grid.KING)

    def evaluate(self) -> float:
        """The lead in territory: the cells that one side can reach in fewer moves."""
        ours, theirs = self._within_two_moves(self.turn), self._within_two_moves(self.turn.other)
        return sum(len(near) - len(far) for near, far in zip(ours, theirs, strict=True)) / 8

    def _within_two_moves(self, player: cg.Player) -> list[set[tuple[int, int]]]:
        grid, queen = self.grid, cg.Grid.KING
        one = {cell for amazon in grid.cells(player) for cell in grid.reach(amazon, queen)}
        return [one, one.union(*(grid.reach(cell, queen) for cell in one))]
