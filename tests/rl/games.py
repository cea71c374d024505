"""A start for every layout."""

import attrs

import combgames as cg
from combgames.games.built_in import built_in_games
from examples.chomp import Chomp
from examples.dots_and_boxes import DotsAndBoxes
from tests.starts import SAMPLES


@attrs.frozen
class Endless(cg.State[str]):
    """Nobody ever wins, and "again" keeps the turn."""

    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return ["again", "over to you"]

    def apply(self, move):
        return self if move == "again" else Endless(self.turn.other)


@attrs.frozen
class Row(cg.State[int]):
    """A user's partizan game: mark a free cell that is not beside one of your own."""

    cells: tuple[cg.Player | None, ...] = (None,) * 4
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return [
            at
            for at, cell in enumerate(self.cells)
            if cell is None and self.turn not in self.cells[max(at - 1, 0) : at + 2]
        ]

    def apply(self, move):
        return Row((*self.cells[:move], self.turn, *self.cells[move + 1 :]), self.turn.other)

    def key(self):
        return self.turn, frozenset([self.cells, self.cells[::-1]])


STARTS = {
    f"{game.__name__}-{number}": start
    for game, seam in built_in_games().items()
    for number, start in enumerate(SAMPLES[seam.game])
    if len(start.legal_moves()) < 1000
} | {
    "wide Domineering": cg.Domineering(2, 5),
    "Hex with swap": cg.Hex(3, swap=True),
    "Chomp": Chomp((3, 3, 3)),
    "dots and boxes": DotsAndBoxes(1, 2),
    "Row": Row(),
    "mixed sum": cg.Sum(Row(), Chomp((2, 2)), cg.Hackenbush("BR"), cg.Octal.kayles([3])),
}
