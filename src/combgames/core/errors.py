"""Every error that the library raises on purpose."""

import math
from collections.abc import Mapping
from importlib import import_module
from typing import Any, TypeVar


class GameError(Exception):
    """The root of all the library's errors."""

    # A traceback then shows the name that users catch, not that of a private module.
    __module__ = "combgames"

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if cls.__module__.startswith("combgames."):
            package = cls.__module__.split(".")[1]
            has_own_names = package in ("testing", "classroom", "engines")
            cls.__module__ = f"combgames.{package}" if has_own_names else "combgames"


class InvalidStateError(GameError, ValueError):
    """The rules or the position given to a game's constructor make no game."""


class ArgumentError(GameError, ValueError):
    """An argument of a strategy or a function has the wrong type or is out of range."""


class MissingExtraError(ImportError, ArgumentError):
    """A feature needs a library that is not installed. The message says how to install it."""


class UnsupportedGameError(GameError, ValueError):
    """A strategy or a theory was given a game that it does not apply to."""


class FormatError(GameError, ValueError):
    """Saved data cannot be read. The message gives the place and the cause."""


class BudgetError(GameError):
    """The work allowed ran out before the answer was known."""


class MoveError(GameError, ValueError):
    """A move cannot be played.

    Attributes:
        code: A name for the cause that never changes, such as "must_capture".
        values: What the message is made from, as plain JSON, such as `{"moves": ["9x18"]}`.
    """

    code: str = "illegal"

    def __init__(
        self, *args: object, code: str | None = None, values: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(*args)
        if code is not None:
            self.code = code
        self.values = {name: printable(value) for name, value in (values or {}).items()}


class UnreadableMoveError(MoveError):
    """The text is not a move in this game's notation."""

    code = "unreadable"


class AmbiguousMoveError(MoveError):
    """The text fits several legal moves, which the message lists."""

    code = "ambiguous"


class IllegalMoveError(MoveError):
    """The move breaks a rule, which the message names."""


class GameOverError(IllegalMoveError):
    """A move was offered or asked for after the end of the game."""

    code = "game_over"


def require_extra(module: str, *, extra: str, purpose: str) -> Any:
    """Import a module that comes with an extra, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        library = module.partition(".")[0]
        raise MissingExtraError(
            f"{purpose} needs {library}: install combgames with its '{extra}' extra, "
            f'with pip install ".[{extra}]" in a copy of its repository',
            name=library,
        ) from error


E = TypeVar("E", bound=MoveError)


def with_code_of(cause: MoveError, error: E) -> E:
    """`error`, which retells `cause`, given the same code and values."""
    error.code, error.values = cause.code, dict(cause.values)
    return error


def printable(value: Any) -> Any:
    """A value with each number that is too long for JSON's readers as text, such as "1.00e5000"."""
    if isinstance(value, list):
        return [printable(each) for each in value]
    if not isinstance(value, int) or abs(value) < 10**300:
        return value
    exponent, fraction = divmod(math.log10(abs(value)), 1)
    return f"{'-' * (value < 0)}{10**fraction:.2f}e{exponent:.0f}"
