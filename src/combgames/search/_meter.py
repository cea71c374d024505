"""Counting work, reporting it, and noticing when it must stop."""

from __future__ import annotations

from collections.abc import Callable
from time import perf_counter
from typing import TYPE_CHECKING, Final, final

if TYPE_CHECKING:
    from mypy_extensions import i64

UNLIMITED: Final = 1 << 60

_PAUSE: Final = 0.001  # seconds between looks at the clock
_LONG_PAUSE: Final = 0.02  # the same, when only reports depend on it
_GRACE: Final = 0.1
_REPORT_EVERY: Final = 2048


@final
class Meter:
    """Counts steps until a budget of steps or of seconds is spent, or `stop` says so."""

    def __init__(
        self,
        report: Callable[[int], object],
        budget: i64 = UNLIMITED,
        seconds: float | None = None,
        stop: Callable[[], object] | None = None,
    ) -> None:
        self.report = report
        self.budget: i64 = budget
        self.done: i64 = 0
        self.spent = False
        self.began = perf_counter()
        self.seconds = seconds
        self.stop = stop
        self.pause = _LONG_PAUSE if seconds is None and stop is None else _PAUSE
        self.next_look: i64 = 1

    def tick(self) -> None:
        self.done += 1
        if self.done >= self.next_look:
            self._look()

    def _look(self) -> None:
        # `report` is interpreted, so this is also where a compiled loop sees Ctrl-C.
        self.report(self.done)
        self.spent = self.is_out_of_time() or self.done >= self.budget
        self.next_look = self.done + min(self.steps_in(self.pause), _REPORT_EVERY)
        if self.done < self.budget:
            self.next_look = min(self.next_look, self.budget)

    def steps_in(self, seconds: float) -> i64:
        """About how many steps take this long: at least one, and no more than have been done."""
        share = min(seconds / (perf_counter() - self.began + 1e-9), 1.0)
        return max(int(int(self.done) * share), 1)

    def is_out_of_time(self) -> bool:
        """Look at the clock and at `stop` now, from inside a step that may be long."""
        if self.seconds is not None and perf_counter() - self.began >= self.seconds:
            self.spent = True
        if not self.spent and self.stop is not None and self.stop():
            self.spent = True
        return self.spent

    def is_overdue(self) -> bool:
        """Whether the time ran out so long ago that even essential work must stop."""
        elapsed = perf_counter() - self.began
        if self.seconds is not None and elapsed > self.seconds + _GRACE:
            return True
        return self.stop is not None and elapsed > _LONG_PAUSE and bool(self.stop())
