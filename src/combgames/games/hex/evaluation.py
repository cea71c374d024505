"""How good a Hex position looks, and which cells matter.

The measure is Jack van Rijswijck's two-distance. The opponent will block a player's best way to a
side, so a cell is one step further from that side than its second nearest neighbour. Touching
stones count as one neighbourhood. A bridge, which is two stones with two empty cells between them,
thus carries its owner across, and stops the opponent as a solid wall would.
"""

from __future__ import annotations

from typing import Final, final

from combgames.core.words import i64
from combgames.games.hex.kernel import COLOUR, EMPTY, Board, Rules

_STEP: Final = 100  # the score for being one step nearer to joining
_CHOICE: Final = 4  # and for each cell through which that can be done
_MOST_CHOICES: Final = 20
_TURN: Final = 50


@final
class _Cell:
    """A cell with a survey's notes on it. Compiled, a field is quicker than a list's item."""

    def __init__(self, spot: i64, remoteness: i64) -> None:
        self.spot: i64 = spot
        self.remoteness: i64 = remoteness
        self.neighbours: list[_Cell] = []
        self.colour: i64 = EMPTY
        self.wants: i64 = 0  # how many more ways to a side it needs, of the two
        self.offered_by: i64 = 0
        self.distance: i64 = 0
        self.length: i64 = 0  # of one player's route from side to side through it
        self.detours: i64 = 0  # how much longer both players' are than their shortest


@final
class Survey:
    """Measures both players' routes across one board after another."""

    def __init__(self, rules: Rules) -> None:
        self.blocked: i64 = 2 * rules.size + 4  # the length of a route that the opponent can cut
        self.board: Board | None = None
        self.balance: i64 = 0
        last = rules.size - 1
        self.cells: list[_Cell] = [
            _Cell(rules.spot(row, column), _remoteness(2 * row - last, 2 * column - last))
            for row in range(rules.size)
            for column in range(rules.size)
        ]
        self.at: list[_Cell | None] = [None] * len(rules.blank)
        for cell in self.cells:
            self.at[cell.spot] = cell
        for cell in self.cells:
            cell.neighbours = self._cells_at([cell.spot + step for step in rules.steps])
        size = rules.size
        self.starts = [self.cells[:size], self.cells[::size]]
        self.goals = [self.cells[-size:], self.cells[last::size]]

    def _cells_at(self, spots: list[int]) -> list[_Cell]:
        return [cell for spot in spots if (cell := self.at[spot]) is not None]

    def score(self, board: Board) -> i64:
        """How good the board looks for the player to move, in hundredths of a step."""
        self._measure(board)
        if self.balance < 0 and board.can_swap():
            return -self.balance
        return self.balance

    def urgency(self, board: Board, spot: i64) -> i64:
        """How much an empty cell matters, from 0 up: most, if both players' routes need it."""
        self._measure(board)
        cell = self.at[spot]
        assert cell is not None
        urgency = 2000 - 16 * cell.detours - cell.remoteness
        if mends_a_bridge(board, spot):
            urgency += 40
        return urgency

    def _measure(self, board: Board) -> None:
        if board is not self.board:
            self.board = board
            for cell in self.cells:
                cell.colour = board.marks[cell.spot] & COLOUR
                cell.detours = 0
            self.balance = self._prospects(board.mover) - self._prospects(1 - board.mover) + _TURN

    def _prospects(self, player: i64) -> i64:
        """The score for a player's shortest routes. It adds to each cell's `detours`."""
        self._find_distances(player, self.starts[player])
        for cell in self.cells:
            cell.length = cell.distance
        self._find_distances(player, self.goals[player])
        shortest = self.blocked
        for cell in self.cells:
            cell.length = min(cell.length + cell.distance, self.blocked)
            shortest = min(shortest, cell.length)
        choices: i64 = 0
        for cell in self.cells:
            cell.detours += cell.length - shortest
            if cell.length == shortest and shortest < self.blocked:
                choices += 1
        return _CHOICE * min(choices, _MOST_CHOICES) - _STEP * shortest

    def _find_distances(self, player: i64, side: list[_Cell]) -> None:
        """Each empty cell's two-distance from one side, breadth first."""
        for cell in self.cells:
            cell.wants = 2
            if cell.colour == 2 - player:
                cell.wants = 0
            cell.offered_by = 0
            cell.distance = self.blocked
        reached: list[_Cell] = []
        _offer(side, -1, 1, reached)
        _offer(side, -2, 1, reached)  # The side itself cannot be blocked, so it counts twice.
        for cell in reached:
            _offer(cell.neighbours, cell.spot, cell.distance + 1, reached)


def _offer(cells: list[_Cell], source: i64, distance: i64, reached: list[_Cell]) -> None:
    """Give these cells one more way to the side. A stone passes the offer on."""
    for cell in cells:
        if cell.wants and cell.offered_by != source:
            cell.offered_by = source
            cell.wants -= 1
            if cell.colour != EMPTY:
                _offer(cell.neighbours, source, distance, reached)  # At most 361 stones deep.
            elif not cell.wants:
                cell.distance = distance
                reached.append(cell)


def is_strong_opening(rules: Rules, spot: i64) -> bool:
    """Whether a first stone is worth swapping, by rule of thumb: one is too few for a survey.

    It is, on the short diagonal, or when clear of White's sides and two rows from Black's.
    """
    row, column = rules.cell(spot)
    last = rules.size - 1
    return row + column == last or (1 < row < last - 1 and 0 < column < last)


def _remoteness(down: i64, across: i64) -> i64:
    """A measure of the way from the centre, along each of the board's three axes."""
    return max(down, -down) + max(across, -across) + max(down + across, -down - across)


def _ring(board: Board, spot: i64) -> i64:
    """The colours round a cell, clockwise, in two bits each."""
    marks, width = board.marks, board.rules.width
    ring: i64 = marks[spot + 1] & COLOUR
    ring = (ring << 2) | (marks[spot + width] & COLOUR)
    ring = (ring << 2) | (marks[spot + width - 1] & COLOUR)
    ring = (ring << 2) | (marks[spot - 1] & COLOUR)
    ring = (ring << 2) | (marks[spot - width] & COLOUR)
    ring = (ring << 2) | (marks[spot - width + 1] & COLOUR)
    return ring | (ring << 12)  # Twice round, so that no pattern is cut in two.


def mends_a_bridge(board: Board, spot: i64) -> bool:
    """Whether this is the last cell of a bridge of the mover's, which the opponent has entered."""
    own, other = board.mover + 1, 2 - board.mover
    ring = _ring(board, spot)
    while ring >> 12:
        if ring & 0b111111 == own * 0b010001 + other * 0b000100:
            return True
        ring >>= 2
    return False


def is_dead(board: Board, spot: i64) -> bool:
    """Whether neither player could ever need an empty cell, because they can go round it."""
    ring = _ring(board, spot)
    while ring >> 12:
        own = ring & COLOUR
        other = own ^ COLOUR
        if own and (
            ring & 0b11111111 == own * 0b01010101  # four in a row
            or ring & 0b1100111111 == own * 0b010101 + other * 0b0100000000  # three, facing one
            or ring & 0b1111001111 == own * 0b0101 + other * 0b0101000000  # two, facing two
        ):
            return True
        ring >>= 2
    return False
