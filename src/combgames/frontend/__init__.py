"""Move entry, tree pictures and the notebook board."""

from combgames.frontend._entry import MoveEntry
from combgames.frontend._notebook import NotebookBoard
from combgames.frontend._pictures import to_picture, to_svg
from combgames.frontend._script import board_script
from combgames.frontend._tree import SearchTree, alphabeta_tree, minimax_tree
from combgames.frontend._tree_search import TreeNode

__all__ = [
    "MoveEntry",
    "NotebookBoard",
    "SearchTree",
    "TreeNode",
    "alphabeta_tree",
    "board_script",
    "minimax_tree",
    "to_picture",
    "to_svg",
]
