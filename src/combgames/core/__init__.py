"""What every game and algorithm shares: states, records, strategies and errors."""

from combgames.core._bits import COMPILED
from combgames.core._errors import (
    AmbiguousMoveError,
    ArgumentError,
    BudgetError,
    FormatError,
    GameError,
    GameOverError,
    IllegalMoveError,
    InvalidStateError,
    MoveError,
    StrategyMoveError,
    UnreadableMoveError,
    UnsupportedGameError,
)
from combgames.core._player import Outcome, Player
from combgames.core._progress import Progress
from combgames.core._record import Record
from combgames.core._state import State
from combgames.core._strategy import Decision, RandomMove, Strategy, StrategyLike, as_strategy

__all__ = [
    "COMPILED",
    "AmbiguousMoveError",
    "ArgumentError",
    "BudgetError",
    "Decision",
    "FormatError",
    "GameError",
    "GameOverError",
    "IllegalMoveError",
    "InvalidStateError",
    "MoveError",
    "Outcome",
    "Player",
    "Progress",
    "RandomMove",
    "Record",
    "State",
    "Strategy",
    "StrategyLike",
    "StrategyMoveError",
    "UnreadableMoveError",
    "UnsupportedGameError",
    "as_strategy",
]
