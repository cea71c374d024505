"""The program in a bot's process: it loads one submission, and answers for it.

Requests are pickles on standard input, and replies are lines of JSON on standard output.
"""

import errno
import functools
import importlib.util
import inspect
import io
import json
import os
import pickle
import random
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from itertools import groupby
from pathlib import Path
from types import FrameType
from typing import Any

import combgames
from combgames.arena.play import describe_error
from combgames.classroom import confinement
from combgames.classroom.forbidden import Forbidden, Guard
from combgames.classroom.watchdog import Watchdog
from combgames.core.errors import ArgumentError
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.strategy import Decision, Strategy
from combgames.core.text import listed, show
from combgames.search.as_strategy import as_strategy

MAX_TEXT = 1000  # the characters of a reason or a message
MAX_FRAMES = 8

_CALLERS = __name__, as_strategy.__module__  # the modules between this one and the bot


class _Fault(Exception):
    """Its arguments are a cause, and what the bot did."""


class _Dice(random.Random):
    """A bot's `rng`. `grade` needs to know whether a move was left to chance."""

    used = False

    def random(self) -> float:
        self.used = True
        return super().random()

    def getrandbits(self, k: int, /) -> int:
        self.used = True
        return super().getrandbits(k)


class _Chance:
    """Every other source of chance, since many a bot ignores its `rng`."""

    def __init__(self) -> None:
        entropy = self._entropy = random.Random(0)
        seed = random.Random.seed

        def seed_from_ours(generator: random.Random, a: Any = None, version: int = 2) -> None:
            seed(generator, entropy.getrandbits(64) if a is None else a, version)

        # A generator that is made with no seed, as NumPy's are, takes one from these.
        os.urandom = vars(random)["_urandom"] = entropy.randbytes
        random.Random.seed = seed_from_ours  # type: ignore[method-assign,assignment]
        random.seed = functools.partial(seed_from_ours, vars(random)["_inst"])

    def seed(self, seed: int) -> None:
        self._entropy.seed(seed + 1)
        random.seed(seed)
        for module, function in ("numpy.random", "seed"), ("torch", "manual_seed"):
            if set_seed := getattr(sys.modules.get(module), function, None):
                set_seed(seed)


class _Unpickler(pickle.Unpickler):
    """Notes what a pickle names. A bot that pickles a state needs the same."""

    def __init__(self, packed: bytes) -> None:
        super().__init__(io.BytesIO(packed))
        self.named: list[object] = []

    def find_class(self, module: str, name: str) -> Any:
        self.named.append(super().find_class(module, name))
        return self.named[-1]


class _Host:
    """Does what each request asks. A method returns the words of its reply."""

    def __init__(self, room: Path, entry: str, megabytes: int) -> None:
        self.watchdog = Watchdog(room)
        self._room, self._entry, self._megabytes = room, room / "files" / entry, megabytes
        self._folder = os.path.join(room, "files", "")
        self._players: dict[int, Any] = {}
        self._rng, self._chance = _Dice(), _Chance()
        self._bot: Any = None
        self._search: Any = None
        self._guard = Guard(self._folder, (), ())
        self._frame: FrameType | None = None  # of the last call to the bot
        self._spare = bytes(4 << 20)  # memory, with which to say that there is no more

    def meet(
        self, game: bytes, search: bytes, allow: Sequence[str], private: Sequence[str]
    ) -> list[str]:
        """Import the lecturer's code, and no more after it. The reply is what it must read."""
        folders, unpickler = confinement.pythons_folders(private), _Unpickler(game)
        states, names = unpickler.load()
        for state in states:  # The rules may import or read something when they are first used.
            with suppress(Exception):  # An error in them is for the marker's process to meet.
                str(state.play(state.format_move(state.legal_moves()[0])))
        for name in names:
            importlib.import_module(name)
        games = loaded = confinement.lecturers_modules(folders)
        lecturers = {*names, *(type(state).__module__ for state in states)}
        self._search = pickle.loads(search)
        if self._search is not None:
            loaded = confinement.lecturers_modules(folders)
            lecturers.add(getattr(self._search, "__module__", ""))
        lecturers = {name for name in (*lecturers, *loaded) if not name.startswith("combgames.")}
        self._guard = Guard(os.path.join(self._room, ""), allow, lecturers)
        self._guard.permit(*unpickler.named)
        confinement.limit_imports(folders, loaded, games)
        self._guard.begin(guards_evaluation=self._search is not None and "evaluate" not in allow)
        files = [file for module in games.values() if (file := vars(module).get("__file__"))]
        return [*folders, *files, *combgames.__path__, f"/proc/{os.getpid()}"]

    def confine(self, rules: int | None) -> list[str]:
        """Shut the door, before there is a second thread. The reply is our own isolation."""
        os.environ["TMPDIR"] = os.environ["HOME"] = str(self._room / "scratch")
        if rules is not None:
            confinement.submit(rules)
        self.watchdog.watch(self._megabytes)
        return ["process", "imports", *["memory"] * confinement.limit_memory(self._megabytes)]

    def load(self) -> list[str]:
        os.chdir(folder := self._entry.parent)
        if len(list(folder.iterdir())) > 1:  # A lone file may well be called random.py.
            sys.path.insert(0, str(folder))
        # From `src`, it can also say `from src import helpers`.
        sys.path += [str(above) for above in folder.parents if self._room in above.parents]
        sys.argv[:] = [self._entry.name]
        # As a package, it can also say `from . import helpers`.
        loader = SourceFileLoader("submission", str(self._entry))
        spec: Any = importlib.util.spec_from_file_location(
            loader.name, self._entry, loader=loader, submodule_search_locations=[str(folder)]
        )
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        self._chance.seed(0)
        loader.exec_module(module)
        names = vars(module)
        if self._search is None:
            self._bot = names.get("choose") or self._strategy_class(names)
        elif callable(evaluate := names.get("evaluate")):
            # The guard knows this line for the student's, even if they wrote none of their own.
            self._bot = lambda state: evaluate(state)
        else:
            raise _Fault("load", "defines no function evaluate(state)")
        self.begin(0, 0, [])
        return []

    def begin(self, player: int, seed: int, others: list[int]) -> list[str]:
        """Make a player for a new game, and keep only those others that are still playing."""
        self._frame = None
        self._players = {other: self._players[other] for other in others}
        self._chance.seed(seed)
        choose = self._bot
        if self._search is not None:
            self._guard.permit(bot := as_strategy(self._search(self._bot)))
            choose = bot.choose
        elif isinstance(choose, type):
            bot = choose()
            choose = bot.decide if type(bot).choose is Strategy.choose else bot.choose
        choose = _with_time_left(choose, self.watchdog.time_left)
        try:
            self._players[player] = as_strategy(choose)
        except ArgumentError:
            raise _Fault(
                "load", "has a choose that takes neither (state, rng) nor (state)"
            ) from None
        return []

    def move(self, player: int, seed: int, state: State[Any]) -> list[object]:
        bot = self._players[player]
        rng, self._frame = self._rng, None
        rng.used = False
        if bot.rng_as is not None:
            rng.seed(seed)
        sys.setprofile(self._keep_frame)
        given = bot.call(state, rng, None)
        move, reason = (given.move, given.reason) if isinstance(given, Decision) else (given, "")
        try:
            return [state.format_move(seam(state).legal(move)), str(reason)[:MAX_TEXT], rng.used]
        except Exception as error:  # Not only MoveError: an array raises when compared.
            raise _Fault("illegal", f"returned {show(move)}: {error}") from None

    def answer(self, limit: float, action: str, *arguments: Any) -> list[object]:
        """The cause of a forfeit or None, the seconds that are charged, and the words."""
        try:
            if action == "move":  # Before the clock starts, since it is not the bot's work.
                arguments = *arguments[:-1], pickle.loads(arguments[-1])
            self.watchdog.start(limit)
            cause, words = None, getattr(self, action)(*arguments)
            if (seconds := self.watchdog.stop()) > limit:
                raise _Fault("timeout", too_slow(limit))
            if self._guard.offence:
                raise self._guard.offence
        except BaseException as error:
            if isinstance(error, MemoryError):  # First, since even a number takes memory.
                self._spare = b""
            seconds = self.watchdog.stop()
            cause, words = self._blame(self._guard.offence or error)
            self._guard.offence = None
        return [cause, seconds, words]

    def _keep_frame(self, frame: FrameType, event: str, argument: object) -> None:
        """A frame that is kept still knows the line that it returned from."""
        if event == "call" and frame.f_globals.get("__name__") not in _CALLERS:
            self._frame = frame
            sys.setprofile(None)

    def _blame(self, error: BaseException) -> tuple[str, list[Any]]:
        """The cause, and then what the bot did and the last of its own lines that led to it."""
        is_unmapped = isinstance(error, OSError) and error.errno == errno.ENOMEM
        if out_of_memory := isinstance(error, MemoryError) or is_unmapped:
            confinement.use_spare_memory()  # This process will not be asked again.
        steps = list(traceback.walk_tb(error.__traceback__))
        if self._frame and all(frame is not self._frame for frame, _ in steps):
            steps = [(self._frame, self._frame.f_lineno)]
        lines = [(frame.f_code.co_filename, line) for frame, line in steps]
        cause, what = "error", f"raised {describe_error(error)}"
        if isinstance(error, _Fault):
            cause, what = error.args
        elif isinstance(error, Forbidden):
            cause, what, lines = "forbidden", str(error), error.lines
        elif out_of_memory:
            cause, what = "memory", too_large(self._megabytes)
        elif isinstance(error, SystemExit):
            cause, what = "exit", "called exit()"
        elif isinstance(error, SyntaxError):
            what = f"raised {type(error).__name__}: {error.msg}"
            lines.append((error.filename or str(self._entry), error.lineno or 1))
        own = [
            (Path(file).relative_to(self._folder).as_posix(), line or 1)
            for (file, line), _ in groupby(lines)
            if file.startswith(self._folder)
        ]
        return cause, [what.replace(self._folder, "")[:MAX_TEXT], own[-MAX_FRAMES:]]

    def _strategy_class(self, names: dict[str, Any]) -> type:
        def is_own(kind: type) -> bool:
            file = getattr(sys.modules.get(kind.__module__), "__file__", None) or ""
            return issubclass(kind, Strategy) and file.startswith(self._folder)

        own = {value for value in names.values() if isinstance(value, type) and is_own(value)}
        own -= {base for kind in own for base in kind.__mro__[1:]}
        if len(own) > 1:
            kinds = listed(sorted(kind.__name__ for kind in own))
            raise _Fault("load", f"defines {kinds}: keep one, or add a function choose(state, rng)")
        if not own:
            raise _Fault("load", "defines no function choose(state, rng) and no Strategy subclass")
        return own.pop()


def _with_time_left(choose: Any, time_left: Callable[[], float]) -> Any:
    """The same without its parameter of that name, if it has one. That may even precede `rng`."""
    parameters = dict(inspect.signature(choose).parameters)
    if not parameters.pop("time_left", None):
        return choose

    def timed(*given: object, **named: object) -> Any:
        return choose(**dict(zip(parameters, given, strict=False)), **named, time_left=time_left)

    vars(timed)["__signature__"] = inspect.Signature(list(parameters.values()))
    return timed


def too_slow(limit: float) -> str:
    return f"took more than {limit:g} s"


def too_large(megabytes: int) -> str:
    return f"needed more than {megabytes:,} MB of memory"


def serve(room: str, entry: str, megabytes: str) -> None:
    """Answer requests until there are no more."""
    # The bot gets no input, and all that it prints goes to the file that is standard error.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if sys.platform != "win32":  # A fork must not keep the pipe open once this process has ended.
        os.register_at_fork(after_in_child=lambda: os.dup2(0, replies.fileno()))
    host = _Host(Path(room), entry, int(megabytes))
    with suppress(EOFError, BrokenPipeError):
        while True:
            replies.write(json.dumps(host.answer(*pickle.load(requests))).encode() + b"\n")
            replies.flush()
    host.watchdog.leave()
