"""Small games written as a user would write them, and a walk through all of a small game."""

import math

import attrs

import combgames as cg


@attrs.frozen
class Squares(cg.State[int]):
    """Take a square number of counters. Whoever cannot move loses."""

    counters: int
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return [n * n for n in range(1, math.isqrt(self.counters) + 1)]

    def apply(self, move):
        return Squares(self.counters - move, self.turn.other)


@attrs.frozen
class Graph(cg.State[int]):
    """Any game at all: a token moves along the arrows of a graph.

    Each node is `(turn, successors, winner)`, and the winner counts where there is no successor.
    """

    nodes: tuple = attrs.field(hash=False, repr=False)
    at: int = 0

    @property
    def turn(self):
        return self.nodes[self.at][0]

    def generate_moves(self):
        return self.nodes[self.at][1]

    def apply(self, move):
        return Graph(self.nodes, move)

    def when_stuck(self):
        return cg.Outcome(self.nodes[self.at][2], "the token cannot move")


@attrs.frozen
class Corridor(cg.State[int]):
    """One move at a time until the steps run out. With `steps` below zero it never ends."""

    steps: int
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return [1] if self.steps else []

    def apply(self, move):
        return Corridor(self.steps - 1, self.turn.other)


def every_state(start):
    found, waiting = {start}, [start]
    while waiting:
        state = waiting.pop()
        new = {state.play(move) for move in state.legal_moves()} - found
        found |= new
        waiting += new
    return found
