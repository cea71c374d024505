"""Playing a line's moves on a board."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import attrs

from combgames.core._errors import InvalidStateError
from combgames.core._record import Record, _sharing
from combgames.formats.pdn._errors import Fault
from combgames.formats.pdn._limits import MAX_READINGS
from combgames.formats.pdn._matching import View, meanings, why_not
from combgames.formats.pdn._tree import Step
from combgames.games.checkers._checkers import Checkers
from combgames.games.checkers._position import Position
from combgames.games.checkers._rules import Path
from combgames.games.checkers._variant import Variant

UNKNOWN_TURN = r"\?(?=\s*:)"

_NO_MOVE = {
    "unknown": "moves are missing here, so the rest cannot be played",
    "word": "cannot read this as a move; a comment goes in {braces}",
    "doubt": "cannot tell whether the moves after this ';' were played: "
    "put a comment in {braces}, or else take out the ';'",
}


@attrs.frozen
class Replay:
    """How far a line could be played.

    Attributes:
        records: One from the start, and one more from each set-up that was reached.
        view: How its squares were read.
        fault: What stopped it, if anything.
    """

    records: tuple[Record[Checkers], ...]
    view: View
    fault: Fault | None

    @property
    def progress(self) -> int:
        return len(self.records) + sum(record.plies for record in self.records)


class _Reading(NamedTuple):
    """One way to read the moves so far. `doubts` counts those that another move fits better."""

    position: Position
    path: Path | None
    before: _Reading | None
    doubts: int


def set_up(variant: Variant, fen: str, steps: Sequence[Step]) -> Checkers:
    """The position of a FEN. If it does not say whose turn it is, the first move does."""
    if not re.search(UNKNOWN_TURN, fen):
        return Checkers(variant, fen)
    turns = "WB" if variant.white_starts else "BW"
    states = [Checkers(variant, re.sub(UNKNOWN_TURN, turn, fen, count=1)) for turn in turns]
    moving = (s for s in states if steps and meanings(s._position, steps[0].text, View.USUAL))
    return next(moving, states[0])


def replay(start: Checkers, steps: Sequence[Step], view: View) -> Replay:
    records: list[Record[Checkers]] = []
    setups = [index for index, step in enumerate(steps) if step.kind == "setup"]
    fault, plies = None, 0
    for setup, stop in zip([-1, *setups], [*setups, len(steps)], strict=True):
        moves = steps[setup + 1 : stop]
        if setup >= 0:
            try:
                start = set_up(start.variant, steps[setup].text.strip("/").strip(), moves)
            except InvalidStateError as error:
                fault = Fault(steps[setup].line, str(error))
                break
        record, cause = _follow(start, moves, view)
        records.append(record)
        plies += record.plies
        if cause:
            step = moves[record.plies]
            fault = Fault(step.line, cause, step.text, plies + 1)
            break
    return Replay(tuple(records), view, fault)


def _follow(start: Checkers, steps: Sequence[Step], view: View) -> tuple[Record[Checkers], str]:
    """The record of as many moves as can be played, and why the next one cannot.

    A short capture may mean several moves. All are followed, until later moves leave only one.
    """
    readings = [_Reading(start._position, None, None, 0)]
    for step in steps:
        if step.kind != "move":
            return _record(readings[0]), _NO_MOVE[step.kind]
        following = []
        for reading in readings:
            position = reading.position
            found = meanings(position, step.text, view)
            if not found and position.is_drawn():  # Nobody claimed the draw.
                return _follow(Checkers(start.variant, start.fen(), draws=False), steps, view)
            for path, is_doubtful in found:
                doubts = reading.doubts + is_doubtful
                following.append(_Reading(position.after(path), path, reading, doubts))
        if not following:
            return _record(readings[0]), why_not(readings[0].position, step.text, view)
        readings = following if len(following) == 1 else _distinct(following)
        if len(readings) > MAX_READINGS:
            return _undecided(readings[0], readings[1], steps, view)
    if len(readings) > 1 and readings[0].doubts == readings[1].doubts:
        return _undecided(readings[0], readings[1], steps, view)
    return _record(readings[0]), ""


def _distinct(readings: list[_Reading]) -> list[_Reading]:
    """The best reading that leads to each position, the best of all first."""
    best: dict[tuple[int, int, int], _Reading] = {}
    for reading in sorted(readings, key=lambda reading: reading.doubts):
        position = reading.position
        best.setdefault((position.own, position.enemy, position.kings), reading)
    return list(best.values())


def _undecided(
    one: _Reading, other: _Reading, steps: Sequence[Step], view: View
) -> tuple[Record[Checkers], str]:
    """The record up to where two readings part, and the choice that was left open there."""
    while one is not other:
        assert one.before is not None
        assert other.before is not None
        one, other = one.before, other.before
    record = _record(one)
    choices = why_not(one.position, steps[record.plies].text, view)
    return record, f"{choices}, and the later moves do not tell which"


def _record(last: _Reading) -> Record[Checkers]:
    """A reading as a record, without checking each move a second time."""
    move = last.position.rules.move
    steps: list[tuple[Any, Checkers]] = []
    reading: _Reading | None = last
    while reading is not None:
        position, path, reading, _ = reading
        steps.append((None if path is None else move(path), Checkers._of(position)))
    steps.reverse()
    return _sharing(steps, len(steps) - 1, len(steps) - 1)
