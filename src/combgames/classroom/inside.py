"""The program in a bot's process: it loads one submission, and answers for it against the clock.

Requests are pickles on standard input, and replies are lines of JSON on standard output. If the
process must end in the middle of a call, it leaves its stack in a file.
"""

import builtins
import faulthandler
import importlib.util
import inspect
import json
import os
import pickle
import random
import shutil
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from itertools import groupby
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from combgames.arena.play import describe_error
from combgames.core.seam import seam
from combgames.core.strategy import Decision, Strategy
from combgames.core.text import listed, show

MAX_OUTPUT = 10_000  # bytes
MAX_TEXT = 1000  # the characters of a reason or a message
MAX_FRAMES = 8
STACK_FILE = "stack.txt"
TIMED_OUT = "timed out\n"  # in that file
INSIDE = "COMBGAMES_SUBMISSION"  # in the environment of a bot's process

_TICK = 0.02
_exit = os._exit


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


class _Clock:
    """Times each call, and ends the process when one is overdue.

    A call is charged its CPU time, or its time asleep if that is more. So it never pays for
    waiting its turn on a busy machine.
    """

    def __init__(self, stack: int) -> None:
        self._stack = stack
        self._limit = 0.0
        self._began: tuple[float, float, float] | None = None
        self._asleep = 0.0

    def start(self, limit: float) -> None:
        if limit != self._limit:
            self._limit = limit
            self._wind_alarm()
        self._began = time.process_time(), self._asleep, time.perf_counter()

    def stop(self) -> float:
        began, self._began = self._began, None
        return self._since(*began) if began else 0.0

    def tick(self) -> None:
        self._wind_alarm()
        if began := self._began:
            self._asleep += _TICK * _share_asleep()
            if self._since(*began) > self._limit and began is self._began:
                os.write(self._stack, TIMED_OUT.encode())
                faulthandler.dump_traceback(self._stack)
                _exit(1)

    def _since(self, cpu: float, asleep: float, wall: float) -> float:
        passed = time.perf_counter() - wall
        if passed < min(self._limit, 0.001):  # The CPU's clock is too coarse for this.
            return passed
        return min(passed, max(time.process_time() - cpu, self._asleep - asleep))

    def _wind_alarm(self) -> None:
        """A loop inside a C function shuts `tick` out. Then this signal ends the process."""
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, self._limit + 0.5)


def _share_asleep() -> float:
    """Only Linux tells a sleeping thread from one that waits for a core."""
    if sys.platform != "linux":
        return 0.1
    for thread in os.listdir("/proc/self/task"):
        if int(thread) != threading.get_native_id():
            with open(f"/proc/self/task/{thread}/stat", "rb", buffering=0) as status:
                if not status.read(200).rpartition(b") ")[2].startswith(b"S"):
                    return 0.0
    return 1.0


class _Host:
    """Does what each request asks. A method returns the words of its reply."""

    def __init__(self, entry: Path, megabytes: int) -> None:
        self._entry, self._megabytes = entry, megabytes
        self._folder = str(Path.cwd()) + os.sep
        self._players: dict[int, tuple[Callable[..., Any], bool]] = {}
        self._rng = _Dice()
        self._bot: Any = None
        self._frame: FrameType | None = None  # of the last call to the bot
        self._spare = bytes(4 << 20)  # memory, with which to say that there is no more

    def meet(self, state: bytes, home: str) -> list[str]:
        """Import the game. After that, the other students' files are out of reach of `import`."""
        pickle.loads(state)
        home = os.path.realpath(home)
        sys.path[:] = [path for path in sys.path if os.path.realpath(path) != home]
        return []

    def load(self) -> list[str]:
        os.chdir(folder := self._entry.parent)
        if len(list(folder.iterdir())) > 1:  # A lone file may well be called random.py.
            sys.path.insert(0, str(folder))
        sys.argv[:] = [self._entry.name]
        _limit_memory(self._megabytes)
        # As a package, it can also say `from . import helpers`.
        loader = SourceFileLoader("submission", str(self._entry))
        spec: Any = importlib.util.spec_from_file_location(
            loader.name, self._entry, loader=loader, submodule_search_locations=[str(folder)]
        )
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        random.seed(0)
        loader.exec_module(module)
        self._bot = vars(module).get("choose") or self._strategy_class(vars(module))
        self.begin(0, 0, [])
        return []

    def begin(self, player: int, seed: int, others: list[int]) -> list[str]:
        """Make a player for a new game, and keep only those others that are still playing."""
        self._frame = None
        self._players = {other: self._players[other] for other in others}
        random.seed(seed)  # Many a first bot ignores its rng.
        choose = self._bot
        if isinstance(choose, type):
            bot = choose()
            choose = bot.decide if type(bot).choose is Strategy.choose else bot.choose
        self._players[player] = choose, _takes_rng(choose)
        return []

    def move(self, player: int, seed: int, state: Any) -> list[object]:
        choose, takes_rng = self._players[player]
        rng, self._frame = self._rng, None
        rng.used = False
        if takes_rng:
            rng.seed(seed)
        sys.setprofile(self._keep_frame)
        given = choose(state, rng) if takes_rng else choose(state)
        move, reason = (given.move, given.reason) if isinstance(given, Decision) else (given, "")
        try:
            return [state.format_move(seam(state).legal(move)), str(reason)[:MAX_TEXT], rng.used]
        except Exception as error:  # Not only MoveError: an array raises when compared.
            raise _Fault("illegal", f"returned {show(move)}: {error}") from None

    def _keep_frame(self, frame: FrameType, event: str, argument: object) -> None:
        """A frame that is kept still knows the line that it returned from."""
        if event == "call":
            self._frame = frame
            sys.setprofile(None)

    def blame(self, error: BaseException) -> tuple[str, list[Any]]:
        """The cause, and then what the bot did and the last of its own lines that led to it."""
        if isinstance(error, MemoryError):  # This process will not be asked again.
            self._spare = b""
            _limit_memory(None)
        steps = list(traceback.walk_tb(error.__traceback__))
        if self._frame and all(frame is not self._frame for frame, _ in steps):
            steps = [(self._frame, self._frame.f_lineno)]
        lines = [(frame.f_code.co_filename, line) for frame, line in steps]
        cause, what = "error", f"raised {describe_error(error)}"
        if isinstance(error, _Fault):
            cause, what = error.args
        elif isinstance(error, MemoryError):
            cause, what = "memory", f"needed more than {self._megabytes:,} MB of memory"
        elif isinstance(error, SystemExit):
            cause, what = "exit", "called exit()"
        elif isinstance(error, SyntaxError):
            what = f"raised {type(error).__name__}: {error.msg}"
            lines.append((error.filename or str(self._entry), error.lineno or 1))
        own = [
            (Path(file).relative_to(self._folder).as_posix(), line)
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


def _takes_rng(choose: Callable[..., Any]) -> bool:
    """`choose(state, depth=3)` must not be given an rng for its depth."""

    def takes(*arguments: str) -> bool:
        try:
            inspect.signature(choose).bind(*arguments)
        except TypeError:
            return False
        return True

    if takes("state", "rng"):
        return not takes("state") or list(inspect.signature(choose).parameters)[1:2] == ["rng"]
    if takes("state"):
        return False
    raise _Fault("load", "has a choose that takes neither (state, rng) nor (state)")


def _limit_memory(megabytes: int | None) -> None:
    if sys.platform == "linux":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        with suppress(ValueError):  # The system's own limit is lower.
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20 if megabytes else most, most))


def _watch_for_accidents(stack: int) -> None:
    def exit_with_a_trace(status: int) -> NoReturn:
        if os.getpid() == pid:
            faulthandler.dump_traceback(stack, all_threads=False)
        _exit(status)

    def refuse_input(prompt: object = "") -> NoReturn:
        raise EOFError("input() was called, but nobody is at the keyboard")

    pid = os.getpid()
    os._exit, builtins.input = exit_with_a_trace, refuse_input
    faulthandler.enable(stack)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGPROF, stack, chain=True)


def _watch(clock: _Clock, room: Path, parent: int) -> None:
    """Keep the time, keep the output short, and do not outlive the parent."""
    while True:
        try:
            time.sleep(_TICK)
            if os.getppid() != parent:
                _leave(room)
            if os.fstat(2).st_size > MAX_OUTPUT + 1:
                os.ftruncate(2, MAX_OUTPUT + 1)
            clock.tick()
        except (MemoryError, OSError):  # The bot may have used up memory, or files.
            pass


def _leave(room: Path) -> NoReturn:
    """Tidy up for a parent that was killed."""
    shutil.rmtree(room, ignore_errors=True)
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    _exit(0)


def serve(room: Path, entry: str, megabytes: int) -> None:
    """Answer requests until there are no more."""
    # The bot gets no input, and all that it prints goes to the file that is standard error.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    stack = os.open(room / STACK_FILE, os.O_WRONLY | os.O_APPEND)
    _watch_for_accidents(stack)
    host, clock = _Host(Path.cwd() / entry, megabytes), _Clock(stack)
    threading.Thread(target=_watch, args=(clock, room, os.getppid()), daemon=True).start()
    with suppress(EOFError, BrokenPipeError):
        while True:
            limit, action, *arguments = pickle.load(requests)
            try:
                if action == "move":  # Before the clock starts, since it is not the bot's work.
                    arguments[-1] = pickle.loads(arguments[-1])
                clock.start(limit)
                cause, words = None, getattr(host, action)(*arguments)
                if (seconds := clock.stop()) > limit:
                    raise _Fault("timeout", too_slow(limit))
            except BaseException as error:
                seconds = clock.stop()
                cause, words = host.blame(error)
            replies.write(json.dumps([cause, seconds, words]).encode() + b"\n")
            replies.flush()
    _leave(room)


def too_slow(limit: float) -> str:
    return f"took more than {limit:g} s"


if __name__ == "__main__":
    serve(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
