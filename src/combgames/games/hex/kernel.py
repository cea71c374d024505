"""The rules of Hex.

The board is a row of bytes, and a cell's place in that row is its spot. Round the cells runs a
wall, whose four sides are like stones of their owners' colours. Every stone notes which sides it is
joined to, so the six neighbours of a cell tell whether a stone there would win.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, Final, final

from combgames.core.lazy_moves import LazyMoves
from combgames.core.player import PLAYERS, Player
from combgames.core.words import append, i64, vec
from combgames.grid.board import EMPTY as NO_STONE, Grid

# The bits of a mark. A player's colour is his number plus one.
EMPTY: Final = 0
BLACK: Final = 1
WHITE: Final = 2
COLOUR: Final = BLACK | WHITE
TOP: Final = 4
BOTTOM: Final = 8
LEFT: Final = 16
RIGHT: Final = 32
WALL: Final = 64

SWAP: Final = 0  # in place of a spot

_PLAYERS: Final = PLAYERS
_MOST_LISTED: Final = 16  # more free cells than this are listed only when someone asks for all


def sides_of(player: i64) -> i64:
    """The two sides that a player must join."""
    if player:
        return LEFT | RIGHT
    return TOP | BOTTOM


@final
class Rules:
    """What all boards of one size share."""

    def __init__(self, size: i64, make_move: Callable[[int, int], object], swap: object) -> None:
        self.size: i64 = size
        self.area: i64 = size * size
        width: i64 = size + 3
        self.width: i64 = width
        self.steps = vec[i64]([1, width, width - 1, -1, -width, 1 - width])  # clockwise
        # Two spare rows and a spare column give the wall neighbours, and keep its sides apart.
        self.blank = bytearray([WALL] * (width * (size + 4)))
        self.top = vec[i64]([self.spot(-1, column) for column in range(size)])
        self.bottom = vec[i64]([self.spot(size, column) for column in range(size)])
        self.left = vec[i64]([self.spot(row, -1) for row in range(size)])
        self.right = vec[i64]([self.spot(row, size) for row in range(size)])
        for along in range(size):
            self.blank[self.top[along]] = WALL | BLACK | TOP
            self.blank[self.bottom[along]] = WALL | BLACK | BOTTOM
            self.blank[self.left[along]] = WALL | WHITE | LEFT
            self.blank[self.right[along]] = WALL | WHITE | RIGHT
        self.spots = vec[i64]()
        self.mirrored_spots = vec[i64]()  # with rows for columns, as White sees the board
        # Each move is made once, and every list of moves holds those same objects.
        self.moves: list[object] = [swap] * len(self.blank)
        self.spot_by_id: dict[int, int] = {id(swap): SWAP}
        for row in range(size):
            for column in range(size):
                spot = self.spot(row, column)
                self.spots = append(self.spots, spot)
                self.mirrored_spots = append(self.mirrored_spots, self.spot(column, row))
                self.blank[spot] = EMPTY
                self.moves[spot] = make_move(row, column)
                self.spot_by_id[id(self.moves[spot])] = spot
        self.all_free = "".join([chr(spot) for spot in self.spots])

    def spot(self, row: i64, column: i64) -> i64:
        return (row + 2) * self.width + column + 1

    def cell(self, spot: i64) -> tuple[i64, i64]:
        return spot // self.width - 2, spot % self.width - 1


@final
class Board:
    """Stones on a rhombus. Once it is set up, it never changes."""

    def __init__(self, rules: Rules, swap: bool, marks: bytearray, free: str, mover: i64) -> None:
        self.rules: Final = rules
        self.swap = swap  # the rule
        self.marks: Final = marks
        self.free = free  # a character for each empty spot, since text is quick to copy and search
        self.filled: i64 = rules.area - len(free)
        self.mover: i64 = mover
        self.won = False
        self.winner: i64 = 0  # In a position that was set up, it may be the mover.

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Board)
            and self.marks == other.marks
            and self.mover == other.mover
            and self.swap == other.swap
        )

    def __hash__(self) -> int:
        return hash((bytes(self.marks), self.mover))

    def is_over(self) -> bool:
        return self.won

    def can_swap(self) -> bool:
        return self.swap and self.filled == 1 and self.mover == 1 and self.black_stone() != SWAP

    def is_before_swap(self) -> bool:
        """Whether the next stone is one that White may take."""
        return self.swap and not self.filled and not self.mover

    def black_stone(self) -> i64:
        """The spot of Black's first stone, or SWAP if there is none."""
        for spot in self.rules.spots:
            if self.marks[spot] & COLOUR == BLACK:
                return spot
        return SWAP

    def around(self, spot: i64) -> i64:
        """All the bits of a cell's six neighbours."""
        marks, width = self.marks, self.rules.width
        bits: i64 = marks[spot - 1]
        bits |= marks[spot + 1]
        bits |= marks[spot - width]
        bits |= marks[spot + width]
        bits |= marks[spot - width + 1]
        bits |= marks[spot + width - 1]
        return bits

    def place(self, spot: i64, player: i64) -> None:
        """Add a stone, and tell every stone that it joins which sides they now reach."""
        marks, colour = self.marks, player + 1
        reached = self.around(spot) & sides_of(player)
        marks[spot] = colour | reached
        self.free = self.free.replace(chr(spot), "", 1)
        self.filled += 1
        if not reached:
            return
        if reached == sides_of(player):
            self.won, self.winner = True, player
        self._spread(spot, colour | reached)

    def _spread(self, spot: i64, mark: i64) -> None:
        for step in self.rules.steps:
            found: i64 = self.marks[spot + step]
            if found & (COLOUR | WALL) == mark & COLOUR and found != mark:
                self.marks[spot + step] = mark
                self._spread(spot + step, mark)  # At most 361 stones deep.

    def after(self, spot: i64) -> Board:
        rules = self.rules
        if spot == SWAP:
            board = Board(rules, True, rules.blank[:], rules.all_free, 0)
            row, column = rules.cell(self.black_stone())
            spot = rules.spot(column, row)
        else:
            board = Board(rules, self.swap, self.marks[:], self.free, 1 - self.mover)
        board.place(spot, self.mover)
        return board

    def shortest_chain(self) -> list[int]:
        """The fewest stones that join the winner's sides, from the top or the left."""
        rules, marks, winner = self.rules, self.marks, self.winner
        start, goal = (rules.left, rules.right) if winner else (rules.top, rules.bottom)
        chains: dict[int, list[int]] = {spot: [] for spot in start}
        queue: list[int] = list(start)
        for spot in queue:
            for step in rules.steps:
                if spot + step in goal:
                    return chains[spot]
                if marks[spot + step] & (COLOUR | WALL) == winner + 1 and spot + step not in chains:
                    chains[spot + step] = [*chains[spot], spot + step]
                    queue.append(spot + step)
        return []

    def key(self) -> bytes:
        """The stones as the mover sees them, from whichever end gives the lesser reading."""
        rules, marks = self.rules, self.marks
        spots = rules.mirrored_spots if self.mover else rules.spots
        own, last = self.mover + 1, rules.area - 1
        forward, backward = bytearray(last // 4 + 2), bytearray(last // 4 + 2)
        for place in range(rules.area):
            colour: i64 = marks[spots[place]] & COLOUR
            if colour:
                stone: i64 = 1
                if colour != own:
                    stone = 2
                _pack(forward, place, stone)
                _pack(backward, last - place, stone)
        if self.can_swap() or self.is_before_swap():
            forward[-1] = backward[-1] = 1
        return bytes(forward if forward < backward else backward)

    # What the state's shell calls.

    def player(self) -> Player:
        return _PLAYERS[1] if self.mover else _PLAYERS[0]

    def grid(self) -> Grid:
        rules = self.rules
        marks = bytearray(rules.area)
        for place in range(rules.area):
            colour: i64 = self.marks[rules.spots[place]] & COLOUR
            marks[place] = NO_STONE
            if colour:
                marks[place] = colour - 1
        return Grid(rules.size, rules.size, bytes(marks))

    def free_cells(self) -> tuple[Any, ...]:
        moves = self.rules.moves
        return tuple([moves[ord(letter)] for letter in self.free])

    def legal_moves(self) -> Any:
        if self.won:
            return ()
        if len(self.free) > _MOST_LISTED and not self.can_swap():
            return FreeCells(self)
        return self.list_moves()

    def list_moves(self) -> tuple[object, ...]:
        cells = self.free_cells()
        return (*cells, self.rules.moves[SWAP]) if self.can_swap() else cells

    def after_listed(self, move: object) -> Board | None:
        spot: i64 = self.rules.spot_by_id.get(id(move), 1)
        if not self.won and (self.marks[spot] == EMPTY or (spot == SWAP and self.can_swap())):
            return self.after(spot)
        return None


@final
class FreeCells(LazyMoves[Any]):
    """The moves on an open board. Picking one, as random play does, does not list the rest."""

    def __init__(self, board: Board) -> None:
        self._board = board

    def __len__(self) -> int:
        return len(self._board.free)

    def __getitem__(self, index: Any) -> Any:
        if type(index) is int and 0 <= index < len(self._board.free):
            return self._at(index)
        return self._board.list_moves()[index]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._board.list_moves())

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self._board.list_moves(),)

    def _at(self, index: int) -> Any:
        return self._board.rules.moves[ord(self._board.free[index])]

    def _find(self, move: object) -> int | None:
        rules = self._board.rules
        if type(move) is not type(rules.moves[SWAP]):
            return None
        cell: Any = move  # Its fields may hold anything, which compiled code would trip on.
        row, column = cell.row, cell.column
        if not (isinstance(row, int) and isinstance(column, int)):
            return None
        if min(row, column) < 0 or max(row, column) >= int(rules.size):
            return None
        index = self._board.free.find(chr(rules.spot(row, column)))
        return index if index >= 0 else None


def _pack(packed: bytearray, place: i64, two_bits: i64) -> None:
    packed[place >> 2] = packed[place >> 2] | (two_bits << 2 * (place & 3))
