"""A submission that is a folder, with a helper and a file of data."""

import math

from utils import DEPTH


def worth(state, depth, alpha, beta):
    """For the player to move, by alpha-beta."""
    if outcome := state.outcome():
        return 0 if outcome.winner is None else -1000 - depth
    if depth == 0:
        return state.evaluate()
    for move in state.legal_moves():
        alpha = max(alpha, -worth(state.play(move), depth - 1, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


def choose(state):
    def left_to_them(move):
        return worth(state.play(move), DEPTH - 1, -math.inf, math.inf)

    return min(state.legal_moves(), key=left_to_them)
