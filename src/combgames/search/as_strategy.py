"""Whatever may stand for a strategy: a `Strategy`, a level's name or a plain function."""

from __future__ import annotations

import inspect
import random
from collections.abc import Callable
from typing import Any, TypeVar

import attrs

from combgames.core.errors import ArgumentError
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.strategy import Decision, Strategy, StrategyLike, begin
from combgames.core.text import show

M = TypeVar("M")


def as_strategy(strategy: StrategyLike) -> Strategy:
    """A `Strategy` as it is, a level by its name, or a function wrapped as a strategy.

    The function takes `(state)` or `(state, rng)`, and returns a move or a `Decision`. A second
    parameter that has a default, as in `(state, depth=3)`, keeps it unless it is called `rng`.
    """
    if isinstance(strategy, Strategy):
        return strategy
    if isinstance(strategy, str):
        from combgames.search.level import level  # It loads every search.

        return level(strategy)
    if isinstance(strategy, type) and issubclass(strategy, Strategy):
        raise ArgumentError(f"pass a strategy, not its class: write {strategy.__name__}()")
    if not callable(strategy):
        raise ArgumentError(
            "expected a Strategy, a level's name or a function (state, rng) -> move, "
            f"not {show(strategy)}"
        )
    return _Function(strategy, takes_rng(strategy))


def takes_rng(function: Callable[..., Any]) -> bool:
    """Whether to call a function with `(state, rng)`, and not `(state)`. It must take one."""
    try:
        signature = inspect.signature(function)
    except ValueError:
        return True  # Some built-in functions have no signature.

    def takes(*arguments: str) -> bool:
        try:
            signature.bind(*arguments)
        except TypeError:
            return False
        return True

    if takes("state", "rng"):
        second = list(signature.parameters.values())[:2][-1]
        return second.default is second.empty or second.name == "rng"
    if takes("state"):
        return False
    raise ArgumentError(f"{_name_of(function)} must take (state) or (state, rng)")


@attrs.frozen
class _Function(Strategy):
    function: Callable[..., Any]
    takes_rng: bool

    @property  # type: ignore[misc]
    def name(self) -> str:
        return _name_of(self.function)

    def choose(self, state: State[M], rng: random.Random | None = None) -> M:
        given = self._call(state, rng)
        move: M = given.move if isinstance(given, Decision) else given
        return move

    def decide(self, state: State[M], rng: random.Random | None = None) -> Decision[M]:
        given = self._call(state, rng)
        if isinstance(given, Decision):
            return given
        return Decision(seam(state).legal(given), f"{self.name} chose it.")

    def _call(self, state: State[Any], rng: random.Random | None) -> Any:
        rng = begin(self, state, rng)
        return self.function(state, rng) if self.takes_rng else self.function(state)


def _name_of(function: Callable[..., Any]) -> str:
    return str(getattr(function, "__name__", type(function).__name__))
