"""Damaged files: each game is whole or has an error, and whatever was read can be kept."""

import random
import re

import pytest

import combgames as cg
from tests.trees import each_node, random_tree, shape

SEEDS = 150
FORMATS = {
    "pdn": [cg.Checkers(), cg.Checkers("russian")],
    "pgn": [cg.Othello(4), cg.Othello()],
    "sgf": [cg.Hex(4, swap=True), cg.Othello(4)],
}
PIECES = [
    *'()[]{};\\"*%$/ \n\0é',
    *["1.", "1...", "--", "PA", "1-0", "34-30", "!?", "$7", "a1", "c4", "11-15", '[FEN "x"]'],
    *[";B[]", ";W[swap]", ";W[swap-sides]", ";B[resign]", "AB[a1]", "AE[b2]", "PL[W]", "RE[W+4]"],
    *["(;", ")(", ";W[bb]", "GM[2]", "SZ[6]", "TAG[Result:x]", "TE[1]", "NAG[3]", "PB[a][b]"],
    *['/FEN ".... .OX. .XO. .... X"/', '/FEN "B:W21:B1"/', '[DrawRules "{"]'],
]


def damaged(text, rng):
    parts = re.findall(r";[BW]\[.*?\]|[\w-]+|[\s\S]", text)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(parts))
        parts[at : at + rng.choice([0, 0, 1, 3])] = [rng.choice([*PIECES, rng.choice(parts)])]
    return "".join(parts)


def check(name, text):
    parse, write = getattr(cg, f"parse_{name}"), getattr(cg, f"to_{name}")
    games = parse(text)
    assert games
    for game in games:
        assert game.outcome() is None or game.result != "*"
        if game.error:
            assert 1 <= game.error.line <= text.count("\n") + 1
            assert game.main_line.error.cause == game.error.cause
            continue
        for node in each_node(game.node()):
            assert cg.Record(node.record.start, node.record.moves).state == node.state
        assert cg.from_json(cg.to_json(game)) == game
        (copy,) = parse(write(game))
        assert (copy.records, shape(copy.node())) == (game.records, shape(game.node()))


@pytest.mark.parametrize("name", FORMATS)
def test_damaged_files(name):
    write = getattr(cg, f"to_{name}")
    texts = [write(random_tree(start, seed, 8)) for start in FORMATS[name] for seed in range(1, 5)]
    for seed in range(SEEDS):
        rng = random.Random(seed)
        check(name, damaged(rng.choice(texts), rng))
