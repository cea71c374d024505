"""What Othello and Hex share: black and white stones on a square of cells with names like d3."""

from __future__ import annotations

import math
import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from string import ascii_lowercase
from typing import Any, ClassVar, TypeAlias, TypeVar

import attrs

from combgames.core.arguments import native, require_player
from combgames.core.change import Change, Pieces
from combgames.core.errors import (
    IllegalMoveError,
    InvalidStateError,
    MoveError,
    UnreadableMoveError,
)
from combgames.core.player import PLAYERS, Player
from combgames.core.text import counted, listed, show, tidy
from combgames.games.built_in import BuiltInSeam, not_a_move
from combgames.games.diagram import EMPTY_SYMBOLS, read_diagram
from combgames.games.saved_form import TEXT, Node, Schema, list_of

Stones: TypeAlias = tuple[tuple[Player | None, ...], ...]

COLOURS = "Black", "White"
LETTERS = ascii_lowercase

_SYMBOLS = {Player.FIRST: "X", Player.SECOND: "O", None: "."}
_OWNERS: dict[str, Player | None] = {
    **dict.fromkeys(["X", "B", "●", "BLACK"], Player.FIRST),
    **dict.fromkeys(["O", "W", "○", "WHITE"], Player.SECOND),
    **dict.fromkeys(EMPTY_SYMBOLS),
}
_CELL = re.compile(r"([a-z])[ ,-]*(\d+)")
_ROW_FIRST = re.compile(r"(\d+)[ ,-]*([a-z])")
_LEGEND = re.compile(r"Black\(X\).*?(?:(Black|White)movedlast)?")  # as a row, with no spaces


@attrs.frozen(repr=False)
class StoneMove:
    """A stone put on a cell. With no row and no column, the game's one other move."""

    _WORD: ClassVar[str]

    row: int | None = attrs.field(converter=native)
    column: int | None = attrs.field(converter=native)

    def __str__(self) -> str:
        if self.row is None and self.column is None:
            return self._WORD
        if type(self.row) is int and type(self.column) is int and 0 <= self.column < len(LETTERS):
            return cell_name(self.row, self.column)
        return repr(self)

    def __repr__(self) -> str:
        game = type(self).__name__
        if self.row is None and self.column is None:
            return f"{game}.{self._WORD.upper()}"
        return f"{game}(row={show(self.row)}, column={show(self.column)})"


M = TypeVar("M", bound=StoneMove)
P = TypeVar("P")


def cell_name(row: int, column: int) -> str:
    return f"{LETTERS[column]}{row + 1}"


class StoneSeam(BuiltInSeam[M]):
    """Reads and checks a move as far as the two games agree."""

    state: Any
    move_type: type[M]
    example: str
    piece: str

    @abstractmethod
    def check_cell(self, row: int, column: int) -> M:
        """`check`, for an empty cell of the board."""

    @abstractmethod
    def check_word(self) -> M:
        """`check`, for the move that has no cell."""

    def in_words(self, move: M) -> str:
        return f"a {move}" if move.row is None else str(move)

    def read(self, text: str) -> M:
        typed = tidy(text).strip("()[]'\". ")
        if typed == self.move_type._WORD:
            return self.check_word()
        if found := _CELL.fullmatch(_ROW_FIRST.sub(r"\2\1", typed, count=1)):
            return self.check(self.move_type(int(found[2]) - 1, LETTERS.index(found[1])))
        raise UnreadableMoveError(
            f"cannot read {show(text)}: type a column's letter and a row, such as {self.example}",
            code="unreadable",
            values={"text": text, "example": self.example},
        )

    def check(self, move: object) -> M:
        if isinstance(move, self.move_type):
            if move.row is None and move.column is None:
                return self.check_word()
            if type(move.row) is int and type(move.column) is int:
                self._require_empty(move.row, move.column)
                return self.check_cell(move.row, move.column)
        advice = f"text such as {self.example!r}, or one of its own {self.move_type.__name__}s"
        raise not_a_move(move, type(self.state).__name__, advice)

    def _require_empty(self, row: int, column: int) -> None:
        size = self.state.size
        if not (0 <= row < size and 0 <= column < size):
            last = cell_name(size - 1, size - 1)
            raise IllegalMoveError(
                f"there is no such cell: the board goes from a1 to {last}",
                code="no_such_cell",
                values={"last": last},
            )
        if self.state._position.owner(row, column) is not None:
            cell = cell_name(row, column)
            raise IllegalMoveError(f"{cell} is taken", code="occupied", values={"cell": cell})

    def pieces(self) -> Pieces:
        cells = each_cell(self.state.board)
        return {cell_name(r, c): (self.piece, owner) for r, c, owner in cells if owner is not None}

    def changes(self, move: M) -> list[Change]:
        return sorted(super().changes(move), key=lambda change: change.places != (str(move),))

    def why_illegal(self, move: object) -> str:
        try:
            self.legal(move)
        except MoveError as error:
            return str(error)
        return f"{move} is a legal move"


# Diagrams


def read_stones(diagram: object, turn: object) -> tuple[Stones, Player | None]:
    """The square board that a diagram shows, and whose turn it is, if it or `turn` says."""
    rows, status = read_diagram(diagram)
    said = _player_named(status.split()[0]) if "to move" in status.lower() else None
    for legend in filter(None, map(_LEGEND.fullmatch, rows)):
        said = _player_named(legend[1]).other if legend[1] else said
    rows = [row.replace("\\", "") for row in rows if not _LEGEND.fullmatch(row)]
    if len(rows) == 2 and len(rows[0]) > 2 and len(rows[1]) == 1:
        said = _player_named(rows.pop())  # Programs write all the cells, and then the mover.
    if len(rows) == 1 and (side := math.isqrt(len(rows[0]))) ** 2 == len(rows[0]) > 0:
        rows = [rows[0][start : start + side] for start in range(0, side * side, side)]
    if turn is not None:
        said = require_player("turn", turn)
    return _square(rows), said


def _player_named(name: str) -> Player:
    player = _OWNERS.get(name.upper())
    if player is None:
        raise InvalidStateError(f"the diagram gives the turn to {show(name)}, not Black or White")
    return player


def _square(rows: list[str]) -> Stones:
    for number, row in enumerate(rows, 1):
        if strange := [symbol for symbol in row if symbol.upper() not in _OWNERS]:
            raise InvalidStateError(
                f"row {number} has {strange[0]!a}: "
                "draw X for Black, O for White, or a dot for an empty cell"
            )
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows):
            raise InvalidStateError(
                f"the board must be square, but it has {counted(len(rows), 'row')} "
                f"and row {number} has {counted(len(row), 'cell')}"
            )
    return tuple(tuple(_OWNERS[symbol.upper()] for symbol in row) for row in rows)


def with_a_possible_turn(set_up: Callable[[Player], P], said: Player | None, usual: Player) -> P:
    """A checked position. If nobody said whose turn it is, it is the usual one if it can be."""
    try:
        return set_up(said or usual)
    except InvalidStateError as error:
        if said is not None:
            raise
        try:
            return set_up(usual.other)
        except InvalidStateError:
            raise error from None


def count_stones(board: Stones, player: Player) -> int:
    return sum(row.count(player) for row in board)


def write_rows(board: Stones) -> list[str]:
    return ["".join(_SYMBOLS[owner] for owner in row) for row in board]


def write_diagram(board: Stones, turn: Player, usual: Player) -> str:
    """The board on one line, with the turn if the stones would mislead."""
    note = [] if turn is usual else [f"{COLOURS[turn.value]} to move"]
    return "/".join(write_rows(board) + note)


def write_board(board: Stones, slant: int = 0) -> list[str]:
    """The lines of a board with its coordinates, each row `slant` spaces right of the last."""
    width = len(str(len(board)))
    return [" " * (width + 1 - slant) + " ".join(LETTERS[: len(board)])] + [
        f"{' ' * slant * index}{index + 1:>{width}} {' '.join(row)}"
        for index, row in enumerate(write_rows(board))
    ]


def describe_stones(board: Stones) -> str:
    """Where the stones are, for a screen reader."""
    cells: dict[Player | None, list[str]] = {owner: [] for owner in _SYMBOLS}
    for row, column, owner in each_cell(board):
        cells[owner].append(cell_name(row, column))
    return "".join(
        f" {COLOURS[player.value]} on {listed(cells[player], most=64)}."
        for player in PLAYERS
        if cells[player]
    )


def cell_label(row: int, column: int, owner: Player | None) -> str:
    return f"{cell_name(row, column)}, {'empty' if owner is None else COLOURS[owner.value]}"


def each_cell(board: Stones) -> Iterable[tuple[int, int, Player | None]]:
    return ((r, c, owner) for r, row in enumerate(board) for c, owner in enumerate(row))


# Saved files


def rows_schema(sizes: Sequence[int]) -> Schema:
    row = TEXT | {"pattern": f"^[XO.]{{{sizes[0]},{sizes[-1]}}}$"}
    about = "The rows, from the top. X is Black and O is White."
    return list_of(row, minItems=sizes[0], maxItems=sizes[-1], description=about)


def load_rows(saved: Node) -> Stones:
    return _square([row.matching("[XO.]+", "a row of X, O and dots") for row in saved.items()])
