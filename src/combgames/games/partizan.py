"""What the built-in partizan games share: Left and Right, and play by values."""

from __future__ import annotations

from typing import Any, TypeVar

import attrs

from combgames.core.budget import Budget
from combgames.core.errors import BudgetError
from combgames.core.player import Player
from combgames.core.seam import Answer
from combgames.games.built_in import BuiltInSeam, BuiltInState
from combgames.games.by_values import SIDES, Table
from combgames.theory.grundy import budget_for
from combgames.theory.partizan.positions import PartizanSeam

M = TypeVar("M")
S = TypeVar("S", bound=BuiltInState[Any])

_BUDGET_BEFORE_SEARCH = 30_000_000


class PartizanState(BuiltInState[M]):
    """A game between Left and Right, in which a player with no move loses."""

    __slots__ = ()

    def player_name(self, player: Player) -> str:
        return SIDES[player]


class BuiltInPartizanSeam(BuiltInSeam[M], PartizanSeam[M]):
    def with_turn(self, turn: Player) -> Any:
        return changed(self.state, turn=turn)  # type: ignore[type-var]

    def theory(self, budget: Budget) -> Answer[M] | None:
        state = self.state
        try:
            table = Table([state], state.turn, min(budget_for(budget), _BUDGET_BEFORE_SEARCH))
            win = table.winning_choice()
            move = (win or table.partizan_choices()[0]).move
            reason = table.explain(win, f"Play {state.format_move(move)}")
        except BudgetError:
            return None  # A search for the winner alone reaches further than one for the value.
        return Answer(state.turn if win else state.turn.other, move, reason, None)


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
