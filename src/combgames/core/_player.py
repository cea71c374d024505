"""The two players, and how a game between them ends."""

from __future__ import annotations

import enum

import attrs


class Player(enum.Enum):
    """One of the two sides. `FIRST` opens the game from its usual start."""

    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> Player:
        """The opponent."""
        return _SECOND if self is _FIRST else _FIRST

    # Enum hashes in Python, and a solver hashes a player with every state.
    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"Player.{self.name}"


PLAYERS = _FIRST, _SECOND = Player.FIRST, Player.SECOND


@attrs.frozen
class Outcome:
    """How a game ended.

    Attributes:
        winner: The player who won, or None for a draw.
        reason: Why, as a phrase such as "X has three in a row".
    """

    winner: Player | None
    reason: str = "the game is over"
