"""Asking a strategy for a move when it may crash, cheat or keep notes."""

import copy
import random
from typing import TypeVar

from combgames.core._errors import ArgumentError
from combgames.core._state import State
from combgames.core._strategy import Strategy
from combgames.core._text import show
from combgames.drawing._layout import shortened

M = TypeVar("M")

_MAX_CAUSE = 300


class Foul(Exception):
    """A strategy gave no legal move. The message is what it did, such as "raised KeyError: 3"."""


def ask(strategy: Strategy, state: State[M], rng: random.Random) -> M:
    """The strategy's move, in the game's own form.

    Raises:
        Foul: It raised, called `sys.exit`, or returned an illegal move.
    """
    try:
        move = strategy.choose(state, rng)
    except (Exception, SystemExit) as error:
        raise Foul(f"raised {describe_error(error)}") from error
    try:
        return state._legal(move)
    except Exception as error:  # Not only MoveError: an array raises when compared with a move.
        raise Foul(shortened(f"returned {show(move)}: {error}", _MAX_CAUSE)) from error


def describe_error(error: BaseException) -> str:
    """An error's kind and message, on one line."""
    message = " ".join(str(error).split())
    return shortened(f"{type(error).__name__}: {message}".removesuffix(": "), _MAX_CAUSE)


def fresh_copy(strategy: Strategy, name: str) -> Strategy:
    """A copy whose memory is its own."""
    try:
        return copy.deepcopy(strategy)
    except Exception as error:
        raise ArgumentError(
            f"{show(name)} cannot be copied ({describe_error(error)}), and only copies play: "
            "give its class a __deepcopy__ method, or call it from a plain function"
        ) from error
