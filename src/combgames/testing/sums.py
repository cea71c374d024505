"""The laws that `value` and `Sum` rely on."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from combgames.core.budget import Budget
from combgames.core.errors import BudgetError, UnsupportedGameError
from combgames.core.lazy_moves import how_many
from combgames.core.player import PLAYERS
from combgames.core.seam import ends_normally
from combgames.core.state import State
from combgames.core.text import show
from combgames.testing.laws import Fault, call
from combgames.theory.normal_play import fields_of, is_sum, require_partizan
from combgames.theory.partizan.arithmetic import Arithmetic, Memory
from combgames.theory.partizan.notation import brief
from combgames.theory.partizan.positions import Positions
from combgames.theory.parts import Divisible
from combgames.theory.work import rationed

NODES_FOR_SPLITS = 200_000

_NODES_PER_SPLIT = 4000
_MOST_MOVES = 16  # in a position that may be small enough to value


def why_no_value(start: State[Any]) -> str | None:
    """Why `value` refuses a game that is played and won as it requires, if it does."""
    if ends_normally(type(start)) and not start.impartial and "turn" in fields_of(start):
        try:
            require_partizan(start)
        except UnsupportedGameError as error:
            return f"{error}."
    return None


def check_turn_passes(state: State[Any], move: object, after: State[Any]) -> None:
    """A sum does not take its turn from its parts."""
    if is_sum(after) and after.turn is state.turn:
        raise Fault(
            f"apply({show(move)}) returned a Sum in which the same player moves again.",
            "Write Sum(..., turn=self.turn.other).",
        )


def check_split(state: State[Any], budget: Budget) -> None:
    """The parts add up to the value that the position's own moves give it, if that is in reach."""
    if not isinstance(state, Divisible) or is_sum(state):
        return

    def split() -> list[object]:  # A generator runs only now, so a fault has the hook's name.
        return list(state.split())

    parts = call(split)
    if not all(isinstance(part, State) for part in parts):
        raise Fault(f"split() gave {show(parts)}.", "Give a state for each part.")
    if how_many(state.legal_moves()) > _MOST_MOVES:
        return
    with suppress(BudgetError), rationed(budget, _NODES_PER_SPLIT):
        work = Arithmetic(Memory(), budget)
        positions = Positions(work)
        try:
            by_parts = positions.form(state)
            movers = [state.turn] * 2 if state.impartial else PLAYERS
            by_moves = work.game(*(positions.options(state, player) for player in movers))
        except UnsupportedGameError as error:
            raise Fault(f"{error}.", "Only a game that has values can be Divisible.") from None
        if not work.equal(by_parts, by_moves):
            raise Fault(
                f"split() gave {show(parts)}, which add up to {brief(work, by_parts)}, but the "
                f"moves give the position the value {brief(work, by_moves)}.",
                "Keep together whatever one move can affect, and leave out no part with a move.",
            )
