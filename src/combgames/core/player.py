"""The two players, and how a game between them ends."""

from __future__ import annotations

import enum
from collections.abc import Mapping
from typing import Any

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


@attrs.frozen(init=False)
class Outcome:
    """How a game ended. Two outcomes are equal when their winners and reasons are.

    Attributes:
        winner: The player who won, or None for a draw.
        reason: Why, as a phrase such as "X has 3 in a row".
        code: A name for the reason that never changes, such as "line".
    """

    winner: Player | None
    reason: str = "the game is over"
    # These are no `init` fields, so a user's state that holds an outcome is saved without them.
    code: str = attrs.field(default="over", init=False, eq=False, repr=False)
    _values: tuple[tuple[str, Any], ...] = attrs.field(default=(), init=False, eq=False, repr=False)

    def __init__(
        self,
        winner: Player | None,
        reason: str = "the game is over",
        *,
        code: str = "over",
        values: Mapping[str, Any] | None = None,
    ) -> None:
        object.__setattr__(self, "winner", winner)
        object.__setattr__(self, "reason", reason)
        object.__setattr__(self, "code", code)
        object.__setattr__(self, "_values", tuple(values.items()) if values else ())

    @property
    def values(self) -> dict[str, Any]:
        """What the reason is made from, as numbers and text, such as `{"player": "X", "k": 3}`."""
        return dict(self._values)
