"""What every game on a grid has, whether its rules are in a kernel or in a user's class."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from combgames.core.player import Player
from combgames.core.seam import Change, Pieces, Seam
from combgames.core.state import State
from combgames.grid.board import Content, Grid, player_mark, weighed
from combgames.grid.diagram import PLAIN, Legend
from combgames.grid.encoding import CellEncoding
from combgames.grid.move import cell_name

M = TypeVar("M")


class GridState(State[M]):
    """A position on a `Grid`.

    Attributes:
        grid: The board.
    """

    __slots__ = ()

    _legend: ClassVar[Legend] = PLAIN

    if TYPE_CHECKING:

        @property
        def grid(self) -> Grid: ...

    @property
    def board(self) -> tuple[tuple[Content, ...], ...]:
        """What is on each cell, as `board[row][column]` from the top left. None is empty."""
        grid = self.grid
        return tuple(map(grid.row, range(grid.rows)))

    def bits(self, player: Player) -> int:
        """A player's pieces as one number, in which a cell is bit `row * columns + column`."""
        player_mark(player)
        return self.grid.bits(player)

    def weigh(self, table: Sequence[Sequence[float]]) -> float:
        """The mover's lead, if a piece is worth `table[row][column]`: a piece-square evaluation."""
        return weighed(self.grid, table, self.turn)

    @abstractmethod
    def moves_for(self, player: Player) -> Sequence[M]:
        """The moves that a player would have, were it their turn. Empty after the end."""

    def diagram(self) -> str:
        """The board on one line, from the top row down, as `from_diagram` reads it."""
        return self._legend.drawn(self.grid.diagram())


class GridSeam(Seam[M]):
    state: Any
    piece = "piece"
    encoding: type[CellEncoding] = CellEncoding

    def place_name(self, row: int, column: int) -> str:
        return cell_name(row, column)

    def pieces(self) -> Pieces:
        grid = self.state.grid
        pieces: dict[str, tuple[str, Player | None]] = {}
        for cell in grid:
            if isinstance(content := grid[cell], Player):
                pieces[self.place_name(*cell)] = self.piece, content
            elif content is not Grid.EMPTY:
                pieces[self.place_name(*cell)] = "block", None
        return pieces

    def changes(self, move: M) -> list[Change]:
        """If one of the mover's pieces went and one appeared, it moved. A new piece comes first."""
        changes, mover = super().changes(move), self.state.turn
        went, came = (
            [change for change in changes if change.kind == kind and change.player is mover]
            for kind in ("went", "appeared")
        )
        if len(went) == len(came) == 1:
            moved = Change("moved", self.piece, mover, went[0].places + came[0].places)
            return [moved, *(change for change in changes if change not in went + came)]
        placed = (self.state.format_move(move),)
        return sorted(changes, key=lambda change: change.places != placed)
