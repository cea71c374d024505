"""What tic-tac-toe and Connect Four share: `k` in a row wins, and the pieces show the turn."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, Protocol, Self, TypeVar

from combgames.core.arguments import require_whole
from combgames.core.errors import InvalidStateError
from combgames.core.player import PLAYERS, Outcome
from combgames.core.text import counted
from combgames.games.kernel_grid import GridPosition, KernelGridState, SavedGridSeam
from combgames.grid.diagram import Drawing
from combgames.grid.encoding import CellEncoding
from combgames.grid.move import Place


class LinedPosition(GridPosition, Protocol):
    won: bool  # by the player who moved last

    @property
    def rules(self) -> Any: ...


M = TypeVar("M")
P = TypeVar("P", bound=LinedPosition)


def checked_k(k: object, least: int, rows: int, columns: int) -> int:
    length = require_whole("k", k, least, None, InvalidStateError)
    if length > max(rows, columns):
        raise InvalidStateError(f"k is too large: no line on {rows} x {columns} cells is that long")
    return length


class InARow(KernelGridState[M, P]):
    __slots__ = ()

    _options = ("k",)

    @property
    def rows(self) -> int:
        """The board's height."""
        return int(self._position.rules.rows)

    @property
    def columns(self) -> int:
        """The board's width."""
        return int(self._position.rules.columns)

    @property
    def k(self) -> int:
        """How many in a row win."""
        return int(self._position.rules.k)

    def ending(self) -> Outcome | None:
        if self._position.won:
            winner = self.turn.other
            name = self.player_name(winner)
            values = {"player": name, "k": self.k}
            return Outcome(winner, f"{name} has {self.k} in a row", code="line", values=values)
        return Outcome(None, "the board is full", code="board_full") if self.is_terminal() else None

    def _line(self) -> tuple[Place, ...] | None:
        """The whole of the winner's first line, which may be longer than `k`."""
        if not self._position.won:
            return None
        grid, winner = self.grid, self.turn.other
        line = list(grid.lines(self.k, winner)[0])
        if self.k > 1:
            (row, column), (next_row, next_column) = line[:2]
            for cell in grid.ray(line[-1], (next_row - row, next_column - column)):
                if grid[cell] is not winner:
                    break
                line.append(cell)
        return tuple(line)

    def _after_turns(self, piece: str) -> Self:
        """This state, if its pieces show whose turn it is, and who has won."""
        grid, (first, second) = self.grid, map(self.player_name, PLAYERS)
        ours, theirs = map(grid.count, PLAYERS)
        if ours - theirs not in (0, 1):
            raise InvalidStateError(
                f"{first} has {counted(ours, piece)} and {second} has {theirs}, "
                f"but they take turns, {first} first"
            )
        if grid.lines(self.k, self.turn):
            if grid.lines(self.k, self.turn.other):
                raise InvalidStateError(f"{first} and {second} cannot both have a line")
            mover, last = self.player_name(self.turn), self.player_name(self.turn.other)
            raise InvalidStateError(f"{last} cannot have moved after {mover} won")
        return self

    def _agreeing_with(self, drawing: Drawing) -> Self:
        if drawing.turn(None, self.player_name) is self.turn.other:
            raise InvalidStateError(
                f"the board shows that {self.player_name(self.turn)} is to move"
            )
        return self

    def __repr__(self) -> str:
        if any(map(self.grid.count, PLAYERS)):
            return f"{type(self).__name__}.from_diagram({self.diagram()!r}, k={self.k})"
        return f"{type(self).__name__}({self.rows}, {self.columns}, k={self.k})"


class InARowEncoding(CellEncoding):
    def rules(self, state: Any) -> Hashable:
        shape: Hashable = state._position.rules.shape()
        return shape


class InARowSeam(SavedGridSeam[M]):
    encoding = InARowEncoding

    def place_name(self, row: int, column: int) -> str:
        return f"{row + 1} {column + 1}"
