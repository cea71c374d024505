"""A bot's process, from the outside: starting it, asking it, and making sure that it ends."""

from __future__ import annotations

import json
import math
import os
import pickle
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from combgames.arena.play import Foul, describe_error
from combgames.arena.workers import ctrl_c_delayed
from combgames.classroom import inside
from combgames.classroom.submissions import Submission
from combgames.core.arguments import require_positive, require_whole
from combgames.core.errors import ArgumentError, GameError, require_extra

_LONGEST_LIMIT = 10**6  # seconds: as good as none, and any timer can hold it
_MAX_REPLY = 100_000  # bytes
_POLL = 0.1
# The same order of sets on every run, and no pool of threads whose CPU time the bot would pay for.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class SubmissionError(GameError, Foul):
    """A student's bot gave no legal move. The message is what it did, with the file and line.

    Attributes:
        cause: "load", "error", "illegal", "timeout", "memory" or "exit".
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


class Limits(NamedTuple):
    seconds: float
    load_seconds: float
    megabytes: int


def require_limits(seconds: object, load_seconds: object, megabytes: object) -> Limits:
    return Limits(
        require_positive("seconds", seconds),
        require_positive("load_seconds", load_seconds),
        require_whole("megabytes", megabytes, 64, 10**9),
    )


class Process:
    """One run of a submission, in a copy of its files. It is ended once `stop_file` exists."""

    def __init__(self, submission: Submission, megabytes: int, stop_file: str | None) -> None:
        if inside.INSIDE in os.environ:  # A bot that checks itself would do so for ever.
            raise ArgumentError(
                "a submission cannot start the marking of another, or of itself: "
                'put that line under if __name__ == "__main__"'
            )
        self._submission, self._megabytes, self._stop_file = submission, megabytes, stop_file
        self._room = Path(tempfile.mkdtemp(prefix="combgames-"))
        self._popen: subprocess.Popen[bytes] | None = None
        self._deadline = math.inf
        self._overdue = False
        self._ended = threading.Event()

    def start(self) -> None:
        for name, contents in self._submission.files.items():
            (path := self._room / "files" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents)
        (self._room / inside.STACK_FILE).touch()
        program = inside.__file__, str(self._room), self._submission.entry, str(self._megabytes)
        paths = {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
        with (self._room / "output.txt").open("ab") as output, ctrl_c_delayed():
            self._popen = subprocess.Popen(
                [sys.executable, "-P", "-u", "-X", "utf8", *program],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=output,
                cwd=self._room / "files",
                env=os.environ | _ENVIRONMENT | paths | {inside.INSIDE: "1"},
                start_new_session=True,  # Ctrl-C is not for it, and its children can be found.
            )
        threading.Thread(target=self._guard, daemon=True).start()

    def call(self, limit: float, action: str, *arguments: object) -> tuple[list[Any], float]:
        """The words of its reply, and the seconds that it is charged.

        Raises:
            SubmissionError: It failed, or took more than `limit`.
        """
        popen: Any = self._popen
        # It keeps its own time. This is for when it cannot, and allows for a very busy machine.
        self._deadline = time.monotonic() + 20 * limit + 60
        try:
            popen.stdin.write(pickle.dumps((min(limit, _LONGEST_LIMIT), action, *arguments)))
            popen.stdin.flush()
            cause, seconds, words = json.loads(popen.stdout.readline(_MAX_REPLY).decode())
        except (OSError, ValueError, TypeError):
            raise self._post_mortem(limit) from None
        self._deadline = math.inf
        if cause is not None:
            raise self._error(cause, *words)
        return words, seconds

    def output(self) -> bytes:
        """What it has printed, up to just past the limit."""
        return self._read("output.txt", inside.MAX_OUTPUT + 1)

    def close(self) -> None:
        """End it and all that it started, and remove its files."""
        with ctrl_c_delayed():
            self._kill()
            if popen := self._popen:
                with suppress(OSError), popen:  # This closes its pipes, and waits.
                    pass
            shutil.rmtree(self._room, ignore_errors=True)

    def _guard(self) -> None:
        while not self._ended.wait(_POLL):
            self._overdue = time.monotonic() > self._deadline
            stopped = self._stop_file is not None and os.path.exists(self._stop_file)
            if self._overdue or stopped or (self._popen and self._popen.poll() is not None):
                self._kill()

    def _kill(self) -> None:
        if self._popen and not self._ended.is_set():
            with suppress(OSError):
                if sys.platform == "win32":
                    self._popen.kill()
                else:
                    os.killpg(self._popen.pid, signal.SIGKILL)
        self._ended.set()

    def _post_mortem(self, limit: float) -> SubmissionError:
        """Why it ended, from the stack that it left."""
        if self._stop_file is not None and os.path.exists(self._stop_file):
            raise Stopped
        assert self._popen
        with suppress(subprocess.TimeoutExpired):
            self._popen.wait(1)
        self._kill()
        status = self._popen.wait()
        stack = self._read(inside.STACK_FILE, _MAX_REPLY).decode(errors="replace")
        root = (self._room / "files").resolve()
        names = {
            str(root / name).encode("ascii", "backslashreplace").decode(): name
            for name in self._submission.files
        }
        found = re.findall(r'File "(.*)", line (\d+)', stack)
        frames = [(names[file], int(line)) for file, line in found if file in names]
        frames = [frame for frame, _ in groupby(frames)][: inside.MAX_FRAMES][::-1]
        alarmed = sys.platform != "win32" and status == -signal.SIGPROF
        if self._overdue or alarmed or stack.startswith(inside.TIMED_OUT.strip()):
            return self._error("timeout", inside.too_slow(limit), frames)
        how = f"exit status {status}" if status >= 0 else signal.strsignal(-status)
        return self._error("exit", f"ended its process ({how})", frames)

    def _error(self, cause: str, what: str, frames: Sequence[tuple[str, int]]) -> SubmissionError:
        place, trace = self._submission.entry, []
        for file, number in frames:
            lines = self._submission.files.get(file, b"").splitlines()
            code = b"".join(lines[(number or 1) - 1 :][:1]).decode(errors="replace").strip()
            place = f"{file}, line {number}"
            trace.append(f"{place}: {code[:200]}")
        return SubmissionError(f"{what.rstrip('.')} ({place})", cause, "\n".join(trace))

    def _read(self, name: str, most: int) -> bytes:
        with suppress(OSError), (self._room / name).open("rb") as file:
            return file.read(most)
        return b""


def pack(state: object) -> bytes:
    """A state as another process can open it, even if its class is a script's or a notebook's."""
    try:
        if b"_main__" not in (packed := pickle.dumps(state)):
            return packed
    except Exception:
        packed = b""
    purpose = "a game that is not in a module of its own"
    cloudpickle = require_extra("cloudpickle", extra="classroom", purpose=purpose)
    with ExitStack() as undo:
        # A process pool's worker has the script under this name, and it passes for a real module.
        if b"__mp_main__" in packed:
            cloudpickle.register_pickle_by_value(script := sys.modules["__mp_main__"])
            undo.callback(cloudpickle.unregister_pickle_by_value, script)
        try:
            return bytes(cloudpickle.dumps(state))
        except Exception as error:
            cause = describe_error(error)
            raise ArgumentError(f"the game cannot be sent to a bot's process ({cause})") from error
