"""Connect Four."""

from combgames.games.connect_four.drop import Drop
from combgames.games.connect_four.state import ConnectFour

__all__ = ["ConnectFour", "Drop"]
