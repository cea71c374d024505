"""A position: the pieces, the counters that lead to a draw, and how the game ends."""

from __future__ import annotations

from typing import final

from combgames.core.bits import scramble
from combgames.core.cursor import NEVER, NOBODY
from combgames.core.player import Player
from combgames.core.words import i64
from combgames.games.checkers.clocks import expired, least_left, left_for_change, tick
from combgames.games.checkers.generator import Pieces
from combgames.games.checkers.rules import Path, Rules


@final
class Position(Pieces):
    """A state never changes its position, except to remember the list of its moves."""

    def __init__(self, rules: Rules, colour: i64, own: i64, enemy: i64, kings: i64) -> None:
        super().__init__(rules, colour, own, enemy, kings)
        # A capture or a man's move can never be undone, so the history reaches back no further.
        self.previous: Position | None = None
        self.king_plies: i64 = 0
        self.occurrences: i64 = 1
        self.clocks: i64 = 0
        self.listed: list[Path] | None = None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position) or self.clocks != other.clocks:
            return False
        mine: Position | None = self
        theirs: Position | None = other
        while mine is not None and theirs is not None and mine.same_pieces(theirs):
            mine, theirs = mine.previous, theirs.previous
        return mine is None and theirs is None and self.rules.identity == other.rules.identity

    def __hash__(self) -> int:
        return self.hash_pieces() ^ self.king_plies

    def same_pieces(self, other: Position) -> bool:
        return (
            self.own == other.own
            and self.enemy == other.enemy
            and self.kings == other.kings
            and self.colour == other.colour
        )

    def hash_pieces(self) -> i64:
        return scramble(scramble(scramble(2 * self.kings + self.colour) ^ self.own) ^ self.enemy)

    def pieces_key(self) -> object:
        """One number for the pieces and the turn."""
        squares = self.rules.size * self.rules.half + self.rules.half
        occupied = self.own | self.enemy
        if not self.kings and 2 * squares < 60:
            # Scrambling loses nothing, and spreads the keys evenly over a dict's slots.
            return scramble(((occupied << squares) | self.own) * 2 + self.colour)
        own_kings = (int(self.own) << 64) | int(self.kings)
        return (own_kings << 64) | int(2 * occupied + self.colour)

    def after(self, path: Path) -> Position:
        return Position(self.rules, 0, 0, 0, 0).become(self, path)

    def become(self, before: Position, path: Path) -> Position:
        """Turn into the position after a move. A cursor does this to reuse its own positions."""
        rules = self.rules
        kings = before.kings & ~(path.start | path.victims)
        kings |= path.end & rules.crowning_row(before.colour)
        if before.is_king_after(path):
            kings |= path.end
        self.colour = 1 - before.colour
        self.own = before.enemy ^ path.victims
        self.enemy = (before.own ^ path.start) | path.end
        self.kings = kings
        self.previous, self.king_plies, self.occurrences, self.clocks = None, 0, 1, 0
        if rules.draws and kings:
            was_king = path.start & before.kings != 0
            crowns = not was_king and path.end & kings != 0
            self.clocks = tick(before.clocks, self, crowns or path.victims != 0)
            if was_king and not path.victims:
                self._remember(before)
        return self

    def _remember(self, previous: Position) -> None:
        self.previous = previous
        self.king_plies = previous.king_plies + 1
        earlier: Position | None = previous
        while earlier is not None and not earlier.same_pieces(self):
            earlier = earlier.previous
        if earlier is not None:
            self.occurrences = earlier.occurrences + 1

    def has_won(self, colour: i64) -> bool:
        """Whether a side has won in some other way than by leaving the enemy no move."""
        rules = self.rules
        return rules.has_other_wins and rules.has_won(colour, self.of(colour), self.of(1 - colour))

    def is_repeated(self) -> bool:
        return self.occurrences >= 3

    def is_at_king_move_limit(self) -> bool:
        return self.king_plies == self.rules.king_move_limit

    def is_drawn(self) -> bool:
        if self.is_repeated() or self.is_at_king_move_limit():
            return True
        return self.clocks != 0 and expired(self.clocks) >= 0

    def safe_plies(self) -> i64:
        """The plies within which no count of moves can draw the game."""
        if not self.rules.draws:
            return NEVER
        return min(self._king_plies_left(), least_left(self.clocks, self.rules))

    def plies_for_progress(self) -> i64:
        """The plies after which the game is drawn, if only kings move and nothing is captured."""
        return min(self._king_plies_left(), left_for_change(self.clocks))

    def _king_plies_left(self) -> i64:
        return self.rules.king_move_limit - self.king_plies

    def is_stopped(self) -> bool:
        """Whether a rule ends the game here, even if the pieces could move."""
        if self.kings and self.is_drawn():
            return True
        return self.rules.has_other_wins and (self.has_won(0) or self.has_won(1))

    def is_over(self) -> bool:
        return self.is_stopped() or not self.can_move()

    def winning_colour(self) -> i64:
        """The winner of a finished game, or NOBODY. Having no move comes before a draw."""
        if self.has_won(self.colour):
            return self.colour
        if self.is_drawn() and self.can_move():
            return NOBODY
        return self.colour if self.rules.misere else 1 - self.colour

    def legal_paths(self) -> list[Path]:
        listed = self.listed
        if listed is None:
            listed = [] if self.is_stopped() else self.paths()
            self.listed = listed
        return listed

    # What the state's shell calls.

    def player(self) -> Player:
        return self.rules.players[self.colour]

    def legal_moves(self) -> tuple[object, ...]:
        paths, rules = self.legal_paths(), self.rules
        return tuple(rules.move(path) for path in paths)

    def moves_for(self, colour: i64) -> tuple[object, ...]:
        if colour == self.colour or self.is_over():
            return self.legal_moves()
        turned = Pieces(self.rules, colour, self.enemy, self.own, self.kings)
        return tuple([self.rules.move(path) for path in turned.paths()])

    def bits(self, colour: i64, men: bool, kings: bool) -> int:
        pieces = self.of(colour)
        if not men:
            pieces &= self.kings
        if not kings:
            pieces &= ~self.kings
        return self.rules.public(pieces)

    def after_listed(self, move: object) -> Position | None:
        for path in self.legal_paths():
            if path.move is move and move is not None:
                return self.after(path)
        return None


def set_up(rules: Rules, colour: i64, own: i64, enemy: i64, kings: i64) -> Position:
    """A position with no past."""
    position = Position(rules, colour, own, enemy, kings)
    if rules.draws:
        position.clocks = tick(0, position, False)
    return position
