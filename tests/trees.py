"""Random game trees, for the tests of trees and of every format that holds one."""

import random

import combgames as cg

COMMENTS = ["Good", "a ] b \\ c", "{braces} (and) ;B[a1]", "two\n\nparagraphs", "Жук 1-0", "% *"]


def each_node(node):
    yield node
    for child in node.children:
        yield from each_node(child)


def shape(node):
    """Every line with its notes, however the tree holds them."""
    return {
        str(child.move.move): (child.move.mark, child.comments, shape(child))
        for child in node.children
    }


def random_tree(start, seed, edits=40):
    rng, record = random.Random(seed), cg.Record(start)
    for _ in range(rng.choice([0, 3, 12, 70])):
        if moves := record.state.legal_moves():
            record = record.play(rng.choice(moves))
    if not record.outcome() and rng.random() < 0.5:
        winner = rng.choice([*cg.Player, None])
        record = record.end(cg.Outcome(winner, "so [agreed]", code="own", values={"clock": 3}))
    tree = cg.GameTree.from_record(record, tags={"Black": "Ann ]", "WhiteElo": "2000: high"})
    for _ in range(edits):
        node = rng.choice(list(each_node(tree.node())))
        edit = rng.choice(["play"] * 4 + ["comment", "mark", "promote", "delete"])
        if edit == "play":
            for _ in range(rng.randint(1, 3)):
                if moves := node.state.legal_moves():
                    node = node.play(rng.choice(moves))
        elif edit == "comment":
            node = node.with_comment(rng.choice(COMMENTS))
        elif edit == "mark" and node.move:
            node = node.with_mark(rng.choice(["!", "?", "!!", "??", "!?", "?!", "(?)"]))
        elif not node.is_main:
            node = node.promote() if edit == "promote" else node.delete()
        tree = node.tree
    return tree
