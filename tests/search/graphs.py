"""Random games, and their values by the plainest methods."""

import random
from functools import cache

import attrs
from hypothesis import strategies as st

import combgames as cg
from tests.games_for_tests import Graph


@st.composite
def graphs(draw, cycles=False):
    """Games with transpositions, draws, and players who move twice."""
    size = draw(st.integers(2, 14))
    nodes = []
    for at in range(size):
        later = list(range(0 if cycles else at + 1, size))
        successors = st.lists(st.sampled_from(later), min_size=at == 0, max_size=4, unique=True)
        nodes.append(
            (
                draw(st.sampled_from(cg.Player)),
                tuple(draw(successors)) if later else (),
                draw(st.sampled_from([*cg.Player, None])),
            )
        )
    return Graph(tuple(nodes))


def rank(player, winner, plies):
    """Larger is better for `player`: a quick win, a slow one, a draw, a slow loss, a quick one."""
    if winner is None:
        return 0
    return 1000 - plies if winner is player else plies - 1000


@cache
def minimax(state, depth=40):
    """The winner and the plies to the end. What is undecided at `depth` is a draw."""
    if state.is_terminal():
        winner = state.outcome().winner
        return winner, None if winner is None else 0
    if depth == 0:
        return None, None
    return max(move_values(state, depth).values(), key=lambda value: rank(state.turn, *value))


def move_values(state, depth=40):
    values = {move: minimax(state.play(move), depth - 1) for move in state.legal_moves()}
    return {move: (w, None if w is None else plies + 1) for move, (w, plies) in values.items()}


@attrs.frozen
class Stairs(cg.State[int]):
    """Take one or two. Deep, and full of transpositions."""

    height: int
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return range(1, min(self.height, 2) + 1)

    def apply(self, move):
        return Stairs(self.height - move, self.turn.other)


@attrs.frozen
class Uniform(cg.State[int]):
    """An endless tree with no transpositions: a state is the moves so far."""

    width: int
    path: tuple = ()

    @property
    def turn(self):
        return cg.Player(len(self.path) % 2)

    def generate_moves(self):
        return range(self.width)

    def apply(self, move):
        return type(self)(self.width, (*self.path, move))


def tangle(seed, size=40):
    """A larger graph, in which many ways of different lengths lead to each position."""
    rng = random.Random(seed)
    nodes = []
    for at in range(size):
        later = range(at + 1, min(at + 8, size))
        successors = rng.sample(later, min(len(later), rng.choice([0, 2, 3, 3, 4, 4]) if at else 3))
        nodes.append((rng.choice(list(cg.Player)), tuple(successors), rng.choice(list(cg.Player))))
    return Graph(tuple(nodes))
