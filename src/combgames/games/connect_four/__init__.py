"""Connect Four."""

from combgames.games.connect_four._drop import Drop
from combgames.games.connect_four._state import ConnectFour

__all__ = ["ConnectFour", "Drop"]
