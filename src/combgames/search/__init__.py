"""Counting, solving and searching any game."""

from combgames.search._alphabeta import AlphaBeta, SearchDecision
from combgames.search._level import LEVELS, level
from combgames.search._mcts import MCTS, MCTSDecision
from combgames.search._perfect import Perfect
from combgames.search._perft import perft
from combgames.search._solve import Solution, Verdict, analyze, solve

__all__ = [
    "LEVELS",
    "MCTS",
    "AlphaBeta",
    "MCTSDecision",
    "Perfect",
    "SearchDecision",
    "Solution",
    "Verdict",
    "analyze",
    "level",
    "perft",
    "solve",
]
