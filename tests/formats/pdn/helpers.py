import random

import combgames as cg

VARIANTS = ("english", "russian", "brazilian", "international")


def one(text, variant=None):
    (game,) = cg.parse_pdn(text, variant)
    return game


def played(game):
    return " ".join(map(str, game.record.moves))


def random_record(variant, seed, draws=True, most=400):
    rng, record = random.Random(seed), cg.Record(cg.Checkers(variant, draws=draws))
    while not record.state.is_terminal() and record.plies < most:
        record = record.play(rng.choice(record.state.legal_moves()))
    return record
