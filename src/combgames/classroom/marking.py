"""Setting everyone the same test, and seeing each submission through it."""

from __future__ import annotations

import os
import tempfile
import time
from collections import Counter
from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs

from combgames.arena.copies import Original
from combgames.arena.openings import MAX_OPENING_PLIES
from combgames.arena.play import describe_error
from combgames.arena.schedule import Fixture, Venue, schedule
from combgames.arena.tournament import entrants, require_executor
from combgames.arena.workers import Tasks, require_delivery
from combgames.classroom.bots import Bot, Runner
from combgames.classroom.exam import Exam, set_exam
from combgames.classroom.marks import Mark, MarkingError, Marks, add_up
from combgames.classroom.process import Limits, Stopped, pack, require_limits
from combgames.classroom.submissions import (
    PathLike,
    Submission,
    find,
    is_submission,
    name_of,
    read,
    require_path,
)
from combgames.core.arguments import require_whole, seed_or_new
from combgames.core.errors import ArgumentError
from combgames.core.progress import ProgressOption, reporting, require_progress
from combgames.core.state import State, require_state, require_unfinished
from combgames.core.strategy import StrategyLike
from combgames.core.text import counted, show
from combgames.search.as_strategy import as_strategy
from combgames.search.level import level

if TYPE_CHECKING:
    from concurrent.futures import Executor

Opponent: TypeAlias = str | StrategyLike
Opponents: TypeAlias = Opponent | Iterable[Opponent] | Mapping[str, Opponent]

MAX_GAMES = 100_000
MAX_POSITIONS = 10_000

_MAX_TASKS = 64  # in the executor's hands at once, each with a submission's files
_SECONDS_TO_STOP = 10


def mark(
    folder: PathLike,
    start: State[Any],
    *,
    against: Opponents = ("easy", "hard"),
    games: int = 20,
    seconds: float = 1,
    seed: int | str | None = 0,
    opening_plies: int = 0,
    max_plies: int = 1000,
    positions: int = 0,
    load_seconds: float = 10,
    megabytes: int = 1024,
    executor: Executor | None = None,
    progress: ProgressOption = None,
) -> Marks:
    """Play each submission in a folder against the same opponents, openings and seeds.

    A submission is a `.py` file or a folder. It defines `choose(state, rng)`, `choose(state)` or
    one `Strategy` subclass. It runs in a process of its own, and whatever goes wrong there costs
    it that game. This contains accidents, but is no security sandbox.

    Ctrl-C returns the marks that are finished, with the other names in `unmarked`.

    Args:
        folder: Where the submissions are. Nothing in it is changed.
        start: Where each game begins.
        against: Names of levels, or strategies, in a list or in a dict by name.
        games: How many against each opponent, half from each seat.
        seconds: The limit for a move: CPU time, or time asleep, but not time waiting for a core.
        seed: The same seed sets the same games, so a late submission can be marked alike.
        opening_plies: Begin with this many random moves. Each opening is played from both seats.
        max_plies: Stop a game this long after its opening, and score it as a draw.
        positions: Also compare each bot's move with perfect play in up to this many positions.
        load_seconds: The limit for importing a submission, and for making its `Strategy`.
        megabytes: The limit on a bot's memory, on Linux.
        executor: Any `concurrent.futures.Executor`. Its workers need not see the folder.
        progress: True for a progress bar, or a function to call with a `Progress`.

    Raises:
        ArgumentError: An argument is wrong, or cannot be sent to another process.
        MarkingError: A worker died, or the game's own code raised. It holds the marks so far.
    """
    paths, skipped = find(folder)
    limits = require_limits(seconds, load_seconds, megabytes)
    require_executor(executor)
    require_progress(progress)
    paper = _set_paper(start, against, games, seed, limits, opening_plies, max_plies)
    positions = require_whole("positions", positions, 0, MAX_POSITIONS)
    done: dict[str, Mark] = {}

    def results() -> Marks:
        finished = {name: done[name] for name in paths if name in done}
        return Marks(
            finished, skipped, tuple(name for name in paths if name not in done), paper.seed
        )

    def steps() -> Generator[None, None, None]:
        """Mark, pausing for reports, so that an error from `progress` is not taken for ours."""
        try:
            whole = attrs.evolve(paper, exam=(yield from set_exam(start, positions, paper.seed)))
            if executor is None:
                for name, path in paths.items():
                    done[name] = whole.sit(read(name, path))
                    yield
            else:
                yield from _spread(executor, whole, paths, done)
        except ArgumentError:
            raise
        except Exception as error:
            raise MarkingError(
                f"marking stopped after {counted(len(done), 'submission')}, which this "
                f"error's .results holds: {describe_error(error)}",
                results(),
            ) from error

    with (
        suppress(KeyboardInterrupt),
        reporting(progress, "submissions", len(paths)) as tell,
        closing(steps()) as marking,
    ):
        for _ in marking:
            tell(len(done))
    return results()


def check(
    submission: PathLike,
    start: State[Any],
    *,
    against: Opponents = "easy",
    games: int = 4,
    seconds: float = 1,
    load_seconds: float = 10,
    megabytes: int = 1024,
) -> Mark:
    """Try one submission, a file or a folder, as `mark` would. The result prints as feedback."""
    path = require_path(submission)
    if not is_submission(path):
        raise ArgumentError(f"{show(path.name)} is neither a .py file nor a folder with one")
    paper = _set_paper(start, against, games, 0, require_limits(seconds, load_seconds, megabytes))
    return paper.sit(read(name_of(path), path))


@attrs.frozen
class _Paper:
    """The test that everyone sits. In its fixtures the student's name is left blank."""

    venue: Venue
    fixtures: Sequence[Fixture]
    limits: Limits
    seed: int | str
    exam: Exam | None = None

    def sit(self, submission: Submission, stop_file: str | None = None) -> Mark:
        name = submission.name
        while name in self.venue.strategies:
            name += " (submission)"
        with closing(Runner(submission, self.limits, stop_file=stop_file)) as runner:
            runner.start(self.venue.start)
            bot = Bot(runner, is_copy=True)
            players = {**self.venue.strategies, name: Original(bot, name, ())}
            venue, games = attrs.evolve(self.venue, strategies=players), []
            for blank in self.fixtures:
                first, second = blank.first or name, blank.second or name
                fixture = attrs.evolve(blank, first=first, second=second)
                runner.last_error = None
                games.append((venue.game(fixture, venue.play(fixture)), runner.last_error))
            mistakes = self.exam.sit(bot, self.seed) if self.exam else ()
        asked = len(self.exam.questions) if self.exam else 0
        return add_up(submission.name, name, games, asked, mistakes, runner.output, self.limits)

    def sit_in_worker(self, submission: Submission, stop_file: str) -> Mark | None:
        """The mark, or None if marking has been stopped."""
        with suppress(Stopped):
            if not os.path.exists(stop_file):
                return self.sit(submission, stop_file)
        return None


def _set_paper(
    start: State[Any],
    against: Opponents,
    games: int,
    seed: int | str | None,
    limits: Limits,
    opening_plies: int = 0,
    max_plies: int = 1000,
) -> _Paper:
    require_state(start)
    require_unfinished(start)
    pack(start)
    venue = Venue(
        start,
        entrants(_opponents(against), start, least=1),
        require_whole("opening_plies", opening_plies, 0, MAX_OPENING_PLIES),
        require_whole("max_plies", max_plies, 1),
    )
    if (games := require_whole("games", games, 2, MAX_GAMES)) % 2:
        raise ArgumentError(f"games must be even, to play as many from each seat, not {games}")
    seed = seed_or_new(seed)
    fixtures = [game for name in venue.strategies for game in schedule(["", name], games, seed)]
    fixtures.sort(key=lambda fixture: fixture.round)
    return _Paper(venue, fixtures, limits, seed)


def _opponents(against: Any) -> dict[str, StrategyLike]:
    def strategy(opponent: Opponent) -> StrategyLike:
        return level(opponent) if isinstance(opponent, str) else opponent

    if isinstance(against, Mapping):
        named = {name: strategy(opponent) for name, opponent in against.items()}
    else:
        several = isinstance(against, Iterable) and not isinstance(against, str)
        named, seen = {}, Counter[str]()
        for opponent in against if several else [against]:
            bot = as_strategy(strategy(opponent))
            seen[bot.name] += 1
            named[bot.name if seen[bot.name] == 1 else f"{bot.name} #{seen[bot.name]}"] = bot
    require_whole("the number of opponents", len(named), 1)
    return named


def _spread(
    executor: Executor, paper: _Paper, paths: dict[str, Path], done: dict[str, Mark]
) -> Generator[None, None, None]:
    """Give each submission to a worker, and yield as each is marked."""

    def keep(name: str, result: Mark | None) -> None:
        if result is not None:
            done[name] = result

    parcels: dict[str, object] = {"the game": paper.venue.start}
    parcels |= {f"the opponent {show(name)}": bot for name, bot in paper.venue.strategies.items()}
    require_delivery(executor, parcels)
    waiting = list(reversed(paths))
    with tempfile.TemporaryDirectory() as room, Tasks(executor, keep) as tasks:
        stop_file = Path(room, "stop")
        try:
            while waiting or tasks.running:
                while waiting and len(tasks.running) < _MAX_TASKS:
                    name = waiting.pop()
                    tasks.submit(name, paper.sit_in_worker, read(name, paths[name]), str(stop_file))
                if tasks.collect_one():
                    yield
        finally:
            # An executor cannot cancel a task that has begun, but those on this machine see this.
            stop_file.touch()
            deadline = time.monotonic() + _SECONDS_TO_STOP
            while not all(task.done() for task in tasks.running) and time.monotonic() < deadline:
                time.sleep(0.02)
