"""Marking a class: the course site's download in, a table of marks out.

Each bot runs in a process of its own, which on Linux is confined to its own files.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from combgames.classroom.bots import Bots, load_bots
    from combgames.classroom.marking import check, mark
    from combgames.classroom.marks import Mark, MarkingError, Marks
    from combgames.classroom.process import SubmissionError
else:

    def __getattr__(name):
        """Every bot's process imports this package, and starts twice as fast without these."""
        for module in ("bots", "marking") if name in __all__ else ():
            if found := getattr(import_module(f"{__name__}.{module}"), name, None):
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__


__all__ = [
    "Bots",
    "Mark",
    "MarkingError",
    "Marks",
    "SubmissionError",
    "check",
    "load_bots",
    "mark",
]
