"""Othello."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cache
from typing import ClassVar, cast, final

import attrs

from combgames.core.arguments import require_whole
from combgames.core.bits import count_bits
from combgames.core.cursor import Cursor
from combgames.core.errors import IllegalMoveError, InvalidStateError
from combgames.core.player import PLAYERS, Outcome, Player
from combgames.core.steps import Step
from combgames.core.text import listed, tidy
from combgames.drawing import Picture
from combgames.games.kernel_grid import (
    KernelGridState,
    StoneMove,
    StoneSeam,
    rows_schema,
    with_any_unusual_turn,
)
from combgames.games.othello.kernel import BLACK_START, WHITE_START, Board, Rules
from combgames.games.othello.picture import changes, draw_board
from combgames.games.othello.search import OthelloCursor
from combgames.games.saved_form import PLAYER
from combgames.grid.board import Grid, grid_of
from combgames.grid.diagram import Legend, read_board
from combgames.grid.encoding import CellEncoding
from combgames.grid.move import cell_name
from combgames.grid.picture import colour_of

SIZES = range(4, 9, 2)


@final
class OthelloMove(StoneMove):
    """A disc placed on a cell, written as "d3", or a pass.

    Attributes:
        row: The row, from 0 at the top. None in a pass.
        column: The column, from 0 at the left. None in a pass.
        PASS: The move "pass".
    """

    __slots__ = ()

    _WORD = "pass"
    PASS: ClassVar[OthelloMove]


OthelloMove.PASS = OthelloMove(None, None)


@cache
def _rules(size: int) -> Rules:
    return Rules(size, OthelloMove, OthelloMove.PASS)


def _usual_turn(grid: Grid) -> Player:
    """Whose turn it is if nobody has passed."""
    return PLAYERS[grid.count(Grid.EMPTY) % 2]


@final
@attrs.frozen(init=False, repr=False)
class Othello(KernelGridState[OthelloMove, Board]):
    """Black and White place discs in turn, Black first. Whoever ends with more discs wins.

    A disc must outflank a line of the opponent's, and turns over every line that it outflanks. A
    player who cannot place one must play "pass". The game ends when neither can.

    Args:
        size: The board's height and width: 4, 6 or 8.
    """

    _legend = Legend(
        {"X": "XB●*", "O": "OW○"},
        "X for Black, O for White, or a dot for an empty cell",
        square=True,
    )
    _options = ("turn",)

    def __init__(self, size: int = 8) -> None:
        size = require_whole("size", size, SIZES[0], SIZES[-1], InvalidStateError)
        if size not in SIZES:
            raise InvalidStateError(f"size must be 4, 6 or 8, not {size}")
        self._start_at(Board(_rules(size)).set_up(BLACK_START, WHITE_START, 0))

    @classmethod
    def from_diagram(cls, diagram: str | Sequence[str], turn: Player | None = None) -> Othello:
        """The position that a diagram such as `"..../.OX./.XO./...."` or `str(state)` shows.

        Args:
            diagram: X is Black, O is White, and a dot is an empty cell.
            turn: The player to move. By default, the one that a line such as "White to move"
                names, or else the one whose turn it is if nobody has passed.

        Raises:
            InvalidStateError: The diagram is malformed. No game need reach it.
        """
        if isinstance(diagram, str):
            diagram = diagram.partition(";")[0]  # In an OBF line, scores follow.
        drawing = read_board(diagram, cls._legend)
        grid = grid_of(drawing.rows)
        return cls._set_up(grid, drawing.turn(turn, colour_of) or _usual_turn(grid))

    @classmethod
    def _set_up(cls, grid: Grid, turn: Player) -> Othello:
        if grid.rows not in SIZES:
            raise InvalidStateError(f"an Othello board has 4, 6 or 8 rows, not {grid.rows}")
        rules = _rules(grid.rows)
        return cls._of(
            Board(rules).set_up(rules.word(grid, turn), rules.word(grid, turn.other), turn.value)
        )

    @property
    def size(self) -> int:
        """The board's height and width."""
        return self._position.rules.size

    def discs(self, player: Player) -> int:
        """How many discs show a player's colour."""
        return count_bits(self._position.discs(player))

    def bits(self, player: Player) -> int:
        return self._position.bits(player)

    def moves_for(self, player: Player) -> Sequence[OthelloMove]:
        """Where a player could place a disc, were it their turn. A pass is left out."""
        return self._position.placings(player)

    def diagram(self) -> str:
        """The board on one line. It ends with the turn if a pass has changed that."""
        return with_any_unusual_turn(self, _usual_turn(self.grid))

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
            margin=self._position.winning_margin(),
            code="more_discs",
            values={"player": name, "discs": most, "other": other, "other_discs": fewest},
        )

    def player_name(self, player: Player) -> str:
        return colour_of(player)

    def key(self) -> Hashable:
        return self.size, *self._position.key()

    def picture(self) -> Picture:
        return draw_board(self.grid)

    def __str__(self) -> str:
        legend = "Black (X) {}, White (O) {}".format(*map(self.discs, PLAYERS))
        if self.is_terminal():
            legend += f", {self.player_name(self.turn.other)} moved last"
        return "\n".join([str(self.grid), legend, self.describe()])

    def __repr__(self) -> str:
        if self == Othello(self.size):
            return f"Othello({self.size})"
        return f"Othello.from_diagram({self.diagram()!r})"


class OthelloEncoding(CellEncoding):
    def __init__(self, start: Othello) -> None:
        super().__init__(start)
        self.actions += 1  # to pass
        self.largest_margin = start.size**2

    def rules(self, state: Othello) -> Hashable:
        return state.size


class OthelloSeam(StoneSeam[OthelloMove], game=Othello):
    state: Othello
    move_type = OthelloMove
    example = "d3"
    piece = "disc"
    clear_lead = 10.0
    numbers_pairs = True
    margin_unit = "disc"
    is_scored = True
    saved_as = "othello"
    saved_entries: ClassVar = {
        "board": rows_schema("XO.", SIZES, SIZES, "X is Black and O is White."),
        "turn": PLAYER,
    }
    encoding = OthelloEncoding

    def read(self, text: str) -> OthelloMove:
        # Word processors make one long dash of two short ones.
        is_pass = tidy(text) in ("pa", "--") or text.strip() in ("—", "–")
        return self.check_word() if is_pass else super().read(text)

    def check_cell(self, row: int, column: int) -> OthelloMove:
        board = self.state._position
        spot = board.rules.spot(row, column)
        if board.allows(spot):
            return cast(OthelloMove, board.rules.moves[spot])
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
        return self.state.picture().adding(*changes(before.grid, self.state.grid))

    def cursor(self) -> Cursor:
        return OthelloCursor(self.state._position, Othello._of)
