"""Random positions of 6x7, on whose results BitBully and Pascal Pons's solver agree.

"end" has 28 to 36 discs, "middle" 16 to 27, and "early" 10 to 15.
"""

import csv
from pathlib import Path
from typing import NamedTuple

import combgames as cg


class Solved(NamedTuple):
    moves: str  # columns, from 1
    result: str  # for the player to move
    plies: int | None

    @property
    def state(self):
        return cg.Record(cg.ConnectFour(), list(self.moves)).state

    @property
    def winner(self):
        mover = cg.Player(len(self.moves) % 2)
        return {"win": mover, "draw": None, "loss": mover.other}[self.result]


SOLVED = {}
_, *_rows = csv.reader(Path(__file__).with_suffix(".csv").read_text().splitlines())
for _name, _moves, _result, _plies in _rows:
    SOLVED.setdefault(_name, []).append(Solved(_moves, _result, int(_plies) if _plies else None))
