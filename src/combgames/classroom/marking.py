"""`mark` and `check`: seeing each submission through the paper, here or in an executor."""

from __future__ import annotations

import os
import tempfile
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from combgames.arena.openings import OpeningLike
from combgames.arena.play import describe_error
from combgames.arena.tournament import require_executor
from combgames.arena.workers import Tasks, ctrl_c_delayed, require_delivery
from combgames.classroom.download import Source, collect, collect_one
from combgames.classroom.marks import Mark, MarkingError, Marks, add_up
from combgames.classroom.paper import Opponents, Paper, Script, require_settings, set_paper
from combgames.classroom.process import Stopped, require_terms
from combgames.classroom.saving import Saved
from combgames.classroom.submissions import PathLike, Submission
from combgames.core.arguments import require_seed, seed_or_new
from combgames.core.errors import ArgumentError
from combgames.core.progress import ProgressOption, reporting, require_progress
from combgames.core.state import State
from combgames.core.strategy import Strategy, StrategyLike
from combgames.core.text import counted, show

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MAX_TASKS = 64  # in the executor's hands at once, each with a submission's files
_SECONDS_TO_STOP = 10


def mark(
    folder: Source,
    start: State[Any],
    *,
    against: Opponents = ("easy", "hard"),
    games: int = 20,
    seconds: float = 1,
    save: PathLike | None = None,
    allow: str | Iterable[str] = (),
    search: Strategy | Callable[[Any], StrategyLike] | None = None,
    positions: int | Iterable[OpeningLike] = 0,
    seed: int | str | None = None,
    opening_plies: int | None = None,
    max_plies: int = 1000,
    load_seconds: float = 10,
    megabytes: int = 1024,
    executor: Executor | None = None,
    progress: ProgressOption = None,
) -> Marks:
    """Play each submission against the same opponents, openings and seeds.

    A submission is a `.py` file, a notebook, a folder or a zip file. It defines `choose(state)`,
    with `rng` and `time_left` if it wants them, or one `Strategy` subclass. It runs in a process of
    its own, and whatever goes wrong there costs it that game. All are read before the first is run.
    Its globals last from game to game, and a `Strategy` is made anew for each.

    Ctrl-C returns the marks that are finished, with the other names in `unmarked`.

    Args:
        folder: The course site's download, as a folder or a zip file. Or one submission, or a list
            of them. Nothing in it is changed.
        start: Where each game begins, before its opening.
        against: Levels by name or number, or strategies, in a list or in a dict by name.
        games: How many against each opponent, half from each seat.
        seconds: The limit for a move: CPU time, or time asleep, but not time waiting for a core.
        save: A folder in which to keep each result as it is finished. Another call goes on with
            the same seed, marks only what is new or changed, and refuses other settings.
        allow: Names such as "AlphaBeta" that a bot may use, besides the rules and `RandomMove`.
            "level" lets in every level, and "evaluate" the game's own, which `search` forbids.
        search: Students hand in `evaluate(state)`, and this plays with it: a strategy such as
            `AlphaBeta(depth=3)`, or a function from an evaluation to a strategy.
        positions: Also compare each bot's move with perfect play: in up to this many positions, or
            in a list of your own, each a state, a record or moves from `start`.
        seed: The same seed sets the same games. By default one is made up, and kept in the result.
            It also seeds a bot's own `random` and `numpy.random`.
        opening_plies: Begin with this many random moves, in place of varied, level openings. Either
            way, each opening is played from both seats. A level one is long enough to be one of a
            million, but at most a third of a random game.
        max_plies: Stop a game this long after its opening, and score it as a draw.
        load_seconds: The limit for importing a submission, and for making its `Strategy`.
        megabytes: The limit on a bot's memory, on Linux.
        executor: Any `concurrent.futures.Executor`. Its workers need not see the folder.
        progress: True for a progress bar, or a function to call with a `Progress`.

    Raises:
        ArgumentError: An argument is wrong, differs from the one in `save`, or cannot be sent to
            another process.
        MarkingError: A worker died, or the game's own code raised. It holds the marks so far.
    """
    terms = require_terms(seconds, load_seconds, megabytes, allow, search)
    settings = require_settings(start, against, games, terms, opening_plies, max_plies, positions)
    require_executor(executor)
    require_progress(progress)
    submissions, skipped = collect(folder, terms.wanted)
    saved = None if save is None else Saved(save, settings)
    earlier = saved.paper(require_seed(seed)) if saved else None
    chosen_seed = earlier.seed if earlier else seed_or_new(seed)
    done: dict[str, Mark] = {}

    def results() -> Marks:
        names = [submission.name for submission in submissions]
        finished = {name: done[name] for name in names if name in done}
        unmarked = tuple(name for name in names if name not in done)
        return Marks(finished, skipped, unmarked, chosen_seed)

    def steps() -> Generator[None, None, None]:
        """Mark, pausing for reports, so that an error from `progress` is not taken for ours."""
        try:
            paper = earlier or set_paper(settings, chosen_seed)
            if saved and not earlier:
                saved.keep_paper(paper)
            yield from _mark_all(paper, submissions, saved, executor, done)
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
        reporting(progress, "submissions", len(submissions)) as tell,
        closing(settings),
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
    allow: str | Iterable[str] = (),
    search: Strategy | Callable[[Any], StrategyLike] | None = None,
    load_seconds: float = 10,
    megabytes: int = 1024,
) -> Mark:
    """Try one submission as `mark` would, in games of its own. The result prints as feedback."""
    terms = require_terms(seconds, load_seconds, megabytes, allow, search)
    found = collect_one(submission, terms.wanted)
    with closing(require_settings(start, against, games, terms)) as settings:
        paper = set_paper(settings, seed="check")
        return add_up(paper, found, paper.sit(found))


def _mark_all(
    paper: Paper,
    submissions: Sequence[Submission],
    saved: Saved | None,
    executor: Executor | None,
    done: dict[str, Mark],
) -> Generator[None, None, None]:
    """Put each mark in `done`, and yield after it."""

    def keep(submission: Submission, script: Script | None) -> None:
        if script is not None:
            with ctrl_c_delayed():
                done[submission.name] = add_up(paper, submission, script)
                if saved:
                    saved.keep_script(paper, submission, script)

    for submission in submissions:
        if saved and (script := saved.script(paper, submission)):
            done[submission.name] = add_up(paper, submission, script)
            yield
    waiting = [submission for submission in submissions if submission.name not in done]
    if executor is None:
        for submission in waiting:
            keep(submission, paper.sit(submission))
            yield
    else:
        yield from _spread(executor, paper, waiting, keep)


def _spread(
    executor: Executor,
    paper: Paper,
    submissions: Sequence[Submission],
    keep: Callable[[Submission, Script | None], None],
) -> Generator[None, None, None]:
    """Give each submission to a worker, and yield as each is marked."""
    settings = paper.settings
    parcels: dict[str, object] = {"the game": settings.start, "the search": settings.terms.search}
    parcels |= {f"the opponent {show(name)}": bot for name, bot in settings.against.items()}
    require_delivery(executor, parcels)
    waiting = list(reversed(submissions))
    with tempfile.TemporaryDirectory() as room, Tasks(executor, keep) as tasks:
        stop_file = Path(room, "stop")
        try:
            while waiting or tasks.running:
                while waiting and len(tasks.running) < _MAX_TASKS:
                    submission = waiting.pop()
                    tasks.submit(submission, _sit_in_worker, paper, submission, str(stop_file))
                if tasks.collect_one():
                    yield
        finally:
            # An executor cannot cancel a task that has begun, but those on this machine see this.
            stop_file.touch()
            deadline = time.monotonic() + _SECONDS_TO_STOP
            while not all(task.done() for task in tasks.running) and time.monotonic() < deadline:
                time.sleep(0.02)


def _sit_in_worker(paper: Paper, submission: Submission, stop_file: str) -> Script | None:
    """The script, or None if marking has been stopped."""
    with suppress(Stopped):
        if not os.path.exists(stop_file):
            return paper.sit(submission, stop_file)
    return None
