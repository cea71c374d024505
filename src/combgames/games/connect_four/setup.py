"""Boards made from a size or a diagram, and checked."""

import re
from collections.abc import Iterator
from functools import lru_cache

from combgames.core.arguments import require_whole
from combgames.core.errors import InvalidStateError
from combgames.core.text import counted, show
from combgames.games.connect_four.board import MAX_ROWS, MIN_SIDE, WORD, Board, Grid, board_of
from combgames.games.diagram import EMPTY_SYMBOLS, read_diagram, require_full_row

NAMES = "Red", "Yellow"
SYMBOLS = "RY."

_SYMBOL_FOR = dict(zip("RYXO🔴🟡⚪", "RYRYRY.", strict=True)) | dict.fromkeys(EMPTY_SYMBOLS, ".")
# Numbers at the edges are coordinates. Among the cells, or in place of them, they are a mistake.
_NUMBERED_CELLS = re.compile(r"(?i)[ryxo.]\d|\d[ryxo]|[ryxo.][ ,]+\d+[ ,]+[ryxo.]|0[ ,]*0")

_grid = lru_cache(maxsize=32)(Grid)


def checked_grid(rows: object, columns: object, k: object) -> Grid:
    height = require_whole("rows", rows, MIN_SIDE, MAX_ROWS, InvalidStateError)
    width = require_whole("columns", columns, MIN_SIDE, None, InvalidStateError)
    if width > (most := WORD // (height + 1)):
        raise InvalidStateError(
            f"a board of {height} rows has at most {most} columns, not {show(width)}: "
            f"(rows + 1) * columns must not pass {WORD}"
        )
    length = require_whole("k", k, 2, None, InvalidStateError)
    if length > max(height, width):
        raise InvalidStateError(f"k is too large: no line on {height} x {width} cells is that long")
    return _grid(height, width, length)


def board_from_diagram(diagram: object, k: object) -> Board:
    rows, status = _read_rows(diagram)
    grid = checked_grid(len(rows), len(rows[0]), k)
    stacks = ["".join(reversed(column)).rstrip(".") for column in zip(*rows, strict=True)]
    red = discs = 0
    for column, stack in enumerate(stacks):
        if "." in stack:
            raise InvalidStateError(f"column {column + 1} has a disc above an empty cell")
        for height, symbol in enumerate(stack):
            cell = grid.cell(grid.rows - 1 - height, column)
            discs |= cell
            red |= cell if symbol == "R" else 0
    reds, yellows = red.bit_count(), (discs ^ red).bit_count()
    if reds - yellows not in (0, 1):
        raise InvalidStateError(
            f"Red has {counted(reds, 'disc')} and Yellow has {yellows}, "
            "but they take turns, Red first"
        )
    board = board_of(grid, red, discs)
    if not any(map(_can_be_stacked, _before_any_win(board, stacks))):
        raise InvalidStateError("no order of turns, Red first, stacks the discs like this")
    if status.upper().startswith(f"{NAMES[1 - board.mover]} to".upper()):
        raise InvalidStateError(f"the discs show that {NAMES[board.mover]} is to move")
    return board


def _read_rows(diagram: object) -> tuple[list[str], str]:
    """The rows in `SYMBOLS`, and the line about the turn."""
    if isinstance(diagram, str | list | tuple) and _NUMBERED_CELLS.search(str(diagram)):
        raise InvalidStateError("numbers are read as coordinates: draw R, Y, or a dot for a gap")
    rows, status = read_diagram(diagram)
    for number, row in enumerate(rows, 1):
        if strange := [symbol for symbol in row if symbol.upper() not in _SYMBOL_FOR]:
            raise InvalidStateError(
                f"row {number} has {show(strange[0])}: draw R and Y, or X and O, "
                "and a dot for an empty cell"
            )
        require_full_row(rows, number)
    used = set("".join(rows).upper())
    if used & set("RY") and used & set("XO"):
        raise InvalidStateError("draw the discs as R and Y, or as X and O, but do not mix them")
    return ["".join(_SYMBOL_FOR[symbol] for symbol in row.upper()) for row in rows], status


def _before_any_win(board: Board, stacks: list[str]) -> list[list[str]]:
    """The columns as they are, or, if the game is won, as they may have been a move ago."""
    if not board.won:
        return [stacks]
    grid, last = board.grid, 1 - board.mover
    if grid.has_line(board.discs_of(board.mover)):
        if grid.has_line(board.discs_of(last)):
            raise InvalidStateError("Red and Yellow cannot both have a line")
        raise InvalidStateError(f"{NAMES[last]} cannot have moved after {NAMES[board.mover]} won")
    earlier = [
        [*stacks[:column], stack[:-1], *stacks[column + 1 :]]
        for column, stack in enumerate(stacks)
        if stack.endswith(SYMBOLS[last])
        and not grid.has_line(board.discs_of(last) ^ grid.cell(grid.rows - len(stack), column))
    ]
    if not earlier:
        raise InvalidStateError(
            f"no disc on top of a column completes the lines of {NAMES[last]}: "
            "the game ended earlier"
        )
    return earlier


def _can_be_stacked(stacks: list[str]) -> bool:
    """Whether turns, Red first, can fill columns with these discs, each from the bottom up."""
    # A search is slow to find a snag at its far end, so one from each end take steps in turn.
    last = "R" if sum(map(len, stacks)) % 2 else "Y"
    searches = _deal(stacks, "R"), _deal([stack[::-1] for stack in stacks], last)
    return any(any(found) for found in zip(*searches, strict=False))


def _deal(stacks: list[str], first: str) -> Iterator[bool]:
    """Try to take all discs from the stacks' fronts, in alternate colours. Each step says if so."""
    waiting = [(tuple(sorted(stacks, key=_by_height)), first)]
    seen = set()
    while waiting:
        left, colour = waiting.pop()
        yield not any(left)
        for place, stack in enumerate(left):
            if stack.startswith(colour):
                after = sorted((*left[:place], stack[1:], *left[place + 1 :]), key=_by_height)
                if (rest := tuple(after)) not in seen:
                    seen.add(rest)
                    waiting.append((rest, "Y" if colour == "R" else "R"))


def _by_height(stack: str) -> tuple[int, str]:
    return len(stack), stack
