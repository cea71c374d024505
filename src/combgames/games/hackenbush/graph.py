"""A Hackenbush drawing. A set of its edges, or of its points, is a number with a bit for each."""

from __future__ import annotations

from typing import Final, final

from combgames.core.words import i64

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


def members(bits: int) -> list[int]:
    """The indices in a set, in order."""
    found: list[int] = []
    while bits:
        rest = bits & (bits - 1)
        found.append((bits ^ rest).bit_length() - 1)
        bits = rest
    return found


def _union(sets: list[int], chosen: int) -> int:
    found = 0
    while chosen:
        rest = chosen & (chosen - 1)
        found |= sets[(chosen ^ rest).bit_length() - 1]
        chosen = rest
    return found
