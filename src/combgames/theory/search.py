"""The search that values a position of any game, part by part, from the values of its options.

It serves both theories. A value is a number to one and a form to the other, and anything here.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import Any, Final, Protocol, final

from combgames.core.budget import Budget
from combgames.core.errors import ArgumentError
from combgames.core.player import Player
from combgames.core.seam import Splits, ends_normally, seam
from combgames.core.state import State, require_hashable
from combgames.core.text import show
from combgames.core.words import i64
from combgames.theory.normal_play import (
    fields_of,
    fixed_turn,
    is_sum,
    moves_twice,
    no_value,
    require_normal_ending,
)

MOST_REMEMBERED: Final = 60_000_000  # bytes, by each theory, from one call to the next

_BYTES_PER_POSITION: Final = 160  # beside its fields
_ON_THE_PATH: Final = object()
_FIRST: Final[object] = Player.FIRST
_SECOND: Final[object] = Player.SECOND


class Theory(Protocol):
    """What a search must be told."""

    @property
    def zero(self) -> Any: ...

    def plus(self, a: Any, b: Any, /) -> Any: ...

    def negative(self, value: Any, /) -> Any: ...

    def needs_search(self, state: Any) -> bool:
        """Whether this state's game has no quicker way. It may refuse the game."""

    def without_search(self, state: Any) -> Any: ...

    def settle(self, state: Any, options: list[list[Any]]) -> Any:
        """The value of a position, from Left's options and Right's, or else the mover's alone."""


@final
class Earlier:
    """Values that outlive a search: by the whole state, where a `key()` may leave out rules."""

    def __init__(self) -> None:
        self.values: dict[object, object] = {}
        self.size: i64 = 0

    def add(self, state: object, value: object, size: i64) -> None:
        if self.size + size > MOST_REMEMBERED:
            self.values, self.size = {}, 0
        if size <= MOST_REMEMBERED:
            self.values[state] = value
            self.size += size


@final
class _Game:
    """What is the same for all the states of one class, and the values found for them."""

    def __init__(self, state: Any, is_searched: bool) -> None:
        game: Any = type(state)
        self.sample = state
        self.is_searched = is_searched
        self.splits: bool = issubclass(game, Splits)
        self.is_sum: bool = is_sum(state)
        self.has_key: bool = is_searched and game.key is not State.key
        self.is_impartial: bool = bool(state.impartial)
        self.ends_normally: bool = ends_normally(game)
        self.has_whole_key: bool = self.has_key and seam(state).has_whole_key()
        self.seam: Any = type(seam(state))
        # A key tells the game as the mover sees it, so only an impartial one serves both players.
        self.first: dict[object, object] = {}
        self.second: dict[object, object] = {}
        self.size: i64 = 0
        if is_searched:
            require_hashable(state)
            state.legal_moves()  # which names any fault in what generate_moves returns
            self.size = _BYTES_PER_POSITION + sum(map(sys.getsizeof, fields_of(state).values()))

    def movers(self, state: Any) -> list[Any]:
        """The position with each player to move whose options count."""
        if self.is_impartial:
            return [state]
        is_first = state.turn is _FIRST
        turn = _SECOND if is_first else _FIRST
        twin = self.seam(state).with_turn(turn)
        if twin.turn is not turn:
            raise fixed_turn(state)
        return [state, twin] if is_first else [twin, state]

    def table(self, state: Any) -> dict[object, object]:
        if self.is_impartial or not self.has_key or state.turn is _FIRST:
            return self.first
        return self.second

    def key(self, state: Any) -> object:
        return state.key() if self.has_key else state

    def lasting_name(self, state: Any, key: object) -> object:
        """What `Earlier` knows a position by."""
        if self.has_whole_key:
            return type(state), self.is_impartial or state.turn is _FIRST, key
        return state

    def look_up(self, state: Any, key: object) -> object:
        value = self.table(state).get(key)
        if value is _ON_THE_PATH:
            raise no_value(state, "is cyclic: play can come back to")
        return value

    def reverse(self, state: Any, key: object) -> object:
        """The value, if known, of a position that is the same game for the other player."""
        if self.is_impartial or not self.has_key:
            return None
        value = (self.second if state.turn is _FIRST else self.first).get(key)
        return None if value is _ON_THE_PATH else value

    def keep(self, states: list[Any], keys: list[object], value: object) -> None:
        for place in range(len(states)):
            self.table(states[place])[keys[place]] = value


@final
class Search:
    """Values positions within a budget, each `key()` once. A position costs `cost` nodes."""

    def __init__(self, budget: Budget, earlier: Earlier | None, cost: i64) -> None:
        self.budget = budget
        self.earlier = earlier
        self.cost = cost
        self.games: dict[object, _Game] = {}

    def value(self, theory: Theory, state: Any) -> Any:
        """The value of a position."""
        total = theory.zero
        for part in self.parts(theory, state):
            total = theory.plus(total, self.value_of_part(theory, part))
        return total

    def value_of_part(self, theory: Theory, part: Any) -> Any:
        """The value of one part. It keeps its own stack, so any length of game will do."""
        game = self._game(theory, part)
        key = game.key(part)
        value = self._recall(theory, game, part, key)
        if value is not None:
            return value
        path = [self._learn(theory, game, part, key)]
        while path:
            needed = next(path[-1], None)
            if needed is None:
                path.pop()
            else:
                path.append(needed)
        return game.table(part)[key]

    def parts(self, theory: Any, state: Any) -> list[Any]:
        """The positions whose sum this one is. A part is split again only by another game."""
        if not self._game(theory, state).splits:
            return [state]
        found: list[Any] = []
        for part in state.split():
            if type(part) is not type(state) and self._game(theory, part).splits:
                found += self.parts(theory, part)
            else:
                found.append(part)
        return found

    def known(self, state: Any) -> object:
        """The value found so far for a position of a game that is being searched, or None."""
        game = self.games[type(state)]
        value = game.table(state).get(game.key(state))
        if value is None and self.earlier is not None:
            value = self.earlier.values.get(game.lasting_name(state, game.key(state)))
        return None if value is _ON_THE_PATH else value

    def has_searched(self) -> bool:
        return any(game.is_searched for game in self.games.values())

    def learn_from(self, other: Search) -> None:
        """Take over what a finished search has found, and leave that search as it is."""
        for kind, theirs in other.games.items():
            if kind not in self.games:
                self.games[kind] = _Game(theirs.sample, theirs.is_searched)
            self.games[kind].first.update(theirs.first)
            self.games[kind].second.update(theirs.second)

    def _learn(self, theory: Any, game: _Game, part: Any, key: object) -> Iterator[Any]:
        """Find and keep the value of a part. It yields the learning of each that it waits for."""
        self.budget.spend(self.cost)
        movers = game.movers(part)
        keys = [key if mover is part else game.key(mover) for mover in movers]
        self.budget.hold(game.size * len(movers))
        game.keep(movers, keys, _ON_THE_PATH)
        sides: list[list[object]] = []
        for mover in movers:
            options: list[object] = []
            turn, apply = mover.turn, mover.apply
            for move in mover.generate_moves() if game.ends_normally else mover.legal_moves():
                self.budget.spend(1)
                after = apply(move)
                its_game = self._game(theory, after)
                if after.turn is turn:
                    raise moves_twice(mover, after)
                # A whole position is looked up too, since that costs less than to split it.
                whole = None if its_game.is_sum else its_game.key(after)
                option = its_game.look_up(after, whole) if its_game.is_searched else None
                if option is None:
                    for piece in self.parts(theory, after):
                        kind = self._game(theory, piece)
                        name = whole if piece is after else kind.key(piece)
                        value = self._recall(theory, kind, piece, name)
                        if value is None:
                            yield self._learn(theory, kind, piece, name)
                            value = kind.table(piece)[name]
                        option = value if option is None else theory.plus(option, value)
                    if option is None:
                        option = theory.zero
                    if its_game.splits and its_game.is_searched:
                        self.budget.hold(its_game.size)
                        its_game.table(after)[whole] = option
                options.append(option)
            if not options and not game.ends_normally:
                require_normal_ending(mover)
            sides.append(options)
        value = theory.settle(part, sides)
        game.keep(movers, keys, value)
        if self.earlier is not None:
            for place in range(len(movers)):
                self.earlier.add(game.lasting_name(movers[place], keys[place]), value, game.size)

    def _recall(self, theory: Any, game: _Game, part: Any, key: object) -> object:
        """The value of a part, if it can be had with no search."""
        if not game.is_searched:
            return theory.without_search(part)
        value = game.look_up(part, key)
        if value is not None:
            return value
        if (reverse := game.reverse(part, key)) is not None:
            value = theory.negative(reverse)
        elif self.earlier is not None:
            value = self.earlier.values.get(game.lasting_name(part, key))
        if value is not None:
            game.table(part)[key] = value
        return value

    def _game(self, theory: Any, state: Any) -> _Game:
        game = self.games.get(type(state))
        if game is None:
            if not isinstance(state, State):
                raise ArgumentError(f"apply and split must give game states, not {show(state)}")
            game = _Game(state, not is_sum(state) and theory.needs_search(state))
            self.games[type(state)] = game
        return game
