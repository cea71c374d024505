"""What a tournament returns."""

from __future__ import annotations

from collections import Counter
from typing import Any, Generic, TypeVar

import attrs

from combgames.arena._schedule import TournamentGame
from combgames.arena._standings import Standing, as_cells, head_to_head, repeating_pairs
from combgames.arena._tables import csv_table, html_table, text_table
from combgames.core._arguments import require_flag
from combgames.core._errors import ArgumentError, GameError
from combgames.core._record import Record
from combgames.core._state import State
from combgames.core._text import counted, listed, show

S_co = TypeVar("S_co", bound=State[Any], covariant=True)

_GAME_COLUMNS = ("round", "first", "second", "winner", "ending", "reason", "plies", "seed")


@attrs.frozen(repr=False)
class Tournament(Generic[S_co]):
    """The results of `tournament`. It prints as a table, and `result[name]` is a `Standing`.

    Attributes:
        standings: One for each strategy, the best score first.
        games: Every game played, in the order of the schedule.
        seed: The seed that plays it all again. One is made up if none was given.
        scheduled: How many games were planned.
    """

    standings: tuple[Standing, ...]
    games: tuple[TournamentGame[S_co], ...]
    seed: int | str
    scheduled: int

    __iter__ = None  # Otherwise Python would iterate by calling `__getitem__(0)`.

    @property
    def interrupted(self) -> bool:
        """Whether it was stopped before all its games were played."""
        return len(self.games) < self.scheduled

    @property
    def records(self) -> tuple[Record[S_co], ...]:
        """The record of each of `games`. They are replayed on each use, so keep the tuple."""
        return tuple(game.record for game in self.games)

    def __getitem__(self, name: str) -> Standing:
        for standing in self.standings:
            if standing.name == name:
                return standing
        names = listed(show(standing.name) for standing in self.standings)
        raise ArgumentError(f"no strategy is named {show(name)}: the names are {names}")

    def versus(self, name: str, opponent: str) -> Standing:
        """How `name` did against `opponent` alone. Its `elo` is the gap between the two."""
        if self[name] is self[opponent]:
            raise ArgumentError(f"{show(name)} did not play against itself")
        return head_to_head(name, opponent, self.games)

    def rows(self, *, per_game: bool = False) -> list[dict[str, Any]]:
        """A flat dict for each standing, or for each game, as `pandas.DataFrame` takes them."""
        if require_flag("per_game", per_game, ArgumentError):
            return [_game_row(game) for game in self.games]
        return [_standing_row(standing) for standing in self.standings]

    def to_csv(self, *, per_game: bool = False) -> str:
        """The `rows` as CSV text.

        Text that a spreadsheet would take for a formula or a number gets an apostrophe in front.
        The unbounded end of an interval is left empty.
        """
        rows = self.rows(per_game=per_game)
        return csv_table(_GAME_COLUMNS if per_game else list(rows[0]), rows)

    def to_html(self) -> str:
        """The table as a fragment of HTML."""
        return html_table(as_cells(self.standings), self._notes())

    def _repr_html_(self) -> str:
        return self.to_html()

    def __repr__(self) -> str:
        return text_table(as_cells(self.standings), self._notes())

    def _notes(self) -> list[str]:
        """What a reader of the table must not miss."""
        notes = []
        if self.interrupted:
            notes.append(f"Interrupted after {len(self.games):,} of {self.scheduled:,} games.")
        if stopped := sum(game.ending == "unfinished" for game in self.games):
            notes.append(f"{counted(stopped, 'game')} reached max_plies, and counted as drawn.")
        forfeits = Counter(game.reason for game in self.games if game.ending == "forfeit")
        for reason, count in forfeits.most_common(3):
            notes.append(f"{counted(count, 'forfeit')}: {reason}")
        if len(forfeits) > 3:
            notes.append("The reasons for the other forfeits are in .games.")
        if pairs := repeating_pairs(self.games):
            notes.append(
                f"Repeated games count once in the intervals ({listed(map(' v '.join, pairs))}). "
                "More opening_plies would vary them."
            )
        return notes


class TournamentError(GameError):
    """A tournament could not go on: a worker died, or the game's own rules raised an error.

    Attributes:
        results: The games that were finished by then.
    """

    def __init__(self, message: str, results: Tournament[Any]) -> None:
        super().__init__(message)
        self.results = results

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.results)


def _game_row(game: TournamentGame[Any]) -> dict[str, Any]:
    return {c: len(game.moves) if c == "plies" else getattr(game, c) for c in _GAME_COLUMNS}


def _standing_row(standing: Standing) -> dict[str, Any]:
    row = {}
    for column, value in attrs.asdict(standing).items():
        if column.endswith("_interval"):
            row[column.replace("interval", "low")], row[column.replace("interval", "high")] = value
        else:
            row[column] = value
    return row
