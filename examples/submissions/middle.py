"""It forgets that a column can be full."""


def choose(state):
    return "4"
