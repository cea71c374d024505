"""Marking a class: the course site's download in, a table of marks out.

Each bot runs in a process of its own, which on Linux is confined to its own files.
"""

from combgames.classroom.bots import Bots, load_bots
from combgames.classroom.marking import check, mark
from combgames.classroom.marks import Mark, MarkingError, Marks
from combgames.classroom.process import SubmissionError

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
