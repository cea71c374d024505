"""Boards made from a size or from discs, and checked."""

from functools import cache, partial
from itertools import product

from combgames.core.arguments import require_whole
from combgames.core.errors import InvalidStateError
from combgames.core.player import PLAYERS, Player
from combgames.core.text import show
from combgames.games.othello.board import (
    BLACK_START,
    PASS,
    WHITE_START,
    Board,
    Grid,
    bit_at,
    outflanked,
)
from combgames.games.stones import COLOURS, Stones, cell_name, each_cell, with_a_possible_turn

SIZES = 4, 6, 8

_DIRECTIONS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
_LISTED_PLIES = 4  # this early in a game, every position can be listed

grid_of = cache(Grid)


def start_board(size: object) -> Board:
    side = require_whole("size", size, SIZES[0], SIZES[-1], InvalidStateError)
    if side not in SIZES:
        raise InvalidStateError(f"size must be 4, 6 or 8, not {show(side)}")
    return Board(grid_of(side), BLACK_START, WHITE_START, 0)


def usual_turn(discs: Stones) -> Player:
    """Whose turn it is if nobody has passed."""
    return PLAYERS[sum(row.count(None) for row in discs) % 2]


def board_with(discs: Stones, turn: Player | None) -> Board:
    """The board with these discs, unless it is plain that no game reaches it."""
    if len(discs) not in SIZES:
        raise InvalidStateError(f"an Othello board has 4, 6 or 8 rows, not {len(discs)}")
    _check_growth(discs)
    return with_a_possible_turn(partial(_checked_board, discs), turn, usual_turn(discs))


def _centre(size: int) -> set[tuple[int, int]]:
    middle = size // 2 - 1, size // 2
    return set(product(middle, middle))


def _check_growth(discs: Stones) -> None:
    """The discs spread from the centre, each new one going at the end of two or more in a line."""
    taken = {(row, column) for row, column, owner in each_cell(discs) if owner is not None}
    placed = _centre(len(discs))
    if bare := placed - taken:
        raise InvalidStateError(
            f"{cell_name(*min(bare))} is empty, but the four cells in the centre never are"
        )
    while left := taken - placed:
        grown = {cell for cell in left if _ends_a_line(cell, placed)}
        if not grown:
            raise InvalidStateError(
                f"the disc on {cell_name(*min(left))} cannot have been placed: "
                "it had nothing to outflank"
            )
        placed |= grown


def _ends_a_line(cell: tuple[int, int], discs: set[tuple[int, int]]) -> bool:
    row, column = cell
    return any(
        (row + down, column + right) in discs and (row + 2 * down, column + 2 * right) in discs
        for down, right in _DIRECTIONS
    )


def _checked_board(discs: Stones, turn: Player) -> Board:
    grid = grid_of(len(discs))
    cells = {p: {(r, c) for r, c, owner in each_cell(discs) if owner is p} for p in PLAYERS}
    own, other = (sum(bit_at(grid.spot(*cell)) for cell in cells[p]) for p in (turn, turn.other))
    board = Board(grid, own, other, turn.value)
    plies = sum(map(len, cells.values())) - 4
    if plies <= _LISTED_PLIES:
        is_possible = board in _early_boards(grid, plies)
    else:
        has_passed = not board.replies() and not board.is_over()
        is_possible = _could_have_moved(grid, cells[turn.other], other, own) or (
            has_passed and _could_have_moved(grid, cells[turn], own, other)
        )
    if not is_possible:
        raise InvalidStateError(
            f"no game reaches these discs with {COLOURS[turn.value]} to move: "
            "no move can have been the last"
        )
    return board


def _could_have_moved(grid: Grid, cells: set[tuple[int, int]], own: int, other: int) -> bool:
    """Whether a disc may be the newest: it ends three in a line, and left nothing to turn over."""
    return any(
        _ends_a_line(cell, cells) and not outflanked(bit_at(grid.spot(*cell)), own, other)
        for cell in cells - _centre(grid.size)
    )


@cache
def _early_boards(grid: Grid, plies: int) -> frozenset[Board]:
    """Every board on which so many discs have been placed."""
    if plies == 0:
        return frozenset([start_board(grid.size)])
    placed = {
        board.after(spot)
        for board in _early_boards(grid, plies - 1)
        for spot in range(PASS)
        if board.allows(spot)
    }
    return frozenset(placed | {board.after(PASS) for board in placed if board.allows(PASS)})
