"""Any legal move."""


def choose(state, rng):
    return rng.choice(state.legal_moves())
