"""The one analysis loop. `decide`, `think`, `rank` and `review` are short functions over it.

An engine is a strategy that can be asked a `Question`. It answers with ever better results, until
its budget is spent or it has nothing more to learn.
"""

from __future__ import annotations

import random
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any, Generic, TypeAlias, TypeGuard, TypeVar

import attrs

from combgames.core.budget import Budget
from combgames.core.record import Record
from combgames.core.state import State
from combgames.core.strategy import Decision, Strategy, begin
from combgames.core.table_store import TableStore

M = TypeVar("M")

Stop: TypeAlias = Callable[[], object]

# A result is read by calling it, before the engine goes on. So one that nobody reads costs nothing.
# It gives a decision for each move that was asked for, best first.
Result: TypeAlias = Callable[[], list[Any]]

_SHOWN_PLIES = 3


@attrs.frozen
class Question(Generic[M]):
    """What an engine is asked about an unfinished position.

    Attributes:
        top: How many moves to score. None asks for a move to play, as the engine would play it.
        pinned: A move to score as well, however bad it is, if the engine can.
    """

    state: State[M]
    rng: random.Random
    top: int | None = None
    pinned: tuple[M, ...] = ()


class Engine(Strategy):
    """One of the library's searches. Users subclass those, so its own names cannot be theirs."""

    __slots__ = ()

    def decide(self, state: State[M], rng: random.Random | None = None) -> Decision[M]:
        decision: Decision[M] = conclusion(self, Question(state, begin(self, state, rng)))[0]
        return decision

    def _combgames_as_reviewer(self, endgames: TableStore) -> Engine:
        """This engine as a review uses it: with its tables, and nothing left to chance."""
        return self

    def _combgames_budget(self, is_timed: bool) -> AbstractContextManager[Budget]:
        """A new budget for one question, which reports progress while it is open."""
        raise NotImplementedError

    def _combgames_results(self, question: Question[Any], budget: Budget) -> Iterator[Result]:
        """At least one result, and each better than the last."""
        raise NotImplementedError


def results(
    engine: Engine, question: Question[Any], stop: Stop | None = None, seconds: float | None = None
) -> Iterator[Result]:
    """An engine's results on its own budget, which `stop` or `seconds` may cut short.

    `seconds` takes the place of the budget that an engine has when its user gave it none.
    """
    with engine._combgames_budget(is_timed=seconds is not None) as budget:
        budget.stop = stop
        if seconds is not None:
            budget.seconds = min(budget.seconds, seconds)
        yield from engine._combgames_results(question, budget)


def conclusion(
    engine: Engine, question: Question[Any], seconds: float | None = None, stop: Stop | None = None
) -> list[Any]:
    """The decisions that an engine ends with."""
    [last] = deque(results(engine, question, stop, seconds), maxlen=1)
    return last()


def decides_by_results(strategy: Strategy) -> TypeGuard[Engine]:
    """Whether this is an engine, and no user's subclass with a `decide` of its own."""
    return type(strategy).decide is Engine.decide


def plays_by_results(strategy: Strategy) -> TypeGuard[Engine]:
    """The same, and with no `choose` of its own either."""
    is_ours = type(strategy).choose.__module__.startswith("combgames.")
    return is_ours and decides_by_results(strategy)


@attrs.frozen
class SearchDecision(Decision[M]):
    """What `AlphaBeta` decided, or how `rank` scored a move.

    Attributes:
        score: The evaluation at the end of `line`, for the player to move now. It is infinite
            when the search found a forced win or loss, and 0 for a draw. At depth 0 it may be
            no more than the evaluation of the position itself.
        line: The moves that it expects, starting with `move`.
        depth: The plies of the deepest pass that it finished.
        nodes: The positions that it visited.
        margin: The winner's lead with best play, once that is certain in a game with a score.
    """

    score: float
    line: tuple[M, ...]
    depth: int
    nodes: int
    margin: int | None = attrs.field(default=None, kw_only=True, repr=False)


def expectation(line: Record[Any]) -> str:
    """A sentence on the first few replies in a line, if it has any."""
    steps = line._past()[1 : 1 + _SHOWN_PLIES]
    replies = [f"{at.player_name(at.turn)} plays {at.format_move(move)}" for at, move in steps]
    return f" Expected next: {', then '.join(replies)}." if replies else ""
