"""Spreading games over an executor, of which nothing is known but `submit`."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import suppress
from functools import partial
from itertools import islice
from queue import Empty, SimpleQueue
from typing import TypeAlias, TypeVar

import attrs

from combgames.arena._ctrl_c import ctrl_c_delayed, interruptible
from combgames.arena._referee import describe_error
from combgames.arena._schedule import Fixture, Report, Venue
from combgames.core._errors import ArgumentError
from combgames.core._text import show

T = TypeVar("T")
Batch: TypeAlias = tuple[list[Report], float]  # with the seconds that it took

_MAX_TASKS = 512  # in the executor's hands at once
_BATCH_SECONDS = 0.1  # long enough to be worth sending, short enough to lose to Ctrl-C


def spread(
    executor: Executor,
    venue: Venue,
    fixtures: Iterator[Fixture],
    keep: Callable[[Fixture, Report], None],
) -> Iterator[None]:
    """Play the fixtures, `keep` each, and yield after each batch. Quick games share a batch.

    However it stops, it cancels what has not begun and keeps what has ended.
    """
    _require_delivery(executor, venue)
    running: dict[Future[Batch], list[Fixture]] = {}
    ended: SimpleQueue[Future[Batch]] = SimpleQueue()
    size, games, seconds = 1, 0, 1e-9

    def collect(task: Future[Batch]) -> None:
        for fixture, report in zip(running[task], task.result()[0], strict=True):
            keep(fixture, report)

    try:
        while True:
            while len(running) < _MAX_TASKS and (batch := list(islice(fixtures, size))):
                with ctrl_c_delayed():
                    task = _submit(executor, ended, _play_batch, _for_batch(venue, batch), batch)
                    running[task] = batch
            if not running:
                return
            task = _next_ended(ended)
            collect(task)
            games, seconds = games + len(running.pop(task)), seconds + task.result()[1]
            # The quickest games end first, so the pace is unknown until the first round is over.
            if running and next(iter(running.values()))[0].round > 0:
                size = 1 + min(int(_BATCH_SECONDS * games / seconds), 8 * games)
            yield
    finally:
        with ctrl_c_delayed():
            for task in reversed(running):
                task.cancel()
            for task in running:
                if task.done() and not task.cancelled() and task.exception() is None:
                    collect(task)


def _require_delivery(executor: Executor, venue: Venue) -> None:
    """Send each strategy to a worker alone, so that one that cannot travel is named."""
    parcels: list[tuple[str, object]] = [(f"the game {type(venue.start).__name__}", venue.start)]
    parcels += [(f"the strategy {show(name)}", bot) for name, bot in venue.strategies.items()]
    try:
        _deliver(executor, None)
    except Exception as error:
        raise ArgumentError(f"the executor cannot run tasks ({describe_error(error)})") from error
    for name, parcel in parcels:
        try:
            _deliver(executor, parcel)
        except Exception as error:
            raise ArgumentError(
                f"{name} cannot be sent to a worker ({describe_error(error)}). A process pool "
                "needs it defined at the top level of a module that the workers can import; "
                "Dask also takes lambdas and what a notebook defines"
            ) from error


def _deliver(executor: Executor, parcel: object) -> None:
    ended: SimpleQueue[Future[None]] = SimpleQueue()
    with ctrl_c_delayed():
        _submit(executor, ended, _receive, parcel)
    _next_ended(ended).result()


def _submit(
    executor: Executor, ended: SimpleQueue[Future[T]], job: Callable[..., T], *arguments: object
) -> Future[T]:
    """Hand over a job. Wait for it on `ended`, which Ctrl-C cannot leave locked."""
    task = executor.submit(interruptible, job, *arguments)
    task.add_done_callback(ended.put)
    if sys.version_info < (3, 12):
        # When a worker dies, this version's process pool fails even its cancelled tasks. That
        # raises in the pool's own thread, and the program can never exit.
        task.set_exception = partial(_fail_unless_cancelled, task)  # type: ignore[method-assign]
    return task


def _fail_unless_cancelled(task: Future[T], error: BaseException | None) -> None:
    with suppress(InvalidStateError):
        type(task).set_exception(task, error)


def _next_ended(ended: SimpleQueue[Future[T]]) -> Future[T]:
    while True:
        with suppress(Empty):  # On Windows, a wait with no timeout does not see Ctrl-C.
            return ended.get(timeout=0.2)


def _for_batch(venue: Venue, batch: list[Fixture]) -> Venue:
    names = [name for fixture in batch for name in (fixture.first, fixture.second)]
    return attrs.evolve(venue, strategies={name: venue.strategies[name] for name in names})


def _play_batch(venue: Venue, batch: list[Fixture]) -> Batch:
    began = time.perf_counter()
    return [venue.play(fixture) for fixture in batch], time.perf_counter() - began


def _receive(parcel: object) -> None:
    """Arriving is the whole job."""
