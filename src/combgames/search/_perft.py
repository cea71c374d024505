"""Perft: the standard check on a move generator."""

from typing import Any

from combgames.core._arguments import require_whole
from combgames.core._progress import ProgressOption, reporting
from combgames.core._seam import seam
from combgames.core._state import State, require_state
from combgames.search._counting import count_leaves
from combgames.search._meter import Meter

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
        return count_leaves(seam(state).cursor(), depth, Meter(report)) if depth else 1
