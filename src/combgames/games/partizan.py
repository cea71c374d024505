"""What the built-in partizan games share: Left and Right, and play by values."""

from __future__ import annotations

from typing import Any, TypeVar

import attrs

from combgames.core.budget import Budget
from combgames.core.player import Player
from combgames.core.seam import Answer
from combgames.games.built_in import BuiltInSeam, BuiltInState
from combgames.theory.normal_play import SIDES
from combgames.theory.partizan.positions import PartizanSeam
from combgames.theory.play import answer_for_whole

M = TypeVar("M")
S = TypeVar("S", bound=BuiltInState[Any])


class PartizanState(BuiltInState[M]):
    """A game between Left and Right, in which a player with no move loses."""

    __slots__ = ()

    def player_name(self, player: Player) -> str:
        return SIDES[player]


class BuiltInPartizanSeam(BuiltInSeam[M], PartizanSeam[M]):
    def with_turn(self, turn: Player) -> Any:
        return changed(self.state, turn=turn)  # type: ignore[type-var]

    def theory(self, budget: Budget) -> Answer[M] | None:
        return answer_for_whole(self.state, budget)


def changed(state: S, **changes: object) -> S:
    """A copy of a state with some fields replaced, and none of the constructor's checks."""
    copy = state._combgames_blank()
    for name in attrs.fields_dict(type(state)):  # type: ignore[arg-type]
        setattr(copy, name, changes[name] if name in changes else getattr(state, name))
    copy.__class__ = type(state)
    return copy  # type: ignore[no-any-return]


def turn_argument(turn: Player) -> str:
    """The end of a constructor's call, for a repr."""
    return "" if turn is Player.FIRST else f", turn={turn!r}"
