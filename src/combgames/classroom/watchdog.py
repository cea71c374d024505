"""In a bot's process: timing each call, and ending the process when it goes past a limit.

A process that must end in the middle of a call leaves its stack in a file, after the cause.
"""

import builtins
import faulthandler
import os
import re
import shutil
import signal
import sys
import threading
from pathlib import Path

# By name, so that a bot that replaces `time.sleep` to run faster does not stop the clock.
from time import perf_counter, process_time, sleep
from typing import NoReturn

MAX_OUTPUT = 10_000  # bytes
STACK_FILE = "stack.txt"

_TICK = 0.02
_exit = os._exit


class Watchdog:
    """A call is charged its CPU time, or its time asleep if that is more.

    So it never pays for waiting its turn on a busy machine.
    """

    def __init__(self, room: Path) -> None:
        self._room = room
        self._stack = os.open(room / STACK_FILE, os.O_WRONLY | os.O_APPEND)
        self._pid, self._parent = os.getpid(), os.getppid()
        self._limit = 0.0
        self._began: tuple[float, float, float] | None = None
        self._asleep = 0.0

    def watch(self, megabytes: int) -> None:
        """Begin to watch, from a thread. That is confined only if this one is already."""

        def exit_with_a_trace(status: int) -> NoReturn:
            if os.getpid() == self._pid:
                faulthandler.dump_traceback(self._stack, all_threads=False)
            _exit(status)

        def refuse_input(prompt: object = "") -> NoReturn:
            raise EOFError("input() was called, but nobody is at the keyboard")

        os._exit, builtins.input = exit_with_a_trace, refuse_input
        faulthandler.enable(self._stack)
        if sys.platform != "win32":
            faulthandler.register(signal.SIGPROF, self._stack, chain=True)
            for leave_the_group in "setsid", "setpgid", "setpgrp":  # by which its forks are ended
                setattr(os, leave_the_group, lambda *arguments: None)
        threading.Thread(target=self._keep_watch, args=(megabytes,), daemon=True).start()

    def start(self, limit: float) -> None:
        if limit != self._limit:
            self._limit = limit
            self._wind_alarm()
        self._began = process_time(), self._asleep, perf_counter()

    def time_left(self) -> float:
        """The seconds that remain for this move."""
        began = self._began
        return max(self._limit - self._since(*began), 0.0) if began else 0.0

    def stop(self) -> float:
        """The seconds that the call is charged. A fork of this process goes no further."""
        if os.getpid() != self._pid:
            _exit(0)
        began, self._began = self._began, None
        return self._since(*began) if began else 0.0

    def leave(self) -> NoReturn:
        """Tidy up for a parent that was killed."""
        shutil.rmtree(self._room / "files", ignore_errors=True)
        shutil.rmtree(self._room, ignore_errors=True)
        if sys.platform != "win32":
            os.killpg(self._pid, signal.SIGKILL)
        _exit(0)

    def _keep_watch(self, megabytes: int) -> None:
        while True:
            try:  # noqa: SIM105  `suppress` would need memory.
                self._look(megabytes)
            except Exception:  # The bot may have used up memory, or files.
                pass

    def _look(self, megabytes: int) -> None:
        sleep(_TICK)
        if os.getppid() != self._parent:
            self.leave()
        if os.fstat(2).st_size > MAX_OUTPUT + 1:
            os.ftruncate(2, MAX_OUTPUT + 1)
        self._wind_alarm()
        if began := self._began:
            self._asleep += _TICK * _share_asleep()
            if self._since(*began) > self._limit and began is self._began:
                self._end("timeout")
            if _shared_bytes() > megabytes << 20:
                self._end("memory")

    def _end(self, cause: str) -> NoReturn:
        os.write(self._stack, f"{cause}\n".encode())
        faulthandler.dump_traceback(self._stack)
        _exit(1)

    def _since(self, cpu: float, asleep: float, wall: float) -> float:
        passed = perf_counter() - wall
        if passed < min(self._limit, 0.001):  # The CPU's clock is too coarse for this.
            return passed
        return min(passed, max(process_time() - cpu, self._asleep - asleep))

    def _wind_alarm(self) -> None:
        """A loop inside a C function shuts the thread out. Then this signal ends the process."""
        if sys.platform != "win32" and self._limit:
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


def _shared_bytes() -> int:
    """The shared memory in use, however it was asked for. The system's limit leaves it out."""
    if sys.platform != "linux":
        return 0
    with open("/proc/self/status", "rb", buffering=0) as status:
        found = re.search(rb"RssShmem:\s*(\d+)", status.read(4096))
    return int(found[1]) << 10 if found else 0
