"""A bot's process, from the outside: its room, its requests, and why it ended."""

from __future__ import annotations

import errno
import json
import os
import pickle
import re
import shutil
import signal
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack, nullcontext, suppress
from itertools import groupby
from pathlib import Path
from typing import Any

import attrs

from combgames._exports import HOMES
from combgames.arena.child import MAX_LINE, Child
from combgames.arena.play import Foul, describe_error
from combgames.arena.workers import ctrl_c_delayed
from combgames.classroom import confinement
from combgames.classroom.forbidden import subclasses
from combgames.classroom.inside import MAX_FRAMES, too_large, too_slow
from combgames.classroom.submissions import Submission
from combgames.classroom.watchdog import MAX_OUTPUT, STACK_FILE
from combgames.core.arguments import require_positive, require_whole
from combgames.core.errors import ArgumentError, GameError, require_extra
from combgames.core.state import State
from combgames.core.strategy import Strategy
from combgames.core.text import show
from combgames.search.as_strategy import as_strategy

CAUSES = "load", "error", "illegal", "timeout", "memory", "exit", "forbidden"
ISOLATION = "process", "imports", "memory", *confinement.PROMISES

_PROGRAM = "import sys; from combgames.classroom.inside import serve; serve(*sys.argv[1:])"
_INSIDE = "COMBGAMES_SUBMISSION"  # in the environment of a bot's process
_LONGEST_LIMIT = 10**6  # seconds: as good as none, and any timer can hold it
_SETUP_SECONDS = 600  # for importing the game, which is not the student's work
# The same order of sets on every run, and no pool of threads whose CPU time the bot would pay for.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
# What Python needs of the lecturer's variables. Another may hold the course site's password.
_PASSED_ON = re.compile(
    r"PATH|HOME|LANG|TZ|SYSTEMROOT|USERPROFILE|APPDATA|(LC_|LD_|DYLD_|PYTHON|CUDA_)\w*"
)
_BAD_NAME = errno.EEXIST, errno.EISDIR, errno.ENOTDIR, errno.ENAMETOOLONG, errno.EINVAL


class SubmissionError(GameError, Foul):
    """A student's bot gave no legal move. The message is what it did, with the file and line.

    Attributes:
        cause: "load", "error", "illegal", "timeout", "memory", "exit" or "forbidden".
        trace: The student's own lines that led to it, the last one last.
    """

    def __init__(self, message: str, cause: str, trace: str = "") -> None:
        super().__init__(message)
        self.cause = cause
        self.trace = trace

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.cause, self.trace)


class Stopped(BaseException):
    """Ctrl-C, as a worker hears of it. A real `KeyboardInterrupt` could end the worker too."""


def _require_allow(allow: Any) -> tuple[str, ...]:
    names = [allow] if isinstance(allow, str) or not hasattr(allow, "__iter__") else list(allow)
    for name in names:
        if name not in (*HOMES, "evaluate"):
            raise ArgumentError(f'allow takes public names, such as "AlphaBeta", not {show(name)}')
    return tuple(sorted(set(names)))


def _require_search(search: Any) -> Callable[[Any], Any] | None:
    """A function from an evaluation to a strategy."""
    if search is None:
        return None
    make = _SearchWith(search) if isinstance(search, Strategy) else search
    try:
        as_strategy(make(lambda state: 0.0))
    except Exception as error:
        raise ArgumentError(
            "search must be a strategy that takes evaluate=, such as AlphaBeta(depth=3), or a "
            f"function from an evaluation to a strategy ({describe_error(error)})"
        ) from error
    pack(make)
    return make


@attrs.frozen
class _SearchWith:
    strategy: Any

    def __call__(self, evaluate: object) -> Any:
        return attrs.evolve(self.strategy, evaluate=evaluate)


def require_terms(
    seconds: object, load_seconds: object, megabytes: object, allow: object, search: object
) -> Terms:
    if _INSIDE in os.environ:  # A bot that checks itself would do so for ever.
        raise ArgumentError(
            "a submission cannot start the marking of another, or of itself: "
            'put that line under if __name__ == "__main__"'
        )
    return Terms(
        require_positive("seconds", seconds),
        require_positive("load_seconds", load_seconds),
        require_whole("megabytes", megabytes, 64, 10**9),
        _require_allow(allow),
        _require_search(search),
    )


@attrs.frozen
class Terms:
    """What a submission must hand in, and what it may use."""

    seconds: float
    load_seconds: float
    megabytes: int
    allow: tuple[str, ...]
    search: Callable[[Any], Any] | None

    @property
    def wanted(self) -> str:
        """The name of the function that is to be handed in."""
        return "choose" if self.search is None else "evaluate"


class Process:
    """One run of a submission, in a copy of its files. It is ended once `stop_file` exists."""

    def __init__(self, submission: Submission, terms: Terms, stop_file: str | None) -> None:
        self._submission, self._terms, self._stop_file = submission, terms, stop_file
        # Both sides must spell it alike, and Windows has short names as well as links.
        self._room = Path(tempfile.mkdtemp(prefix="combgames-")).resolve()
        self._child: Child | None = None

    def start(self, state: State[Any] | None) -> tuple[str, ...]:
        """Make it ready to load the submission, and say what isolation is in force.

        Raises:
            SubmissionError: One of its files has an impossible name.
        """
        game = pack(([], self._games_named()) if state is None else ([state], []))
        self._furnish()
        private = os.path.abspath(sys.path[0]), os.getcwd(), self._submission.home
        request = "meet", game, pack(self._terms.search), self._terms.allow, private
        with confinement.new_rules() or nullcontext() as rules:
            self._launch([rules.fileno()] if rules else [])
            readable, own = self._set_up(*request), (self._room / "files", self._room / "scratch")
            promises = confinement.allow(rules, readable, own) if rules else []
            return *self._set_up("confine", rules and rules.fileno()), *promises

    def call(self, limit: float, action: str, *arguments: object) -> tuple[list[Any], float]:
        """The words of its reply, and the seconds that it is charged.

        Raises:
            SubmissionError: It failed, or took more than `limit`.
        """
        assert self._child
        request = pickle.dumps((min(limit, _LONGEST_LIMIT), action, *arguments))
        try:
            # It keeps its own time. This is for when it cannot, and allows for a very busy machine.
            line = self._child.ask(request, 20 * limit + 60)
        except (EOFError, TimeoutError) as error:
            raise self._post_mortem(limit, isinstance(error, TimeoutError)) from None
        with suppress(ValueError, TypeError, RecursionError):
            match action, json.loads(line):
                case "move", [None, float(seconds), [str(), str(), bool()] as words]:
                    return words, seconds
                case "meet" | "confine" | "load" | "begin", [None, float(seconds), list(words)]:
                    return words, seconds
                case _, [str(cause), float(), [str(what), list(frames)]] if cause in CAUSES:
                    raise self._error(cause, what, frames)
        raise self._error("exit", "wrote into the pipe that carries its moves", [])

    def output(self) -> bytes:
        """What it has printed, up to just past the limit."""
        return self._read("output.txt", MAX_OUTPUT + 1)

    def close(self) -> None:
        """End it and all that it started, and remove its files."""
        with ctrl_c_delayed():
            if self._child:
                self._child.close()
            shutil.rmtree(self._room, ignore_errors=True)

    def _launch(self, inherited: Sequence[int]) -> None:
        variables = {key: text for key, text in os.environ.items() if _PASSED_ON.fullmatch(key)}
        variables |= {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)), _INSIDE: "1"}
        arguments = str(self._room), self._submission.entry, str(self._terms.megabytes)
        with (self._room / "output.txt").open("ab") as output, ctrl_c_delayed():
            self._child = Child(
                [sys.executable, "-P", "-u", "-X", "utf8", "-c", _PROGRAM, *arguments],
                errors=output,
                folder=self._room / "scratch",
                environment=variables | _ENVIRONMENT,
                inherited=inherited,
                stop=self._is_stopped,
            )

    def _set_up(self, action: str, *arguments: object) -> list[str]:
        """A call that runs none of the student's code, so that its failure is not theirs."""
        try:
            return self.call(_SETUP_SECONDS, action, *arguments)[0]
        except SubmissionError as error:
            said = self.output().decode(errors="replace")
            task = "import the game" if action == "meet" else "be confined"
            message = f"a new Python process cannot {task}: it {error}\n{said}"
            raise ArgumentError(message.strip()) from None

    def _furnish(self) -> None:
        (self._room / "scratch").mkdir()
        (self._room / STACK_FILE).touch()
        for name, contents in self._submission.files.items():
            try:
                (path := self._room / "files" / name).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(contents)
            except OSError as error:
                if error.errno not in _BAD_NAME:  # A full disk is not the student's fault.
                    raise
                raise SubmissionError(f"has a file named {show(name)}", "load") from None

    def _games_named(self) -> list[str]:
        """Before the game is known: the modules with one in them that the submission mentions."""
        modules = {kind.__module__ for kind in subclasses(State)} - {"__main__"}
        mentioned = self._submission.imports() - {"combgames"}
        return sorted(
            name
            for name in modules
            if set(name.split(".")) <= mentioned and hasattr(sys.modules.get(name), "__file__")
        )

    def _is_stopped(self) -> bool:
        return self._stop_file is not None and os.path.exists(self._stop_file)

    def _post_mortem(self, limit: float, overdue: bool) -> SubmissionError:
        """Why it ended, from the stack that it left."""
        if self._is_stopped():
            raise Stopped
        assert self._child
        status = self._child.wait(1)
        stack = self._read(STACK_FILE, MAX_LINE).decode(errors="replace")
        names = {
            str(self._room / "files" / name).encode("ascii", "backslashreplace").decode(): name
            for name in self._submission.files
        }
        found = re.findall(r'File "(.*)", line (\d+)', stack)
        frames = [(names[file], int(line)) for file, line in found if file in names]
        frames = [frame for frame, _ in groupby(frames)][:MAX_FRAMES][::-1]
        alarmed = sys.platform != "win32" and status == -signal.SIGPROF
        if overdue or alarmed or stack.startswith("timeout"):
            return self._error("timeout", too_slow(limit), frames)
        if stack.startswith("memory"):
            return self._error("memory", too_large(self._terms.megabytes), frames)
        how = f"exit status {status}" if status >= 0 else signal.strsignal(-status)
        return self._error("exit", f"ended its process ({how})", frames)

    def _error(self, cause: str, what: str, frames: Sequence[tuple[str, int]]) -> SubmissionError:
        place, trace = self._submission.entry, []
        for file, number in frames:
            place, code = self._submission.quote(file, number)
            trace.append(f"{place}: {code[:200]}")
        clause = what if what.endswith("...") else what.rstrip(".")
        message = f"{clause} ({place})"
        # Half of a surrogate pair could not be written to any file.
        return SubmissionError(message.encode(errors="replace").decode(), cause, "\n".join(trace))

    def _read(self, name: str, most: int) -> bytes:
        with suppress(OSError), (self._room / name).open("rb") as file:
            return file.read(most)
        return b""


def pack(thing: object) -> bytes:
    """A pickle that another process can open, even of a class from a script or a notebook."""
    try:
        if b"_main__" not in (packed := pickle.dumps(thing)):
            return packed
    except Exception:
        packed = b""
    purpose = "a game or a search that is not in a module of its own"
    cloudpickle = require_extra("cloudpickle", extra="classroom", purpose=purpose)
    with ExitStack() as undo:
        # A process pool's worker has the script under this name, and it passes for a real module.
        if b"__mp_main__" in packed:
            cloudpickle.register_pickle_by_value(script := sys.modules["__mp_main__"])
            undo.callback(cloudpickle.unregister_pickle_by_value, script)
        try:
            return bytes(cloudpickle.dumps(thing))
        except Exception as error:
            cause = describe_error(error)
            raise ArgumentError(f"the game cannot be sent to a bot's process ({cause})") from error
