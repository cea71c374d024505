"""Every error that the library raises on purpose."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from combgames.core._record import Record


class GameError(Exception):
    """The root of all the library's errors."""

    # A traceback then shows the name that users catch, not that of a private module.
    __module__ = "combgames"

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if cls.__module__.startswith("combgames."):
            is_testing = cls.__module__.startswith("combgames.testing.")
            cls.__module__ = "combgames.testing" if is_testing else "combgames"


class InvalidStateError(GameError, ValueError):
    """The rules or the position given to a game's constructor make no game."""


class ArgumentError(GameError, ValueError):
    """An argument of a strategy or a function has the wrong type or is out of range."""


class UnsupportedGameError(GameError, ValueError):
    """A strategy or a theory was given a game that it does not apply to."""


class FormatError(GameError, ValueError):
    """Saved data cannot be read. The message gives the place and the cause."""


class BudgetError(GameError):
    """The work allowed ran out before the answer was known."""


class MoveError(GameError, ValueError):
    """A move cannot be played."""


class UnreadableMoveError(MoveError):
    """The text is not a move in this game's notation."""


class AmbiguousMoveError(MoveError):
    """The text fits several legal moves, which the message lists."""


class IllegalMoveError(MoveError):
    """The move breaks a rule, which the message names."""


class GameOverError(IllegalMoveError):
    """A move was offered or asked for after the end of the game."""


class StrategyMoveError(IllegalMoveError):
    """A strategy returned an illegal move.

    Attributes:
        strategy: The strategy's name.
        record: The game up to that move.
    """

    def __init__(self, message: str, strategy: str, record: Record[Any]) -> None:
        super().__init__(message)
        self.strategy = strategy
        self.record = record

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.strategy, self.record)
