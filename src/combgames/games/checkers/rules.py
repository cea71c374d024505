"""A variant, turned into the bit masks that the kernel works with.

A set of squares is an integer with a bit for each playing square, in reading order. After every
second row one bit is skipped. These ghost squares make each diagonal step the same shift all over
the board, and a step off the side lands on a ghost. On 6x6 the bits are:

     .  0  .  1  .  2
     3  .  4  .  5  .  (6)
     .  7  .  8  .  9
    10  . 11  . 12  . (13)
     . 14  . 15  . 16
    17  . 18  . 19  .

A step down and left adds 3, and a step down and right adds 4. White starts at the bottom.
A mirrored board uses the other squares. Its ghosts come a row sooner, and its steps are the same.
"""

from __future__ import annotations

from typing import Any, Final, final

from combgames.core.bits import bit_slot
from combgames.core.player import PLAYERS, Player
from combgames.core.words import i64, vec
from combgames.games.checkers.move import CheckersMove, Square
from combgames.games.checkers.variant import ANTIDRAUGHTS, MAX_KING_MOVE_LIMIT, Variant

WHITE: Final = 0
BLACK: Final = 1
COLOURS: Final = ("White", "Black")

_PAIRS: Final = 4096  # of `bit_slot`s
_KEPT_JUMPS: Final = 4


@final
class Path:
    """A move, or the first jumps of one. Each square is an integer with one bit set."""

    def __init__(self, start: i64, end: i64) -> None:
        self.start: i64 = start
        self.end: i64 = end
        self.label: i64 = bit_slot(start) * 64 + bit_slot(end)
        self.victims: i64 = 0
        self.jumps: i64 = 0
        self.landings: i64 = 0
        self.before: Path | None = None  # the same capture without its last jump
        self.move: object = None  # the CheckersMove, once someone has asked for it
        # The short jumps from here that have been made, as a chain.
        self.onward: Path | None = None
        self.sibling: Path | None = None

    def then_jump(self, victim: i64, landing: i64) -> Path:
        longer = Path(self.start, landing)
        longer.victims = self.victims | victim
        longer.jumps = self.jumps + 1
        longer.landings = self.landings | landing
        longer.before = self
        return longer

    def same_move(self, other: Path) -> bool:
        return self.start == other.start and self.end == other.end and self.victims == other.victims


class Rules:
    """What all positions of one game share."""

    def __init__(self, variant: Variant, draws: bool) -> None:
        self.variant = variant
        self.identity: object = (variant, draws)
        self.draws = draws
        # A variant cannot change these, but another game on this kernel may.
        self.multi_jump = True
        self.has_other_wins = False
        self.lines: list[int] = []  # the rows that have a line drawn above them
        self.men_capture_backward = variant.men_capture_backward
        self.flying_kings = variant.flying_kings
        self.forced_capture = variant.forced_capture
        self.majority_capture = variant.majority_capture
        self.crown_mid_capture = variant.crown_mid_capture
        self.men_capture_kings = variant.men_capture_kings
        self.capture_with_king = variant.capture_with_king
        self.capture_most_kings = variant.capture_most_kings
        self.capture_kings_early = variant.capture_kings_early
        self.has_king_priorities = (
            self.capture_with_king or self.capture_most_kings or self.capture_kings_early
        )
        self.misere = variant.misere
        self.king_move_limit: i64 = variant.king_move_limit
        if variant == ANTIDRAUGHTS:  # It counts no moves, but a state's history must be bounded.
            self.king_move_limit = MAX_KING_MOVE_LIMIT
        endgame_draws = "none" if variant.misere else variant.endgame_draws
        self.international_endgames = endgame_draws in ("international", "lidraughts")
        self.long_diagonal_draws = endgame_draws in ("international", "russian")
        self.russian_endgames = endgame_draws == "russian"
        self.spanish_endgames = endgame_draws == "spanish"
        self.pool_endgames = endgame_draws == "pool"
        self.first_colour: i64 = WHITE if variant.white_starts else BLACK
        self.players: list[Player] = list(PLAYERS if variant.white_starts else PLAYERS[::-1])

        # Nearly every move is a step or a few short jumps, and each of those is made only once.
        self.steps = vec[Path | None]([None] * _PAIRS)
        size: i64 = variant.size
        self.size: i64 = size
        self.half: i64 = size // 2
        self.mirrored = variant.mirrored
        self.board: i64 = self.rows(0, size)
        self.crowns_white: i64 = self.rows(0, 1)
        self.crowns_black: i64 = self.rows(size - 1, size)
        self.long_diagonal: i64 = 0
        self.squares: list[Any] = [None] * 64  # by `bit_slot`
        self.public_bits: list[int] = [0] * 64
        for row in range(size):
            self.long_diagonal |= self.bit(row, self.unmirrored(size - 1 - row))
            for column in range(size):
                if bit := self.bit(row, column):
                    self.squares[bit_slot(bit)] = Square(row, column, self._name(row, column))
                    self.public_bits[bit_slot(bit)] = pow(2, int(row * size + column))

    def has_won(self, colour: i64, own: i64, enemy: i64) -> bool:
        """In a game that `has_other_wins`, whether a side with these pieces has won."""
        return False

    def rows(self, first: i64, stop: i64) -> i64:
        squares: i64 = 0
        for row in range(first, stop):
            for column in range(self.size):
                squares |= self.bit(row, column)
        return squares

    def unmirrored(self, column: i64) -> i64:
        """The column that plays this one's part on the usual board, and the other way round."""
        return self.size - 1 - column if self.mirrored else column

    def bit(self, row: i64, column: i64) -> i64:
        """A square, or 0 if it is not played on or is off the board."""
        inside = 0 <= row < self.size and 0 <= column < self.size
        if not (inside and (row + self.unmirrored(column)) % 2):
            return 0
        one: i64 = 1
        return one << ((row * (self.size + 1) + column) // 2)

    def _name(self, row: i64, column: i64) -> str:
        if self.variant.algebraic:
            return f"{chr(ord('a') + column)}{self.size - row}"
        before = row * self.half + column // 2
        return str(self.size * self.half - before if self.variant.reverse_numbering else before + 1)

    def square(self, bit: i64) -> Any:
        return self.squares[bit_slot(bit)]

    def squares_in(self, bits: i64) -> list[Square]:
        squares: list[Square] = []
        while bits:
            squares.append(self.square(bits & -bits))
            bits &= bits - 1
        return squares

    def public(self, bits: i64) -> int:
        """Squares as users have them: bit `row * size + column`, with no ghosts."""
        found = 0
        while bits:
            found |= self.public_bits[bit_slot(bits & -bits)]
            bits &= bits - 1
        return found

    def crowning_row(self, colour: i64) -> i64:
        if colour == WHITE:
            return self.crowns_white
        return self.crowns_black

    def ahead(self, squares: i64, diagonal: i64) -> i64:
        """The squares one step along a diagonal. Some may be ghosts or off the board.

        The diagonals are 0 to 3 in reading order: up-left, up-right, down-left and down-right.
        """
        if diagonal < 2:
            return squares >> (self.half + 1 - diagonal)
        return squares << (self.half + diagonal - 2)

    def step(self, start: i64, end: i64) -> Path:
        """The move from one square to another with no capture."""
        number = bit_slot(start) * 64 + bit_slot(end)
        path = self.steps[number]
        if path is None:
            path = Path(start, end)
            self.steps[number] = path
        return path

    def short_jump(self, path: Path, landing: i64) -> Path:
        """A path, and then a jump over the next square."""
        longer = path.onward
        while longer is not None and longer.end != landing:
            longer = longer.sibling
        return self._new_jump(path, landing) if longer is None else longer

    def _new_jump(self, path: Path, landing: i64) -> Path:
        lower, higher = min(path.end, landing), max(path.end, landing)
        victim = (lower << self.half) & (higher >> self.half)
        victim |= (lower << self.half + 1) & (higher >> self.half + 1)
        longer = path.then_jump(victim, landing)
        if longer.jumps <= _KEPT_JUMPS:
            longer.sibling, path.onward = path.onward, longer
        return longer

    def move(self, path: Path) -> Any:
        """A path as users know it."""
        if path.move is None:
            route = [self.square(path.end)]
            captured = []
            part = path
            while part.before is not None:
                captured.append(self.square(part.victims ^ part.before.victims))
                part = part.before
                route.append(self.square(part.end))
            if captured:
                sign = self.variant.capture_sign
                path.move = CheckersMove(tuple(route[::-1]), tuple(captured[::-1]), sign)
            else:
                path.move = CheckersMove((self.square(path.start), route[0]))
        return path.move
