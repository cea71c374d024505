"""Positions that fall into parts, as far as a seam needs to know them. The rest is theory's."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar

from combgames.core.budget import Budget
from combgames.core.state import State, state_after

_PLIES_GLANCED = 4
_MOVES_GLANCED = 64


class Splits(ABC):
    """A position that is the sum of its parts: a `Divisible` one, or a `Sum`."""

    __slots__ = ()

    _combgames_is_sum: ClassVar[bool] = False

    @abstractmethod
    def split(self) -> Iterable[State[Any]]:
        """Hook: positions whose sum is the same game as this one."""

    @staticmethod
    @abstractmethod
    def _combgames_theory(state: State[Any], budget: Budget) -> Any:
        """`Seam.theory` for a position that splits, or that play soon splits."""


def ends_normally(game: type[State[Any]]) -> bool:
    """Whether a game surely ends only when the mover has no move, and so loses."""
    hooks = game.ending, game.when_stuck, game.outcome
    return hooks == (State.ending, State.when_stuck, State.outcome)


def first_to_split(state: State[Any]) -> Splits | None:
    """This position if it splits, or else one that a glance along a user's game finds."""
    if isinstance(state, Splits):
        return state
    game = type(state)
    if game._combgames_seam is not None or not ends_normally(game):
        return None
    for _ in range(_PLIES_GLANCED):
        moves = state.legal_moves()[:_MOVES_GLANCED]
        places = sorted({0, len(moves) // 2, len(moves) - 1}) if moves else []
        options = [state_after(state, moves[place]) for place in places]
        for option in options:
            if isinstance(option, Splits):
                return option
        if not options:
            break
        state = options[0]
    return None
