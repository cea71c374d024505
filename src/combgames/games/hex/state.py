"""Hex."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any, ClassVar, cast, final

import attrs

from combgames.core.cursor import Cursor
from combgames.core.errors import IllegalMoveError
from combgames.core.player import Outcome, Player
from combgames.core.text import tidy
from combgames.drawing import Picture
from combgames.games.hex.board import Board
from combgames.games.hex.cursor import HexCursor
from combgames.games.hex.evaluation import Survey
from combgames.games.hex.move import HexMove
from combgames.games.hex.picture import changes, draw_board
from combgames.games.hex.setup import SIZES, board_with, empty_board, unchecked_board, usual_turn
from combgames.games.kernel_state import KernelState
from combgames.games.saved_form import FLAG, PLAYER, Node, save_player
from combgames.games.stones import (
    COLOURS,
    Stones,
    StoneSeam,
    load_rows,
    read_stones,
    rows_schema,
    write_board,
    write_diagram,
    write_rows,
)

_LEGEND = "Black (X) joins top and bottom, White (O) left and right"


@final
@attrs.frozen(init=False, repr=False)
class Hex(KernelState[HexMove, Board]):
    """Black and White place stones on a rhombus of hexagons in turn, Black first.

    Black wins by joining the top to the bottom with a chain of stones, and White by joining the
    left to the right. There are no draws.

    Args:
        size: The cells along each side, from 2 to 19.
        swap: Whether the pie rule holds. White's first move may then be "swap", which replaces
            Black's stone by a white one with its row and column exchanged.
    """

    def __init__(self, size: int = 11, swap: bool = False) -> None:
        self._start_at(empty_board(size, swap))

    @classmethod
    def from_diagram(
        cls, diagram: str | Sequence[str], swap: bool = False, turn: Player | None = None
    ) -> Hex:
        """The position that a diagram such as `"..X/.O./..."` or `str(state)` shows.

        Args:
            diagram: X is Black, O is White, and a dot is an empty cell.
            swap: Whether the pie rule holds.
            turn: The player to move. By default, the one that a line such as "White to move"
                names, or else White if Black has more stones.

        Raises:
            InvalidStateError: The diagram is malformed, or no game could reach it.
        """
        return cls._of(board_with(*read_stones(diagram, turn), swap))

    @property
    def size(self) -> int:
        """The cells along each side."""
        return self._position.grid.size

    @property
    def swap(self) -> bool:
        """Whether the pie rule holds."""
        return self._position.swap

    @property
    def board(self) -> tuple[tuple[Player | None, ...], ...]:
        """Whose stone is on each cell, as `board[row][column]`. None is an empty cell."""
        owner, side = self._position.owner, range(self.size)
        return tuple(tuple(owner(row, column) for column in side) for row in side)

    def diagram(self) -> str:
        """The board on one line. It ends with the turn if a swap has changed that."""
        board = self.board
        return write_diagram(board, self.turn, usual_turn(board))

    def winning_chain(self) -> tuple[HexMove, ...] | None:
        """The cells of the winner's shortest chain, from the top or the left. None before a win."""
        board = self._position
        if not board.won:
            return None
        return tuple(cast(HexMove, board.grid.moves[spot]) for spot in board.shortest_chain())

    def ending(self) -> Outcome | None:
        if not self._position.won:
            return None
        winner = self.turn.other
        name = self.player_name(winner)
        values = {"player": name}
        if winner is Player.FIRST:
            reason = f"{name} has joined top and bottom"
            return Outcome(winner, reason, code="joined_top_and_bottom", values=values)
        reason = f"{name} has joined left and right"
        return Outcome(winner, reason, code="joined_left_and_right", values=values)

    def player_name(self, player: Player) -> str:
        return COLOURS[player.value]

    def evaluate(self) -> float:
        return Survey(self._position.grid).score(self._position) / 100

    def key(self) -> Hashable:
        return self.size, self._position.key()

    def why_illegal(self, move: object) -> str:
        return HexSeam(self).why_illegal(move)

    def picture(self) -> Picture:
        chain: Any = self.winning_chain() or ()
        return draw_board(self.board, [(cell.row, cell.column) for cell in chain])

    def __str__(self) -> str:
        return "\n".join([*write_board(self.board, slant=1), _LEGEND, self.describe()])

    def __repr__(self) -> str:
        rule = ", swap=True" if self.swap else ""
        if self._position.filled:
            return f"Hex.from_diagram({self.diagram()!r}{rule})"
        return f"Hex({self.size}{rule})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.board, self.swap, self.turn)


def _restore(stones: Stones, swap: bool, turn: Player) -> Hex:
    return Hex._of(unchecked_board(stones, swap, turn))


class HexSeam(StoneSeam[HexMove], game=Hex):
    state: Hex
    move_type = HexMove
    example = "a1"
    piece = "stone"
    clear_lead = 3.0
    saved_as = "hex"
    saved_entries: ClassVar = {"board": rows_schema(SIZES), "swap": FLAG, "turn": PLAYER}

    def read(self, text: str) -> HexMove:
        if tidy(text) == "pass":
            raise IllegalMoveError("there is no passing in Hex", code="no_passing")
        return super().read(text)

    def check_cell(self, row: int, column: int) -> HexMove:
        grid = self.state._position.grid
        return cast(HexMove, grid.moves[grid.spot(row, column)])

    def check_word(self) -> HexMove:
        if self.state._position.can_swap():
            return HexMove.SWAP
        if self.state.swap:
            raise IllegalMoveError("a swap can only be White's first move", code="cannot_swap")
        raise IllegalMoveError("this game is played without the swap rule", code="no_swap_rule")

    def picture_after(self, before: Hex, move: HexMove) -> Picture:
        return self.state.picture().adding(*changes(before.board, self.state.board))

    def cursor(self) -> Cursor:
        return HexCursor(self.state._position, Hex._of)

    def save(self) -> dict[str, Any]:
        state = self.state
        return {
            "board": write_rows(state.board),
            "swap": state.swap,
            "turn": save_player(state.turn),
        }

    @staticmethod
    def load(saved: Node) -> Hex:
        board, swap, turn = saved.exactly("board", "swap", "turn")
        return Hex._of(board_with(load_rows(board), turn.player(), swap.flag()))

    @staticmethod
    def samples() -> list[Hex]:
        return [Hex(2, swap=True), Hex(3), Hex(4, swap=True), Hex(6, swap=True)]
