"""`Endgames`: the exact result of every position with few pieces."""

from __future__ import annotations

import os
from pathlib import Path
from typing import cast

from combgames.core.arguments import require_whole
from combgames.core.budget import Budget
from combgames.core.errors import UnsupportedGameError
from combgames.core.progress import ProgressOption, reporting, require_progress
from combgames.core.seam import seam
from combgames.core.state import require_state
from combgames.core.table_store import TableStore
from combgames.games.checkers.game import Checkers
from combgames.games.checkers.material import Material, up_to
from combgames.games.checkers.table_builder import Builder
from combgames.games.checkers.tablebase import CheckersTablebase
from combgames.games.checkers.variant import Variant
from combgames.search.solve import Verdict
from combgames.search.solver import Solver, solving_budget


class Endgames(TableStore):
    """Endgame tables for `Checkers`, in any variant, built when they are first needed.

    A table holds the result of every position with certain pieces.
    Pass this object as `endgames=` to `solve`, `analyze`, `Perfect`, `review` or `AlphaBeta`.

    A table takes about a byte a position. A folder has a subfolder for each set of rules, and in it
    a file for each material: `1m2k-0m1k.table` is a man and two kings, to move, against a king.
    Files have a format version and a checksum, and are the same from either build. Several
    processes may use one folder at once. If it cannot be written, new tables stay in memory. A
    pickle carries the folder's name, or else the tables themselves.

    Args:
        folder: Where to keep the tables for later runs. By default they last as long as this
            object. A file that is damaged is made again.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        super().__init__(folder)

    @property
    def folder(self) -> Path | None:
        """Where the tables are kept, if anywhere."""
        return self._folder

    def probe(self, state: Checkers, *, progress: ProgressOption = None) -> Verdict:
        """Who wins from `state` with best play, and in how many plies.

        It first builds any missing table that these pieces can reach. The verdict is for the
        state's own draw rules.

        Raises:
            BudgetError: Those tables would take more than 500 MB, or following the draw rules took
                more than the default budget of `solve`.
        """
        require_state(state)
        progress = require_progress(progress)
        if not isinstance(state, Checkers):
            raise UnsupportedGameError(f"Endgames are for Checkers, not {type(state).__name__}")
        if (outcome := state.outcome()) is not None:
            return Verdict(outcome.winner, None if outcome.winner is None else 0)
        tables = self._tablebase(state)
        _make(tables, tables.missing(seam(state).cursor(), tables.to_end), progress)
        with reporting(progress, "nodes") as report:
            return Verdict(*Solver(solving_budget(report=report), endgames=self).result(state))

    def build(
        self, variant: str | Variant, pieces: int, *, progress: ProgressOption = None
    ) -> None:
        """Make every missing table of a variant with up to so many pieces, both sides counted.

        Each is kept as soon as it is finished, so work that was stopped can be taken up again.
        For give-away, pass the variant of such a game: `Checkers("russian", misere=True).variant`.

        Raises:
            BudgetError: The tables would take more than 500 MB.
            OSError: The folder cannot be written. This object still holds the tables.
        """
        start, progress = Checkers(variant), require_progress(progress)
        materials = up_to(require_whole("pieces", pieces, 2), start.size)
        tables = self._tablebase(start)
        _make(tables, tables.to_end.missing(materials), progress)
        self._save()

    def _tablebase(self, state: Checkers) -> CheckersTablebase:
        return cast(CheckersTablebase, seam(state).tablebase(self))

    def __repr__(self) -> str:
        return "Endgames()" if self._folder is None else f"Endgames({str(self._folder)!a})"


def _make(tables: CheckersTablebase, materials: list[Material], progress: ProgressOption) -> None:
    if materials:
        with reporting(progress, "positions", tables.positions(materials)) as report:
            Builder(tables.to_end, Budget(report=report)).build(materials)
