"""A whole game's moves in one string, such as "f5d6c3", "1.b2 2.c3" or "4453".

No game says how its moves are parted, and some have spaces inside a move. So the string is cut
wherever a move could end, and the rules tell which pieces belong together.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from combgames.core.errors import (
    AmbiguousMoveError,
    ArgumentError,
    MoveError,
    UnreadableMoveError,
)
from combgames.core.lazy_moves import how_many
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.text import plain, show

Step: TypeAlias = tuple[Any, Any]  # a move, and the state after it

MAX_LENGTH = 100_000  # characters

_MOST_PIECES = 12  # in one move
_MOST_READINGS = 32  # that are open at one place
_SAMPLE = 50  # legal moves, to see what a game's moves look like

_COMMA = r",\s+(?![^(\[]{0,99}[)\]])"  # not one that is inside brackets
_CELL = r"(?i:[a-z]\d{1,2}|pass|pa|swap|--)"


def steps_for(state: State[Any], move: object) -> list[Step]:
    """One move, checked. If a pass is all that the mover has, it may have been left out."""
    try:
        return [step(state, move)]
    except MoveError as error:
        if isinstance(error, UnreadableMoveError) or (passed := forced_pass(state)) is None:
            raise
    return [passed, step(passed[1], move)]


def step(state: State[Any], move: object) -> Step:
    game = seam(state)
    legal = game.legal(move)
    return legal, game.after(legal)


def forced_pass(state: State[Any]) -> Step | None:
    """The pass, if that is the only legal move."""
    moves = state.legal_moves()
    is_forced = how_many(moves) == 1 and state.format_move(moves[0]).lower() == "pass"
    return step(state, moves[0]) if is_forced else None


class _Reading(NamedTuple):
    """One way to read the string so far."""

    state: Any
    plies: int = 0
    text: str = ""  # of the last move
    steps: Sequence[Step] = ()  # what that text gave
    before: _Reading | None = None

    def then(self, text: str) -> _Reading:
        steps = steps_for(self.state, text)
        return _Reading(steps[-1][1], self.plies + len(steps), text, steps, self)

    def from_start(self) -> list[_Reading]:
        readings, last = [], self
        while last.before is not None:
            readings.append(last)
            last = last.before
        return readings[::-1]

    def all_steps(self) -> list[Step]:
        return [each for reading in self.from_start() for each in reading.steps]


def read_moves(start: State[Any], text: str) -> list[Step]:
    """The moves in a string, each with the state after it.

    Raises:
        MoveError: No reading is legal, or several are.
    """
    if len(text) > MAX_LENGTH:
        raise ArgumentError(f"a string of moves has at most {MAX_LENGTH:,} characters")
    reading = _as_parted(start, text)
    if reading is None:
        readings = [_Reading(start)]
        clauses = _clauses(plain(text))
        is_one_word = len(text.split()) == 1
        has_digits = is_one_word or all(len(each) == 1 for each in _sample(start))
        for clause in clauses:
            readings = _read_clause(readings, clause, _pieces(clause, has_digits))
        if len(readings) > 1:
            raise _ambiguity(*readings[:2])
        (reading,) = readings
    return reading.all_steps()


def _as_parted(start: State[Any], text: str) -> _Reading | None:
    """The reading with a move between each two semicolons, line ends or commas, if it is legal."""
    for separator in (";", "\n", ","):
        if separator in text.strip():
            with suppress(MoveError):
                reading = _Reading(start)
                for clause in filter(None, map(str.strip, text.split(separator))):
                    reading = reading.then(clause)
                return reading
    return None


def _sample(state: State[Any]) -> list[str]:
    return [state.format_move(move) for move in islice(state.legal_moves(), _SAMPLE)]


def _turns(text: str) -> list[str]:
    """The text between the move numbers, if it starts with one and each has a move after it."""
    if re.fullmatch(r"1(\.[^\s,;.]+)+", text.strip()):
        # In "1.f5d62.c3" only counting tells a number from the move before it.
        _, *earlier, last = text.strip().split(".")
        turns = [turn.removesuffix(str(number)) for number, turn in enumerate(earlier, 2)]
        if all(turn not in ("", whole) for turn, whole in zip(turns, earlier, strict=True)):
            return [*turns, last]
    for dots in (r"(?:\.+|…)(?: ?(?:\.\.\.|…))?", r"\)"):
        before, *turns = re.split(rf"(?<![^\s,;])\d{{1,5}}{dots}", text)
        if turns and not before.strip() and all(map(str.strip, turns)):
            return turns
    return [text]


def _clauses(text: str) -> list[str]:
    """The stretches of text that no move runs out of."""
    clauses = [part for turn in _turns(text) for part in re.split("[\n;]", turn)]
    parts = [part for clause in clauses for part in re.split(_COMMA, clause)]
    # In "1, 2" the comma may be inside a move, but in "1 2, 3 1" it is between two.
    return parts if any(len(part.split()) > 1 for part in parts) else clauses


def _pieces(clause: str, has_digits: bool) -> list[tuple[int, int]]:
    """Where each piece starts and ends. With `has_digits`, a number may be several moves."""
    pieces = []
    for word in re.finditer(r"[^\s,]+", clause):
        if re.match(f"(?>{_CELL}){{2}}", word[0]):
            piece = f"{_CELL}|.+"  # so that a slip after some cells is named by its ply
        else:
            piece = r"\d0*" if has_digits and word[0].isdecimal() else ".+"
        pieces += [found.span() for found in re.compile(piece).finditer(clause, *word.span())]
    return pieces


def _read_clause(
    readings: list[_Reading], clause: str, pieces: list[tuple[int, int]]
) -> list[_Reading]:
    """Every way to go on through a clause, with each move made of some pieces in a row."""
    reached = {0: readings}
    failure: tuple[_Reading, list[MoveError]] = (readings[0], [])
    for first, (start, _) in enumerate(pieces):
        waiting = reached.pop(first, [])
        if len(waiting) > _MOST_READINGS:
            raise _ambiguity(*waiting[:2])
        for reading in waiting:
            errors, limit = [], first + _MOST_PIECES
            for last, (_, end) in enumerate(pieces[first:limit], first + 1):
                if last > limit:
                    break
                try:
                    following = reading.then(clause[start:end])
                except MoveError as error:
                    errors.append(error)
                else:
                    _add(reached.setdefault(last, []), following)
                    limit = min(limit, last + 2)  # A longer move would be little longer.
            failure = reading, errors
    if len(pieces) in reached:
        return reached[len(pieces)]
    reading, errors = failure
    cause = next((e for e in errors if not isinstance(e, UnreadableMoveError)), errors[0])
    has_passed = not isinstance(cause, UnreadableMoveError) and forced_pass(reading.state)
    cause.args = (f"ply {reading.plies + 1 + bool(has_passed)}: {cause}",)
    raise cause


def _add(readings: list[_Reading], new: _Reading) -> None:
    """Two ways to part the text are one reading if they give the same moves."""
    if not any(old.plies == new.plies and old.all_steps() == new.all_steps() for old in readings):
        readings.append(new)


def _ambiguity(one: _Reading, other: _Reading) -> AmbiguousMoveError:
    pairs = zip(one.from_start(), other.from_start(), strict=False)
    fork = next((pair for pair in pairs if pair[0].steps != pair[1].steps), (one, other))
    first, second = sorted(fork, key=lambda each: len(each.text))
    return AmbiguousMoveError(
        f"ply {first.plies}: this move could be {show(first.text)} or {show(second.text)}: "
        "put a semicolon between the moves",
        code="ambiguous",
        values={"text": second.text, "moves": [first.text, second.text]},
    )


def write_moves(start: State[Any], steps: Sequence[Step]) -> str:
    """The plainest string that reads as just these moves."""
    states = [start, *(state for _, state in steps)]
    texts = [state.format_move(move) for state, (move, _) in zip(states, steps, strict=False)]
    # As in Othello's own transcripts, a pass that the next move implies is left out.
    placed = [text for text in texts[:-1] if text != "pass"] + texts[-1:]
    forms = [", ".join(texts), "; ".join(texts)]
    if not any(" " in text for text in texts):
        forms.insert(0, " ".join(texts))
    if all(re.fullmatch(rf"\d|{_CELL}", text) for text in placed):
        forms.insert(0, "".join(placed))
    for form in forms:
        with suppress(MoveError, ArgumentError):
            if read_moves(start, form) == list(steps):
                return form
    if len(forms[-1]) < MAX_LENGTH and len(texts) == 1 and ";" not in texts[0]:
        return f"{texts[0]};"
    raise ArgumentError("no string would read as just these moves: save the record with to_json")
