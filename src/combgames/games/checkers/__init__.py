"""Checkers: the standard variants, and a 6x6 race on the same kernel."""

from combgames.games.checkers.checkers import Checkers
from combgames.games.checkers.endgame_tables import Endgames
from combgames.games.checkers.mini import MiniCheckers
from combgames.games.checkers.move import CheckersMove, Piece, Square
from combgames.games.checkers.strategy import CaptureFirst
from combgames.games.checkers.variant import VARIANTS, Variant

__all__ = [
    "VARIANTS",
    "CaptureFirst",
    "Checkers",
    "CheckersMove",
    "Endgames",
    "MiniCheckers",
    "Piece",
    "Square",
    "Variant",
]
