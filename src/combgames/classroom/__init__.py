"""Marking a class: a folder of students' bots in, a table of marks out.

Each bot runs in a process of its own. That contains accidents, but it is no security sandbox: a
submission can do all that you can.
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
