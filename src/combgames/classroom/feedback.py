"""What a student is told, as text and as a page."""

import html
import math
import re
import textwrap
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from combgames._exports import HOMES
from combgames.arena.grade_report import Mistake
from combgames.arena.results import Standing
from combgames.arena.schedule import TournamentGame
from combgames.arena.tables import printable
from combgames.classroom.bots import GIVEN_UP, NOT_LOADED
from combgames.classroom.paper import Played, Script
from combgames.classroom.process import SubmissionError
from combgames.core.record import Record
from combgames.core.text import counted

_SHOWN_FAULTS = 5
_SHOWN_LINES = 20
_REPLAY = "To replay it:"

_STYLE = (
    "body{font:16px/1.5 system-ui,sans-serif;max-width:46em;margin:2em auto;padding:0 1em}"
    "h2{font-size:1.15em;margin:1.6em 0 .4em}p{margin:.4em 0}"
    "pre{background:#f3f3f3;padding:.6em;white-space:pre-wrap;overflow-wrap:anywhere}"
)


@attrs.frozen
class Part:
    """A paragraph: sentences, then perhaps some code or output, and a position to replay."""

    heading: str
    sentences: Sequence[str]
    quoted: str = ""
    shown: TournamentGame[Any] | Mistake[Any] | None = None


def report(
    script: Script,
    overall: Standing,
    against: Mapping[str, Standing],
    mistakes: Sequence[Mistake[Any]],
    seconds: float,
) -> list[Part]:
    """The scores, each kind of forfeit, the simplest mistake, the shortest loss, and the output."""
    played, positions = script.played, len(script.answers)
    parts = [Part("", _scores(overall, against, seconds)), *_forfeits(played)]
    if positions and _was_asked(played[-1][1]):
        found = f"It made {counted(len(mistakes), 'mistake')} in {counted(positions, 'position')}."
        simplest = next((m for m in mistakes if GIVEN_UP not in m.reason), None)
        sentences = [found, f"The simplest: {simplest.reason}"] if simplest else [found]
        parts.append(Part("Against perfect play", sentences, "", simplest))
    if lost := [game for game, error in played if game.winner in against and not error]:
        game = min(lost, key=lambda game: len(game.moves))
        seat = "second" if game.first in against else "first"
        story = f"It lost to {game.winner} as the {seat} player: {game.reason}."
        parts.append(Part("The shortest lost game", [story], "", game))
    if lines := script.output.splitlines():
        cut = script.printed_more or len(lines) > _SHOWN_LINES
        start = "\n".join(line[:200] for line in lines[:_SHOWN_LINES])
        parts.append(Part("What it printed", ["This is only the start."] * cut, start))
    return parts


def _scores(overall: Standing, against: Mapping[str, Standing], seconds: float) -> list[str]:
    lines = [f"{overall.name} scored {overall.score:.1%} in {counted(overall.games, 'game')}."]
    for opponent, result in against.items():
        lines.append(
            f"Against {opponent}: {result.wins} won, {result.draws} drawn and {result.losses} lost."
        )
    if not math.isnan(overall.mean_seconds):
        times = overall.mean_seconds, overall.longest_seconds
        mean, most = (f"{1000 * time:,.2f} ms" for time in times)
        lines.append(
            f"A move took {mean} on average, and {most} at most. The limit is {seconds:g} s."
        )
    return lines if overall.forfeits else [*lines, "It forfeited no game."]


def _forfeits(played: Played) -> list[Part]:
    """The shortest game for each line that is at fault, since one slip has many messages."""
    kinds = defaultdict(list)
    for game, error in played:
        if error:
            # Where the time runs out is a matter of chance.
            line = "" if error.cause == "timeout" else error.trace.rpartition("\n")[2]
            kinds[error.cause, line, _was_asked(error)].append((game, error))
    parts = []
    for cases in sorted(kinds.values(), key=len, reverse=True)[:_SHOWN_FAULTS]:
        game, error = min(cases, key=lambda case: len(case[0].moves))
        heading, shown = f"{counted(len(cases), 'game')} forfeited", _was_asked(error)
        parts.append(Part(heading, [f"It {error}."], error.trace, game if shown else None))
    return sorted(parts, key=lambda part: part.shown is None)


def _was_asked(error: SubmissionError | None) -> bool:
    return error is None or not str(error).startswith((NOT_LOADED, GIVEN_UP))


def as_text(parts: Sequence[Part]) -> str:
    paragraphs = []
    for part in parts:
        lines = [printable(line) for line in (part.heading, *part.sentences) if line]
        if part.quoted:
            lines.append(_indented(part.quoted))
        if part.shown:
            record = part.shown.record
            lines += [_indented(str(record.state)), _REPLAY, _indented(_replay(record))]
        paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs)


def as_html(title: str, parts: Sequence[Part]) -> str:
    tags = [_tag("h1", title)]
    for part in parts:
        tags += [_tag("h2", part.heading), *(_tag("p", sentence) for sentence in part.sentences)]
        tags.append(_tag("pre", part.quoted))
        if part.shown:
            replay = _replay(part.shown.record)
            tags += [part.shown._repr_svg_(), _tag("p", _REPLAY), _tag("pre", replay)]
    # The classes stop a notebook from reading the text between two dollar signs as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(tags)}</div>'


def as_page(title: str, parts: Sequence[Part]) -> str:
    page = (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8"/>'
        '<meta name="viewport" content="width=device-width"/>'
        f"{_tag('title', title)}<style>{_STYLE}</style></head>"
        f"<body>{as_html(title, parts)}</body></html>\n"
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()  # It may be saved in any encoding.


def _replay(record: Record[Any]) -> str:
    """Python that makes the record. A start whose repr may not be Python is left to them."""
    code, note = repr(Record(record.start, record.moves)), ""  # A forfeit is left off, to play on.
    if not type(record.start).__module__.startswith("combgames.") or code.startswith("Record(<"):
        code = code.replace(repr(record.start), "start", 1)
        note = f"# start is {record.start!r}\n"
    names = ", ".join(sorted(set(re.findall(r"\b[A-Z]\w+(?=[(.])", code)) & set(HOMES)))
    show = "print(record)\nprint(record.state)"
    return f"from combgames import {names}\n{note}record = {code}\n{show}"


def _lines(text: str) -> str:
    return "\n".join(printable(line.expandtabs()) for line in text.split("\n"))


def _indented(text: str) -> str:
    return textwrap.indent(_lines(text), "    ")


def _tag(name: str, text: str) -> str:
    return f"<{name}>{html.escape(_lines(text))}</{name}>" if text else ""
