"""Breakthrough, by Dan Troyka."""

import combgames as cg

BLACK, WHITE = cg.Player


class Breakthrough(cg.GridGame):
    """Each side has two rows of pawns, Black's at the bottom. The first to the far row wins."""

    symmetry = "mirror"
    move_rule = "a pawn goes one cell forward or diagonally forward, and captures only diagonally"

    def start(self) -> cg.Grid:
        if self.rows < 4:
            raise cg.InvalidStateError("two rows each need a board of at least 4 rows")
        rows = "OO" + "." * (self.rows - 4) + "XX"
        return cg.Grid.from_diagram([symbol * self.columns for symbol in rows])

    def generate_moves(self) -> list[cg.GridMove]:
        down = -1 if self.turn is BLACK else 1
        ahead = (down, -1), (down, 0), (down, 1)
        return self.grid.steps(self.turn, ahead, captures=ahead[::2])

    def apply(self, move: cg.GridMove) -> "Breakthrough":
        return self.after(self.grid.move(*move))

    def ending(self) -> cg.Outcome | None:
        for player, far_row in (BLACK, 0), (WHITE, -1):
            if player in self.grid.row(far_row):
                name = self.player_name(player)
                reason = f"{name} has broken through"
                return cg.Outcome(player, reason, code="broke_through", values={"player": name})
        return None

    def count_captures(self, move: cg.GridMove) -> int:
        return int(self.grid[move[1]] is not cg.Grid.EMPTY)

    def evaluate(self) -> float:
        """A pawn is worth 1, and more as it advances, or while it guards the home row."""
        last = self.rows - 1
        worth = [1.4] + [1 + 0.5 * (steps / last) ** 2 for steps in range(1, self.rows)]
        black = sum(worth[last - row] for row, _ in self.grid.cells(BLACK))
        white = sum(worth[row] for row, _ in self.grid.cells(WHITE))
        return black - white if self.turn is BLACK else white - black
