"""More from a search than its move: `think` shows it at work, and `rank` scores several moves."""

from __future__ import annotations

import inspect
import random
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar, overload

from combgames.core.arguments import require_whole
from combgames.core.errors import ArgumentError, BudgetError
from combgames.core.lazy_moves import how_many
from combgames.core.state import State
from combgames.core.strategy import Decision, StrategyLike, begin
from combgames.core.text import show
from combgames.search.alphabeta import AlphaBeta
from combgames.search.as_strategy import as_strategy
from combgames.search.engine import (
    Engine,
    Question,
    SearchDecision,
    Stop,
    conclusion,
    decides_by_results,
    results,
)
from combgames.search.mcts import MCTS, MCTSDecision
from combgames.search.perfect import Perfect

M = TypeVar("M")

MAX_RANKED_MOVES = 10_000


@overload
def think(
    strategy: AlphaBeta, state: State[M], rng: random.Random | None = None, stop: Stop | None = None
) -> Iterator[SearchDecision[M]]: ...
@overload
def think(
    strategy: MCTS, state: State[M], rng: random.Random | None = None, stop: Stop | None = None
) -> Iterator[MCTSDecision[M]]: ...
@overload
def think(
    strategy: StrategyLike,
    state: State[M],
    rng: random.Random | None = None,
    stop: Stop | None = None,
) -> Iterator[Decision[M]]: ...
def think(
    strategy: StrategyLike,
    state: State[M],
    rng: random.Random | None = None,
    stop: Stop | None = None,
) -> Iterator[Decision[M]]:
    """A decision each time that the strategy knows more. The last is the one to play.

    `AlphaBeta` gives one for each depth, `MCTS` and the levels one now and then, and any other
    strategy just one. Left to finish, the last is what `decide` gives. The work is done while the
    iterator is read, with no thread, and `seconds=` runs on while your loop handles a decision.

    A search that is stopped gives its best move so far, and `Perfect` a guess, whose reason says
    so. A stop cannot cut short one call of your own code, or a strategy with its own `decide`.

    Args:
        strategy: Who thinks.
        state: An unfinished position.
        rng: As in `decide`.
        stop: A function such as an Event's `is_set`. Once it gives true, the library's searches
            end within about 50 ms. There is always at least one decision.
    """
    player = as_strategy(strategy)
    rng, stop = begin(player, state, rng), _require_stop(stop)
    if decides_by_results(player):
        return (result()[0] for result in results(player, Question(state, rng), stop))
    return (player.decide(state, rng) for _ in range(1))


def _require_stop(stop: Any) -> Stop | None:
    if stop is None:
        return None
    try:
        with suppress(ValueError):  # Some built-in functions have no signature.
            inspect.signature(stop).bind()
    except TypeError:
        raise ArgumentError(
            f"stop must be a function of no arguments, such as event.is_set, not {show(stop)}"
        ) from None
    checked: Stop = stop
    return checked


@overload
def rank(
    strategy: MCTS, state: State[M], top: int | None = None, *, rng: random.Random | None = None
) -> list[MCTSDecision[M]]: ...
@overload
def rank(
    strategy: AlphaBeta | Perfect,
    state: State[M],
    top: int | None = None,
    *,
    rng: random.Random | None = None,
) -> list[SearchDecision[M]]: ...
@overload
def rank(
    strategy: StrategyLike,
    state: State[M],
    top: int | None = None,
    *,
    rng: random.Random | None = None,
) -> list[SearchDecision[M]] | list[MCTSDecision[M]]: ...
def rank(
    strategy: StrategyLike,
    state: State[M],
    top: int | None = None,
    *,
    rng: random.Random | None = None,
) -> list[SearchDecision[M]] | list[MCTSDecision[M]]:
    """Decisions for the best moves, best first, each with its own `score` and `line`.

    They come from one search, and every score is for the player to move in `state`. Each of
    `AlphaBeta`'s is that move's own, not a bound, and all are from one depth. `Perfect` puts fast
    wins first, and its lines run to the end, but for 10 plies at most in a draw or by a theory. In
    a game with a score, moves with the same result go by their `margin`, where that is known.

    Args:
        strategy: `AlphaBeta`, `Perfect`, `MCTS`, which ranks by visits and only the moves that it
            tried, or a level, which searches about as far as it does in play, but makes no errors.
        state: An unfinished position.
        top: How many moves to give. By default, all of them.
        rng: As in `decide`.

    Raises:
        BudgetError: The budget is too small to score every move, or there are over 10,000.
    """
    player = require_engine(strategy)
    rng = begin(player, state, rng)
    count = require_rankable(state)
    top = count if top is None else min(require_whole("top", top, 1), count)
    return conclusion(player, Question(state, rng, top))


def require_engine(strategy: StrategyLike) -> Engine:
    """Refuse a strategy that gives moves no score."""
    player = as_strategy(strategy)
    if not isinstance(player, Engine):
        raise ArgumentError(
            f"{player.name} chooses a move but scores none: use AlphaBeta, MCTS, Perfect or a level"
        )
    return player


def require_rankable(state: State[Any]) -> int:
    """The number of moves, if it is not too many to score."""
    count = how_many(state.legal_moves())
    if count > MAX_RANKED_MOVES:
        raise BudgetError(
            f"at most {MAX_RANKED_MOVES:,} moves can be scored, and there are {count:,}: "
            "solve answers a heap game of any size"
        )
    return count
