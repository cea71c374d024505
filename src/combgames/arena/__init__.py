"""Strategies at play: single games, tournaments and grading."""

from combgames.arena._play import play
from combgames.arena._results import Tournament, TournamentError
from combgames.arena._schedule import TournamentGame
from combgames.arena._standings import Standing
from combgames.arena._tournament import tournament

__all__ = ["Standing", "Tournament", "TournamentError", "TournamentGame", "play", "tournament"]
