"""Counting work, reporting it, and noticing when it must stop."""

from __future__ import annotations

from collections.abc import Callable
from time import perf_counter
from typing import TYPE_CHECKING, Final, final

if TYPE_CHECKING:
    from mypy_extensions import i64

UNLIMITED: Final = 1 << 60

_PAUSE: Final = 0.001  # seconds between looks at the clock
_GRACE: Final = 0.1
_REPORT_EVERY: Final = 2048


@final
class Meter:
    """Counts steps against a budget of steps, of seconds, or both."""

    def __init__(
        self, report: Callable[[int], object], budget: i64 = UNLIMITED, seconds: float | None = None
    ) -> None:
        self.report = report
        self.budget: i64 = budget
        self.done: i64 = 0
        self.spent = False
        self.began = perf_counter()
        self.seconds = seconds
        self.next_look: i64 = 1

    def tick(self) -> None:
        self.done += 1
        if self.done >= self.next_look:
            self._look()

    def _look(self) -> None:
        # `report` is interpreted, so this is also where a compiled loop sees Ctrl-C.
        self.report(self.done)
        stride: i64 = min(self.done, _REPORT_EVERY)
        if self.seconds is not None:
            elapsed = perf_counter() - self.began
            self.spent = elapsed >= self.seconds
            stride = min(stride, int(int(self.done) * _PAUSE / (elapsed + 1e-9)) + 1)
        self.spent = self.spent or self.done >= self.budget
        self.next_look = self.done + stride
        if self.done < self.budget:
            self.next_look = min(self.next_look, self.budget)

    def is_overdue(self) -> bool:
        """Whether the time ran out so long ago that even essential work must stop."""
        return self.seconds is not None and perf_counter() - self.began > self.seconds + _GRACE
