"""The games that courses set. Each is written as a user's would be, and is only named here."""

from __future__ import annotations

from typing import Any, ClassVar

from combgames.core.state import legal_move
from combgames.games.amazons import Amazons
from combgames.games.breakthrough import Breakthrough
from combgames.games.clobber import Clobber
from combgames.games.cram import Cram
from combgames.games.isolation import Isolation
from combgames.games.kernel_grid import SavedGridSeam, rows_schema
from combgames.games.konane import Konane
from combgames.games.saved_form import PLAYER
from combgames.grid.game import MAX_SIDE, GridGameSeam

__all__ = ["Amazons", "Breakthrough", "Clobber", "Cram", "Isolation", "Konane"]

_SIDES = range(1, MAX_SIDE + 1)
_SYMBOLS = "X is the first player's, O is the second's, and # is blocked."


class CourseSeam(GridGameSeam, SavedGridSeam[Any]):
    saved_entries: ClassVar = {
        "board": rows_schema("XO#.", _SIDES, _SIDES, _SYMBOLS),
        "turn": PLAYER,
    }

    def read(self, text: str) -> Any:
        return self.state.parse_move(text)

    def check(self, move: object) -> Any:
        return legal_move(self.state, move)


class AmazonsSeam(CourseSeam, game=Amazons):
    saved_as, piece, clear_lead = "amazons", "amazon", 3.0


class BreakthroughSeam(CourseSeam, game=Breakthrough):
    saved_as, piece, clear_lead = "breakthrough", "pawn", 3.0


class ClobberSeam(CourseSeam, game=Clobber):
    saved_as, piece = "clobber", "stone"


class CramSeam(CourseSeam, game=Cram):
    saved_as = "cram"


class IsolationSeam(CourseSeam, game=Isolation):
    saved_as, piece, clear_lead = "isolation", "knight", 2.0


class KonaneSeam(CourseSeam, game=Konane):
    saved_as, piece, clear_lead = "konane", "stone", 3.0
