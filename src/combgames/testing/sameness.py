"""The laws about positions that a game says are the same: by equality, key, impartiality or sum."""

from __future__ import annotations

import copy
import random
from contextlib import suppress
from typing import Any

from combgames.core.budget import Budget
from combgames.core.errors import BudgetError, UnsupportedGameError
from combgames.core.lazy_moves import how_many
from combgames.core.player import PLAYERS
from combgames.core.seam import ends_normally
from combgames.core.state import State
from combgames.core.text import show
from combgames.testing.laws import MAX_LISTED, Fault, call, first_moves
from combgames.theory.normal_play import fields_of, is_sum, require_partizan
from combgames.theory.partizan.arithmetic import Arithmetic, Memory
from combgames.theory.partizan.notation import brief
from combgames.theory.partizan.positions import Positions
from combgames.theory.parts import Divisible
from combgames.theory.work import rationed

NODES_FOR_SPLITS = 200_000

_NOT_IMPARTIAL = "Remove `impartial = True`, or give both players the same moves and aims."
_MAX_COMPARED = 500  # positions looked at to tell two games apart
_MAX_BRANCHES = 64
_NODES_PER_SPLIT = 4000
_MOST_MOVES = 16  # in a position that may be small enough to value


def result(state: State[Any]) -> str:
    """How the game stands for whoever is to move."""
    outcome = call(state.outcome)
    if outcome is None:
        return "unfinished"
    if outcome.winner is None:
        return "drawn"
    by = "" if outcome.margin is None else f" by {outcome.margin}"
    return f"{'won' if outcome.winner is state.turn else 'lost'}{by} for the mover"


def check_equals(state: State[Any], earlier: State[Any]) -> None:
    """Equal states have equal futures, however each was reached."""
    mine, theirs = first_moves(state), first_moves(earlier)
    if (state.turn, result(state), set(mine)) != (earlier.turn, result(earlier), set(theirs)):
        raise Fault(
            f"It equals {show(earlier)}, reached by other moves, but its turn, moves or outcome "
            "differ.",
            "Keep all that decides the rest of the game in fields, and leave none out of equality.",
        )
    if mine != theirs:
        raise Fault(
            f"Its moves are {show(mine)}, but an equal state lists them as {show(theirs)}.",
            "The order of a set depends on how it was built: loop over sorted(...) instead.",
        )


def with_other_mover(state: State[Any]) -> State[Any] | None:
    """The same position with the other player to move. None if no field holds the turn."""
    if "turn" not in fields_of(state):
        return None
    twin = copy.copy(state)
    object.__setattr__(twin, "turn", state.turn.other)
    return twin


def check_impartial(state: State[Any]) -> None:
    """Either player would have the same moves here."""
    twin = with_other_mover(state)
    # A finished game may keep its winner in a field, so results are compared only after a move.
    if twin is not None and (difference := _other_moves(state, twin)):
        raise Fault(
            f"It is declared impartial, but it matters who is to move: {difference}.",
            _NOT_IMPARTIAL,
        )


def check_impartial_move(state: State[Any], move: object, after: State[Any]) -> None:
    """A move passes the turn, and does the same whoever makes it."""
    if after.turn is state.turn:
        raise Fault(
            f"It is declared impartial, but after {show(move)} the same player moves again.",
            "Pass self.turn.other on in apply, or remove `impartial = True`.",
        )
    twin = with_other_mover(state)
    if twin is not None and (difference := _difference(after, call(twin.apply, move))):
        raise Fault(
            f"It is declared impartial, but it matters who plays {show(move)}: then {difference}.",
            _NOT_IMPARTIAL,
        )


def _difference(one: State[Any], other: State[Any]) -> str | None:
    if result(one) != result(other):
        return f"the game is {result(one)} in one case, and {result(other)} in the other"
    return _other_moves(one, other)


def _other_moves(one: State[Any], other: State[Any]) -> str | None:
    mine, theirs = call(one.legal_moves), call(other.legal_moves)
    # The order may differ, so only whole lists can be told apart.
    count = how_many(mine)
    if count != how_many(theirs) or (count <= MAX_LISTED and set(mine) != set(theirs)):
        return f"the moves are {show(mine)} in one case, and {show(theirs)} in the other"
    return None


def check_key(state: State[Any], earlier: State[Any], rng: random.Random, plies: int) -> None:
    """Positions that share a key are the same game. Follow both by moves whose keys match."""
    one, other = state, earlier
    for _ in range(plies):
        if result(one) != result(other):
            raise _clash(state, earlier)
        mine, theirs = _options(one), _options(other)
        if mine is None or theirs is None:
            return
        if mine.keys() != theirs.keys():
            # A key need not catch every symmetry, so this alone proves nothing.
            if _Shapes().differ(one, other):
                raise _clash(state, earlier)
            return
        apart = [key for key in mine if mine[key] != theirs[key]]
        if not apart:
            return
        key = rng.choice(apart)
        one, other = mine[key], theirs[key]


def _clash(state: State[Any], earlier: State[Any]) -> Fault:
    return Fault(
        f"It shares the key {show(state.key())} with {earlier!r:.300}, but the two are different "
        "games for whoever is to move, so a solver would give one the other's result.",
        "Put in the key all that decides the rest of the game, seen from the mover's side.",
    )


def _next_states(state: State[Any]) -> list[tuple[bool, State[Any]]] | None:
    """Whether each move passes the turn, and where it leads. None if there are too many."""
    moves = call(state.legal_moves)
    if how_many(moves) > _MAX_BRANCHES:
        return None
    states = [call(state.apply, move) for move in moves]
    return [(after.turn is not state.turn, after) for after in states]


def _options(state: State[Any]) -> dict[object, State[Any]] | None:
    options = _next_states(state)
    if options is None:
        return None
    return {(passes, call(after.key)): after for passes, after in options}


class _TooLarge(Exception):
    """The trees cannot be compared any deeper."""


class _Shapes:
    """Numbers game trees, cut off at a depth, so that trees of the same shape share a number."""

    def __init__(self) -> None:
        self._numbers: dict[object, int] = {}
        self._known: dict[tuple[State[Any], int], int] = {}

    def differ(self, one: State[Any], other: State[Any]) -> bool:
        try:
            return any(self._of(one, depth) != self._of(other, depth) for depth in range(1, 40))
        except _TooLarge:
            return False

    def _of(self, state: State[Any], depth: int) -> int:
        if (state, depth) not in self._known:
            options = _next_states(state) if depth else []
            if options is None or len(self._known) > _MAX_COMPARED:
                raise _TooLarge
            below = frozenset((passes, self._of(after, depth - 1)) for passes, after in options)
            number = self._numbers.setdefault((result(state), below), len(self._numbers))
            self._known[state, depth] = number
        return self._known[state, depth]


# A position and its parts, on which `value` and `Sum` rely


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
