"""One call that checks the laws of any game."""

from __future__ import annotations

import random
from difflib import get_close_matches
from typing import Any

import attrs

from combgames.core.arguments import require_seed, require_whole
from combgames.core.state import State, require_state
from combgames.core.text import counted, show
from combgames.testing.explorer import Explorer, Failure, follow, shorten
from combgames.testing.laws import MAX_LISTED, GameCheckError
from combgames.testing.sameness import with_other_mover
from combgames.testing.sums import why_no_value


@attrs.frozen(repr=False)
class CheckReport:
    """What `check_game` looked at, in a game that passed. It shows as a few sentences.

    Attributes:
        game: The name of the game's class.
        positions: How many different positions were checked.
        exhaustive: Whether those are all that play can reach.
        notes: What could not be checked, and what is lawful but may be a slip.
    """

    game: str
    positions: int
    exhaustive: bool
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        extent = ", which is all of them" if self.exhaustive else ""
        summary = f"{self.game} obeys the laws in {counted(self.positions, 'position')}{extent}."
        return "\n".join([summary, *self.notes])


def check_game(
    start: State[Any], *, positions: int = 1000, max_plies: int = 500, seed: int | str | None = 0
) -> CheckReport:
    """Check that a game obeys the laws that the solver, the searches and the frontends rely on.

    It checks the positions nearest the start, and then those of random games. In each it plays up
    to 24 of the moves, and tries the optional hooks, `key()`, `split()` and any claim to be
    `impartial`. It needs neither pytest nor Hypothesis, and leaves `start` as it is.

    Args:
        start: Where the game begins. A small board gives the shortest reports.
        positions: About how many positions to check. The time taken is in proportion.
        max_plies: Where a game that goes on is cut off. An endless game is no fault.
        seed: The same seed checks the same positions.

    Raises:
        GameCheckError: A law is broken. The message has the shortest sequence of moves found that
            shows it, and advice. The error is an `AssertionError`, so it fails a test.
    """
    __tracebackhide__ = True  # pytest then points at the user's own line.
    require_state(start)
    positions = require_whole("positions", positions, 1)
    max_plies = require_whole("max_plies", max_plies)
    explorer = Explorer(start, random.Random(require_seed(seed)))
    exhaustive = False
    try:
        exhaustive = explorer.nearest_first((positions + 1) // 2, max_plies)
        if not exhaustive:
            explorer.at_random((positions + 1) // 2, max_plies)
    except Failure as caught:
        failure = caught
    else:
        notes = tuple(_notes(explorer, max_plies))
        return CheckReport(type(start).__name__, len(explorer.checked), exhaustive, notes)
    failure = shorten(explorer, failure)
    raise _error(explorer, failure) from failure.fault.__cause__


def _notes(explorer: Explorer, max_plies: int) -> list[str]:
    start, notes = explorer.start, []
    if start.is_terminal():
        notes.append("The game is over at the start: should ending() give None while it goes on?")
    hooks = [name for name in vars(State) if not name.startswith("_")]
    for name in vars(type(start)):
        for hook in get_close_matches(name, hooks, 1, 0.88):
            if getattr(type(start), hook) is getattr(State, hook) and hook not in vars(type(start)):
                notes.append(f"{name} is not a hook: should it be {hook}?")
    if explorer.unfinished:
        games = f"{explorer.unfinished:,} of {counted(explorer.games, 'random game')}"
        notes.append(f"{games} had not ended after {counted(max_plies, 'ply')}.")
    if len(explorer.checked) > 1 and not explorer.turn_passes:
        notes.append("The turn never passed: should apply give self.turn.other?")
    if explorer.most_moves > MAX_LISTED:
        notes.append(f"Typed moves were not tried in positions with over {MAX_LISTED:,} moves.")
    if start.impartial and with_other_mover(start) is None:
        notes.append("The players' moves were not compared, because turn is not a field.")
    if refusal := why_no_value(start):
        notes.append(refusal)
    return notes


def _error(explorer: Explorer, failure: Failure) -> GameCheckError:
    line, fault = failure.line, failure.fault
    states = follow(explorer, line)
    texts = [_text(state, move) for state, move in zip(states, line, strict=False)]
    rows = {"Start": _repr(explorer.start)}
    if line:
        rows |= {"Moves": repr(texts), "Position": _repr(states[-1])}
    rows |= {"Fault": str(fault), "Advice": fault.advice}
    when = f"after {counted(len(line), 'move')}" if line else "at the start"
    heading = f"{type(explorer.start).__name__} breaks a law {when}."
    lines = [heading, *(f"  {label + ':':<10}{text}" for label, text in rows.items())]
    return GameCheckError("\n".join(lines), line)


def _text(state: State[Any], move: object) -> str:
    try:
        return state.format_move(move)
    except Exception:
        return show(move)


def _repr(state: State[Any]) -> str:
    try:
        text = repr(state)
    except Exception:
        return show(state)
    return text if len(text) <= 500 else text[:500] + "..."
