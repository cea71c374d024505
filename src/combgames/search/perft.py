"""Perft: the standard check on a move generator."""

from typing import Any

from combgames.core.arguments import require_whole
from combgames.core.budget import Budget
from combgames.core.progress import ProgressOption, reporting
from combgames.core.seam import seam
from combgames.core.state import State, require_state
from combgames.search.counting import count_leaves

MAX_DEPTH = 10**9


def perft(state: State[Any], depth: int, *, progress: ProgressOption = None) -> int:
    """How many sequences of exactly `depth` legal moves start from `state`.

    A game that ends sooner is not counted, and that includes a draw by rule: published figures
    for checkers are for `draws=False`. The time taken is in proportion to the count one ply less
    deep.
    """
    require_state(state)
    depth = require_whole("depth", depth, 0, MAX_DEPTH)
    with reporting(progress, "nodes") as report:
        return count_leaves(seam(state).cursor(), depth, Budget(report=report)) if depth else 1
