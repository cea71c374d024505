"""Othello."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any, ClassVar, cast, final

import attrs

from combgames.core.arguments import require_player
from combgames.core.bits import count_bits
from combgames.core.cursor import Cursor
from combgames.core.errors import ArgumentError, IllegalMoveError
from combgames.core.player import PLAYERS, Outcome, Player
from combgames.core.steps import Step
from combgames.core.text import listed
from combgames.drawing import Picture
from combgames.games.kernel_state import KernelState
from combgames.games.othello.board import Board
from combgames.games.othello.cursor import OthelloCursor
from combgames.games.othello.evaluation import evaluate_board
from combgames.games.othello.move import OthelloMove
from combgames.games.othello.picture import changes, draw_board
from combgames.games.othello.setup import SIZES, board_with, grid_of, start_board, usual_turn
from combgames.games.saved_form import PLAYER, Node, save_player
from combgames.games.stones import (
    COLOURS,
    StoneSeam,
    cell_name,
    load_rows,
    read_stones,
    rows_schema,
    write_board,
    write_diagram,
    write_rows,
)


@final
@attrs.frozen(init=False, repr=False)
class Othello(KernelState[OthelloMove, Board]):
    """Black and White place discs in turn, Black first. Whoever ends with more discs wins.

    A disc must outflank a line of the opponent's, and turns over every line that it outflanks. A
    player who cannot place one must play "pass". The game ends when neither can.

    Args:
        size: The board's height and width: 4, 6 or 8.
    """

    def __init__(self, size: int = 8) -> None:
        self._start_at(start_board(size))

    @classmethod
    def from_diagram(cls, diagram: str | Sequence[str], turn: Player | None = None) -> Othello:
        """The position that a diagram such as `"..../.OX./.XO./...."` or `str(state)` shows.

        Args:
            diagram: X is Black, O is White, and a dot is an empty cell.
            turn: The player to move. By default, the one that a line such as "White to move"
                names, or else the one whose turn it is if nobody has passed.

        Raises:
            InvalidStateError: The diagram is malformed, or it is plain that no game reaches it.
        """
        return cls._of(board_with(*read_stones(diagram, turn)))

    @property
    def size(self) -> int:
        """The board's height and width."""
        return self._position.grid.size

    @property
    def board(self) -> tuple[tuple[Player | None, ...], ...]:
        """Whose disc is on each cell, as `board[row][column]`. None is an empty cell."""
        owner, side = self._position.owner, range(self.size)
        return tuple(tuple(owner(row, column) for column in side) for row in side)

    def discs(self, player: Player) -> int:
        """How many discs show a player's colour."""
        is_mover = require_player("player", player, ArgumentError) is self.turn
        return count_bits(self._position.own if is_mover else self._position.other)

    def diagram(self) -> str:
        """The board on one line. It ends with the turn if a pass has changed that."""
        board = self.board
        return write_diagram(board, self.turn, usual_turn(board))

    def ending(self) -> Outcome | None:
        if not self.is_terminal():
            return None
        loser, winner = sorted(PLAYERS, key=self.discs)
        most, fewest = self.discs(winner), self.discs(loser)
        if most == fewest:
            reason = f"each side has {most} discs"
            return Outcome(None, reason, margin=0, code="equal_discs", values={"discs": most})
        name, other = self.player_name(winner), self.player_name(loser)
        return Outcome(
            winner,
            f"{name} has {most} discs to {other}'s {fewest}",
            margin=self.size**2 - 2 * fewest,  # The empty cells go to the winner.
            code="more_discs",
            values={"player": name, "discs": most, "other": other, "other_discs": fewest},
        )

    def player_name(self, player: Player) -> str:
        return COLOURS[player.value]

    def evaluate(self) -> float:
        return evaluate_board(self._position) / 100

    def key(self) -> Hashable:
        return self.size, *self._position.key()

    def why_illegal(self, move: object) -> str:
        return OthelloSeam(self).why_illegal(move)

    def picture(self) -> Picture:
        return draw_board(self.board)

    def __str__(self) -> str:
        legend = "Black (X) {}, White (O) {}".format(*map(self.discs, PLAYERS))
        if self.is_terminal():
            legend += f", {self.player_name(self.turn.other)} moved last"
        return "\n".join([*write_board(self.board), legend, self.describe()])

    def __repr__(self) -> str:
        if self._position == start_board(self.size):
            return f"Othello({self.size})"
        return f"Othello.from_diagram({self.diagram()!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, self._position.numbers()


def _restore(size: int, own: int, other: int, mover: int) -> Othello:
    return Othello._of(Board(grid_of(size), own, other, mover))


class OthelloSeam(StoneSeam[OthelloMove], game=Othello):
    state: Othello
    move_type = OthelloMove
    example = "d3"
    piece = "disc"
    clear_lead = 3.0
    saved_as = "othello"
    saved_entries: ClassVar = {"board": rows_schema(SIZES), "turn": PLAYER}

    def check_cell(self, row: int, column: int) -> OthelloMove:
        board = self.state._position
        spot = board.grid.spot(row, column)
        if board.allows(spot):
            return cast(OthelloMove, board.grid.moves[spot])
        name, cell = self.state.player_name(self.state.turn), cell_name(row, column)
        if not board.options:
            raise IllegalMoveError(
                f"{name} cannot outflank a disc from any cell, and must pass",
                code="must_pass",
                values={"player": name},
            )
        raise IllegalMoveError(
            f"a disc must outflank some of the opponent's, and one on {cell} would not; "
            f"{name} can play {listed(self._options(), 'or', 60)}",
            code="must_outflank",
            values={"cell": cell, "player": name, "moves": self._options()},
        )

    def check_word(self) -> OthelloMove:
        if not self.state._position.options:
            return OthelloMove.PASS
        name = self.state.player_name(self.state.turn)
        raise IllegalMoveError(
            "a player may pass only when no disc can be placed; "
            f"{name} can play {listed(self._options(), 'or', 60)}",
            code="cannot_pass",
            values={"player": name, "moves": self._options()},
        )

    def _options(self) -> list[str]:
        return list(map(str, self.state.legal_moves()))

    def first_step(self) -> Step:
        step = super().first_step()
        must_pass = step.choices and not self.state._position.options
        return attrs.evolve(step, prompt="No disc can be placed, so pass") if must_pass else step

    def picture_after(self, before: Othello, move: OthelloMove) -> Picture:
        return self.state.picture().adding(*changes(before.board, self.state.board))

    def cursor(self) -> Cursor:
        return OthelloCursor(self.state._position, Othello._of)

    def save(self) -> dict[str, Any]:
        return {"board": write_rows(self.state.board), "turn": save_player(self.state.turn)}

    @staticmethod
    def load(saved: Node) -> Othello:
        board, turn = saved.exactly("board", "turn")
        return Othello._of(board_with(load_rows(board), turn.player()))

    @staticmethod
    def samples() -> list[Othello]:
        return [Othello(4), Othello(6), Othello()]
