"""It forgets that lists count from 0."""


def choose(state, rng):
    moves = state.legal_moves()
    number = rng.randint(1, len(moves))
    print("trying move", number)
    return moves[number]
