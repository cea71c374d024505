"""A position: the pieces, the counters that lead to a draw, and how the game ends."""

from __future__ import annotations

from typing import Final, final

from combgames.core.bits import count_bits, scramble
from combgames.core.cursor import NOBODY
from combgames.core.player import Player
from combgames.core.words import i64
from combgames.games.checkers.clocks import expired, tick
from combgames.games.checkers.generator import Pieces
from combgames.games.checkers.rules import Path, Rules

RACE_MEN: Final = 3  # how many men must reach the goal of MiniCheckers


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

    def after(self, path: Path) -> Position:
        return Position(self.rules, 0, 0, 0, 0).become(self, path)

    def become(self, before: Position, path: Path) -> Position:
        """Turn into the position after a move. A cursor does this to reuse its own positions."""
        rules = self.rules
        kings = before.kings & ~(path.start | path.victims)
        reaches_crown = not rules.goal_rows and path.end & rules.far_rows(before.colour) != 0
        if reaches_crown or before.is_king_after(path):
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

    def has_reached_goal(self, colour: i64) -> bool:
        return count_bits(self.of(colour) & self.rules.far_rows(colour)) >= RACE_MEN

    def has_won_race(self, colour: i64) -> bool:
        if not self.rules.goal_rows:
            return False
        return self.has_reached_goal(colour) or count_bits(self.of(1 - colour)) < RACE_MEN

    def is_repeated(self) -> bool:
        return self.occurrences >= 3

    def is_at_king_move_limit(self) -> bool:
        return self.king_plies == self.rules.king_move_limit

    def is_drawn(self) -> bool:
        if self.is_repeated() or self.is_at_king_move_limit():
            return True
        return self.clocks != 0 and expired(self.clocks) >= 0

    def is_stopped(self) -> bool:
        """Whether a rule ends the game here, even if the pieces could move."""
        return self.is_drawn() or self.has_won_race(0) or self.has_won_race(1)

    def is_over(self) -> bool:
        return self.is_stopped() or not self.can_move()

    def winning_colour(self) -> i64:
        """The winner of a finished game, or NOBODY. Having no move comes before a draw."""
        if self.has_won_race(self.colour):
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
