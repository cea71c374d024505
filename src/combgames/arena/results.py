"""What a tournament returns: everyone's results, added up."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

import attrs

from combgames.arena.schedule import TournamentGame
from combgames.arena.statistics import Rating, difference, ratings, samples, weigh
from combgames.arena.tables import csv_table, html_table, text_table
from combgames.core.arguments import require_flag
from combgames.core.errors import ArgumentError, GameError
from combgames.core.record import Record
from combgames.core.state import State
from combgames.core.text import counted, listed, show

S_co = TypeVar("S_co", bound=State[Any], covariant=True)

_GAME_COLUMNS = ("round", "first", "second", "winner", "ending", "reason", "plies", "seed")
_TIME_COLUMNS = ("mean_seconds", "longest_seconds")
UNRATED = math.nan, (-math.inf, math.inf)
_NOTABLE_SECONDS = 0.005  # Quicker moves are mostly noise, which would make each table differ.


@attrs.frozen
class Standing:
    """One strategy's results, against the field or against one opponent.

    Attributes:
        games: Its wins, draws and losses together.
        forfeits: How many of the losses came from an error, an illegal move or a fallen flag.
        unfinished: How many of the draws were games stopped at `max_plies`.
        score: Its share of the points, with a half for a draw. NaN if it has not played.
        score_interval: The 95% confidence interval of `score`.
        elo: Its rating above the field's average, or from `versus`, the gap to the opponent. NaN
            if it has not played.
        elo_interval: The 95% confidence interval of `elo`. An end is infinite if the games set
            no limit there, as after a 100% score.
        forfeit_wins: How many of the wins came from the opponent's forfeit.
        mean_seconds: The time of its average legal move, or NaN if it made none.
        longest_seconds: The time of the slowest. Equality ignores both times.
        mean_margin: Its average lead at the end, which is negative if it trails, over the games
            that have a margin. None if none has.
        opponent: The one opponent's name, or None against the field.
    """

    name: str
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    unfinished: int
    score: float
    score_interval: tuple[float, float]
    elo: float
    elo_interval: tuple[float, float]
    forfeit_wins: int = 0
    mean_seconds: float = attrs.field(default=math.nan, eq=False, repr=False)
    longest_seconds: float = attrs.field(default=math.nan, eq=False, repr=False)
    opponent: str | None = attrs.field(default=None, repr=False)
    mean_margin: float | None = attrs.field(default=None, repr=False)

    def __str__(self) -> str:
        return text_table(as_cells([self]))

    def _repr_html_(self) -> str:
        return html_table(as_cells([self]))


@attrs.frozen(repr=False)
class Tournament(Generic[S_co]):
    """The results of `tournament`. It prints as a table, and `result[name]` is a `Standing`.

    Elo ratings are the Bradley-Terry fit to all the scores, with one imagined draw for each
    strategy, which keeps a 100% score finite. If some take no points from the rest, any gap fits,
    and everyone's interval has an infinite end: use `versus` for the other pairs.

    A score's interval is Wilson's, on the number of independent decisive games that the results
    are worth. That allows for draws, for the advantage of a seat, and for games that share an
    opening. Margins change neither the score nor the Elo.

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

    def rows(self, *, per_game: bool = False, times: bool = False) -> list[dict[str, Any]]:
        """A flat dict for each standing, or for each game, as `pandas.DataFrame` takes them.

        `times=True` adds the thinking times, which no seed can repeat. Margins have a column only
        if the game has a score.
        """
        times = require_flag("times", times, ArgumentError)
        scored = any(game.margin is not None for game in self.games)
        if require_flag("per_game", per_game, ArgumentError):
            return [_game_row(game, times, scored) for game in self.games]
        return [_standing_row(standing, times, scored) for standing in self.standings]

    def to_csv(self, *, per_game: bool = False, times: bool = False) -> str:
        """The `rows` as CSV text.

        Text that a spreadsheet would take for a formula or a number gets an apostrophe in front.
        The unbounded end of an interval is left empty.
        """
        rows = self.rows(per_game=per_game, times=times)
        return csv_table(list(rows[0]) if rows else _GAME_COLUMNS, rows)

    def to_html(self) -> str:
        """The table as a fragment of HTML."""
        return html_table(as_cells(self.standings), self._notes())

    def _repr_html_(self) -> str:
        return self.to_html()

    def __repr__(self) -> str:
        return text_table(as_cells(self.standings), self._notes())

    def _notes(self) -> list[str]:
        notes = []
        if len(self.standings) == 2 and self.games:
            best, other = (standing.name for standing in self.standings)
            gap = self.versus(best, other)
            words = gap_in_words(best, other, gap.elo, gap.elo_interval)
            notes.append(f"{words} The Elo column counts from their average.")
        if self.interrupted:
            notes.append(f"Interrupted after {len(self.games):,} of {self.scheduled:,} games.")
        return notes + notes_on(self.games)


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


def standings_of(
    names: Sequence[str], games: Sequence[TournamentGame[Any]]
) -> tuple[Standing, ...]:
    """Everyone's standing, the best score first. Ties keep the order of `names`."""
    met = _meetings(games)
    active = [name for name in names if name in met]
    pairs = {
        (a, b): weigh([samples(met[one][other], one)])
        for a, one in enumerate(active)
        for b, other in enumerate(active)
        if a < b and other in met[one]
    }
    rated = dict(zip(active, ratings(len(active), pairs), strict=True)) if pairs else {}
    standings = [_standing(name, met.get(name, {}), rated.get(name, UNRATED)) for name in names]
    return tuple(sorted(standings, key=lambda s: -s.score if s.games else math.inf))


def head_to_head(name: str, opponent: str, games: Sequence[TournamentGame[Any]]) -> Standing:
    """A standing from the games between two strategies alone."""
    theirs = [game for game in games if {game.first, game.second} == {name, opponent}]
    gap = difference(weigh([samples(theirs, name)])) if theirs else UNRATED
    return attrs.evolve(_standing(name, {opponent: theirs}, gap), opponent=opponent)


def gap_in_words(name: str, opponent: str, elo: float, interval: tuple[float, float]) -> str:
    gap = f"{elo:+z.0f} Elo (95% interval {_elo_range(interval)})"
    return f"The gap: {name} minus {opponent} is {gap}."


def notes_on(games: Sequence[TournamentGame[Any]]) -> list[str]:
    """What a reader of the results must not miss."""
    notes = []
    if stopped := sum(game.ending == "unfinished" for game in games):
        notes.append(f"{counted(stopped, 'game')} reached max_plies, and counted as drawn.")
    forfeits = Counter(game.reason for game in games if game.ending == "forfeit")
    for reason, count in forfeits.most_common(3):
        notes.append(f"{counted(count, 'forfeit')}: {reason}")
    if len(forfeits) > 3:
        notes.append("The reasons for the other forfeits are in .games.")
    if pairs := repeating_pairs(games):
        notes.append(
            f"Repeated games count once in the intervals ({listed(map(' v '.join, pairs))}). "
            "More openings would vary them."
        )
    return notes


def repeating_pairs(games: Sequence[TournamentGame[Any]]) -> list[tuple[str, str]]:
    """The pairs for which at least half of the games were discounted as repeats."""
    return [
        (one, other)
        for one, opponents in _meetings(games).items()
        for other, theirs in opponents.items()
        if one < other and weigh([samples(theirs, one)]).distinct <= len(theirs) / 2
    ]


def as_cells(standings: Sequence[Standing]) -> list[list[str]]:
    """Headings and a row for each standing. Columns that would say nothing are left out."""
    rare = "forfeits", "forfeit_wins", "unfinished"
    counts = ["games", "wins", "draws", "losses"]
    counts += [count for count in rare if any(getattr(s, count) for s in standings)]
    timed = any(standing.mean_seconds >= _NOTABLE_SECONDS for standing in standings)
    scored = any(standing.mean_margin is not None for standing in standings)
    headings = [count.replace("_", " ") for count in counts]
    elo = "Elo" if standings[0].opponent is None else "Elo gap"
    rows = [["name", *headings, "score", "95% interval", elo, "95% interval"]]
    rows[0] += ["mean margin"] * scored + ["mean s", "longest s"] * timed
    for standing in standings:
        estimates = [
            f"{standing.score:.1%}",
            " to ".join(f"{end:.1%}" for end in standing.score_interval),
            f"{standing.elo:+z.0f}",
            _elo_range(standing.elo_interval),
        ]
        numbers = [f"{getattr(standing, count):,}" for count in counts]
        rows.append([standing.name, *numbers, *(estimates if standing.games else ["-"] * 4)])
        lead = standing.mean_margin
        rows[-1] += ["-" if lead is None else f"{lead:+z,.1f}"] * scored
        rows[-1] += [seconds_cell(getattr(standing, column)) for column in _TIME_COLUMNS] * timed
    return rows


def seconds_cell(seconds: float) -> str:
    return "-" if math.isnan(seconds) else f"{seconds:.3f}"


def _elo_range(interval: tuple[float, float]) -> str:
    return " to ".join(f"{end:+z.0f}" for end in interval)


def _meetings(
    games: Sequence[TournamentGame[Any]],
) -> dict[str, dict[str, list[TournamentGame[Any]]]]:
    """The games of each strategy against each opponent."""
    met: dict[str, dict[str, list[TournamentGame[Any]]]] = defaultdict(lambda: defaultdict(list))
    for game in games:
        met[game.first][game.second].append(game)
        met[game.second][game.first].append(game)
    return met


def _standing(
    name: str, against: Mapping[str, Sequence[TournamentGame[Any]]], rating: Rating
) -> Standing:
    games = [game for theirs in against.values() for game in theirs]
    if not games:
        return Standing(name, 0, 0, 0, 0, 0, 0, math.nan, (0.0, 1.0), *rating)
    wins = sum(game.winner == name for game in games)
    draws = sum(game.winner is None for game in games)
    times = [game.seconds[game.second == name] for game in games]
    moves = sum(map(len, times))
    leads = [g.margin if g.winner == name else -g.margin for g in games if g.margin is not None]
    return Standing(
        name,
        len(games),
        wins,
        draws,
        losses=len(games) - wins - draws,
        forfeits=sum(game.ending == "forfeit" and game.winner != name for game in games),
        unfinished=sum(game.ending == "unfinished" for game in games),
        score=(wins + draws / 2) / len(games),
        score_interval=weigh([samples(theirs, name) for theirs in against.values()]).interval(),
        elo=rating[0],
        elo_interval=rating[1],
        forfeit_wins=sum(game.ending == "forfeit" and game.winner == name for game in games),
        mean_seconds=sum(map(sum, times)) / moves if moves else math.nan,
        longest_seconds=max(map(max, filter(None, times)), default=math.nan),
        mean_margin=sum(leads) / len(leads) if leads else None,
    )


def _game_row(game: TournamentGame[Any], times: bool, scored: bool) -> dict[str, Any]:
    row = {c: len(game.moves) if c == "plies" else getattr(game, c) for c in _GAME_COLUMNS}
    if scored:
        row["margin"] = game.margin
    if times:
        row["first_seconds"], row["second_seconds"] = map(math.fsum, game.seconds)
    return row


def _standing_row(standing: Standing, times: bool, scored: bool) -> dict[str, Any]:
    left_out = ["opponent", *_TIME_COLUMNS * (not times), *["mean_margin"] * (not scored)]
    row = {}
    for column, value in attrs.asdict(standing).items():
        if column.endswith("_interval"):
            row[column.replace("interval", "low")], row[column.replace("interval", "high")] = value
        elif column not in left_out:
            row[column] = value
    return row
