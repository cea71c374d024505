"""Checkers: the standard variants, and a 6x6 race on the same kernel."""

from combgames.games.checkers._checkers import Checkers
from combgames.games.checkers._endgame_tables import Endgames
from combgames.games.checkers._mini import MiniCheckers
from combgames.games.checkers._move import CheckersMove, Piece, Square
from combgames.games.checkers._strategy import CaptureFirst
from combgames.games.checkers._variant import VARIANTS, Variant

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
