"""The budget: one object that counts all long work, reports it, and says when it must end.

A search that always has a move to give calls `tick` and looks at `spent`. Exact work, which has
nothing to give until it is done, calls `spend` or `check`, and is ended by a `BudgetError`.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Final, final

from combgames.core.errors import BudgetError
from combgames.core.progress import ignore_report
from combgames.core.words import i64

UNLIMITED: Final = 1 << 60

_PAUSE: Final = 0.001  # seconds between looks at the clock
_LONG_PAUSE: Final = 0.02  # the same, when only reports depend on it
_HEAD_START: Final = 0.015  # seconds in which a small game is solved, stopped or not
_GRACE: Final = 0.1
_REPORT_EVERY: Final = 2048


@final
class Budget:
    """Limits on nodes, seconds and bytes of memory, and a `stop` that may end the work sooner.

    A node is a step of whatever work is being done: about a microsecond or a few, compiled.
    """

    def __init__(
        self,
        nodes: int | None = None,
        seconds: float | None = None,
        memory: float | None = None,
        stop: Callable[[], object] | None = None,
        report: Callable[[int], object] = ignore_report,
    ) -> None:
        self.nodes: i64 = UNLIMITED if nodes is None else min(nodes, UNLIMITED)
        self.seconds = math.inf if seconds is None else seconds
        self.memory = math.inf if memory is None else memory
        # The bytes of positions that may yet be proven. A table that forgets is never full, so
        # this is what ends a hopeless search, sooner where positions are large and slow.
        self.patience = math.inf
        self.stop = stop
        self.report = report
        self.done: i64 = 0
        self.held: i64 = 0  # bytes
        self.spent = False
        self.interrupted = False  # by the clock or by `stop`
        self.began = perf_counter()
        self.next_look: i64 = 1
        self.looked_at = self.began
        self.done_at_look: i64 = 0

    def left(self) -> i64:
        """The nodes that may still be visited."""
        return max(self.nodes - self.done, 0)

    def tick(self) -> None:
        """Count a node."""
        self.done += 1
        if self.done >= self.next_look:
            self._look()

    def spend(self, nodes: i64) -> None:
        """Count nodes of exact work. It raises BudgetError if they are more than were left."""
        self.done += nodes
        if self.done >= self.next_look:
            self._look()
            if self.done > self.nodes or self.interrupted:
                self.check()

    def hold(self, size: i64) -> None:
        """Count bytes that are about to be kept, or with a negative size, that were let go."""
        if size > 0:
            self.require_room(size)
        self.held += size

    def require_room(self, size: i64) -> None:
        if int(self.held + size) > self.memory:
            raise self._refusal(f"{self.memory:,.0f} bytes of memory", "memory")

    def check(self) -> None:
        """Raise BudgetError if exact work must end."""
        if self.done >= self.nodes or self.patience < 0:
            raise self._refusal("the budget", "nodes")
        if self.interrupted and perf_counter() - self.began > _HEAD_START:
            raise BudgetError(f"the work was stopped after {int(self.done):,} nodes")

    def _refusal(self, limit: str, argument: str) -> BudgetError:
        return BudgetError(
            f"the result is still unknown after {int(self.done):,} nodes, which used up {limit}: "
            f"unless the game never ends, pass a larger {argument}=, or estimate with AlphaBeta"
        )

    @contextmanager
    def at_most(self, nodes: int) -> Iterator[None]:
        """Give only this many of the nodes that are left to a part of the work."""
        whole = self.nodes
        self._limit(min(int(self.done) + nodes, int(whole)))
        try:
            yield
        finally:
            self._limit(whole)

    def _limit(self, nodes: i64) -> None:
        self.nodes = nodes
        self.spent = self.interrupted or self.done >= nodes
        self.change_pace()

    def change_pace(self) -> None:
        """Look after the next node, since the work that begins may be far slower than the last."""
        self.next_look, self.done_at_look = min(self.done + 1, self.nodes), self.done

    def _look(self) -> None:
        # `report` is interpreted, so this is also where a compiled loop sees Ctrl-C.
        self.report(self.done)
        self.spent = self.is_out_of_time() or self.done >= self.nodes
        pause = _LONG_PAUSE if self.seconds == math.inf and self.stop is None else _PAUSE
        # Go by the pace since the last look, and at most double the stride.
        now, stride = perf_counter(), self.done - self.done_at_look
        stride = int(float(stride) * min(pause / (now - self.looked_at + 1e-9), 2.0))
        self.looked_at, self.done_at_look = now, self.done
        self.next_look = self.done + max(min(stride, min(self.done, _REPORT_EVERY)), 1)
        if self.done <= self.nodes:
            self.next_look = min(self.next_look, self.nodes)

    def is_out_of_time(self) -> bool:
        """Look at the clock and at `stop` now, from inside a step that may be long."""
        if not self.interrupted and (
            perf_counter() - self.began >= self.seconds or (self.stop is not None and self.stop())
        ):
            self.interrupted = self.spent = True
        return self.spent

    def is_overdue(self) -> bool:
        """Whether the time ran out so long ago that even essential work must stop."""
        elapsed = perf_counter() - self.began
        if elapsed > self.seconds + _GRACE:
            return True
        return self.stop is not None and elapsed > _LONG_PAUSE and bool(self.stop())
