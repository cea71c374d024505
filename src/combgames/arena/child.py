"""A child process that answers in lines of text, and that never outlives its use."""

import atexit
import math
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import IO, Any

from combgames.arena.workers import ctrl_c_delayed

MAX_LINE = 100_000  # bytes

_POLL = 0.05


class Child:
    """A program, run from a list and never by a shell, with pipes to its input and its output.

    It is ended, with every process that it started, by `close`, by a missed deadline, when `stop`
    returns true, and when Python exits. Ctrl-C in the terminal does not reach it.

    Args:
        command: The program and its arguments.
        errors: A file for its standard error, which is otherwise dropped.
        folder: Where it runs.
        environment: All its environment variables, if they are not to be ours.
        inherited: File descriptors that it gets too. Windows can have none.
        stop: Asked now and then, in another thread.
    """

    def __init__(
        self,
        command: Sequence[str],
        *,
        errors: IO[bytes] | None = None,
        folder: os.PathLike[str] | None = None,
        environment: Mapping[str, str] | None = None,
        inherited: Sequence[int] = (),
        stop: Callable[[], bool] = lambda: False,
    ) -> None:
        self._deadline = math.inf
        self._overdue = False
        self._ended = threading.Event()
        with ctrl_c_delayed():
            self._popen: Any = subprocess.Popen(
                list(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors or subprocess.DEVNULL,
                cwd=folder,
                env=environment,
                pass_fds=inherited,
                # A group of its own, by POSIX's way and by Windows'.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            atexit.register(self.close)
            threading.Thread(target=self._watch, args=(stop,), daemon=True).start()

    def ask(self, request: bytes, seconds: float) -> bytes:
        """Send a request, which may be empty, and read one line. A very long one comes in parts.

        Raises:
            TimeoutError: That took more than `seconds`, so the child has been ended.
            EOFError: It ended first.
        """
        self._deadline = time.monotonic() + seconds
        try:
            with suppress(OSError):  # It has ended, but may have had a last word.
                self._popen.stdin.write(request)
                self._popen.stdin.flush()
            line: bytes = self._popen.stdout.readline(MAX_LINE)
        finally:
            self._deadline = math.inf
        if self._overdue:
            raise TimeoutError(f"it gave no answer in {seconds:g} s")
        if not line:
            raise EOFError("it ended without an answer")
        return line

    def wait(self, seconds: float) -> int:
        """Its exit status, or minus the signal that ended it. After `seconds` it is ended."""
        with suppress(subprocess.TimeoutExpired):
            self._popen.wait(seconds)
        self._kill()
        return int(self._popen.wait())

    def close(self) -> None:
        """End it, and all that it started."""
        with ctrl_c_delayed():
            self._kill()
            with suppress(OSError), self._popen:  # This closes its pipes, and waits.
                pass
            self._popen.wait()
            atexit.unregister(self.close)

    def _watch(self, stop: Callable[[], bool]) -> None:
        """Ending the child is what wakes a caller that waits on its pipes."""
        while not self._ended.wait(_POLL):
            self._overdue = time.monotonic() > self._deadline
            if self._overdue or stop() or self._popen.poll() is not None:
                self._kill()

    def _kill(self) -> None:
        if not self._ended.is_set():  # Later, its number may be another's.
            with suppress(OSError):
                if sys.platform == "win32":
                    whole_tree = ["taskkill", "/F", "/T", "/PID", str(self._popen.pid)]
                    subprocess.run(whole_tree, capture_output=True)
                    self._popen.kill()
                else:
                    os.killpg(self._popen.pid, signal.SIGKILL)
        self._ended.set()
