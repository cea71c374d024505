"""The value of a Hackenbush drawing: the sum of its plants.

Two principles from Winning Ways spare most of the search. Colon: a plant on one stem depends only
on the value of what the stem holds up. Fusion: the points of a green cycle can be made one.
"""

import math
from typing import Any

from combgames.games.hackenbush.graph import Graph, members
from combgames.theory.partizan.arithmetic import (
    LEFT,
    RIGHT,
    STEPS_PER_MOVE,
    STEPS_PER_POSITION,
    Arithmetic,
)
from combgames.theory.partizan.forms import Form
from combgames.theory.partizan.work import Recursion


class Plants:
    """Values parts of one drawing. Its generators are for `run`."""

    def __init__(self, work: Arithmetic, known: dict[Any, Form], graph: Graph) -> None:
        self.work, self.known, self.graph = work, known, graph
        self.zero = work.named(0)

    def value(self, edges: int, ground: int) -> Recursion[Form]:
        """The value of some edges, when a set of points counts as the ground."""
        self.work.spend(STEPS_PER_MOVE * edges.bit_count())
        total = self.zero
        for plant in self.graph.plants(edges, ground):
            if (plant, ground) not in self.known:
                self.known[plant, ground] = yield self._plant(plant, ground)
            total = self.work.add(total, self.known[plant, ground])
        return total

    def _plant(self, plant: int, ground: int) -> Recursion[Form]:
        graph = self.graph
        self.work.spend(STEPS_PER_POSITION)
        feet = graph.edges_at(ground) & plant
        form: Form
        if feet.bit_count() == 1:
            stem = []
            while feet.bit_count() == 1:
                stem.append(graph.edges[feet.bit_length() - 1][2])
                plant, ground = plant ^ feet, graph.points_of(feet) & ~ground
                feet = graph.edges_at(ground) & plant
            form = yield self.value(plant, ground)
            for colour in reversed(stem):
                form = yield self._held_up(colour, form)
        elif plant & ~graph.green == 0:  # With several feet, each lies on a cycle.
            form = yield self.value(plant, ground | graph.points_of(feet))
        else:
            after = {}
            for edge in members(plant):
                after[edge] = yield self.value(plant ^ 1 << edge, ground)
            left, right = ([after[e] for e in members(plant & graph.cuttable(p))] for p in (0, 1))
            form = self.work.game(left, right)
        return form

    def _held_up(self, colour: str, top: Form) -> Recursion[Form]:
        """One edge with a game on top: either move in that game, or cut the edge and leave 0."""
        work = self.work
        work.spend(STEPS_PER_MOVE)
        if colour == "green" and top.is_named and top.number == top.ups == 0:
            return work.named(0, 0, top.star + 1)
        if colour != "green" and top.is_number:
            sign = 1 if colour == "blue" else -1
            whole = max(math.floor(2 - sign * top.number), 1)  # the least that lifts it above 1
            return work.named((top.number + sign * whole) / 2 ** (whole - 1))
        if (colour, top) not in self.known:
            left, right = [self.zero] * (colour != "red"), [self.zero] * (colour != "blue")
            for side, options in ((LEFT, left), (RIGHT, right)):
                for option in work.options(top, side):
                    options.append((yield self._held_up(colour, option)))
            self.known[colour, top] = work.game(left, right)
        return self.known[colour, top]
