"""The Grundy value of any impartial game."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import attrs

from combgames.core.arguments import require_whole
from combgames.core.budget import Budget
from combgames.core.errors import BudgetError, UnsupportedGameError
from combgames.core.lazy_moves import how_many
from combgames.core.progress import ProgressOption, reporting, require_progress
from combgames.core.seam import Seam, seam
from combgames.core.state import State, require_state
from combgames.core.text import counted, show
from combgames.theory.nimbers import least_missing

M = TypeVar("M")

DEFAULT_BUDGET = 300_000_000
QUICK_BUDGET = 3_000_000
MAX_BUDGET = 10**18

# What a search costs, in the steps of a table: a move takes time, and a position takes memory.
_STEPS_PER_MOVE = 20
_STEPS_PER_POSITION = 200
_STEPS_PER_REPORT = 100_000
_MOVES_COMPARED = 1000


def budget_for(budget: Budget) -> int:
    return QUICK_BUDGET if budget.left() <= 1_000_000 else DEFAULT_BUDGET


def grundy(
    state: State[Any], *, budget: int = DEFAULT_BUDGET, progress: ProgressOption = None
) -> int:
    """The Grundy value of an impartial position: the size of the Nim heap that it equals.

    It is 0 exactly when the player to move loses. Built-in games answer by formula or period.
    Any other game is searched, each `key()` once, to any depth.

    Args:
        state: A position of a game that declares `impartial = True`, in normal play.
        budget: The most steps to spend on a search, or on one heap game's table. A search spends
            20 on a move and 200 on a position.
        progress: True for a progress bar, or a function to call with a `Progress`.

    Raises:
        UnsupportedGameError: The theory does not apply: the game is partizan or misère, or it can
            be drawn, repeat a position or let a player move twice.
        BudgetError: The budget ran out.
    """
    require_state(state)
    budget = require_whole("budget", budget, 1, MAX_BUDGET)
    return Valuer(budget, require_progress(progress)).value(state)


class ImpartialSeam(Seam[M]):
    """The seam of a built-in impartial game, which knows its values without a search."""

    @abstractmethod
    def value(self, valuer: Valuer) -> int:
        """The Grundy value in normal play."""

    @abstractmethod
    def move_to(self, target: int, valuer: Valuer) -> M:
        """A move to a value below the present one. It ends the game if such a move can."""

    @abstractmethod
    def waiting_move(self) -> M:
        """A move that changes little, for a player who is lost."""

    def is_misere(self) -> bool:
        return False


def why_no_value(state: State[Any]) -> str | None:
    """Why the theory does not apply to a game, as far as that shows without a search."""
    name = type(state).__name__
    if not state.impartial:
        return (
            f"{name} is not declared impartial, and a partizan game, where the players have "
            "different moves or aims, has no Grundy value, though it may have a value(); if they "
            "have the same, set `impartial = True` in the class"
        )
    if isinstance(game := seam(state), ImpartialSeam) and game.is_misere():
        return _misere(name)
    return None


def _misere(name: str) -> str:
    return (
        f"this {name} is misère: the player who cannot move wins, "
        "and Grundy values hold only in normal play, where that player loses"
    )


class _Visit(NamedTuple):
    """A position whose options are being valued."""

    state: State[Any]
    key: Hashable
    moves: Iterator[Any]
    twin_key: Hashable  # of the same position with the other player to move
    values: set[int]


class Valuer:
    """Values positions within one budget, and remembers those that it had to search."""

    def __init__(self, budget: int = DEFAULT_BUDGET, progress: ProgressOption = None) -> None:
        self.budget = budget
        self.progress = progress
        self._steps = 0
        self._next_report = 0
        # None marks a position on the path being searched.
        self._known: dict[Hashable, int | None] = {}

    def value(self, state: State[Any]) -> int:
        """The Grundy value of a position."""
        if reason := why_no_value(state):
            raise UnsupportedGameError(reason)
        if isinstance(game := seam(state), ImpartialSeam):
            return game.value(self)
        known = self._known.get(_key(state))
        if known is not None:
            return known
        with reporting(self.progress, "steps", self.budget) as report:
            return self._search(state, report)

    def move_to(self, state: State[M], target: int) -> M:
        """A move to a value below the present one. By the mex rule, there always is one."""
        if isinstance(game := seam(state), ImpartialSeam):
            move: M = game.move_to(target, self)
            return move
        moves = [move for move in state.legal_moves() if self.value(state.apply(move)) == target]
        return max(moves, key=lambda move: state.apply(move).is_terminal())

    def _search(self, start: State[Any], report: Callable[[int], object]) -> int:
        """Depth first, on a stack of our own, so that a long game cannot overflow Python's."""
        path = [self._enter(start, _key(start), report)]
        while True:
            visit = path[-1]
            for move in visit.moves:
                self._spend(_STEPS_PER_MOVE, report)
                option = visit.state.apply(move)
                _require_alternation(visit.state, option)
                key = _key(option)
                if key not in self._known:
                    path.append(self._enter(option, key, report))
                    break
                known = self._known[key]
                if known is None:
                    raise _inapplicable(option, "is cyclic: play can come back to")
                visit.values.add(known)
            else:
                value = self._known[visit.key] = least_missing(visit.values)
                if self._known.get(visit.twin_key, value) not in (value, None):
                    raise _inapplicable(visit.state, "is partizan: the turn changes the value of")
                path.pop()
                if not path:
                    return value
                path[-1].values.add(value)

    def _enter(self, state: State[Any], key: Hashable, report: Callable[[int], object]) -> _Visit:
        self._spend(_STEPS_PER_POSITION, report)
        moves = state.legal_moves()
        if not moves:
            _require_normal_ending(state)
        twin = _twin(state)
        if twin is not state:
            _require_same_moves(state, moves, twin.legal_moves())
        self._known[key] = None
        return _Visit(state, key, iter(moves), _key(twin), set())

    def _spend(self, steps: int, report: Callable[[int], object]) -> None:
        self._steps += steps
        if self._steps > self.budget:
            raise BudgetError(
                f"the Grundy value was not found within the budget of "
                f"{counted(self.budget, 'step')}, after {counted(len(self._known), 'position')}; "
                "a larger budget= goes further"
            )
        if self._steps >= self._next_report:
            self._next_report = self._steps + _STEPS_PER_REPORT
            report(self._steps)


def _key(state: State[Any]) -> Hashable:
    # Two games in one sum may well use the same keys.
    return type(state), state.key()


def _inapplicable(state: State[Any], fault: str) -> UnsupportedGameError:
    name = type(state).__name__
    return UnsupportedGameError(f"{name} has no Grundy value, because it {fault} {show(state)}")


def _require_alternation(state: State[Any], option: State[Any]) -> None:
    if option.turn is state.turn:
        raise _inapplicable(state, "lets a player move twice in a row, from")


def _require_normal_ending(state: State[Any]) -> None:
    outcome = state.outcome()
    if outcome is None or outcome.winner is None:
        raise _inapplicable(state, "can end in a draw, as in")
    if outcome.winner is state.turn:
        raise UnsupportedGameError(f"{_misere(type(state).__name__)}; see {show(state)}")


def _twin(state: Any) -> State[Any]:
    """The position with the other player to move, or itself if its turn cannot be set."""
    twin: State[Any] = state
    with suppress(TypeError, ValueError):
        twin = attrs.evolve(state, turn=state.turn.other)
    return twin


def _require_same_moves(state: State[Any], ours: Sequence[Any], theirs: Sequence[Any]) -> None:
    if ours == theirs:
        return
    # The order may differ, and moves need not be hashable.
    if how_many(ours) != how_many(theirs) or any(
        move not in theirs for move in ours[:_MOVES_COMPARED]
    ):
        raise _inapplicable(state, "is partizan, not impartial: the players' moves differ in")
