"""What marking returns: each student's results, and the table of them all."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from combgames.arena.grade_report import Mistake
from combgames.arena.results import Standing, head_to_head, seconds_cell, standings_of
from combgames.arena.schedule import TournamentGame
from combgames.arena.tables import csv_table, html_table, text_table
from combgames.classroom.bots import ByName
from combgames.classroom.feedback import Part, as_html, as_page, as_text, report
from combgames.classroom.paper import Paper, Script, mistakes_in
from combgames.classroom.process import CAUSES, ISOLATION
from combgames.classroom.submissions import Submission
from combgames.core.errors import GameError
from combgames.core.text import counted, listed


@attrs.frozen(repr=False, unsafe_hash=False)
class Mark:
    """One submission's results. It prints as its feedback, and a notebook shows its page.

    Attributes:
        score: Its share of the points in all its games, with a half for a draw.
        score_interval: The 95% confidence interval of `score`.
        against: Its `Standing` against each opponent.
        causes: How many games it forfeited for each cause that came up: "load", "error",
            "illegal", "timeout", "memory", "exit" or "forbidden".
        mean_seconds: The time of its average move. Moves that forfeited are left out.
        longest_seconds: The time of the slowest.
        positions: In how many positions it was compared with perfect play.
        mistakes: Those that it made there, the simplest first.
        games: All that it played.
        output: The first 10,000 bytes that it printed.
        id: The course site's number for the student, if the download has one.
        late: Whether Canvas says that it was late. That does not change `score`.
        problem: Why it could not be run at all, or None.
    """

    name: str
    score: float
    score_interval: tuple[float, float]
    against: Mapping[str, Standing]
    causes: Mapping[str, int]
    mean_seconds: float = attrs.field(eq=False)
    longest_seconds: float = attrs.field(eq=False)
    positions: int
    mistakes: tuple[Mistake[Any], ...]
    games: tuple[TournamentGame[Any], ...]
    output: str = attrs.field(eq=False)
    id: str | None
    late: bool
    problem: str | None
    _isolation: tuple[str, ...] | None = attrs.field(eq=False)
    _report: Sequence[Part] = attrs.field(eq=False)

    @property
    def forfeits(self) -> int:
        """How many games it lost by giving no legal move."""
        return sum(self.causes.values())

    @property
    def feedback(self) -> str:
        """Text for the student: the scores, what went wrong, and how to replay it."""
        return as_text(self._report)

    def to_html(self) -> str:
        """The feedback with pictures, as a page that needs no other file."""
        return as_page(self.name, self._report)

    def _repr_html_(self) -> str:
        return as_html(self.name, self._report)

    def __repr__(self) -> str:
        return self.feedback


@attrs.frozen(repr=False, eq=False)
class Marks(ByName[Mark]):
    """What `mark` returns: a `Mark` for each name. It prints as a table.

    Attributes:
        skipped: The stray files and folders that were passed over.
        unmarked: The submissions that were not finished when marking was stopped.
        seed: The seed that sets the same games again.
    """

    _by_name: Mapping[str, Mark]
    skipped: tuple[str, ...]
    unmarked: tuple[str, ...]
    seed: int | str

    @property
    def interrupted(self) -> bool:
        """Whether it was stopped before everyone was marked."""
        return bool(self.unmarked)

    @property
    def isolation(self) -> tuple[str, ...]:
        """What was in force for every bot that was run, as words. With all there are eight.

        They are "process" and "imports" anywhere, "memory" on Linux, and with Landlock as many as
        the kernel has of "reading", "writing", "tcp", "signals" and "sockets".
        """
        runs = [mark._isolation for mark in self.values() if mark._isolation]
        return tuple(word for word in ISOLATION if runs and all(word in run for run in runs))

    def rows(self) -> list[dict[str, Any]]:
        """A flat dict for each submission, as `pandas.DataFrame` takes them."""
        return [_row(mark) for mark in self.values()]

    def to_csv(self) -> str:
        """The `rows` as CSV text. A name like a formula or a number gets an apostrophe."""
        rows = [row | {"id": row["id"] and int(row["id"])} for row in self.rows()]
        return csv_table(list(rows[0]) if rows else ["name", "score"], rows)

    def to_html(self) -> str:
        """The table as a fragment of HTML."""
        return html_table(self._cells(), self._notes())

    def _repr_html_(self) -> str:
        return self.to_html()

    def __repr__(self) -> str:
        return text_table(self._cells(), self._notes())

    def _cells(self) -> list[list[str]]:
        rows = [_cells(mark) for mark in self.values()]
        headings = [heading for heading, _ in rows[0]] if rows else ["name", "score"]
        return [headings, *([cell for _, cell in row] for row in rows)]

    def _notes(self) -> list[str]:
        """What a reader of the table must not miss."""
        notes = []
        if self.unmarked:
            left = counted(len(self.unmarked), "submission")
            notes.append(f"Stopped with {left} unmarked: {listed(self.unmarked)}")
        if self.skipped:
            notes.append(f"Passed over: {listed(self.skipped)}")
        notes += [f"{mark.name} {mark.problem}" for mark in self.values() if mark.problem]
        if self.isolation and (missing := [w for w in ISOLATION if w not in self.isolation]):
            notes.append(f"This system could not limit the bots' {listed(missing)}.")
        standings = [standing for mark in self.values() for standing in mark.against.values()]
        if gifts := sum(standing.forfeit_wins for standing in standings):
            notes.append(f"The opponents forfeited {counted(gifts, 'game')}: .games says why.")
        if stopped := sum(standing.unfinished for standing in standings):
            notes.append(f"{counted(stopped, 'game')} reached max_plies, and counted as drawn.")
        return notes


class MarkingError(GameError):
    """Marking could not go on: a worker died, or the game's own rules raised an error.

    Attributes:
        results: The marks that were finished by then.
    """

    def __init__(self, message: str, results: Marks) -> None:
        super().__init__(message)
        self.results = results

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.results)


def add_up(paper: Paper, submission: Submission, script: Script) -> Mark:
    player, games = script.player, tuple(game for game, _ in script.played)
    names = list(dict.fromkeys(seat for game in games for seat in (game.first, game.second)))
    overall = next(standing for standing in standings_of(names, games) if standing.name == player)
    against = {other: head_to_head(player, other, games) for other in names if other != player}
    mistakes = mistakes_in(paper.questions, script.answers)
    return Mark(
        submission.name,
        overall.score,
        overall.score_interval,
        against,
        dict(Counter(error.cause for _, error in script.played if error)),
        overall.mean_seconds,
        overall.longest_seconds,
        len(paper.questions),
        mistakes,
        games,
        script.output,
        submission.id,
        submission.late,
        script.problem,
        script.isolation,
        report(script, overall, against, mistakes, paper.settings.terms.seconds),
    )


def _row(mark: Mark) -> dict[str, Any]:
    def score(prefix: str, result: Mark | Standing) -> dict[str, float]:
        columns = prefix, f"{prefix}_low", f"{prefix}_high"
        return dict(zip(columns, (result.score, *result.score_interval), strict=True))

    row = {"name": mark.name, "games": len(mark.games), **score("score", mark)}
    for opponent, standing in mark.against.items():
        row |= score(f"against_{opponent}", standing)
    row["forfeits"] = mark.forfeits
    row |= {f"forfeits_{cause}": mark.causes.get(cause, 0) for cause in CAUSES}
    row |= {"mean_seconds": mark.mean_seconds, "longest_seconds": mark.longest_seconds}
    if mark.positions:
        row |= {"positions": mark.positions, "mistakes": len(mark.mistakes)}
    return row | {"id": mark.id, "late": int(mark.late), "problem": mark.problem}


def _cells(mark: Mark) -> list[tuple[str, str]]:
    """Each cell of its row in the table, with the heading."""
    cells = [("name", mark.name), ("score", f"{mark.score:.1%}")]
    for opponent, standing in mark.against.items():
        low, high = standing.score_interval
        cells.append((f"v {opponent}", f"{standing.score:.0%} ({low:.0%}-{high:.0%})"))
    if mark.positions:
        cells.append(("mistakes", f"{len(mark.mistakes)} of {mark.positions}"))
    return [
        *cells,
        ("mean s", seconds_cell(mark.mean_seconds)),
        ("longest s", seconds_cell(mark.longest_seconds)),
        ("forfeits", ", ".join(f"{n} {cause}" for cause, n in mark.causes.items()) or "-"),
    ]
