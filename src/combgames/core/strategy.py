"""The one interface for whatever chooses moves."""

from __future__ import annotations

import inspect
import random
from collections.abc import Callable
from typing import Any, Generic, TypeAlias, TypeVar

import attrs

from combgames.core.errors import ArgumentError, UnsupportedGameError
from combgames.core.seam import seam
from combgames.core.state import State, require_state, require_unfinished
from combgames.core.text import show

M = TypeVar("M")


@attrs.frozen
class Decision(Generic[M]):
    """A chosen move.

    Attributes:
        move: The move.
        reason: Why it was chosen, in words that a learner can follow.
    """

    move: M
    reason: str


class Strategy:
    """Something that chooses moves. Subclass it and define `decide`.

    Defining `choose` instead works too, with a stock reason, but mypy then expects it to play every
    game. Take all randomness from `rng`, so that a seed replays the game.
    """

    __slots__ = ()

    @property
    def name(self) -> str:
        """What messages call this strategy."""
        return str(getattr(self, "__dict__", {}).get("name", type(self).__name__))

    @name.setter
    def name(self, name: str) -> None:
        vars(self)["name"] = name

    def decide(self, state: Any, rng: random.Random | None = None) -> Decision[Any]:
        """A move for the player to move, with the reason for it."""
        if type(self).choose is Strategy.choose:
            raise ArgumentError(f"{self.name} must define decide(state, rng) or choose(state, rng)")
        move = self.choose(state, begin(self, state, rng))
        return Decision(seam(state).legal(move), f"{self.name} chose it.")

    def choose(self, state: State[M], rng: random.Random | None = None) -> M:
        """A move for the player to move."""
        decision: object = self.decide(state, begin(self, state, rng))
        if not isinstance(decision, Decision):
            raise ArgumentError(
                f"{self.name}.decide must return a Decision(move, reason), not {show(decision)}"
            )
        move: M = decision.move
        return move


StrategyLike: TypeAlias = Strategy | Callable[[Any, random.Random], Any]
"""A `Strategy`, or a plain function `(state, rng) -> move`."""


def begin(
    strategy: Strategy, state: State[Any], rng: random.Random | None, *games: type
) -> random.Random:
    """Check that `strategy` can move in `state`, one of `games` if given. Return the rng to use."""
    require_state(state)
    if games and not isinstance(state, games):
        names = " and ".join(game.__name__ for game in games)
        raise UnsupportedGameError(f"{strategy.name} plays {names}, not {type(state).__name__}")
    require_unfinished(state)
    if rng is None:
        return random.Random()
    if not isinstance(rng, random.Random):
        raise ArgumentError(f"rng must be a random.Random or None, not {show(rng)}")
    return rng


def random_move(state: State[M], rng: random.Random) -> M:
    """A legal move, each as likely as any other."""
    return rng.choice(state.legal_moves())


@attrs.frozen
class RandomMove(Strategy):
    """Plays any game, choosing uniformly among the legal moves."""

    def decide(self, state: State[M], rng: random.Random | None = None) -> Decision[M]:
        move = random_move(state, begin(self, state, rng))
        count = len(state.legal_moves())
        if count == 1:
            return Decision(move, "It is the only legal move.")
        return Decision(move, f"Picked at random from {count:,} legal moves.")


@attrs.frozen
class _Function(Strategy):
    function: Callable[[Any, random.Random], Any]

    @property  # type: ignore[misc]
    def name(self) -> str:
        return str(getattr(self.function, "__name__", type(self.function).__name__))

    def choose(self, state: State[M], rng: random.Random | None = None) -> M:
        given = self.function(state, begin(self, state, rng))
        move: M = given.move if isinstance(given, Decision) else given
        return move

    def decide(self, state: State[M], rng: random.Random | None = None) -> Decision[M]:
        given = self.function(state, begin(self, state, rng))
        if isinstance(given, Decision):
            return given
        return Decision(seam(state).legal(given), f"{self.name} chose it.")


def as_strategy(strategy: StrategyLike) -> Strategy:
    """A `Strategy` as it is, or a plain function `(state, rng) -> move` wrapped as one."""
    if isinstance(strategy, Strategy):
        return strategy
    if isinstance(strategy, type) and issubclass(strategy, Strategy):
        raise ArgumentError(f"pass a strategy, not its class: write {strategy.__name__}()")
    if not callable(strategy):
        raise ArgumentError(
            f"expected a Strategy or a function (state, rng) -> move, not {show(strategy)}"
        )
    function = _Function(strategy)
    try:
        inspect.signature(strategy).bind("state", "rng")
    except TypeError:
        raise ArgumentError(f"{function.name} must take two arguments: (state, rng)") from None
    except ValueError:
        pass  # Some built-in functions have no signature.
    return function
