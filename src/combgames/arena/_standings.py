"""Each strategy's results, added up."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from combgames.arena._elo import Rating, difference, ratings
from combgames.arena._evidence import samples, weigh
from combgames.arena._schedule import TournamentGame
from combgames.arena._tables import html_table, text_table

_UNRATED = math.nan, (-math.inf, math.inf)


@attrs.frozen
class Standing:
    """One strategy's results, against the field or against one opponent.

    Attributes:
        games: Its wins, draws and losses together.
        forfeits: How many of the losses came from an error or an illegal move.
        unfinished: How many of the draws were games stopped at `max_plies`.
        score: Its share of the points, with a half for a draw. NaN if it has not played.
        score_interval: The 95% confidence interval of `score`.
        elo: Its rating above the field's average, or above the one opponent. NaN if it has not
            played.
        elo_interval: The 95% confidence interval of `elo`. An end is infinite if the games set
            no limit there, as after a 100% score.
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

    def __str__(self) -> str:
        return text_table(as_cells([self]))

    def _repr_html_(self) -> str:
        return html_table(as_cells([self]))


def rank(names: Sequence[str], games: Sequence[TournamentGame[Any]]) -> tuple[Standing, ...]:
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
    standings = [_standing(name, met.get(name, {}), rated.get(name, _UNRATED)) for name in names]
    return tuple(sorted(standings, key=lambda s: -s.score if s.games else math.inf))


def head_to_head(name: str, opponent: str, games: Sequence[TournamentGame[Any]]) -> Standing:
    """A standing from the games between two strategies alone."""
    theirs = [game for game in games if {game.first, game.second} == {name, opponent}]
    if not theirs:
        return _standing(name, {}, _UNRATED)
    return _standing(name, {opponent: theirs}, difference(weigh([samples(theirs, name)])))


def repeating_pairs(games: Sequence[TournamentGame[Any]]) -> list[tuple[str, str]]:
    """The pairs for which at least half of the games were discounted as repeats."""
    return [
        (one, other)
        for one, opponents in _meetings(games).items()
        for other, theirs in opponents.items()
        if one < other and weigh([samples(theirs, one)]).distinct <= len(theirs) / 2
    ]


def as_cells(standings: Sequence[Standing]) -> list[list[str]]:
    """Headings and a row for each standing. Forfeits and unfinished games show if there are any."""
    counts = ["games", "wins", "draws", "losses"]
    counts += [c for c in ("forfeits", "unfinished") if any(getattr(s, c) for s in standings)]
    rows = [["name", *counts, "score", "95% interval", "Elo", "95% interval"]]
    for standing in standings:
        estimates = [
            f"{standing.score:.1%}",
            " to ".join(f"{end:.1%}" for end in standing.score_interval),
            f"{standing.elo:+z.0f}",
            " to ".join(f"{end:+z.0f}" for end in standing.elo_interval),
        ]
        numbers = [f"{getattr(standing, count):,}" for count in counts]
        rows.append([standing.name, *numbers, *(estimates if standing.games else ["-"] * 4)])
    return rows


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
    )
