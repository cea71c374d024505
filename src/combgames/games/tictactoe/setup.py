"""Boards made from a size or a diagram, and checked."""

import math
import re
from functools import lru_cache

from combgames.core.arguments import require_whole
from combgames.core.errors import InvalidStateError
from combgames.core.text import counted, show
from combgames.games.diagram import EMPTY_SYMBOLS, read_diagram, require_full_row
from combgames.games.tictactoe.board import EMPTY, Board, Grid

MAX_SIDE = 100
SYMBOLS = "XO."

_MARKS = {"X": 0, "O": 1} | dict.fromkeys(EMPTY_SYMBOLS, EMPTY)

_grid = lru_cache(maxsize=32)(Grid)


def empty_board(rows: object, columns: object, k: object) -> Board:
    height = require_whole("rows", rows, 1, MAX_SIDE, InvalidStateError)
    width = height
    if columns is not None:
        width = require_whole("columns", columns, 1, MAX_SIDE, InvalidStateError)
    length = min(height, width) if k is None else require_whole("k", k, 1, None, InvalidStateError)
    if length > max(height, width):
        raise InvalidStateError(f"k is too large: no line on {height} x {width} cells is that long")
    grid = _grid(height, width, length)
    return Board(grid, grid.blank.copy(), 0, False)


def board_from_diagram(diagram: object, k: object) -> Board:
    if isinstance(diagram, str) and "0" in diagram and not set(diagram) & set("123456789"):
        diagram = diagram.replace("0", "O")  # With no coordinates about, a zero is a nought.
    rows, _ = read_diagram(diagram)
    if isinstance(diagram, str) and "|" not in diagram and re.search(r"(?i)[xo][ ,]*\d", diagram):
        raise InvalidStateError("numbers are read as coordinates: draw empty cells as dots")
    if k is None:
        rows = _with_a_clear_k(rows)
    for number, row in enumerate(rows, 1):
        if strange := [symbol for symbol in row if symbol.upper() not in _MARKS]:
            raise InvalidStateError(
                f"row {number} has {show(strange[0])}: draw X, O, or a dot for an empty cell"
            )
        require_full_row(rows, number)
    board = empty_board(len(rows), len(rows[0]), k)
    for spot, symbol in zip(board.grid.spots, "".join(rows).upper(), strict=True):
        board.marks[spot] = _MARKS[symbol]
    crosses, noughts = board.marks.count(0), board.marks.count(1)
    if crosses - noughts not in (0, 1):
        raise InvalidStateError(
            f"X has {counted(crosses, 'mark')} and O has {noughts}, but they take turns, X first"
        )
    board.filled = crosses + noughts
    board.won = _won_by_last_move(board)
    return board


def _with_a_clear_k(rows: list[str]) -> list[str]:
    """The rows of a board whose shorter side is a sensible k. One row of 9 is a 3x3 board."""
    side = math.isqrt(len(rows[0]))
    if len(rows) == 1 and side * side == len(rows[0]):
        rows = [rows[0][start : start + side] for start in range(0, side * side, side)]
    if len(rows) == 1 or all(len(row) == 1 for row in rows):
        raise InvalidStateError("the diagram is one cell wide or high: if that is meant, give k")
    return rows


def _won_by_last_move(board: Board) -> bool:
    """Whether the board has a line. Refuse one on which the game must have ended earlier."""
    mover, other = board.mover(), 1 - board.mover()
    lines = board.lines_of(other)
    if board.lines_of(mover):
        if lines:
            raise InvalidStateError("X and O cannot both have a line")
        raise InvalidStateError(f"{SYMBOLS[other]} cannot have moved after {SYMBOLS[mover]} won")
    # Without the last mark, less than k of each line is left on either side of it.
    k = board.grid.k
    if lines and not set.intersection(*(set(line[len(line) - k : k]) for line in lines)):
        raise InvalidStateError(
            f"no single move completes the lines of {SYMBOLS[other]}: the game ended earlier"
        )
    return bool(lines)
