"""The one interface for whatever chooses moves."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import Any, Generic, TypeAlias, TypeVar

import attrs

from combgames.core.errors import ArgumentError, UnsupportedGameError
from combgames.core.lazy_moves import how_many, pick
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


StrategyLike: TypeAlias = Strategy | str | int | Callable[..., Any]
"""A `Strategy`, a level's name or number, or a function of `state` and perhaps `rng` or `clock`."""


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
    return pick(state.legal_moves(), rng)


@attrs.frozen
class RandomMove(Strategy):
    """Plays any game, choosing uniformly among the legal moves."""

    def decide(self, state: State[M], rng: random.Random | None = None) -> Decision[M]:
        move = random_move(state, begin(self, state, rng))
        count = how_many(state.legal_moves())
        if count == 1:
            return Decision(move, "It is the only legal move.")
        return Decision(move, f"Picked at random from {count:,} legal moves.")
