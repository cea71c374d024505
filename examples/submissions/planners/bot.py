"""A submission that is a folder, with a helper and a file of data."""

from utils import DEPTH

import combgames as cg

search = cg.AlphaBeta(depth=DEPTH)


def choose(state, rng):
    return search.choose(state, rng)
