"""The value of a position in any game."""

from __future__ import annotations

import dataclasses
from abc import abstractmethod
from collections.abc import Hashable
from contextlib import suppress
from typing import Any, TypeVar

import attrs

from combgames.core.arguments import require_whole
from combgames.core.errors import UnsupportedGameError
from combgames.core.player import PLAYERS, Player
from combgames.core.progress import ProgressOption, reporting
from combgames.core.seam import Seam, seam
from combgames.core.state import State, require_hashable, require_state
from combgames.core.text import show
from combgames.theory.grundy import DEFAULT_BUDGET, MAX_BUDGET, Valuer, grundy
from combgames.theory.partizan.arithmetic import STEPS_PER_MOVE, STEPS_PER_POSITION, Arithmetic
from combgames.theory.partizan.forms import Form
from combgames.theory.partizan.value import Value, wrap
from combgames.theory.partizan.work import Recursion, run, working

M = TypeVar("M")


def value(
    state: State[Any], *, budget: int = DEFAULT_BUDGET, progress: ProgressOption = None
) -> Value:
    """The value of a position under normal play, whoever is to move. Left is `Player.FIRST`.

    An impartial game has the nimber that `grundy` gives. Any other game of your own is searched,
    to any depth, with its `turn` field set to each player in each position.

    Args:
        state: A position of a game in which a player with no move loses.
        budget: The most steps to spend. A move costs 20, a comparison of two values 40, and a
            position or a sum some hundreds.
        progress: True for a progress bar, or a function to call with a `Progress`.

    Raises:
        UnsupportedGameError: The theory does not apply: the game is misère, or it can be drawn,
            repeat a position or let a player move twice, or its turn cannot be set.
        BudgetError: The budget ran out.
    """
    require_state(state)
    budget = require_whole("budget", budget, 1, MAX_BUDGET)
    if state.impartial:
        return Value(f"*{grundy(state, budget=budget, progress=progress)}")
    with reporting(progress, "steps", budget) as report, working(budget, report) as work:
        return wrap(Positions(work).form(state))


class PartizanSeam(Seam[M]):
    """The seam of a built-in partizan game, which has a quicker way to its values."""

    @abstractmethod
    def form(self, positions: Positions) -> Form:
        """The value of the position."""

    @abstractmethod
    def with_turn(self, turn: Player) -> Any:
        """The position with this player to move."""


def with_turn(state: State[M], turn: Player) -> State[M]:
    """A position with this player to move. It raises UnsupportedGameError if none can be made."""
    if state.turn is turn:
        return state
    turned: Any = state
    if isinstance(game := seam(state), PartizanSeam):
        turned = game.with_turn(turn)
    else:
        replace: Any = dataclasses.replace if dataclasses.is_dataclass(state) else attrs.evolve
        with suppress(TypeError, ValueError):
            turned = replace(state, turn=turn)
    if turned.turn is not turn:
        raise UnsupportedGameError(
            f"{type(state).__name__} has no value: that takes a game with no draws, in which "
            "either player may move in any position, so its `turn` must be a field that can be set"
        )
    return turned  # type: ignore[no-any-return]


class Positions:
    """Values positions within one budget, and remembers them."""

    def __init__(self, work: Arithmetic) -> None:
        self.work = work
        self.valuer = Valuer(int(work.budget))
        self._tables: dict[Hashable, dict[Any, Form]] = {}
        self._known: dict[Hashable, Form | None] = {}  # None is on the path being searched

    def table(self, *rules: Hashable) -> dict[Any, Form]:
        """Where a built-in game keeps the values that it has found under these rules."""
        return self._tables.setdefault(rules, {})

    def form(self, state: State[Any]) -> Form:
        if isinstance(game := seam(state), PartizanSeam):
            return game.form(self)
        if state.impartial:
            return self.work.named(0, 0, self.valuer.value(state))
        require_hashable(state)
        return self._known.get(_key(state)) or run(self._search(state))

    def options(self, state: State[Any], player: Player) -> list[Form]:
        """The value of each of a player's moves, in their order."""
        turned = with_turn(state, player)
        forms = []
        for move in turned.legal_moves():
            self.work.spend(STEPS_PER_MOVE)
            forms.append(self.form(seam(turned).after(move)))
        return forms

    def _search(self, state: State[Any]) -> Recursion[Form]:
        self.work.spend(2 * STEPS_PER_POSITION)
        both = [with_turn(state, player) for player in PLAYERS]
        keys = [_key(turned) for turned in both]
        self._known.update(dict.fromkeys(keys))
        sides: list[list[Form]] = []
        for turned in both:
            options = []
            for move in turned.legal_moves():
                self.work.spend(STEPS_PER_MOVE)
                after = seam(turned).after(move)
                if after.turn is turned.turn:
                    raise _inapplicable(turned, "lets a player move twice in a row, from")
                key = _key(after)
                option = self._known[key] if key in self._known else (yield self._search(after))
                if option is None:
                    raise _inapplicable(after, "is cyclic: play can come back to")
                options.append(option)
            if not options:
                _require_normal_ending(turned)
            sides.append(options)
        form = self.work.game(*sides)
        self._known.update(dict.fromkeys(keys, form))
        return form


def _key(state: State[Any]) -> Hashable:
    # A key() tells the game as the mover sees it, and two games in one sum may use the same keys.
    return type(state), state.turn, state.key()


def _require_normal_ending(state: State[Any]) -> None:
    outcome = state.outcome()
    if outcome is None or outcome.winner is None:
        raise _inapplicable(state, "can end in a draw, as in")
    if outcome.winner is state.turn:
        raise _inapplicable(
            state, "is misère or is won by a rule of its own: the player who cannot move wins in"
        )


def _inapplicable(state: State[Any], fault: str) -> UnsupportedGameError:
    name = type(state).__name__
    return UnsupportedGameError(f"{name} has no value, because it {fault} {show(state)}")
