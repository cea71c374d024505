"""The cursor: how every algorithm walks every game.

A cursor stands on one position. It lists the moves there, steps into the i-th, and steps back.
Built-in board games supply one that runs on their kernel, and `StateCursor` serves the rest.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from combgames.core._bits import Dice

if TYPE_CHECKING:
    from mypy_extensions import i64

# A player is 0 or 1 here, as in `Player.value`. This is the winner of a drawn game.
NOBODY: Final = 2

# What `list_moves` can be asked for.
ALL: Final = 0
SOUND: Final = 1  # may leave out a move that is provably no better than a listed one
LIKELY: Final = 2  # may also leave out a move that merely looks bad
FORCING: Final = 3  # captures and the like, which must settle before a position is evaluated

NEVER: Final = (1 << 30) - 1  # the number of plies to a win that cannot be forced
LABELS: Final = 1 << 14  # every move's label is below this
MAX_EVALUATION: Final = 10**15
MAX_PLAYOUT: Final = 1000  # plies after which a random game counts as drawn


class Cursor:
    """A position that can be stepped forward and back. A listing lasts until it is popped."""

    def __init__(self, turn: i64) -> None:
        self.turn: i64 = turn
        # Moves are ordered well enough for a search to spend less on the late ones.
        self.selective = False
        # Every game ends with a winner within this many plies.
        self.decided_within: i64 = NEVER
        # `evaluate` knows something about the game.
        self.informed = True
        # What `evaluate` returns for one point of the state's own `evaluate()`.
        self.point: i64 = 100

    def is_over(self) -> bool:
        raise NotImplementedError

    def winner(self) -> i64:
        """0, 1 or NOBODY, once the game is over."""
        raise NotImplementedError

    def list_moves(self, scope: i64) -> i64:
        """List the moves of an unfinished game, and say how many there are."""
        raise NotImplementedError

    def push(self, index: i64) -> None:
        """Play a listed move."""
        raise NotImplementedError

    def pop(self) -> None:
        """Take back the last move."""
        raise NotImplementedError

    def move(self, index: i64) -> Any:
        """A listed move as the game's users know it."""
        raise NotImplementedError

    def state(self) -> Any:
        """The position as the game's users know it."""
        raise NotImplementedError

    def key(self) -> object:
        """An exact key: positions share it only if they are the same game for whoever moves."""
        raise NotImplementedError

    def rules_key(self) -> object:
        """What two cursors must share before their keys can be compared."""
        raise NotImplementedError

    def fingerprint(self) -> i64:
        """A 62-bit hash of the position, the same in every process. No proof relies on it."""
        raise NotImplementedError

    def evaluate(self) -> i64:
        """How good the position looks for the player to move."""
        raise NotImplementedError

    def label(self, index: i64) -> i64:
        """A number that a listed move keeps from one position to the next, as far as possible."""
        raise NotImplementedError

    def promise(self, index: i64) -> i64:
        """A guess, from 0 up, at how good a listed move is. The best guess is tried first."""
        raise NotImplementedError

    def is_quiet(self) -> bool:
        """Whether the player to move may decline every FORCING move."""
        return True

    def soonest_win(self, player: i64) -> i64:
        """A number of plies before which `player` cannot force a win."""
        return 1

    def node_cost(self) -> i64:
        """Roughly how many microseconds a search spends on a position, uncompiled."""
        raise NotImplementedError

    def position_bytes(self) -> i64:
        """Roughly how much memory a table spends on a position."""
        raise NotImplementedError

    def count_moves(self) -> i64:
        """How many legal moves there are. A game may know without listing them."""
        return 0 if self.is_over() else self.list_moves(ALL)

    def playout(self, dice: Dice) -> i64:
        """The winner of a random game from here. The cursor stays where it is."""
        plies: i64 = 0
        while plies < MAX_PLAYOUT and not self.is_over():
            self.push(dice.below(self.list_moves(ALL)))
            plies += 1
        winner: i64 = self.winner() if self.is_over() else NOBODY
        while plies:
            self.pop()
            plies -= 1
        return winner
