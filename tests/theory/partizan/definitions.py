"""Games straight from their definitions, with no canonical forms, to test against."""

from functools import cache

import attrs
from hypothesis import strategies as st

import combgames as cg


class Pair(tuple):
    """A tree: Left's options and Right's. It is cached by identity, as its hash would walk it."""

    __hash__, __eq__ = object.__hash__, object.__eq__


def pairs(options, least=0):
    side = st.lists(options, min_size=least, max_size=3).map(tuple)
    return st.tuples(side, side).map(Pair)


@cache
def integer(n):
    return Pair([(integer(n - 1),) if n > 0 else (), (integer(n + 1),) if n < 0 else ()])


ZERO = integer(0)
STAR = Pair([(ZERO,), (ZERO,)])
leaves = st.sampled_from([STAR, *map(integer, range(-3, 4))])
trees = st.recursive(leaves, lambda inner: pairs(inner, 1) | pairs(inner), max_leaves=8)
all_small_trees = st.recursive(st.sampled_from([ZERO, STAR]), lambda t: pairs(t, 1), max_leaves=10)


@cache
def at_most(g, h):
    return not any(at_most(h, x) for x in g[0]) and not any(at_most(x, g) for x in h[1])


@cache
def plus(g, h):
    return Pair((*(plus(x, h) for x in g[s]), *(plus(g, x) for x in h[s])) for s in (0, 1))


def same(g, h):
    return at_most(g, h) and at_most(h, g)


@cache
def value_of(tree):
    return cg.Value(map(value_of, tree[0]), map(value_of, tree[1]))


@cache
def tree_of(value):
    return Pair(tuple(map(tree_of, side)) for side in (value.left, value.right))


values = trees.map(value_of)


@attrs.frozen
class Tree(cg.State[int]):
    """A tree as a user's game."""

    tree: tuple
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return range(len(self.tree[self.turn.value]))

    def apply(self, move):
        return Tree(self.tree[self.turn.value][move], self.turn.other)


@attrs.frozen
class ByRules(cg.State):
    """A built-in game as a user's, so that only its rules are known."""

    game: cg.State
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return attrs.evolve(self.game, turn=self.turn).legal_moves()

    def apply(self, move):
        after = attrs.evolve(self.game, turn=self.turn).play(move)
        return ByRules(attrs.evolve(after, turn=cg.Player.FIRST), self.turn.other)
