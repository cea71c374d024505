"""Move entry, tree pictures and the notebook board."""

from combgames.frontend._entry import MoveEntry
from combgames.frontend._pictures import to_picture, to_svg

__all__ = ["MoveEntry", "to_picture", "to_svg"]
