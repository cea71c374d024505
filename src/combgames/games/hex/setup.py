"""Boards made from a size or from stones, and checked."""

from collections.abc import Iterable
from functools import cache, partial

from combgames.core.arguments import require_flag, require_whole
from combgames.core.errors import InvalidStateError
from combgames.core.player import PLAYERS, Player
from combgames.core.text import counted
from combgames.games.hex.board import Board, Grid
from combgames.games.stones import COLOURS, Stones, count_stones, each_cell, with_a_possible_turn

SIZES = range(2, 20)

_grid = cache(Grid)


def empty_board(size: object, swap: object) -> Board:
    grid = _grid(require_whole("size", size, SIZES[0], SIZES[-1], InvalidStateError))
    return Board(grid, require_flag("swap", swap), grid.blank.copy(), grid.all_free, 0)


def usual_turn(stones: Stones) -> Player:
    """Whose turn it is, unless a swap has made it White's with as many stones as Black."""
    return PLAYERS[count_stones(stones, Player.FIRST) > count_stones(stones, Player.SECOND)]


def board_with(stones: Stones, turn: Player | None, swap: object) -> Board:
    """The board with these stones, if a game can reach it."""
    if len(stones) not in SIZES:
        raise InvalidStateError(
            f"a Hex board has {SIZES[0]} to {SIZES[-1]} rows, not {len(stones)}"
        )
    set_up = partial(_checked_board, stones, require_flag("swap", swap))
    return with_a_possible_turn(set_up, turn, usual_turn(stones))


def unchecked_board(stones: Stones, swap: bool, turn: Player) -> Board:
    return _filled(len(stones), swap, turn, each_cell(stones))


def _filled(
    size: int, swap: bool, turn: Player, cells: Iterable[tuple[int, int, Player | None]]
) -> Board:
    board = empty_board(size, swap)
    board.mover = turn.value
    for row, column, owner in cells:
        if owner is not None:
            board.place(board.grid.spot(row, column), owner.value)
    return board


def _checked_board(stones: Stones, swap: bool, turn: Player) -> Board:
    _check_counts(stones, swap, turn)
    board = unchecked_board(stones, swap, turn)
    if not board.won:
        return board
    chain, mover, other = board.shortest_chain(), COLOURS[turn.value], COLOURS[turn.other.value]
    if not chain:
        raise InvalidStateError(f"{other} cannot have moved after {mover} won")
    # The last stone is in every winning chain, and so in this one.
    for last in chain:
        rest = (cell for cell in each_cell(stones) if board.grid.spot(*cell[:2]) != last)
        if not _filled(len(stones), swap, turn, rest).won:
            return board
    raise InvalidStateError(f"no single stone completes {other}'s chains: the game ended earlier")


def _check_counts(stones: Stones, swap: bool, turn: Player) -> None:
    black, white = (count_stones(stones, player) for player in PLAYERS)
    is_usual = black - white == turn.value
    is_swapped = black - white == turn.value - 1 and white > 0
    if is_usual or (is_swapped and swap):
        return
    counts = f"Black has {counted(black, 'stone')} and White has {white}"
    if abs(black - white) > 1:
        raise InvalidStateError(f"{counts}, but they take turns")
    if is_swapped:
        raise InvalidStateError(
            f"{counts} with {COLOURS[turn.value]} to move, but Black goes first: "
            "if White has swapped, give swap=True"
        )
    raise InvalidStateError(f"{counts}, so it cannot be {COLOURS[turn.value]}'s turn")
