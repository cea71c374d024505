"""A player's prospects as an electric circuit, which was Claude Shannon's idea.

A wire runs between each two cells that touch. The player's stones conduct freely, the opponent's
not at all, and the more current flows from side to side, the more and shorter are his ways across.
How well the other wires conduct is learned. It depends on where each lies, and on the four
patterns that it is part of: a pattern is a cell with the six round it.

The board is always seen as the player sees it, with his own sides at the top and the bottom.
"""

from __future__ import annotations

from functools import cache
from typing import Final, final

from combgames.core.words import i64, vec
from combgames.games.hex.kernel import COLOUR, Board

STEPS: Final = (0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)  # clockwise

# A pattern is a number in base 3. Its last digit is the middle cell, and the rest go clockwise.
OWN: Final = 1
OTHER: Final = 2
PATTERNS: Final = 2187
ZONES: Final = 81  # Cells share a zone if they are as far from each side, counting up to four.

# A circuit's factors: for each pattern, its six spokes and then the six wires of its rim. Then for
# each zone, an empty cell's spokes and a stone's.
ZONE_FACTORS: Final = 12 * PATTERNS
FACTORS: Final = ZONE_FACTORS + 12 * ZONES

BLOCKED: Final = -1.0  # in place of a voltage, where the opponent is

_SOLID: Final = 10_000.0  # the conductance between two stones


@final
class Wire:
    """A wire from a cell to one of its neighbours, which may be part of a side."""

    def __init__(self, wiring: Wiring, row: int, column: int, direction: int) -> None:
        self.number: i64 = len(wiring.wires)
        down, right = STEPS[direction]
        # The patterns at its ends and on either hand, and which of their wires it is.
        self.start_place: i64 = wiring.place(row, column)
        self.end_place: i64 = self.start_place + wiring.steps[direction]
        self.left_place: i64 = self.start_place + wiring.steps[(direction + 5) % 6]
        self.right_place: i64 = self.start_place + wiring.steps[(direction + 1) % 6]
        self.start: i64 = wiring.cell_at[self.start_place]
        self.end: i64 = wiring.cell_at[self.end_place]
        self.start_spoke: i64 = direction
        self.end_spoke: i64 = (direction + 3) % 6
        self.left_rim: i64 = 6 + (direction + 1) % 6
        self.right_rim: i64 = 6 + (direction + 4) % 6
        self.start_zone: i64 = ZONE_FACTORS + 12 * wiring.zone(row, column) + self.start_spoke
        self.end_zone: i64 = (
            ZONE_FACTORS + 12 * wiring.zone(row + down, column + right) + self.end_spoke
        )


@final
class Wiring:
    """What all circuits of one size share. Cells are numbered row by row, and then the sides.

    A place is on a larger board, with two rows of stones along each side.
    """

    def __init__(self, size: int) -> None:
        self.size: i64 = size
        self.top: i64 = size * size
        self.bottom: i64 = self.top + 1
        self.steps = vec[i64]([down * (size + 4) + right for down, right in STEPS])
        cells = [(row, column) for row in range(size) for column in range(size)]
        self.places = vec[i64]([self.place(row, column) for row, column in cells])
        self.zones = vec[i64]([self.zone(row, column) for row, column in cells])
        self.blank = vec[i64]([0] * ((size + 4) * (size + 4)))  # the patterns of an empty board
        for row in range(-1, size + 1):
            for column in range(-1, size + 1):
                ring = [self._side_at(row + down, column + right) for down, right in STEPS]
                digits = [self._side_at(row, column), *ring]
                pattern = sum([digit * 3**power for power, digit in enumerate(digits)])
                self.blank[self.place(row, column)] = pattern
        self.cell_at = vec[i64]([-1] * len(self.blank))
        for cell in range(self.top):
            self.cell_at[self.places[cell]] = cell
        for column in range(size):
            self.cell_at[self.place(-1, column)] = self.top
            self.cell_at[self.place(size, column)] = self.bottom
        self.wires: list[Wire] = []
        for row, column in cells:
            for direction, (down, right) in enumerate(STEPS):
                if 0 <= column + right < size and (direction < 3 or row + down < 0):
                    self.wires.append(Wire(self, row, column, direction))

    def place(self, row: i64, column: i64) -> i64:
        return (row + 2) * (self.size + 4) + column + 2

    def zone(self, row: i64, column: i64) -> i64:
        return 9 * self._band(row) + self._band(column)

    def _band(self, line: i64) -> i64:
        beyond = self.size - 1 - line
        if line == beyond:
            return 4
        return min(max(line, 0), 4) if line < beyond else 8 - min(max(beyond, 0), 4)

    def _side_at(self, row: i64, column: i64) -> int:
        if not 0 <= column < self.size:
            return OTHER
        return 0 if 0 <= row < self.size else OWN


@cache
def wiring_of(size: int) -> Wiring:
    return Wiring(size)


def _zeros(length: i64) -> vec[float]:
    return vec[float]([0.0] * length)


@final
class Circuit:
    """Measures one board after another, with a volt between the sides."""

    def __init__(self, wiring: Wiring, factors: vec[float]) -> None:
        self.wiring = wiring
        self.factors = factors
        self.patterns = wiring.blank
        self.conductances = _zeros(len(wiring.wires))
        self.conductance = 0.0  # from side to side
        # A row for each cell: its wires to the top, to each of the `size` cells after it, and to
        # the bottom. No other wire ever arises.
        self.row_length: i64 = wiring.size + 2
        self.mesh = _zeros(wiring.top * self.row_length)
        self.totals = _zeros(wiring.top)
        self.voltages = _zeros(wiring.bottom + 1)
        self.open_voltages = vec[float]([BLOCKED] * len(wiring.blank))  # the same, place by place
        # Each wire's share of the power, which is how much the whole depends on it, and the sum of
        # those shares at each cell.
        self.shares = _zeros(len(wiring.wires))
        self.cell_shares = _zeros(wiring.bottom + 1)

    def measure(self, board: Board, player: i64) -> None:
        """Find the conductance from side to side."""
        self._find_patterns(board, player)
        self._lay_wires()
        self.conductance = 0.0
        for cell in range(self.wiring.top):
            self._take_out(cell)

    def trace(self) -> None:
        """Find the voltages and the shares, on the board that was measured last."""
        wiring, mesh, voltages = self.wiring, self.mesh, self.voltages
        voltages[wiring.top] = 1.0
        for cell in range(wiring.top - 1, -1, -1):
            row = cell * self.row_length
            inflow = mesh[row]
            for ahead in range(1, min(wiring.size + 1, wiring.top - cell)):
                inflow += mesh[row + ahead] * voltages[cell + ahead]
            voltages[cell] = inflow / self.totals[cell] if inflow else 0.0
        for place in range(len(self.patterns)):
            self.open_voltages[place] = BLOCKED
            if wiring.cell_at[place] >= 0 and self.patterns[place] % 3 != OTHER:
                self.open_voltages[place] = voltages[wiring.cell_at[place]]
        cell_shares = self.cell_shares
        for cell in range(len(cell_shares)):
            cell_shares[cell] = 0.0
        for wire in wiring.wires:
            drop = voltages[wire.start] - voltages[wire.end]
            share = self.conductances[wire.number] * drop * drop / self.conductance
            self.shares[wire.number] = share
            cell_shares[wire.start] += share
            cell_shares[wire.end] += share

    def _find_patterns(self, board: Board, player: i64) -> None:
        wiring = self.wiring
        patterns = self.patterns = wiring.blank[:]
        spots = board.rules.mirrored_spots if player else board.rules.spots
        for cell in range(len(spots)):
            colour: i64 = board.marks[spots[cell]] & COLOUR
            if colour:
                digit: i64 = OTHER
                if colour == player + 1:
                    digit = OWN
                place = wiring.places[cell]
                patterns[place] += digit
                for step in wiring.steps:
                    digit *= 3
                    patterns[place - step] += digit

    def _lay_wires(self) -> None:
        wiring, patterns, factors, mesh = self.wiring, self.patterns, self.factors, self.mesh
        for entry in range(len(mesh)):
            mesh[entry] = 0.0
        for wire in wiring.wires:
            start, end = patterns[wire.start_place], patterns[wire.end_place]
            at_start, at_end = start % 3, end % 3
            if at_start == OTHER or at_end == OTHER:
                conductance = 0.0
            elif at_start == OWN and at_end == OWN:
                conductance = _SOLID
            else:
                conductance = (
                    factors[12 * start + wire.start_spoke]
                    * factors[12 * end + wire.end_spoke]
                    * factors[12 * patterns[wire.left_place] + wire.left_rim]
                    * factors[12 * patterns[wire.right_place] + wire.right_rim]
                    * factors[wire.start_zone + 6 * at_start]
                    * factors[wire.end_zone + 6 * at_end]
                )
            self.conductances[wire.number] = conductance
            ahead = wire.end - wire.start
            if wire.end == wiring.top:
                ahead = 0
            elif wire.end == wiring.bottom:
                ahead = wiring.size + 1
            mesh[wire.start * self.row_length + ahead] += conductance

    def _take_out(self, cell: i64) -> None:
        """The star-mesh transform: replace a cell by a wire between each two of its neighbours."""
        mesh, length = self.mesh, self.row_length
        row = cell * length
        last = row + length - 1
        total = 0.0
        for entry in range(row, last + 1):
            total += mesh[entry]
        self.totals[cell] = total
        if not total:
            return
        to_top, to_bottom = mesh[row], mesh[last]
        self.conductance += to_top * to_bottom / total
        near = row
        for entry in range(row + 1, last):
            near += length
            if mesh[entry]:
                part = mesh[entry] / total
                mesh[near] += part * to_top
                mesh[near + length - 1] += part * to_bottom
                shift = near - entry
                for further in range(entry + 1, last):
                    mesh[further + shift] += part * mesh[further]
