"""The layouts of users' games: found by visiting every position, or given as functions."""

import dataclasses
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

import attrs
import numpy as np

import combgames as cg
from combgames.core.arguments import require_whole
from combgames.core.lazy_moves import how_many
from combgames.core.player import MAX_MARGIN
from combgames.core.state import require_hashable
from combgames.core.text import show
from combgames.core.walk import Walk
from combgames.rl.layouts import Array, Image, Layout

MAX_POSITIONS = 30_000
MAX_MOVES = 300_000


class Visited(Layout):
    """Each move gets the next action when it is first met, and each fact the next entry."""

    def __init__(self, start: cg.State[Any], as_part: bool = False) -> None:
        super().__init__(start)
        self._actions: dict[Hashable, int] = {}
        self._facts: dict[Hashable, int] = {}
        self._by_key: defaultdict[Hashable, list[cg.State[Any]]] = defaultdict(list)
        for state in _every_position(start, as_part):
            for move in state.legal_moves():
                self._actions.setdefault(move, len(self._actions))
            for fact in _facts_of(state):
                self._facts.setdefault(fact, len(self._facts))
            self._by_key[state.key()].append(state)
            if outcome := state.outcome():
                self.largest_margin = max(self.largest_margin, outcome.margin or 0)
        self.actions, self.shape = max(len(self._actions), 1), (max(len(self._facts), 1),)

    def holds(self, state: Any) -> bool:
        return (
            super().holds(state)
            and all(fact in self._facts for fact in _facts_of(state))
            and all(move in self._actions for move in state.legal_moves())
        )

    def observe(self, state: Any, side: cg.Player) -> Array:
        seen = np.zeros(self.shape, np.int8)
        seen[[self._facts[fact] for fact in _facts_of(state)]] = 1
        return seen

    def moves(self, state: Any) -> dict[int, Any]:
        return {self._actions[move]: move for move in state.legal_moves()}

    def images(self, state: Any) -> Iterator[Image]:
        """The positions with the same `key()`. Two moves match if they lead to the same key."""
        yield from super().images(state)
        ours = self._by_result(state)
        for twin in self._by_key.get(state.key(), ()):
            theirs = self._by_result(twin)
            if {r: len(a) for r, a in ours.items()} == {r: len(a) for r, a in theirs.items()}:
                destinations = np.full(self.actions, -1)
                for result, actions in ours.items():
                    destinations[actions] = theirs[result]
                destinations[destinations < 0] = np.setdiff1d(range(self.actions), destinations)
                yield self.observe(twin, twin.turn), destinations

    def _by_result(self, state: Any) -> dict[Hashable, list[int]]:
        results: defaultdict[Hashable, list[int]] = defaultdict(list)
        for action, move in self.moves(state).items():
            after = state.apply(move)
            results[after.key(), after.turn is state.turn].append(action)
        return results


def _every_position(start: cg.State[Any], as_part: bool) -> list[cg.State[Any]]:
    require_hashable(start)
    walk, moves = Walk(start), 0
    for state, place in walk:
        moves += how_many(state.legal_moves())
        if moves > MAX_MOVES or len(walk.places) > MAX_POSITIONS:
            raise cg.UnsupportedGameError(
                f"{type(start).__name__} has over {MAX_POSITIONS:,} positions or {MAX_MOVES:,} "
                "moves in all, too many to number them unasked: make its encoding with "
                "rl.encoding(start, observe=, actions=, action=)"
            )
        for move in state.legal_moves():
            walk.follow(place, move, state.apply(move))
        if as_part:  # In a sum, a player may move twice running in one part.
            walk.follow(place, None, cg.Sum(state, turn=state.turn.other).parts[0])
    return list(walk.places)


def _facts_of(state: cg.State[Any]) -> list[Hashable]:
    """What a state's fields hold, such as "board[4] is the mover". Together they tell it apart."""
    facts = list(_facts(state, (), state.turn))
    return facts if state.impartial else [*facts, state.turn]


def _facts(value: Any, path: tuple[Hashable, ...], mover: cg.Player) -> Iterator[Hashable]:
    if isinstance(value, cg.Player):
        yield path, "is the mover", value is mover
    elif isinstance(value, frozenset):
        # A set's own order differs from one process to the next.
        members = sorted((tuple(_facts(member, (), mover)) for member in value), key=repr)
        yield from ((path, "has", member) for member in members)
    elif parts := _parts(value):
        for name, part in parts:
            yield from _facts(part, (*path, name), mover)
    else:
        yield path, "is", value


def _parts(value: Any) -> list[tuple[Hashable, Any]]:
    """The items or the fields of a value that has any."""
    if isinstance(value, tuple) or (isinstance(value, str | bytes) and len(value) > 1):
        return list(enumerate(value))
    if attrs.has(type(value)):
        return [(f.name, getattr(value, f.name)) for f in attrs.fields(type(value)) if f.eq]
    if dataclasses.is_dataclass(value):
        return [(f.name, getattr(value, f.name)) for f in dataclasses.fields(value) if f.compare]
    return []


class Given(Layout):
    """A user's own functions. What they return is checked each time."""

    largest_margin = MAX_MARGIN

    def __init__(
        self,
        start: cg.State[Any],
        observe: Callable[[Any], Any],
        actions: int,
        action: Callable[[Any, Any], int],
        symmetries: Callable[[Any], Iterable[tuple[Any, Any]]] | None,
        bounds: tuple[float, float],
    ) -> None:
        super().__init__(start)
        self._observe, self._action, self._symmetries = observe, action, symmetries
        self.actions, self.bounds = actions, bounds
        self.shape = _numbers(observe(start)).shape

    def observe(self, state: Any, side: cg.Player) -> Array:
        return self._checked(self._observe(state), state)

    def moves(self, state: Any) -> dict[int, Any]:
        moves: dict[int, Any] = {}
        for move in state.legal_moves():
            action = require_whole("an action", self._action(state, move), 0, self.actions - 1)
            if moves.setdefault(action, move) is not move:
                both = f"{state.format_move(moves[action])} and {state.format_move(move)}"
                raise cg.ArgumentError(f"the moves {both} both have the action {action}")
        return moves

    def images(self, state: Any) -> Iterator[Image]:
        yield from super().images(state)
        for seen, permutation in self._symmetries(state) if self._symmetries else ():
            if not np.array_equal(np.sort(permutation), np.arange(self.actions)):
                raise cg.ArgumentError(
                    f"a symmetry must list each of the {self.actions:,} actions once, "
                    f"unlike {show(permutation)}"
                )
            yield self._checked(seen, state), np.array(permutation, int)

    def _checked(self, given: Any, state: Any) -> Array:
        seen, (low, high) = _numbers(given), self.bounds
        if seen.shape != self.shape:
            raise cg.ArgumentError(
                f"the observation of {show(state)} has the shape {seen.shape}, "
                f"but that of the start has {self.shape}"
            )
        if (outside := seen[~((low <= seen) & (seen <= high))]).size:
            raise cg.ArgumentError(
                f"the observation of {show(state)} holds {outside[0]:g}, which is not from "
                f"{low:g} to {high:g}: scale it, or pass bounds=(low, high)"
            )
        return seen


def _numbers(given: Any) -> Array:
    try:
        seen = np.array(given, np.float32)
    except (TypeError, ValueError):
        seen = np.empty(0, np.float32)
    if not (seen.ndim and seen.size):
        raise cg.ArgumentError(f"observe must return an array of numbers, not {show(given)}")
    return seen + 0  # This turns -0.0 into 0.0, so that equal arrays make one key.
