"""A round robin."""

from __future__ import annotations

import math
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Any, TypeVar

from combgames.arena.copies import Original, dismiss
from combgames.arena.openings import MAX_OPENING_PLIES, OpeningLike, read_openings
from combgames.arena.play import describe_error
from combgames.arena.results import Tournament, TournamentError, standings_of
from combgames.arena.schedule import Fixture, Report, TournamentGame, Venue, schedule
from combgames.core.arguments import native, require_whole, seed_or_new
from combgames.core.clock import Clock, require_clock
from combgames.core.errors import ArgumentError
from combgames.core.progress import ProgressOption, reporting
from combgames.core.state import State, require_state, require_unfinished
from combgames.core.strategy import StrategyLike
from combgames.core.text import counted, show
from combgames.search.as_strategy import as_strategy

if TYPE_CHECKING:
    from concurrent.futures import Executor

S = TypeVar("S", bound=State[Any])

MAX_STRATEGIES = 200
MAX_GAMES = 10_000_000
DEFAULT_GAMES = 100


def tournament(
    start: S,
    strategies: Mapping[str, StrategyLike],
    *,
    games: int | None = None,
    seed: int | str | None = None,
    executor: Executor | None = None,
    openings: Iterable[OpeningLike] | None = None,
    opening_plies: int = 0,
    clock: Clock | None = None,
    max_plies: int | None = 10_000,
    progress: ProgressOption = None,
) -> Tournament[S]:
    """Play every strategy against every other, and rate them.

    Each game has its own seed and its own deep copy of both strategies, so the results are the
    same on any executor, and the objects passed in never change. Globals, class attributes and
    closures are not copied: keep a bot's memory in an object. Copies share the states and moves
    that a bot holds, so a large table of them costs little. To share all of a bot that never
    changes, give its class `def __deepcopy__(self, memo): return self`.

    A strategy that raises, exits, moves illegally or runs out of time forfeits that game. Ctrl-C
    returns the games that are finished, with `interrupted` set. They are played round by round,
    so each pair has had about as many. Ctrl-C also kills a pool's idle workers, so make a new one.

    Args:
        start: Where each game begins.
        strategies: From 2 to 200, by name.
        games: How many games **each pair** plays, changing seats after each. If it is odd, the
            one named earlier has `Player.FIRST` once more. At most 10 million in all. By default
            it is 100, or two for each of the `openings`.
        seed: The same seed gives the same games. Adding a strategy changes none of the others'.
        executor: Any `concurrent.futures.Executor`. It is left open. Threads are faster only if
            the bots wait on something, such as an engine's process.
        openings: Records, positions, or moves from `start`, as one string or a list. They are
            taken in order, and each is played once from each side, so `games` must be even.
            With more games they go round again. At most 100,000.
        opening_plies: Make up openings of this many random moves instead, level or not. At
            most 1,000.
        clock: The time control, such as `Clock(10, increment=0.1)`. Each game begins with it.
        max_plies: Stop a game this long after its opening, and score it as a draw.
        progress: True for a progress bar, or a function to call with a `Progress`.

    Raises:
        ArgumentError: An argument is wrong, or a strategy cannot be copied or sent to a worker.
        TournamentError: A worker died, or the game's own code raised. It holds the results so far.
    """
    venue = open_venue(start, strategies, max_plies, clock, opening_plies)
    if openings is not None and opening_plies:
        raise ArgumentError("pass openings or opening_plies, not both")
    book = [] if openings is None else read_openings(start, openings)
    if games is None:
        games = 2 * len(book) or DEFAULT_GAMES
    pairs = math.comb(len(strategies), 2)
    games = require_whole("games", games, 1, MAX_GAMES // pairs)
    if games % 2 and (book or opening_plies):
        raise ArgumentError(f"games must be even to play each opening from both sides, not {games}")
    require_executor(executor)
    seed = seed_or_new(seed)
    fixtures = schedule(list(venue.strategies), games, seed, book)
    return play_fixtures(venue, fixtures, games * pairs, seed, executor, progress)


def open_venue(
    start: State[Any],
    strategies: Mapping[str, StrategyLike],
    max_plies: int | None,
    clock: Clock | None,
    opening_plies: int = 0,
) -> Venue:
    """The venue for a user's arguments, each of which is checked."""
    require_state(start)
    require_unfinished(start)
    return Venue(
        start,
        entrants(strategies, start, least=2),
        require_whole("opening_plies", opening_plies, 0, MAX_OPENING_PLIES),
        None if max_plies is None else require_whole("max_plies", max_plies),
        require_clock(clock),
    )


def require_executor(executor: object) -> None:
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise ArgumentError(f"executor must be like ProcessPoolExecutor(), not {show(executor)}")
    if hasattr(executor, "get_executor"):
        raise ArgumentError("pass client.get_executor() as the executor, not the Dask client")


def entrants(
    strategies: Mapping[str, StrategyLike], start: State[Any], least: int
) -> dict[str, Original]:
    """The strategies, checked, and ready to be copied for each game."""
    if not isinstance(strategies, Mapping):
        raise ArgumentError(
            "strategies must be a dict such as {'random': RandomMove(), 'mine': my_bot}, "
            f"not {show(strategies)}"
        )
    require_whole("the number of strategies", len(strategies), least, MAX_STRATEGIES)
    originals, kinds = {}, (State, type(start.legal_moves()[0]))
    for name, strategy in strategies.items():
        if not isinstance(name, str) or not name.strip():
            raise ArgumentError(f"a strategy's name must be some text, not {show(name)}")
        try:
            wrapped = as_strategy(strategy)
        except ArgumentError as error:
            raise ArgumentError(f"{show(name)}: {error}") from None
        ours = Original(wrapped, name, kinds).copy()  # The caller's may change as games go on.
        originals[native(name)] = Original(ours, name, kinds)
    return originals


def play_fixtures(
    venue: Venue,
    fixtures: Iterator[Fixture],
    scheduled: int,
    seed: int | str,
    executor: Executor | None,
    progress: ProgressOption,
    is_enough: Callable[[Mapping[int, TournamentGame[Any]]], bool] = lambda played: False,
) -> Tournament[Any]:
    """Play until the fixtures run out, Ctrl-C is pressed, or the games, by number, are enough."""
    names = list(venue.strategies)
    played: dict[int, TournamentGame[Any]] = {}

    def results() -> Tournament[Any]:
        in_order = tuple(played[number] for number in sorted(played))
        return Tournament(standings_of(names, in_order), in_order, seed, scheduled)

    def keep(fixture: Fixture, report: Report) -> None:
        played[fixture.number] = venue.game(fixture, report)

    def steps() -> Generator[None, None, None]:
        """Play, pausing for reports, so that an error from `progress` is not taken for ours."""
        try:
            if executor is None:
                for fixture in fixtures:
                    keep(fixture, venue.play(fixture))
                    yield
            else:
                from combgames.arena.workers import spread  # Its imports are slow.

                yield from spread(executor, venue, fixtures, keep)
        except ArgumentError:
            raise
        except Exception as error:
            raise TournamentError(
                f"the tournament stopped after {counted(len(played), 'game')}, which this "
                f"error's .results holds: {describe_error(error)}",
                results(),
            ) from error
        finally:
            for original in venue.strategies.values():
                dismiss(original.strategy)

    with (
        suppress(KeyboardInterrupt),
        reporting(progress, "games", scheduled) as tell,
        closing(steps()) as playing,
    ):
        for _ in playing:
            tell(len(played))
            if is_enough(played):
                break
    return results()
