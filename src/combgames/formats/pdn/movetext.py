"""From a game's tokens to the lines of its `GameTree`. PDN and PGN share this.

The moves and notes are first nested as text. A `TextReading` then plays them by its game's rules.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar

import attrs

from combgames.core.game_line import (
    MAX_COMMENT_LENGTH,
    MAX_NESTING,
    BrokenGameError,
    GameLine,
    GameMove,
    Point,
)
from combgames.core.move_string import Step
from combgames.core.tags import UNFINISHED, read_result, standard_result
from combgames.formats.files import MAX_MOVES, UNKNOWN_START
from combgames.formats.pdn.splitting import COMMENTS, Fault, Source
from combgames.formats.pdn.tokens import Token, comment_text, pattern, source_text

# Why each other kind of step cannot be played.
NO_MOVE = {
    "unknown": "moves are missing here, so the rest cannot be played",
    "word": "cannot read this as a move; a comment goes in {braces}",
    "doubt": "cannot tell whether the moves after this ';' were played: "
    "put a comment in {braces}, or else take out the ';'",
}

_ONLY_MOVE = 7  # the NAG
_HOP = r"([a-j]?\d+)((?:[x:][a-j]?\d+)+)"


@attrs.define
class Written:
    """A move, a set-up, a run of unknown moves, a word in place of a move, or a doubtful `;`."""

    kind: str  # "move", "setup", or one of `NO_MOVE`
    text: str
    line: int
    number: str | None = None
    mark: str = ""
    notes: list[str | int | Branch] = attrs.Factory(list)


@attrs.define
class Branch:
    """The main line or a variation. `notes` are those before its first step."""

    notes: list[str | int | Branch] = attrs.Factory(list)
    steps: list[Written] = attrs.Factory(list)

    def note(self, *notes: str | int | Branch) -> None:
        (self.steps[-1] if self.steps else self).notes.extend(notes)

    def number_at(self, index: int, otherwise: int) -> int:
        """The number written for a step. Only the file knows how far into a game a set-up comes."""
        written = self.steps[index].number if index < len(self.steps) else None
        digits = re.match(r"\d{1,4}(?!\w)", written or "")
        return int(digits[0]) if digits else otherwise

    def turn_last_step_into(self, *comments: str) -> None:
        notes = self.steps.pop().notes
        self.note(*comments, *notes)


@attrs.frozen
class Movetext:
    main: Branch
    result: str
    fault: Fault | None


class _Malformed(Exception):
    def __init__(self, line: int, cause: str) -> None:
        self.fault = Fault(line, cause)


def read_movetext(source: Source) -> Movetext:
    main = Branch([comment_text(token) for token in source.preface])
    parser = _Parser(source)
    fault = source.fault
    try:
        parser.read(main, 0)
    except _Malformed as error:
        fault = fault or error.fault
    tag = source.tag("Result")
    result = standard_result(tag.value) if tag else UNFINISHED
    # Only the tag shows that a score such as 4-6 is not a move.
    if not source.score and main.steps and standard_result(main.steps[-1].text) == result:
        main.turn_last_step_into()
    while main.steps and main.steps[-1].kind == "unknown":
        main.turn_last_step_into(main.steps[-1].text)
    ending = standard_result(source.score)
    if result == UNFINISHED:
        result = ending
    elif ending != UNFINISHED and not _agree(result, ending):
        main.note(ending)
    return Movetext(main, result, fault)


def _agree(one: str, other: str) -> bool:
    """Whether two results say the same. One that counts discs says more than who won."""
    first, second = (read_result(result, is_count=True) for result in (one, other))
    if first is None or second is None or second.margin not in (None, first.margin):
        return one == other
    return first.winner is second.winner


class _Parser:
    def __init__(self, source: Source) -> None:
        self.tokens = source.body
        self.numbered_move = source.grammar.numbered_move
        self.at = 0
        self.moves = 0

    def read(self, branch: Branch, depth: int) -> bool:
        """Fill a branch up to its closing parenthesis. Say whether it is a plain line of play."""
        opened = self.tokens[self.at - 1].line if depth else 0
        is_play = True
        while self.at < len(self.tokens):
            token = self.tokens[self.at]
            self.at += 1
            if token.kind == "close":
                if not depth:
                    raise _Malformed(token.line, "this ')' closes nothing")
                return is_play
            if token.kind == "open":
                branch.note(self._parenthesis(token, depth + 1))
            elif token.kind == "word":
                self._word(branch, token, depth)
            elif token.kind != "ending":
                self._add(branch, token)
            is_play &= token.kind not in ("word", "unknown")
        if depth:
            raise _Malformed(opened, "this '(' is never closed")
        return is_play

    def _parenthesis(self, opening: Token, depth: int) -> Branch | str:
        """A variation, or else a comment if the parentheses hold prose."""
        if depth > MAX_NESTING:
            raise _Malformed(opening.line, f"variations nest at most {MAX_NESTING} deep")
        first, variation = self.at, Branch()
        is_play = self.read(variation, depth)
        if is_play and variation.steps:
            return variation
        inside = self.tokens[first : self.at - 1]
        has_notes = any(token.kind in ("comment", "remark", "open") for token in inside)
        return variation if is_play and has_notes else source_text(inside)

    def _word(self, branch: Branch, token: Token, depth: int) -> None:
        following = self.tokens[self.at] if self.at < len(self.tokens) else None
        if not depth and token.text.isdecimal() and following and following.kind == "close":
            self.at += 1  # a move number, as in "12)"
        elif token.text == "}" and not depth:
            raise _Malformed(token.line, "this '}' closes nothing")
        elif re.search(r"\d", token.text):  # It may be a mistyped move, so it must not be skipped.
            branch.steps.append(Written("word", token.text, token.line))
        else:
            first = self.at - 1
            while self.at < len(self.tokens) and _is_plain_word(self.tokens[self.at]):
                self.at += 1
            branch.note(source_text(self.tokens[first : self.at]))

    def _add(self, branch: Branch, token: Token) -> None:
        kind, text = token.kind, token.text
        if kind == "moves":
            self._add_moves(branch, token)
        elif kind in COMMENTS:
            branch.note(comment_text(token))
        elif kind == "mark" and branch.steps and _can_be_marked(branch.steps[-1]):
            branch.steps[-1].mark = text
        elif kind in ("mark", "result"):
            branch.note(text)
        elif kind in ("nag", "star"):
            branch.note(int(text[1:]) if kind == "nag" else _ONLY_MOVE)
        elif kind in ("setup", "unknown", "doubt"):
            branch.steps.append(Written(kind, text, token.line))
        elif kind == "unclosed":
            cause = f"this '{{' is not closed, in its game or in {MAX_COMMENT_LENGTH:,} characters"
            raise _Malformed(token.line, cause)

    def _add_moves(self, branch: Branch, token: Token) -> None:
        steps, line, rows = branch.steps, token.line, token.text + "\n"
        line_end = rows.index("\n")
        for found in self.numbered_move.finditer(token.text):
            number, text = found.groups()
            while line_end < found.end() - len(text):
                line, line_end = line + 1, rows.index("\n", line_end + 1)
            if " " in text or not text.isprintable():
                text = "".join(text.split())
            if not (("x" in text or ":" in text) and steps and _join_hop(steps[-1], text)):
                steps.append(Written("move", text, line, number))
            self.moves += 1
        if self.moves > MAX_MOVES:
            cause = f"a game has at most {MAX_MOVES:,} plies, with those of its variations"
            raise _Malformed(line, cause)


def _is_plain_word(token: Token) -> bool:
    return token.kind == "word" and not re.search(r"[\d}]", token.text)


def _can_be_marked(step: Written) -> bool:
    return step.kind == "move" and not step.mark


def _join_hop(last: Written, text: str) -> bool:
    """Some sites write each jump as a move. No reply can start where the last move ended."""
    if "-" in last.text or last.kind != "move" or len(last.text) > 200:
        return False
    hop = pattern(_HOP).fullmatch(text)
    if hop is None or not last.text.endswith((f"x{hop[1]}", f":{hop[1]}")):
        return False
    last.text += hop[2]
    return True


# The moves as they are written and as they were played, joined into lines


class Played(Protocol):
    """How far a line could be played."""

    @property
    def start(self) -> Any: ...

    @property
    def given(self) -> Iterable[list[Step]]:
        """What each written move gave, after any pass that it implies. A set-up is no move."""

    @property
    def fault(self) -> Fault | None: ...


P = TypeVar("P", bound=Played)


@attrs.frozen
class TextReading(ABC, Generic[P]):
    """The moves of a game in a file. A subclass knows the rules, and so can play them."""

    source: Source

    @abstractmethod
    def _play(self, movetext: Movetext) -> P:
        """The main line."""

    @abstractmethod
    def _variation(
        self, branch: Branch, before: Point, after: Point, is_setup: bool
    ) -> GameLine[Any]:
        """A variation that is noted on a move or a set-up, which it replaces or goes on from."""

    @cached_property
    def error(self) -> BrokenGameError | None:
        return self._error(self._movetext.fault or self._replay.fault)

    @cached_property
    def line(self) -> GameLine[Any]:
        main, start = self._movetext.main, self._replay.start
        number = main.number_at(0, 1) if self.source.tag("FEN") else 1
        point = Point.first(start, number)
        return attrs.evolve(self._line(main, self._replay, point), error=self.error)

    @cached_property
    def _movetext(self) -> Movetext:
        return read_movetext(self.source)

    @cached_property
    def _replay(self) -> P:
        return self._play(self._movetext)

    def _error(self, fault: Fault | None) -> BrokenGameError | None:
        return BrokenGameError(self.source.number, *fault) if fault else None

    def _line(self, branch: Branch, played: P, start: Point) -> GameLine[Any]:
        moves: list[GameMove[Any]] = []
        point, given = start, iter(played.given)
        for index, written in enumerate(branch.steps):
            *passes, (move, state) = next(given, [(None, None)])
            for passed in passes:
                moves.append(point.move_to(*passed))
                point = point.then(passed[1])
            if written.kind == "setup":
                number = branch.number_at(index + 1, point.number)
                point = after = Point(state, number, state.turn if state else point.player)
            else:
                after = point.then(state)
            notes = self._notes(written.notes, point, after, written.kind == "setup")
            text, mark = written.text, written.mark
            moves.append(GameMove(text, point.number, point.player, move, state, mark, notes=notes))
            point = after
        notes = self._notes(branch.notes, start, start, False)
        return GameLine(played.start, moves, self._error(played.fault), notes=notes)

    def _notes(
        self, notes: list[str | int | Branch], before: Point, after: Point, is_setup: bool
    ) -> tuple[str | int | GameLine[Any], ...]:
        return tuple(
            self._variation(note, before, after, is_setup) if isinstance(note, Branch) else note
            for note in notes
        )


def unknown_start(branch: Branch) -> Fault | None:
    """The fault of a variation on a move that could not be played."""
    return Fault(branch.steps[0].line, UNKNOWN_START) if branch.steps else None
