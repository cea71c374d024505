"""Spreading games over an executor, which may offer no more than `submit`.

A terminal sends Ctrl-C to a pool's workers as well as to the program. If it is raised while a
queue is locked or a message is half sent, the pool hangs for good. So it is put off at those times.
"""

from __future__ import annotations

import math
import multiprocessing
import signal
import threading
import time
import uuid
import weakref
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from queue import Empty, SimpleQueue
from types import FrameType
from typing import Any, Generic, TypeAlias, TypeVar

import attrs

from combgames.arena.play import describe_error
from combgames.arena.schedule import Fixture, Report, Venue
from combgames.core.errors import ArgumentError
from combgames.core.text import show

T = TypeVar("T")
Handler: TypeAlias = Callable[[int, FrameType | None], object]

_MAX_TASKS = 512  # in the executor's hands at once
_BATCH_SECONDS = 0.1  # long enough to be worth sending, short enough to lose to Ctrl-C
_LONGEST_WAIT = 0.2  # On Windows, a wait with no timeout does not see Ctrl-C.
_SHORT_WAIT = 0.005  # for a pool to take up a task


def spread(
    executor: Executor,
    venue: Venue,
    fixtures: Iterator[Fixture],
    keep: Callable[[Fixture, Report], None],
) -> Iterator[None]:
    """Play the fixtures, `keep` each, and yield after each batch. Quick games share a batch.

    However it stops, it drops what has not begun and keeps what has ended.
    """
    parcels: dict[str, object] = {f"the game {type(venue.start).__name__}": venue.start}
    parcels |= {f"the strategy {show(name)}": bot for name, bot in venue.strategies.items()}
    postage = require_delivery(executor, parcels)
    size, games, seconds = 1, 0, 1e-9
    first_round = math.perm(len(venue.strategies), 2)  # its games that have not ended

    def collect(batch: list[Fixture], result: tuple[list[Report], float]) -> None:
        nonlocal games, seconds, first_round
        for fixture, report in zip(batch, result[0], strict=True):
            keep(fixture, report)
            first_round -= fixture.round == 0
        games, seconds = games + len(batch), seconds + result[1]

    with Tasks(executor, collect) as tasks:
        while True:
            if tasks.has_room() and (batch := list(islice(fixtures, size))):
                tasks.submit(batch, _play_batch, _for_batch(venue, batch), batch)
                # Handing over faster than they can be sent would only make more small batches.
                wait = postage if postage > _BATCH_SECONDS / 10 else 0
            elif tasks.running:
                wait = _LONGEST_WAIT
            else:
                return
            if tasks.collect_one(wait):
                # The quickest games end first, so the pace is unknown until a round is over.
                if not first_round:
                    worth_sending = max(_BATCH_SECONDS, 10 * postage)
                    size = 1 + min(int(worth_sending * games / seconds), 8 * games)
                yield


def require_delivery(executor: Executor, parcels: dict[str, object]) -> float:
    """Send each parcel to a worker alone, so that one that cannot travel is named.

    It returns the most CPU seconds that this process spent on one.
    """
    try:
        _deliver(executor, None)
    except Exception as error:
        raise ArgumentError(f"the executor cannot run tasks ({describe_error(error)})") from error
    postage = 0.0
    for name, parcel in parcels.items():
        began = time.process_time()
        try:
            _deliver(executor, parcel)
        except Exception as error:
            raise ArgumentError(
                f"{name} cannot be sent to a worker ({describe_error(error)}). A process pool "
                "needs it defined at the top level of a module that the workers can import; "
                "Dask also takes lambdas and what a notebook defines"
            ) from error
        postage = max(postage, time.process_time() - began)
    return postage


class Tasks(Generic[T]):
    """Jobs for an executor, each with a label. `collect` is given a label and a result.

    Leaving the `with` block drops those that have not begun, and collects those that have ended.

    Python 3.11's process pool hangs if a worker dies while it holds a cancelled task. So a process
    pool is given jobs only as it takes them up, and none of its tasks is cancelled.
    """

    def __init__(self, executor: Executor, collect: Callable[[T, Any], object]) -> None:
        self._executor, self._collect = executor, collect
        self.running: dict[Future[_Result], T] = {}
        self._held_back: deque[tuple[T, tuple[Any, ...]]] = deque()
        self._ended: SimpleQueue[Future[_Result]] = SimpleQueue()  # Ctrl-C cannot leave it locked.

    def submit(self, label: T, job: Callable[..., object], *arguments: object) -> None:
        self._held_back.append((label, (job, *arguments)))
        self._hand_over()

    def has_room(self) -> bool:
        """Whether the executor would be given another job now."""
        # Only the standard pools are known to tell when a task is running.
        if self.running and isinstance(self._executor, ProcessPoolExecutor | ThreadPoolExecutor):
            # Tasks begin in order. The latest third may wait, which keeps a large pool fed.
            older = next(islice(reversed(self.running), len(self.running) // 3, None))
            return older.running() or older.done()
        return len(self.running) < _MAX_TASKS

    def collect_one(self, seconds: float = _LONGEST_WAIT) -> bool:
        """Wait a while for a job to end, and say whether one did. Its error is raised here."""
        self._hand_over()
        try:
            task = self._ended.get(timeout=seconds if self.has_room() else _SHORT_WAIT)
        except Empty:
            return False
        self._collect(self.running[task], task.result().value)
        del self.running[task]
        self._hand_over()
        return True

    def _hand_over(self) -> None:
        while self._held_back and self.has_room():
            with ctrl_c_delayed():
                label, call = self._held_back.popleft()
                task = self._executor.submit(_work, uuid.uuid4().hex, *call)
                task.add_done_callback(self._ended.put)
                self.running[task] = label

    def __enter__(self) -> Tasks[T]:
        return self

    def __exit__(self, *error: object) -> None:
        with ctrl_c_delayed():
            if not isinstance(self._executor, ProcessPoolExecutor):
                for task in reversed(self.running):
                    task.cancel()
            for task, label in self.running.items():
                if task.done() and not task.cancelled() and task.exception() is None:
                    self._collect(label, task.result().value)


@contextmanager
def ctrl_c_delayed() -> Iterator[None]:
    """Put off Ctrl-C until the block ends."""
    if (handler := _handler()) is None:
        yield
        return
    pressed = []
    signal.signal(signal.SIGINT, lambda number, frame: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if pressed:
            handler(signal.SIGINT, None)


@attrs.frozen
class _Result:
    value: Any


def _work(ticket: str, job: Callable[..., object], *arguments: object) -> _Result:
    """Do a job. A pool's worker then ignores Ctrl-C until it has sent the result and dropped it.

    Dask answers a call that it has seen before from memory. The ticket makes each one new.
    """
    result = _Result(job(*arguments))
    if multiprocessing.parent_process() and (handler := _handler()):
        signal.signal(signal.SIGINT, _ignore)
        weakref.finalize(result, _restore, handler)
    return result


def _ignore(number: int, frame: FrameType | None) -> None:
    """The program that owns the pool hears the same Ctrl-C."""


def _restore(handler: Handler) -> None:
    if _handler() is _ignore:
        signal.signal(signal.SIGINT, handler)


def _handler() -> Handler | None:
    """The function that Ctrl-C calls in this thread, if there is one."""
    handler = signal.getsignal(signal.SIGINT)
    in_main_thread = threading.current_thread() is threading.main_thread()
    return handler if in_main_thread and callable(handler) else None


def _deliver(executor: Executor, parcel: object) -> None:
    with Tasks[None](executor, lambda label, result: None) as tasks:
        tasks.submit(None, _receive, parcel)
        while tasks.running:
            tasks.collect_one()


def _receive(parcel: object) -> None:
    """Arriving is the whole job."""


def _for_batch(venue: Venue, batch: list[Fixture]) -> Venue:
    names = [name for fixture in batch for name in (fixture.first, fixture.second)]
    return attrs.evolve(venue, strategies={name: venue.strategies[name] for name in names})


def _play_batch(venue: Venue, batch: list[Fixture]) -> tuple[list[Report], float]:
    began = time.perf_counter()
    return [venue.play(fixture) for fixture in batch], time.perf_counter() - began
