"""Talking to a running engine, and saying how it failed."""

import os
import signal
import tempfile
import time
import weakref
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from combgames.arena.child import Child
from combgames.arena.play import Forfeit
from combgames.core.errors import ArgumentError, GameError
from combgames.drawing.layout import shortened

_GOODBYE = 0.5  # seconds in which an engine may end by itself
_LAST_WORDS = 1000  # bytes


class EngineError(GameError, Forfeit):
    """An engine hung, crashed, printed rubbish, moved illegally or resigned.

    The message is the cause. In `play`, `tournament` and `NotebookBoard` it loses that game.
    """


class Connection:
    """An engine's process, which is ended at the latest when nothing refers to this.

    Attributes:
        began: When the wait for the present answer began, by `time.perf_counter`.
    """

    def __init__(self, command: Sequence[str], folder: Path | None) -> None:
        self._parent = os.getpid()
        with ExitStack() as parts:
            self._errors = parts.enter_context(tempfile.TemporaryFile("a+b", buffering=0))
            try:
                self._child = Child(command, errors=self._errors, folder=folder)
            except OSError as error:
                raise ArgumentError(f"cannot run {command[0]}: {error.strerror}") from error
            parts.callback(self._child.close)
            self.kill = weakref.finalize(self, _end, parts.pop_all(), self._parent)
        self._unsent = self._last_line = ""
        self.allow(0)

    def is_open(self) -> bool:
        """Whether it can be used. After a fork, it belongs to the parent."""
        return self.kill.alive and self._parent == os.getpid()

    def allow(self, seconds: float, cause: str = "") -> None:
        """Give it so long for all that follows. `cause` is what it has done if that runs out."""
        self.began, self._seconds, self._cause = time.perf_counter(), seconds, cause
        self._last_line = ""

    def send(self, *lines: str) -> None:
        """These go with the next `read`, in one write."""
        self._unsent += "".join(f"{line}\n" for line in lines)

    def read(self) -> str:
        """Its next line."""
        request, self._unsent = self._unsent.encode(), ""
        left = self.began + self._seconds - time.perf_counter()
        if left <= 0:  # It may print for ever, and never keep us waiting.
            raise self._late()
        try:
            line = self._child.ask(request, left).decode(errors="replace").strip()
        except TimeoutError:
            raise self._late() from None
        except EOFError:
            raise self._crash() from None
        self._last_line = line or self._last_line
        return line

    def forget_errors(self) -> None:
        """Drop what it has written to its standard error, where some engines keep a long log."""
        self._errors.truncate(0)

    def quit(self) -> None:
        """Ask it to end, which is the same word in both protocols, and then make sure."""
        try:
            if self.is_open():
                with suppress(TimeoutError, EOFError):
                    self._child.ask(b"quit\n", _GOODBYE)
                self._child.wait(_GOODBYE)
        finally:
            self.kill()

    def _late(self) -> EngineError:
        after = f", after printing {quoted(self._last_line)}" if self._last_line else ""
        return EngineError(self._cause or f"gave no answer in {self._seconds:g} s{after}")

    def _crash(self) -> EngineError:
        status = self._child.wait(_GOODBYE)
        how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        self._errors.seek(max(self._errors.seek(0, os.SEEK_END) - _LAST_WORDS, 0))
        written = self._errors.read().decode(errors="replace").strip().splitlines()
        last = written[-1] if written else self._last_line
        return EngineError(f"crashed ({how})" + (f", saying {quoted(last)}" if last else ""))


def quoted(text: str) -> str:
    """An engine's words, made short and safe to print."""
    return repr(shortened(text, 100))


def _end(parts: ExitStack, parent: int) -> None:
    if parent == os.getpid():
        parts.close()
