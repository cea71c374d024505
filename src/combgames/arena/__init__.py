"""Strategies at play: single games, tournaments and grading."""

from combgames.arena._grade import grade
from combgames.arena._mistake import Mistake
from combgames.arena._play import play
from combgames.arena._report import Grade
from combgames.arena._results import Tournament, TournamentError
from combgames.arena._schedule import TournamentGame
from combgames.arena._seats import SeatGrade
from combgames.arena._standings import Standing
from combgames.arena._tournament import tournament

__all__ = [
    "Grade",
    "Mistake",
    "SeatGrade",
    "Standing",
    "Tournament",
    "TournamentError",
    "TournamentGame",
    "grade",
    "play",
    "tournament",
]
