"""Connect Four."""

from combgames.games.connect_four.game import ConnectFour, Drop

__all__ = ["ConnectFour", "Drop"]
