"""A game clock."""

from __future__ import annotations

import attrs

from combgames.core.arguments import require_player, require_real
from combgames.core.errors import ArgumentError
from combgames.core.player import PLAYERS, Player
from combgames.core.text import show

_MOVES_TO_GO = 20  # Most games last longer, but their early moves deserve the larger shares.
_RESERVE = 0.1  # seconds that are never planned for: a search stops a little late
_LEAST_SHARE = 1e-4


@attrs.frozen(init=False, repr=False)
class Clock:
    """The time that each player has left. It is a value, and does not run: `press` gives a new one.

    In a game on a clock, a search stops at its own limit or at its `share`, whichever comes first,
    and `Perfect` may then have to guess. A bot's function, `choose` or `decide` may have a
    parameter `clock`, which is given the clock as its turn begins, or None. Or it may have
    `time_left`, a function for its seconds that remain, which are infinite with no clock.

    Args:
        seconds: The time of each player, or a pair: that of `Player.FIRST` and of `Player.SECOND`.
        increment: The seconds that a player gains after each move made in time.
    """

    seconds: tuple[float, float]
    increment: float

    def __init__(self, seconds: float | tuple[float, float], increment: float = 0) -> None:
        both = seconds if isinstance(seconds, tuple | list) else (seconds, seconds)
        if len(both) != 2:
            raise ArgumentError(f"seconds must be a number or a pair, not {show(seconds)}")
        first, second = (_require_time("seconds", time) for time in both)
        if not (first or second):
            raise ArgumentError("seconds must be above 0")
        self.__attrs_init__((first, second), _require_time("increment", increment))

    def left(self, player: Player) -> float:
        """The seconds that a player has."""
        return self.seconds[require_player("player", player, ArgumentError).value]

    @property
    def flagged(self) -> Player | None:
        """The player whose time has run out, if either's has."""
        return next((player for player in PLAYERS if not self.left(player)), None)

    def press(self, player: Player, seconds: float) -> Clock:
        """The clock after a move that took `seconds`. Once a flag has fallen, nothing changes."""
        left = self.left(player) - _require_time("seconds", seconds)
        if self.flagged is not None:
            return self
        left = left + self.increment if left > 0 else 0.0
        first, second = self.seconds
        return Clock((left, second) if player is Player.FIRST else (first, left), self.increment)

    def share(self, player: Player) -> float:
        """The seconds that our searches spend on a move: a twentieth, and most of the increment.

        It is always above 0, so it can be passed as `seconds=`.
        """
        spare = self.left(player) - _RESERVE
        share = min(spare / _MOVES_TO_GO + 0.8 * self.increment, spare / 2)
        return max(share, _LEAST_SHARE)

    def __repr__(self) -> str:
        first, second = self.seconds
        increment = f", increment={self.increment!r}" if self.increment else ""
        return f"Clock({first if first == second else self.seconds!r}{increment})"


def require_clock(clock: object) -> Clock | None:
    """A clock on which a game can begin, or None."""
    if clock is not None and not isinstance(clock, Clock):
        raise ArgumentError(f"clock must be like Clock(60, increment=1), not {show(clock)}")
    if clock is not None and clock.flagged is not None:
        raise ArgumentError(f"a flag has already fallen on {clock!r}")
    return clock


def _require_time(name: str, value: object) -> float:
    return float(require_real(name, value, lambda x: 0 <= x < 1e300, "a finite number, 0 or more"))
