"""Move entry, tree pictures and the notebook board."""

from combgames.frontend._entry import MoveEntry
from combgames.frontend._notebook import NotebookBoard
from combgames.frontend._pictures import to_picture, to_svg
from combgames.frontend._script import board_script

__all__ = ["MoveEntry", "NotebookBoard", "board_script", "to_picture", "to_svg"]
