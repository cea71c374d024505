"""Checks on arguments from outside. Each returns the clean value or names what is wrong."""

import operator
import random
from collections.abc import Callable
from typing import Any, SupportsIndex

from combgames.core.errors import ArgumentError, GameError, InvalidStateError
from combgames.core.player import Player
from combgames.core.text import show


def native(value: Any) -> Any:
    """Python's own number or flag for one of NumPy's, which wrap round. All else is unchanged."""
    if type(value).__module__ != "numpy" or getattr(value, "shape", None) != ():
        return value
    # A long double's `item()` is a long double still.
    return float(value) if value.dtype.kind == "f" else value.item()


def require_whole(
    name: str,
    value: object,
    least: int = 0,
    most: int | None = None,
    error: type[GameError] = ArgumentError,
) -> int:
    """A whole number in range. `True` is not one."""
    value = native(value)
    try:
        number = operator.index(None if isinstance(value, bool) else value)  # type: ignore[arg-type]
    except TypeError:
        raise error(f"{name} must be a whole number, not {show(value)}") from None
    if number < least:
        raise error(f"{name} must be at least {least:,}, not {show(number)}")
    if most is not None and number > most:
        raise error(f"{name} must be at most {most:,}, not {show(number)}")
    return number


def require_real(name: str, value: object, fits: Callable[[float], bool], wanted: str) -> float:
    """A number that `fits`. `wanted` says in words which numbers do."""
    value = native(value)
    if isinstance(value, bool) or not isinstance(value, int | float) or not fits(value):
        raise ArgumentError(f"{name} must be {wanted}, not {show(value)}")
    return value


def require_positive(name: str, value: object) -> float:
    return require_real(name, value, lambda x: 0 < x < 1e300, "a finite number above 0")


def require_nodes(nodes: int | None) -> int | None:
    """A limit on nodes, cut down to what a `Budget` can count."""
    return None if nodes is None else min(require_whole("nodes", nodes, 1), 1 << 60)


def require_seconds(seconds: float | None) -> float | None:
    return None if seconds is None else require_positive("seconds", seconds)


def require_memory(memory: float | None) -> float | None:
    return None if memory is None else require_positive("memory", memory)


def check_function(strategy: object, field: Any, value: object) -> None:
    """An attrs validator for a function or None."""
    if not (value is None or callable(value)):
        raise ArgumentError(f"{field.name} must be a function, not {show(value)}")


def require_flag(name: str, value: object, error: type[GameError] = InvalidStateError) -> bool:
    """True or False, and nothing that is merely truthy, such as "no"."""
    value = native(value)
    if not isinstance(value, bool):
        raise error(f"{name} must be True or False, not {show(value)}")
    return value


def require_player(name: str, value: object, error: type[GameError] = InvalidStateError) -> Player:
    """One of the two players."""
    if not isinstance(value, Player):
        raise error(f"{name} must be Player.FIRST or Player.SECOND, not {show(value)}")
    return value


def require_seed(seed: object) -> int | str | None:
    """A seed that gives the same numbers in every process."""
    seed = native(seed)
    if seed is None or isinstance(seed, str):
        return seed
    if isinstance(seed, SupportsIndex):
        return operator.index(seed)
    raise ArgumentError(f"seed must be a whole number, text or None, not {show(seed)}")


def seed_or_new(seed: object) -> int | str:
    """A checked seed, or a new one in place of None, for work that derives many seeds from it."""
    checked = require_seed(seed)
    return random.SystemRandom().getrandbits(48) if checked is None else checked


def require_result(game: object, hook: str, result: object, kind: type, wanted: str) -> None:
    """Refuse what a game's hook returned, before it can turn into a wrong answer."""
    if not isinstance(result, kind):
        raise InvalidStateError(
            f"{type(game).__name__}.{hook}() must return {wanted}, not {show(result)}: "
            "combgames.testing.check_game finds such slips"
        )
