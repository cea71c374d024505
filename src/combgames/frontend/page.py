"""A game or a review as one web page that needs nothing else."""

from __future__ import annotations

from html import escape
from string import Template
from typing import Any

from combgames.arena.review_report import Review, ReviewedMove
from combgames.core.errors import ArgumentError
from combgames.core.player import Player
from combgames.core.record import Record
from combgames.core.text import show
from combgames.frontend.pictures import each_step, read_asset, to_svg

MAX_PLIES = 2000
MAX_CHARACTERS = 50_000_000  # of its pictures


def to_html(
    game: Record[Any] | Review[Any], *, title: str | None = None, facing: Player | None = None
) -> str:
    """One self-contained page that steps through a game, or through a review with its comments.

    The text is ASCII, so it can be saved in any encoding.

    Args:
        game: A record of up to 2,000 plies, or its review.
        title: The page's heading. By default, the name of the game's class.
        facing: Put this player at the bottom, if the board has sides.
    """
    review = game if isinstance(game, Review) else None
    record = game.record if isinstance(game, Review) else game
    steps = each_step(record, MAX_PLIES)
    if not isinstance(title, str | None):
        raise ArgumentError(f"title must be text, not {show(title)}")
    if len(steps) * max(len(to_svg(step)) for step in (steps[0], record)) > MAX_CHARACTERS:
        raise ArgumentError(f"the page's pictures would take over {MAX_CHARACTERS:,} characters")
    judged = [None, *(review.moves if review else [None] * record.plies)]
    page = Template(read_asset("page.html")).substitute(
        title=escape(type(record.start).__name__ if title is None else title),
        result=escape(" ".join([f"{record.describe()}.", *(review._summary() if review else ())])),
        boards="".join(f"<div>{to_svg(step, facing=facing)}</div>\n" for step in steps),
        notes="".join(map(_note, steps, judged)),
        moves="".join(map(_button, steps, judged)),
        plies=record.plies,
        chart=review.to_svg() if review else "",
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _played(step: Record[Any], judged: ReviewedMove[Any] | None) -> tuple[str, str]:
    """Who made the last move, and the move with its mark."""
    before = step.state_at(step.plies - 1)
    mark = judged.mark if judged else ""
    return before.player_name(before.turn), before.format_move(step.last_move) + mark


def _button(step: Record[Any], judged: ReviewedMove[Any] | None) -> str:
    text = f"{step.plies}. {_played(step, judged)[1]}" if step.plies else "Start"
    return f'<button class="{judged.judgement if judged else ""}">{escape(text)}</button>\n'


def _note(step: Record[Any], judged: ReviewedMove[Any] | None) -> str:
    played = "{} played {}. ".format(*_played(step, None)) if step.plies else ""
    lines = [f"{played}{step.describe()}."]
    if judged:
        basis = "exact" if judged.exact else "an estimate"
        lines.append(f"{judged.judgement.capitalize()} ({basis}). {judged.comment}")
    if judged and judged.judgement != "best":
        line = Record(judged.state, judged.line)
        moves = (s.format_move(move) for s, move in zip(line.states, line.moves, strict=False))
        lines.append(f"The best line: {', '.join(moves)}.")
    return "<div>" + "".join(f"<p>{escape(line)}</p>" for line in lines) + "</div>\n"
