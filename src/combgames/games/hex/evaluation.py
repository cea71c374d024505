"""How good a Hex position looks, and which moves do, from the two players' circuits.

`benchmarks/tune_hex.py` learns the weights by self-play. Their file is compressed with zlib, and
holds 16-bit numbers: the gain, the logarithms of the mover's factors and of the other player's,
and the weights of the clues to a good move.
"""

from __future__ import annotations

import math
import struct
import zlib
from functools import cache
from importlib.resources import files
from typing import Final, final

from combgames.core.words import i64, vec
from combgames.games.hex.circuit import BLOCKED, FACTORS, PATTERNS, ZONES, Circuit, wiring_of
from combgames.games.hex.kernel import Board, Rules

UNIT: Final = 64  # in the file, and in a promise, this much is a factor of e
EVEN_ODDS: Final = 150  # the score for each factor of e in the odds of winning

# The clues to a move, and where the weights of each start. The first two take a grade from each
# circuit: how much power the cell draws, and how far apart the voltages round it are.
GRADES: Final = 24
POWERS: Final = 0
SPREADS: Final = POWERS + GRADES * GRADES
PLACES: Final = SPREADS + GRADES * GRADES
SHAPES: Final = PLACES + ZONES  # For each pattern: that of each neighbour, and the cell's own.
CLUE_WEIGHTS: Final = SHAPES + 7 * PATTERNS
CLUES: Final = 10

_LEAST_CONDUCTANCE: Final = 1e-9  # Once the game is over, the loser has none.
_BASE_PROMISE: Final = 100 * UNIT  # It keeps every promise above 0.


@final
class Weights:
    def __init__(self, gain: float, own: vec[float], other: vec[float], clues: vec[i64]) -> None:
        self.gain = gain
        self.own = own
        self.other = other
        self.clues = clues


def unpack_weights(data: bytes) -> Weights:
    numbers = struct.unpack(f"<{1 + 2 * FACTORS + CLUE_WEIGHTS}h", data)
    factors = vec[float]([math.exp(number / UNIT) for number in numbers[1 : 1 + 2 * FACTORS]])
    clues = vec[i64](numbers[1 + 2 * FACTORS :])
    return Weights(numbers[0] / UNIT, factors[:FACTORS], factors[FACTORS:], clues)


@cache
def learned_weights() -> Weights:
    file = files("combgames.games.hex").joinpath("weights.bin")
    return unpack_weights(zlib.decompress(file.read_bytes()))


@final
class Survey:
    """Measures both players' circuits on one board after another."""

    def __init__(self, rules: Rules, weights: Weights) -> None:
        self.rules = rules
        self.weights = weights
        self.wiring = wiring_of(rules.size)
        self.own = Circuit(self.wiring, weights.own)
        self.other = Circuit(self.wiring, weights.other)
        self.board: Board | None = None
        self.is_traced = False
        entries = CLUES * rules.area
        self.clues = vec[i64]([0] * entries)  # for each empty cell, as the mover sees the board

    def score(self, board: Board) -> i64:
        """How good the board looks for the player to move, in hundredths of a point."""
        self._measure(board)
        own = max(self.own.conductance, _LEAST_CONDUCTANCE)
        other = max(self.other.conductance, _LEAST_CONDUCTANCE)
        score: i64 = int(EVEN_ODDS * self.weights.gain * math.log(own / other))
        if score < 0 and board.can_swap():
            return -score
        return score

    def uses(self, board: Board, player: i64) -> vec[i64]:
        """For each spot, the millionths of a player's power that it draws."""
        self.trace(board)
        circuit = self.own if player == board.mover else self.other
        spots = self.rules.mirrored_spots if player else self.rules.spots
        uses = self._for_each_spot()
        for cell in range(len(spots)):
            uses[spots[cell]] = int(1e6 * circuit.cell_shares[cell])
        return uses

    def promises(self, board: Board) -> vec[i64]:
        """For each empty spot, the logarithm of its odds of being the best move, from any base."""
        self.trace(board)
        spots = self.rules.mirrored_spots if board.mover else self.rules.spots
        promises, clues, weights = self._for_each_spot(), self.clues, self.weights.clues
        for cell in range(len(spots)):
            if not board.marks[spots[cell]]:
                self._find_clues(cell)
                promise: i64 = _BASE_PROMISE
                for clue in range(CLUES * cell, CLUES * (cell + 1)):
                    promise += weights[clues[clue]]
                promises[spots[cell]] = promise
        return promises

    def trace(self, board: Board) -> None:
        """Follow the current through both circuits, in a game that is not over."""
        self._measure(board)
        if not self.is_traced:
            self.is_traced = True
            self.own.trace()
            self.other.trace()

    def _measure(self, board: Board) -> None:
        if board is not self.board:
            self.board, self.is_traced = board, False
            self.own.measure(board, board.mover)
            self.other.measure(board, 1 - board.mover)

    def _for_each_spot(self) -> vec[i64]:
        spots = len(self.rules.blank)
        return vec[i64]([0] * spots)

    def _find_clues(self, cell: i64) -> None:
        wiring, own, other, clues = self.wiring, self.own, self.other, self.clues
        mirrored = cell % wiring.size * wiring.size + cell // wiring.size
        first, place = CLUES * cell, wiring.places[cell]
        own_power, other_power = own.cell_shares[cell], other.cell_shares[mirrored]
        clues[first] = POWERS + GRADES * _grade(own_power) + _grade(other_power)
        own_spread, other_spread = _spread(own, cell), _spread(other, mirrored)
        clues[first + 1] = SPREADS + GRADES * _grade(own_spread) + _grade(other_spread)
        clues[first + 2] = PLACES + wiring.zones[cell]
        clues[first + 3] = SHAPES + 7 * own.patterns[place] + 6
        for direction in range(len(wiring.steps)):
            pattern = own.patterns[place + wiring.steps[direction]]
            clues[first + 4 + direction] = SHAPES + 7 * pattern + direction


def _grade(share: float) -> i64:
    """A share from 0 to 1, on a scale that is finer for the small ones."""
    return min(i64(GRADES * math.sqrt(share) + 0.001), GRADES - 1)


def _spread(circuit: Circuit, cell: i64) -> float:
    """The widest gap in voltage that a stone on a cell would close, by touching or by a bridge."""
    wiring, voltages = circuit.wiring, circuit.open_voltages
    place = wiring.places[cell]
    lowest = highest = voltages[place]
    before = wiring.steps[5]
    for step in wiring.steps:
        near = far = voltages[place + step]
        if near != BLOCKED:
            if voltages[place + before] != BLOCKED and voltages[place + before + step] != BLOCKED:
                far = voltages[place + before + step]
            lowest, highest = min(lowest, min(near, far)), max(highest, max(near, far))
        before = step
    return highest - lowest
