"""More from a search than its move: `think` shows it at work, and `rank` scores several moves."""

from __future__ import annotations

import inspect
import math
import random
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar, overload

from combgames.core.arguments import require_whole
from combgames.core.budget import UNLIMITED
from combgames.core.errors import ArgumentError, BudgetError
from combgames.core.player import Player
from combgames.core.progress import reporting
from combgames.core.record import Record
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.strategy import Decision, StrategyLike, begin
from combgames.core.text import counted, show
from combgames.search.alphabeta import (
    AlphaBeta,
    SearchDecision,
    Stop,
    expectation,
    look_ahead,
    rank_by_search,
)
from combgames.search.as_strategy import as_strategy
from combgames.search.level import Level, StoppedError, interrupter, nodes_at, think_at
from combgames.search.mcts import MCTS, MCTSDecision, rank_by_sampling, simulate
from combgames.search.perfect import Perfect, solver_of
from combgames.search.solver import Solver, solving_budget

M = TypeVar("M")

MAX_RANKED_MOVES = 10_000

_LONGEST_WIN = 200  # plies shown of an exact line
_LONGEST_DRAW = 10
_GLANCE = AlphaBeta(seconds=0.005)


def think(
    strategy: StrategyLike,
    state: State[M],
    rng: random.Random | None = None,
    stop: Stop | None = None,
) -> Iterator[Decision[M]]:
    """A decision each time that the strategy knows more. The last is the one to play.

    `AlphaBeta` gives one for each depth, `MCTS` and the levels one now and then, and any other
    strategy just one. Left to finish, the last is what `decide` gives. The work is done while the
    iterator is read, with no thread.

    Args:
        strategy: Who thinks.
        state: An unfinished position.
        rng: As in `decide`.
        stop: A function such as an Event's `is_set`. Once it gives true, the library's searches
            end within about 50 ms, or later if `Perfect` has many positions to free. There is
            always at least one decision.
    """
    player = as_strategy(strategy)
    rng, stop = begin(player, state, rng), _require_stop(stop)
    decide = type(player).decide  # A subclass may decide in a way of its own.
    if isinstance(player, AlphaBeta) and decide is AlphaBeta.decide:
        return look_ahead(player, state, stop)
    if isinstance(player, MCTS) and decide is MCTS.decide:
        return simulate(player, state, rng, stop)
    if isinstance(player, Level):
        return think_at(player, state, rng, stop)
    if isinstance(player, Perfect) and decide is Perfect.decide:
        return _solve_or_guess(player, state, stop)
    return (player.decide(state, rng) for _ in range(1))


def _require_stop(stop: Any) -> Stop:
    if stop is None:
        return lambda: False
    try:
        with suppress(ValueError):  # Some built-in functions have no signature.
            inspect.signature(stop).bind()
    except TypeError:
        raise ArgumentError(
            f"stop must be a function of no arguments, such as event.is_set, not {show(stop)}"
        ) from None
    checked: Stop = stop
    return checked


def _solve_or_guess(perfect: Perfect, state: State[M], stop: Stop) -> Iterator[Decision[M]]:
    heed = interrupter(stop)
    with reporting(perfect.progress, "nodes", perfect.nodes) as report:
        try:
            answer = solver_of(perfect, lambda done: (report(done), heed(done))).best(state)
        except StoppedError:
            # Given from in here, the move need not wait for the search's memory to be freed.
            reason = "It was stopped before the position was solved, so this move is a guess."
            yield Decision(_GLANCE.choose(state), reason)
            return
    yield Decision(answer.move, answer.reason)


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

    They come from one search, and every score is for the player to move in `state`.

    Args:
        strategy: `AlphaBeta`, `Perfect`, a level, or `MCTS`, which ranks only the moves it tried.
        state: An unfinished position.
        top: How many moves to give. By default, all of them.
        rng: As in `decide`.

    Raises:
        BudgetError: The budget is too small to score every move, or there are over 10,000.
    """
    player = require_judge(strategy)
    rng = begin(player, state, rng)
    count = require_rankable(state)
    top = count if top is None else min(require_whole("top", top, 1), count)
    if isinstance(player, Level):
        return _rank_at(player, state, top, rng)
    if isinstance(player, AlphaBeta):
        return rank_by_search(player, state, top)
    if isinstance(player, MCTS):
        return rank_by_sampling(player, state, rng)[:top]
    with reporting(player.progress, "nodes", player.nodes) as report:
        return _rank_exactly(solver_of(player, report), state, top)


def require_judge(strategy: StrategyLike) -> AlphaBeta | MCTS | Perfect | Level:
    """Refuse a strategy that gives moves no score."""
    player = as_strategy(strategy)
    if not isinstance(player, AlphaBeta | MCTS | Perfect | Level):
        raise ArgumentError(
            f"{player.name} chooses a move but scores none: use AlphaBeta, MCTS, Perfect or a level"
        )
    return player


def require_rankable(state: State[Any]) -> int:
    """The number of moves, if it is not too many to score."""
    count = len(state.legal_moves())
    if count > MAX_RANKED_MOVES:
        raise BudgetError(
            f"at most {MAX_RANKED_MOVES:,} moves can be scored, and there are {count:,}: "
            "solve answers a heap game of any size"
        )
    return count


def search_of(level: Level, state: State[Any]) -> AlphaBeta:
    """A level's search without its slips, and with room to score every move."""
    return AlphaBeta(level.depth, nodes_at(level, state) + 50 * len(state.legal_moves()))


def _rank_at(
    level: Level, state: State[M], top: int, rng: random.Random
) -> list[SearchDecision[M]] | list[MCTSDecision[M]]:
    if seam(state).cursor().informed:
        return rank_by_search(search_of(level, state), state, top)
    with suppress(BudgetError):
        return _rank_exactly(Solver(solving_budget(nodes_at(level, state))), state, top)
    return rank_by_sampling(MCTS(UNLIMITED), state, rng, nodes_at(level, state))[:top]


def _rank_exactly(solver: Solver, state: State[M], top: int) -> list[SearchDecision[M]]:
    first = solver.best(state).move
    results = {move: _result_of(solver, state, move) for move in state.legal_moves()}

    def merit(move: M) -> tuple[int, bool, float]:
        winner, plies = results[move]
        sign = _sign(state, winner)
        return sign, move == first, -sign * (plies or UNLIMITED)

    decisions = []
    for move in sorted(results, key=merit, reverse=True)[:top]:
        winner, plies = results[move]
        line = exact_line(solver, state, move)
        ignored = seam(state).has_live_counters() or solver.may_be_too_slow(state, move)
        reason = _describe(line, winner, plies, ignored) + expectation(line)
        score = math.inf * _sign(state, winner) if winner is not None else 0.0
        decisions.append(SearchDecision(move, reason, score, line.moves, line.plies, solver.nodes))
    return decisions


def _sign(state: State[Any], winner: Player | None) -> int:
    return 0 if winner is None else 1 if winner is state.turn else -1


def _result_of(solver: Solver, state: State[M], move: M) -> tuple[Player | None, int | None]:
    """The winner after a move, and the plies with that move counted, where they are known."""
    after = seam(state).after(move)
    if (outcome := after.outcome()) is not None:
        return outcome.winner, 1
    answer = solver.best(after)
    return answer.winner, None if answer.plies is None else answer.plies + 1


def exact_line(
    solver: Solver, state: State[M], move: M, most: int = _LONGEST_WIN
) -> Record[State[M]]:
    """A move and best play after it, as far as the budget goes. A draw may never end."""
    line = Record(state).play(move)
    with suppress(BudgetError):
        while not line.state.is_terminal():
            answer = solver.best(line.state)
            if line.plies >= (_LONGEST_DRAW if answer.plies is None else most):
                break
            line = line.play(answer.move)
    return line


def _describe(line: Record[Any], winner: Player | None, plies: int | None, ignored: bool) -> str:
    if line.plies == 1 and line.state.is_terminal():
        return f"It ends the game. {line.state.describe()}."
    if winner is None:
        return "After this move best play leads to a draw."
    length = "" if plies is None else f" in {counted(plies, 'ply', 'plies')}"
    caveat = ", ignoring the draw counters" if ignored else ""
    return f"After this move {line.start.player_name(winner)} can force a win{length}{caveat}."
