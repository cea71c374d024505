"""The two players, and how a game between them ends."""

from __future__ import annotations

import enum
import operator
from collections.abc import Mapping
from typing import Any, SupportsIndex

import attrs

from combgames.core.errors import ArgumentError
from combgames.core.text import show

MAX_MARGIN = 1_000_000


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


@attrs.frozen(init=False, repr=False)
class Outcome:
    """How a game ended. Two outcomes are equal when their winners, reasons and margins are.

    Attributes:
        winner: The player who won, or None for a draw.
        reason: Why, as a phrase such as "X has 3 in a row".
        margin: The winner's lead in a game that is played for a score: a whole number from 1 to
            1,000,000, or 0 in a draw. None in a game with no score.
        code: A name for the reason that never changes, such as "line".

    Raises:
        ArgumentError: The margin is no such number, or it contradicts the winner.
    """

    winner: Player | None
    reason: str = "the game is over"
    margin: int | None = None
    code: str = attrs.field(default="over", init=False, eq=False)
    _values: tuple[tuple[str, Any], ...] = attrs.field(default=(), init=False, eq=False)

    def __init__(
        self,
        winner: Player | None,
        reason: str = "the game is over",
        *,
        margin: int | None = None,
        code: str = "over",
        values: Mapping[str, Any] | None = None,
    ) -> None:
        object.__setattr__(self, "winner", winner)
        object.__setattr__(self, "reason", reason)
        object.__setattr__(self, "margin", None if margin is None else _lead_of(winner, margin))
        object.__setattr__(self, "code", code)
        object.__setattr__(self, "_values", tuple(values.items()) if values else ())

    @property
    def values(self) -> dict[str, Any]:
        """What the reason is made from, as numbers and text, such as `{"player": "X", "k": 3}`."""
        return dict(self._values)

    def __repr__(self) -> str:
        margin = "" if self.margin is None else f", margin={self.margin}"
        return f"Outcome(winner={self.winner!r}, reason={self.reason!r}{margin})"


def _lead_of(winner: Player | None, margin: object) -> int:
    if isinstance(margin, bool) or not isinstance(margin, SupportsIndex):
        raise ArgumentError(f"margin must be a whole number or None, not {show(margin)}")
    lead = operator.index(margin)
    if winner is None and lead != 0:
        raise ArgumentError(f"the margin of a draw must be 0, not {show(lead)}")
    if winner is not None and not 1 <= lead <= MAX_MARGIN:
        raise ArgumentError(
            f"a margin is the winner's lead, from 1 to {MAX_MARGIN:,}, "
            f"so {show(winner)} cannot win by {show(lead)}"
        )
    return lead
