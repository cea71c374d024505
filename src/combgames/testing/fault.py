"""A broken law, and the error that reports it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from combgames.core.errors import GameError
from combgames.core.text import show

T = TypeVar("T")


class GameCheckError(GameError, AssertionError):
    """`check_game` found a broken law. The message gives the moves, the fault and advice.

    Attributes:
        moves: The shortest sequence of moves found that leads from the start to the fault.
    """

    def __init__(self, message: str, moves: tuple[Any, ...] = ()) -> None:
        super().__init__(message)
        self.moves = moves


class Fault(Exception):
    """What is wrong in one position. `move` is the move that shows it, if one does."""

    def __init__(self, what: str, advice: str, move: object = None) -> None:
        super().__init__(what)
        self.advice = advice
        self.move = move


def call(hook: Callable[..., T], *arguments: object) -> T:
    """Run the user's code, and make any exception a fault that names the call."""
    try:
        return hook(*arguments)
    except RecursionError as error:
        raise Fault(
            f"{hook.__name__} calls itself for ever.",
            "generate_moves and ending must not call legal_moves, is_terminal or outcome.",
        ) from error
    except Exception as error:
        raise Fault(
            f"{hook.__name__}({', '.join(map(show, arguments))}) raised "
            f"{type(error).__name__}: {error}",
            "It must work in every position that play can reach. Its traceback is above.",
        ) from error
