"""A Hackenbush drawing, and its value. A set of edges, or of points, has a bit for each."""

from __future__ import annotations

import math
from typing import Any, Final, final

from combgames.core.bits import members
from combgames.core.words import i64
from combgames.theory.partizan.arithmetic import BYTES_PER_ENTRY, LEFT, RIGHT, Arithmetic
from combgames.theory.partizan.forms import Form
from combgames.theory.work import NODES_PER_POSITION, Recursion

COLOURS: Final = ("blue", "red", "green")
GROUND: Final = 1  # as a set of points


@final
class Graph:
    """Edges that never change. A position is the set of those that still stand."""

    def __init__(self, edges: tuple[tuple[int, int, str], ...]) -> None:
        self.edges = edges
        self.blue = self.red = self.green = 0
        self.ends: list[int] = []  # the points of each edge
        self.touching: list[int] = [0]  # the edges at each point
        index_of = {0: 0}
        for index, (start, end, colour) in enumerate(edges):
            ends = 0
            for point in (start, end):
                if point not in index_of:
                    index_of[point] = len(self.touching)
                    self.touching.append(0)
                self.touching[index_of[point]] |= 1 << index
                ends |= 1 << index_of[point]
            self.ends.append(ends)
            if colour == "blue":
                self.blue |= 1 << index
            elif colour == "red":
                self.red |= 1 << index
            else:
                self.green |= 1 << index

    def cuttable(self, player: i64) -> int:
        """The edges that a player, 0 or 1, may cut."""
        return self.green | (self.red if player else self.blue)

    def edges_at(self, points: int) -> int:
        return _union(self.touching, points)

    def points_of(self, edges: int) -> int:
        return _union(self.ends, edges)

    def joined_to(self, feet: int, edges: int, ground: int) -> int:
        """The edges that can be reached from some, without passing through the ground."""
        found = new = feet
        while new:
            points = self.points_of(new) & ~ground
            ground |= points  # so that no point is visited twice
            new = self.edges_at(points) & edges & ~found
            found |= new
        return found

    def grounded(self, edges: int) -> int:
        """Those of the edges that do not fall."""
        return self.joined_to(self.touching[0] & edges, edges, GROUND)

    def plants(self, edges: int, ground: int) -> list[int]:
        """The separate parts that stand on the ground, which may be several points."""
        found: list[int] = []
        feet = self.edges_at(ground) & edges
        while feet:
            found.append(self.joined_to(feet & -feet, edges, ground))
            feet &= ~found[-1]
        return found


def _union(sets: list[int], chosen: int) -> int:
    found = 0
    while chosen:
        rest = chosen & (chosen - 1)
        found |= sets[(chosen ^ rest).bit_length() - 1]
        chosen = rest
    return found


@final
class Plants:
    """Values a drawing as the sum of its plants. Its generators are for `run`.

    Two principles from Winning Ways spare most of the search. Colon: a plant on one stem depends
    only on the value of what the stem holds up. Fusion: a green cycle's points can be made one.
    """

    def __init__(self, work: Arithmetic, known: dict[Any, Form], graph: Graph) -> None:
        self.work, self.known, self.graph = work, known, graph
        self.zero = work.named(0)

    def value(self, edges: int, ground: int) -> Recursion[Form]:
        """The value of some edges, when a set of points counts as the ground."""
        self.work.budget.spend(edges.bit_count())
        total = self.zero
        for plant in self.graph.plants(edges, ground):
            if (plant, ground) not in self.known:
                self.known[plant, ground] = yield self._plant(plant, ground)
            total = self.work.add(total, self.known[plant, ground])
        return total

    def _plant(self, plant: int, ground: int) -> Recursion[Form]:
        graph = self.graph
        self.work.budget.spend(NODES_PER_POSITION)
        self.work.budget.hold(2 * BYTES_PER_ENTRY + plant.bit_length() // 4)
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
            left, right = [[after[e] for e in members(plant & graph.cuttable(p))] for p in (0, 1)]
            form = self.work.game(left, right)
        return form

    def _held_up(self, colour: str, top: Form) -> Recursion[Form]:
        """One edge with a game on top: either move in that game, or cut the edge and leave 0."""
        work = self.work
        work.budget.spend(1)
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
