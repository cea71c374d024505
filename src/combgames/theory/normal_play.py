"""Which games the theory of normal play fits, and what to tell the authors of the others."""

from __future__ import annotations

import copy
import dataclasses
import re
from contextlib import suppress
from itertools import combinations
from typing import Any, TypeVar
from weakref import WeakSet

import attrs

from combgames.core.errors import UnsupportedGameError
from combgames.core.lazy_moves import how_many
from combgames.core.player import Player
from combgames.core.seam import Splits, seam
from combgames.core.state import State
from combgames.core.text import show

S = TypeVar("S", bound=State[Any])

SIDES = {Player.FIRST: "Left", Player.SECOND: "Right"}

_MOVES_COMPARED = 1000
_POSITIONS_GLANCED = 50
_THE_OTHER_SIDE = re.compile(r"(^|_)(theirs?|them|opp|opponents?|enemy|enemies|yours)(_|$)")
# A name of either kind may mean something else, but not beside one of the other kind.
_THE_MOVER = re.compile(r"(^|_)(mine|my|me|own|us|ours?|mover|current|active)(_|$)")
_THE_WAITER = re.compile(r"(^|_)(others?|you|your|rivals?|foes?|waiting|inactive|passive)(_|$)")

_KEEP_THEIR_SIDES: WeakSet[type] = WeakSet()  # the classes that have passed the test


def is_sum(state: object) -> bool:
    return isinstance(state, Splits) and state._combgames_is_sum


def no_value(state: State[Any], fault: str) -> UnsupportedGameError:
    """The error for a fault that shows in this position."""
    kind = "Grundy value" if state.impartial else "value"
    name = type(state).__name__
    return UnsupportedGameError(f"{name} has no {kind}, because it {fault} {show(state)}")


def moves_twice(state: State[Any], after: State[Any]) -> UnsupportedGameError:
    """The error for a move that does not pass the turn."""
    error = no_value(state, "lets a player move twice in a row, from")
    if is_sum(after):
        error.args = (f"{error}: write Sum(..., turn=self.turn.other)",)
    return error


def fixed_turn(state: State[Any]) -> UnsupportedGameError:
    """The error for a position that cannot be given to the other player."""
    return UnsupportedGameError(
        f"{type(state).__name__} has no value: that takes a game with no draws, in which "
        "either player may move in any position, so its `turn` must be a field that can be set"
    )


def require_normal_play(state: State[Any]) -> None:
    """Refuse a game that says that it is misère."""
    if seam(state).is_misere():
        raise UnsupportedGameError(
            f"this {type(state).__name__} is misère: the player who cannot move wins, "
            "and values hold only in normal play, where that player loses"
        )


def require_normal_ending(state: State[Any]) -> None:
    """Refuse a finished game that the player to move has not lost."""
    outcome = state.outcome()
    if outcome is None or outcome.winner is None:
        raise no_value(state, "can end in a draw, as in")
    if outcome.winner is state.turn:
        raise no_value(
            state, "is misère or is won by a rule of its own: the player who cannot move wins in"
        )


def require_impartial(state: State[Any]) -> None:
    """Refuse a game that has no Grundy value, as far as that shows without a search."""
    require_normal_play(state)
    if not state.impartial:
        raise UnsupportedGameError(
            f"{type(state).__name__} is not declared impartial, and a partizan game, where the "
            "players have different moves or aims, has no Grundy value, though it may have a "
            "value(); if they have the same, set `impartial = True` in the class"
        )


def have_same_moves(state: State[Any], twin: State[Any]) -> bool:
    """Whether two positions have the same moves, in any order. They need not be hashable."""
    ours, theirs = state.legal_moves(), twin.legal_moves()
    if ours == theirs:
        return True
    if how_many(ours) != how_many(theirs):
        return False
    return all(move in theirs for move in ours[:_MOVES_COMPARED])


def with_turn(state: S, turn: Player) -> S:
    """A position with this player to move. It raises UnsupportedGameError if none can be made."""
    if state.turn is turn:
        return state
    turned: S = seam(state).with_turn(turn)
    if turned.turn is not turn:
        raise fixed_turn(state)
    return turned


def fields_of(state: object) -> dict[str, Any]:
    """The fields that make up a state's value. One that equality ignores may be a cache."""
    game: Any = type(state)
    if attrs.has(game):
        names = [field.name for field in attrs.fields(game) if field.eq]
    elif dataclasses.is_dataclass(game):
        names = [field.name for field in dataclasses.fields(game) if field.compare]
    else:
        names = list(getattr(state, "__dict__", ()))
    return {name: getattr(state, name) for name in names}


def require_partizan(state: State[Any]) -> None:
    """Refuse a game in which either player cannot be given the move by setting `turn`."""
    require_normal_play(state)
    if type(state) not in _KEEP_THEIR_SIDES:
        twin = with_turn(state, state.turn.other)
        if type(state).__module__.startswith("combgames.") or _keeps_its_sides(state, twin):
            _KEEP_THEIR_SIDES.add(type(state))


def _keeps_its_sides(state: State[Any], twin: State[Any]) -> bool:
    """Refuse fields that are kept from the mover's side, as `mine` and `theirs` are.

    To set `turn` would then hand over the pieces too. False if this position cannot tell.
    """
    game, fields = type(state).__name__, fields_of(state)
    fields.pop("turn", None)
    advice = (
        "keep each player's pieces in a field of their own, such as `left` and `right`, "
        "and choose between them by `turn`"
    )
    handed_over = list(filter(_THE_OTHER_SIDE.search, fields))
    if any(map(_THE_MOVER.search, fields)):
        handed_over += filter(_THE_WAITER.search, fields)
    for name in handed_over:
        raise UnsupportedGameError(
            f"{game} has no value as it is written, since its field `{name}` changes hands with "
            f"the turn, and a value lets either player move in any position: {advice}"
        )
    is_one_number = [*map(type, fields.values())] == [int]  # which cannot change hands
    if is_one_number or _heeds_turn(state, twin):
        return True
    if state.is_terminal() and not _opponent_could_move(state, fields):
        return False
    raise UnsupportedGameError(
        f"{game} has no value as it is written, since setting `turn` does not change who moves "
        f"in {show(state)}: {advice}; or if both have the same moves, set `impartial = True`"
    )


def _heeds_turn(state: State[Any], twin: State[Any]) -> bool:
    """Whether the turn has a say in the moves, or in what some move nearby does."""
    if _reads_turn(state):
        return True
    waiting = [(state, twin)]
    for state, twin in waiting:
        if not have_same_moves(state, twin):
            return True
        for move in state.legal_moves()[:_POSITIONS_GLANCED]:
            after, twin_after = state.apply(move), twin.apply(move)
            if seam(twin_after).with_turn(after.turn) != after:
                return True
            if len(waiting) < _POSITIONS_GLANCED:
                waiting.append((after, twin_after))
    return False


def _reads_turn(state: State[Any]) -> bool:
    """Whether the list of moves asks whose turn it is, even where that makes no difference."""
    reads = []

    def turn(watched: object) -> Player:
        reads.append(watched)
        return state.turn

    game, watched = type(state), copy.copy(state)
    watching = type(game.__name__, (game,), {"__slots__": (), "turn": property(turn)})
    object.__setattr__(watched, "__class__", watching)
    watched.legal_moves()
    return bool(reads)


def _opponent_could_move(state: State[Any], fields: dict[str, Any]) -> bool:
    """Whether a finished game goes on, still heedless of the turn, if two fields change places."""
    for one, other in combinations(fields, 2):
        swapped = copy.copy(state)
        object.__setattr__(swapped, one, fields[other])
        object.__setattr__(swapped, other, fields[one])
        with suppress(Exception):  # The two may have nothing to do with each other.
            twin = with_turn(swapped, state.turn.other)
            if not swapped.is_terminal() and not _heeds_turn(swapped, twin):
                return True
    return False
