"""Submissions as strategies."""

from __future__ import annotations

import itertools
import random
import threading
import weakref
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from copy import copy
from typing import Any, Self, TypeVar

import attrs

from combgames.arena.play import Remote
from combgames.classroom.download import Source, collect
from combgames.classroom.process import Process, SubmissionError, Terms, pack, require_terms
from combgames.classroom.submissions import Submission
from combgames.classroom.watchdog import MAX_OUTPUT
from combgames.core.errors import ArgumentError, MoveError
from combgames.core.progress import ProgressOption, reporting
from combgames.core.state import State
from combgames.core.strategy import Decision, Strategy, StrategyLike, begin
from combgames.core.text import listed, show

M = TypeVar("M")
V = TypeVar("V")

# In how many games in a row a bot may lose its process, for each cause, before it is given up on.
_PATIENCE = {"timeout": 3, "memory": 20, "exit": 20}
GIVEN_UP = "was given up on"
NOT_LOADED = "cannot be loaded"


class Runner:
    """Keeps a submission's process going between moves and games, and replaces one that is lost.

    Attributes:
        last_error: What went wrong most recently.
        final_error: Why no more will be asked of it: it cannot be loaded, or keeps timing out.
        isolation: What its process was under, if it has had one.
    """

    def __init__(
        self,
        submission: Submission,
        terms: Terms,
        final_error: SubmissionError | None = None,
        stop_file: str | None = None,
    ) -> None:
        self.submission, self.terms, self._stop_file = submission, terms, stop_file
        self.last_error: SubmissionError | None = None
        self.final_error = final_error
        if submission.problem:
            self.final_error = SubmissionError(f"{NOT_LOADED}: {submission.problem}", "load")
        self.output = b""
        self.isolation: tuple[str, ...] | None = None
        self._copies: weakref.WeakSet[Runner] = weakref.WeakSet()
        self._game: type | None = None
        self._process: Process | None = None
        self._players: weakref.WeakKeyDictionary[Bot, int] = weakref.WeakKeyDictionary()
        self._numbers = itertools.count(1)
        self._losses: Counter[str] = Counter()  # of its process, in the latest games
        self._lost_last_game = False
        self._lock = threading.RLock()

    def __reduce__(self) -> tuple[Any, ...]:
        return Runner, (self.submission, self.terms, self.final_error)

    def another(self) -> Runner:
        """One with a process of its own."""
        runner = Runner(self.submission, self.terms, self.final_error)
        self._copies.add(runner)
        return runner

    def start(self, state: State[Any] | None) -> None:
        """Load the submission, to play the game of `state`. Failing to sets `final_error`."""
        if type(state) is not self._game:  # A process can import no other game once it is confined.
            self.close()
        if self._process or self.final_error:
            return
        process = self._process = Process(self.submission, self.terms, self._stop_file)
        self._game, self._end_process = type(state), weakref.finalize(self, process.close)
        try:
            self.isolation = process.start(state)
            process.call(self.terms.load_seconds, "load")
        except SubmissionError as error:
            cause = "forbidden" if error.cause == "forbidden" else "load"
            self.final_error = SubmissionError(f"{NOT_LOADED}: it {error}", cause, error.trace)
            self.close()

    def ask(self, bot: Bot, state: State[M], seed: int) -> tuple[M, str]:
        """A legal move and its reason."""
        with self._lock:
            try:
                return self._ask(bot, state, seed)
            except SubmissionError as error:
                self._note(error)
                raise
            except BaseException:  # A reply may be half read.
                self.close()
                raise

    def close_all(self) -> None:
        """End its process, and those that were started for its copies."""
        for runner in self, *self._copies:
            runner.close()

    def close(self) -> None:
        """End the process, and keep what it printed."""
        if process := self._process:
            self.output = (self.output + process.output())[: MAX_OUTPUT + 1]
            self._end_process()
            self._process = None
            self._players.clear()

    def _ask(self, bot: Bot, state: State[M], seed: int) -> tuple[M, str]:
        self.start(state)
        if error := self.final_error:
            raise copy(error)
        assert self._process
        if (player := self._players.get(bot)) is None:
            if not self._lost_last_game:
                self._losses.clear()
            self._lost_last_game = False
            player, others = next(self._numbers), list(self._players.values())
            self._process.call(self.terms.load_seconds, "begin", player, seed, others)
            self._players[bot] = player
        request = "move", player, seed, pack(state)
        (text, reason, bot.gambled), bot.seconds = self._process.call(self.terms.seconds, *request)
        try:
            return state.parse_move(text), reason
        except MoveError as error:  # It changed its copy of the state.
            raise SubmissionError(f"played {show(text)}: {error}", "illegal") from None

    def _note(self, error: SubmissionError) -> None:
        self.last_error = copy(error)  # Its traceback would keep this runner alive.
        error.add_note(f"In the submission {self.submission.name}\n{error.trace}".strip())
        if error.cause in _PATIENCE and not self.final_error:
            self.close()
            self._lost_last_game = True
            self._losses[error.cause] += 1
            if (count := self._losses[error.cause]) == _PATIENCE[error.cause]:
                message = f"{GIVEN_UP} after {count} games in a row in which it {error}"
                self.final_error = SubmissionError(message, error.cause)


class Bot(Remote):
    """Stands for one player in a runner's process. A copy is a new player.

    The first copy gets a process of its own, and copies of that share it. So a tournament has one
    process for each bot, which ends with the tournament.
    """

    def __init__(self, runner: Runner, is_copy: bool = False) -> None:
        self._runner, self._is_copy = runner, is_copy
        self.name = runner.submission.name

    def choose(self, state: State[M], rng: random.Random | None = None) -> M:
        return self._ask(state, rng)[0]

    def decide(self, state: State[M], rng: random.Random | None = None) -> Decision[M]:
        move, reason = self._ask(state, rng)
        return Decision(move, reason or f"{self.name} chose it.")

    def _ask(self, state: State[M], rng: random.Random | None) -> tuple[M, str]:
        seed = begin(self, state, rng).getrandbits(30)
        try:
            return self._runner.ask(self, state, seed)
        except SubmissionError:
            if not self._is_copy:  # The error goes to the user, who may hold it and so this bot.
                self._runner.close()
            raise

    def close(self) -> None:
        self._runner.close_all()

    def __deepcopy__(self, memo: object) -> Bot:
        return Bot(self._runner if self._is_copy else self._runner.another(), is_copy=True)

    def __reduce__(self) -> tuple[Any, ...]:
        return Bot, (self._runner, self._is_copy)

    def __repr__(self) -> str:
        return f"<submission {self.name!r}>"


class _NoSuchName(ArgumentError, KeyError):
    __str__ = ArgumentError.__str__


class ByName(Mapping[str, V]):
    """Something for each submission."""

    _by_name: Mapping[str, V]

    def __getitem__(self, name: str) -> V:
        if name not in self._by_name:
            names = listed(map(show, self._by_name)) or "none"
            raise _NoSuchName(f"there is nothing for {show(name)}: the names are {names}")
        return self._by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)


@attrs.frozen(repr=False, eq=False)
class Bots(ByName[Strategy]):
    """What `load_bots` returns: a strategy for each name. Leaving a `with` block closes it.

    Attributes:
        broken: Why, for each that cannot be loaded. Those forfeit every game.
        skipped: The stray files and folders that were passed over.
    """

    _by_name: Mapping[str, Bot]
    broken: Mapping[str, str]
    skipped: tuple[str, ...]

    def close(self) -> None:
        """End all their processes. A bot that is asked again starts a new one."""
        _close_all(self._by_name.values())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Bots {list(self)}, broken: {list(self.broken)}, skipped: {list(self.skipped)}>"


def _close_all(bots: Iterable[Bot]) -> None:
    for bot in bots:
        bot.close()


def load_bots(
    folder: Source,
    *,
    seconds: float = 1,
    load_seconds: float = 10,
    megabytes: int = 1024,
    allow: str | Iterable[str] = (),
    search: Strategy | Callable[[Any], StrategyLike] | None = None,
    progress: ProgressOption = None,
) -> Bots:
    """A strategy for each submission, for `tournament`, `grade` and `play`.

    Each is loaded once now, to find the broken ones, and has no process again until it is asked
    for a move. When it gives no legal move it raises `SubmissionError`. The arguments, the rules
    and the isolation are those of `mark`.
    """
    terms = require_terms(seconds, load_seconds, megabytes, allow, search)
    submissions, skipped = collect(folder, terms.wanted)
    runners = [Runner(submission, terms) for submission in submissions]
    with reporting(progress, "submissions", len(runners)) as tell:
        for done, runner in enumerate(runners, 1):
            with closing(runner):
                runner.start(None)
            tell(done)
    broken = {r.submission.name: str(r.final_error) for r in runners if r.final_error}
    bots = Bots({runner.submission.name: Bot(runner) for runner in runners}, broken, skipped)
    weakref.finalize(bots, _close_all, list(bots._by_name.values()))
    return bots
