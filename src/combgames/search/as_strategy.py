"""Whatever may stand for a strategy: a `Strategy`, a level's name or number, or a plain function.

A bot asks for what it wants by its parameters: `rng`, `clock` or `time_left`.
"""

from __future__ import annotations

import functools
import inspect
import math
import random
import time
from collections.abc import Callable
from typing import Any, TypeVar

import attrs

from combgames.core.arguments import native
from combgames.core.clock import Clock
from combgames.core.errors import ArgumentError
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.strategy import Decision, Strategy, StrategyLike, begin
from combgames.core.text import show

M = TypeVar("M")

_TIMING = "clock", "time_left"


def as_strategy(strategy: StrategyLike) -> Strategy:
    """A `Strategy` as it is, a level by its name or number, or a function wrapped as a strategy.

    The function takes `(state)` or `(state, rng)`, and returns a move or a `Decision`. A second
    parameter that has a default, as in `(state, depth=3)`, keeps it unless it is called `rng`.
    One called `clock` is given the `Clock` or None, and one called `time_left` a function for the
    seconds that remain. A `Strategy` whose method takes such parameters is wrapped too.
    """
    if isinstance(strategy, Strategy):
        if _is_usual(_method_of(type(strategy))):
            return strategy
        return _wrap(_method_of(strategy), strategy.name)
    if isinstance(strategy := native(strategy), int | str):
        from combgames.search.level import level  # It loads every search.

        return level(strategy)
    if isinstance(strategy, type) and issubclass(strategy, Strategy):
        raise ArgumentError(f"pass a strategy, not its class: write {strategy.__name__}()")
    if not callable(strategy):
        raise ArgumentError(
            "expected a Strategy, a level's name or number, or a function (state, rng) -> move, "
            f"not {show(strategy)}"
        )
    return _wrap(strategy, _name_of(strategy))


def choose_on_clock(strategy: Strategy, state: State[M], rng: random.Random, clock: Clock) -> Any:
    """A strategy's move. One of our searches takes its share of the time, and another is told."""
    from combgames.search.engine import Question, conclusion, plays_by_results

    if plays_by_results(strategy):
        if not (moves := state.legal_moves())[1:]:
            return moves[0]
        return conclusion(strategy, Question(state, rng), clock.share(state.turn))[0].move
    method = _method_of(strategy)
    told = strategy if isinstance(strategy, _Function) else _wrap(method, strategy.name)
    return _move_of(told.call(state, rng, clock)) if told.timing else strategy.choose(state, rng)


@attrs.frozen
class _Function(Strategy):
    function: Callable[..., Any]
    name: str
    rng_as: str | None  # a keyword, "" for the second argument, or None if it takes no rng
    timing: tuple[str, ...]

    def choose(self, state: State[M], rng: random.Random | None = None) -> M:
        move: M = _move_of(self.call(state, begin(self, state, rng), None))
        return move

    def decide(self, state: State[M], rng: random.Random | None = None) -> Decision[M]:
        given = self.call(state, begin(self, state, rng), None)
        if isinstance(given, Decision):
            return given
        return Decision(seam(state).legal(given), f"{self.name} chose it.")

    def call(self, state: State[Any], rng: random.Random, clock: Clock | None) -> Any:
        keywords: dict[str, object] = {self.rng_as: rng} if self.rng_as else {}
        if "clock" in self.timing:
            keywords["clock"] = clock
        if "time_left" in self.timing:
            flag_falls = time.perf_counter() + (clock.left(state.turn) if clock else math.inf)
            keywords["time_left"] = lambda: max(flag_falls - time.perf_counter(), 0.0)
        if self.rng_as == "":
            return self.function(state, rng, **keywords)
        return self.function(state, **keywords)


class _PlainFunction(_Function):
    """It has no memory that could be copied, so all the games of a tournament share it."""

    def __deepcopy__(self, memo: object) -> _PlainFunction:
        return self


def _wrap(function: Callable[..., Any], name: str) -> _Function:
    kind = _PlainFunction if inspect.isfunction(function) else _Function
    try:
        signature = inspect.signature(function)
    except ValueError:
        return kind(function, name, "", ())  # Some built-in functions have no signature.
    names = list(signature.parameters)
    timing = tuple(wanted for wanted in _TIMING if wanted in names[1:])
    keywords = dict.fromkeys(timing)
    if _takes(signature, "state", "rng", **keywords):
        second = signature.parameters[names[:2][-1]]
        if second.default is second.empty or second.name == "rng":
            return kind(function, name, "", timing)
    if "rng" in names and _takes(signature, "state", rng=None, **keywords):
        return kind(function, name, "rng", timing)
    if _takes(signature, "state", **keywords):
        return kind(function, name, None, timing)
    raise ArgumentError(f"{name} must take (state) or (state, rng)")


def _takes(signature: inspect.Signature, *arguments: object, **keywords: object) -> bool:
    try:
        signature.bind(*arguments, **keywords)
    except TypeError:
        return False
    return True


@functools.lru_cache(maxsize=256)
def _is_usual(method: Callable[..., Any]) -> bool:
    """Whether a class's `choose` or `decide` can be called as `Strategy`'s own is."""
    if not inspect.isfunction(method):
        return True
    signature = inspect.signature(method)
    second = list(signature.parameters)[2:3]
    return _takes(signature, "self", "state", "rng") and second not in (["clock"], ["time_left"])


def _method_of(strategy: Any) -> Any:
    """Whichever of `choose` and `decide` was last defined for a strategy, or for its class."""
    kind = strategy if isinstance(strategy, type) else type(strategy)
    own = next(vars(base) for base in kind.__mro__ if {"choose", "decide"} & vars(base).keys())
    return strategy.choose if "choose" in own else strategy.decide


def _move_of(given: object) -> Any:
    return given.move if isinstance(given, Decision) else given


def _name_of(function: Callable[..., Any]) -> str:
    return str(getattr(function, "__name__", type(function).__name__))
