"""A strategy as an engine: all that does not depend on the protocol."""

import math
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from importlib import metadata
from typing import Any, TextIO

import attrs

from combgames.arena.copies import dismiss
from combgames.arena.play import Foul, describe_error
from combgames.core.arguments import require_seed
from combgames.core.clock import Clock
from combgames.core.errors import UnsupportedGameError
from combgames.core.seam import seam
from combgames.core.state import State, require_state
from combgames.core.strategy import Decision, StrategyLike
from combgames.search.alphabeta import AlphaBeta
from combgames.search.as_strategy import as_strategy, choose_on_clock
from combgames.search.engine import (
    Question,
    Stop,
    plays_by_results,
    results,
)

LEAST_TIME = 0.001  # seconds

_RESERVE = 0.1  # seconds, since a search stops a little late


@attrs.frozen
class Limits:
    """What the other side allows for a move. A strategy's own limits hold as well."""

    seconds: float | None = None
    clock: Clock | None = None
    depth: int | None = None
    nodes: int | None = None


def even_share(seconds: float, moves: int) -> float:
    """The time for each of so many moves, which must all be made in so many seconds."""
    return max((seconds - _RESERVE) / moves, LEAST_TIME)


class Bot:
    """The strategy that is being served."""

    def __init__(self, strategy: StrategyLike, seed: int | str | None) -> None:
        self.strategy = as_strategy(strategy)
        self.name = " ".join(self.strategy.name.split())
        self._rng = random.Random(require_seed(seed))

    def decisions(
        self, state: State[Any], limits: Limits, stop: Stop | None = None
    ) -> Iterator[Decision[Any]]:
        """Ever better decisions, each with a legal move.

        Raises:
            Foul: The strategy raised, or gave an illegal move.
        """
        try:
            for decision in self._think(state, limits, stop):
                move = seam(state).legal(decision.move)
                yield decision if move == decision.move else Decision(move, decision.reason)
        except (Exception, SystemExit) as error:
            raise Foul(f"{self.name} failed with {describe_error(error)}") from error

    def _think(
        self, state: State[Any], limits: Limits, stop: Stop | None
    ) -> Iterator[Decision[Any]]:
        strategy, clock = self.strategy, limits.clock
        seconds = _least(limits.seconds, clock.share(state.turn) if clock else None)
        if plays_by_results(strategy):
            if isinstance(strategy, AlphaBeta):
                depth = _least(strategy.depth, limits.depth)
                nodes = _least(strategy.nodes, limits.nodes)
                strategy = attrs.evolve(strategy, depth=depth, nodes=nodes)
            if seconds and seconds < math.inf and len(state.legal_moves()) == 1:
                seconds = LEAST_TIME
            for result in results(strategy, Question(state, self._rng), stop, seconds):
                yield result()[0]
        elif seconds and seconds < math.inf:
            move = choose_on_clock(strategy, state, self._rng, clock or Clock(seconds))
            yield Decision(move, "")
        else:
            yield strategy.decide(state, self._rng)


def _least(*limits: float | None) -> Any:
    return min((limit for limit in limits if limit is not None), default=None)


def require_game(server: str, start: State[Any], *games: type) -> None:
    require_state(start)
    if not isinstance(start, games):
        names = " and ".join(game.__name__ for game in games)
        raise UnsupportedGameError(f"{server} serves {names}, not {type(start).__name__}")


@contextmanager
def serving(bot: Bot, output: TextIO | None) -> Iterator[TextIO]:
    """The stream for answers. What the bot prints is kept out of it."""
    output = sys.stdout if output is None else output
    try:
        with redirect_stdout(sys.stderr) if output is sys.stdout else nullcontext():
            yield output
    finally:
        dismiss(bot.strategy)


def version() -> str:
    try:
        return metadata.version("combgames")
    except metadata.PackageNotFoundError:  # It is run from a copy of its source.
        return "unknown"
