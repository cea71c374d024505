"""The cursor: how every algorithm walks every game.

A cursor stands on one position. It lists the moves there, steps into the i-th, and steps back.
Built-in board games supply one that runs on their kernel, and `StateCursor` serves the rest.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from combgames.core.bits import Dice, scramble
from combgames.core.budget import Budget
from combgames.core.words import i64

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

NO_TABLE: Final = 2 * NEVER


class Words:
    """Two machine words, for a key that fits in them."""

    def __init__(self) -> None:
        self.first: i64 = 0
        self.second: i64 = 0


class Cursor:
    """A position that can be stepped forward and back. A listing lasts until it is popped.

    A game defines the first eight methods. The rest have defaults, and make its search better.
    """

    def __init__(self, turn: i64) -> None:
        self.turn: i64 = turn
        # Moves are ordered well enough for a search to spend less on the late ones.
        self.selective = False
        # Set by a search that must agree with minimax on a user's evaluation. LIKELY is then ALL,
        # and only a capture is FORCING: a threat, a block or a pass is not.
        self.plain = False
        # Every game ends with a winner within this many plies.
        self.decided_within: i64 = NEVER
        # What `evaluate` returns for one point of the state's own `evaluate()`.
        self.point: i64 = 100
        # How many lines of FORCING moves to follow from one position, if they may not die out.
        self.exchange_width: i64 = NEVER
        # Games end with a margin. A user's game shows that only once an end has been met.
        self.scored = False
        # A win by less counts as a draw. Only a game with a score and cycles need heed it.
        self.least_margin: i64 = 0
        # `foresee` knows something. A search that must give every move its depth turns this off.
        self.foresees = False
        # What `list_for_proof` has cost, in nodes, since a proof last charged its budget.
        self.extra_nodes: i64 = 0
        # Asked from inside a step that may be slow, such as a playout.
        self.is_out_of_time: Callable[[], bool] | None = None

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

    def margin(self) -> i64:
        """The winner's lead once the game is over, or 0 in a game with no score."""
        return 0

    def pack_key(self, words: Words) -> bool:
        """Write all that `key` tells into `words`, if it fits. That spares a table any objects."""
        return False

    def rules_key(self) -> object:
        """What two cursors must share before their keys can be compared."""
        return self.state()

    def fingerprint(self) -> i64:
        """A 62-bit hash of the position, the same in every process. No proof relies on it."""
        return scramble(hash(self.key()) & ((1 << 62) - 1))  # Right for a key made of ints.

    def evaluate(self) -> i64:
        """How good the position looks for the player to move."""
        return 0

    @property
    def informed(self) -> bool:
        """Whether `evaluate` knows something about the game."""
        return type(self).evaluate is not Cursor.evaluate

    def doubt(self, depth: i64) -> i64:
        """How far the score of a search this deep may well be from that of a much shallower one."""
        return self.point * depth // 10

    def label(self, index: i64) -> i64:
        """A number that a listed move keeps from one position to the next, as far as possible."""
        return index % LABELS

    def promise(self, index: i64) -> i64:
        """A guess, from 0 up, at how good a listed move is. The best guess is tried first."""
        return 0

    def breadth(self) -> i64:
        """How many of the best guesses a selective search tries, unless they all lose."""
        return NEVER

    def is_quiet(self) -> bool:
        """Whether the player to move may decline every FORCING move."""
        return True

    def is_threatened(self) -> bool:
        """Whether the player to move has no capture, and the opponent has one waiting."""
        return False

    def soonest_win(self, player: i64) -> i64:
        """A number of plies before which `player` cannot force a win."""
        return 1

    def latest_win(self, player: i64) -> i64:
        """A number of plies within which `player` can plainly force a win, or else NEVER."""
        return NEVER

    def list_for_proof(self, attacker: i64, horizon: i64) -> tuple[i64, i64]:
        """List the moves that bear on whether `attacker` can win within `horizon` plies.

        It gives their count, and the proof's answer as far as the game can tell without trying
        them. If that is what the mover wants, the first move achieves it. There may be no moves.
        """
        if self.turn == attacker:
            return self.list_moves(SOUND), NEVER
        return self.list_moves(SOUND), 0

    def foresee(self) -> i64:
        """n if the mover is sure to win within n plies, -n if sure to lose within n, or else 0."""
        return 0

    def unlisted_plies(self) -> i64:
        """The plies within which the moves lose that foresight keeps from being LIKELY."""
        return 0

    def ending_plies(self) -> i64:
        """The most moves left, passes aside, in a game with its own `solve_ending`. Else NEVER."""
        return NEVER

    def ending_cost(self) -> i64:
        """About how many nodes `solve_ending` takes from here, to find the exact lead."""
        return NEVER

    def solve_ending(self, low: i64, high: i64, budget: Budget) -> i64:
        """The mover's final lead with best play. At or outside `low` and `high` it is a bound.

        It means nothing if the budget is spent first.
        """
        raise NotImplementedError

    def node_cost(self) -> i64:
        """Roughly how many microseconds a search spends on a position, uncompiled."""
        return 50

    def position_bytes(self) -> i64:
        """Roughly how much memory a table spends on a position."""
        return 200

    def count_moves(self) -> i64:
        """How many legal moves there are. A game may know without listing them."""
        return 0 if self.is_over() else self.list_moves(ALL)

    def playout(self, dice: Dice) -> i64:
        """The winner of a random game from here. The cursor stays where it is."""
        plies: i64 = 0
        while plies < MAX_PLAYOUT and not self.is_over():
            self.push(dice.below(self.list_moves(ALL)))
            plies += 1
            if not plies % 32 and self.is_out_of_time is not None and self.is_out_of_time():
                break
        winner: i64 = self.winner() if self.is_over() else NOBODY
        while plies:
            self.pop()
            plies -= 1
        return winner


class Tablebase:
    """The tables for one set of rules. Each method is about the position of a cursor."""

    def value(self, cursor: Cursor) -> i64:
        """The result that a table has for the player to move, or else NO_TABLE.

        It is NEVER - n for a win in n plies, as much below zero for a loss, and 0 for a draw.
        A draw is sure. A win may really be slower, or be no win.
        """
        raise NotImplementedError

    def is_sure(self, cursor: Cursor, budget: Budget, effort: i64) -> bool:
        """Whether `value` is the true result, as far as `effort` nodes can show."""
        raise NotImplementedError

    def cost(self, cursor: Cursor) -> tuple[int, int]:
        """The positions and the bytes of memory that `build` would take, or 0 if it adds none."""
        raise NotImplementedError

    def build(self, cursor: Cursor, budget: Budget) -> None:
        """Make the most useful of the missing tables that play can reach. Others may remain."""
        raise NotImplementedError
