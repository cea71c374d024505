"""It looks at every way that the game could go."""


def wins(state):
    return any(not wins(state.play(move)) for move in state.legal_moves())


def choose(state):
    return min(state.legal_moves(), key=lambda move: wins(state.play(move)))
