"""Keeping Ctrl-C out of an executor's own code.

A terminal sends it to a pool's workers as well as to the program. If it is raised while a queue
is locked or a message is half sent, the pool hangs for good.
"""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TypeAlias, TypeVar

import attrs

T = TypeVar("T")
Handler: TypeAlias = Callable[[int, FrameType | None], object]


@attrs.define
class _Shield:
    """Stands in for a handler of Ctrl-C, and only takes note."""

    handler: Handler
    pressed: bool = False

    def __call__(self, number: int, frame: FrameType | None) -> None:
        self.pressed = True


@contextmanager
def ctrl_c_delayed() -> Iterator[None]:
    """Put off Ctrl-C until the block ends."""
    if (handler := _handler()) is None:
        yield
        return
    shield = _Shield(handler)
    signal.signal(signal.SIGINT, shield)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if shield.pressed:
            handler(signal.SIGINT, None)


def interruptible(job: Callable[..., T], *arguments: object) -> T:
    """Do a job in a worker. Ctrl-C stops the job, and the worker ignores it afterwards."""
    if (handler := _handler()) is None:
        return job(*arguments)
    shield = handler if isinstance(handler, _Shield) else _Shield(handler)
    try:
        signal.signal(signal.SIGINT, shield.handler)
        return job(*arguments)
    finally:
        signal.signal(signal.SIGINT, shield)


def _handler() -> Handler | None:
    """The function that Ctrl-C calls in this thread, if there is one."""
    handler = signal.getsignal(signal.SIGINT)
    in_main_thread = threading.current_thread() is threading.main_thread()
    return handler if in_main_thread and callable(handler) else None
