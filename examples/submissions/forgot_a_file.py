"""Its helper was never handed in."""

from my_search import best_move


def choose(state):
    return best_move(state)
