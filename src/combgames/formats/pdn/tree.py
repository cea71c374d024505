"""From a game's tokens to its tree of moves and notes, still as text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal

import attrs

from combgames.formats.pdn.splitting import COMMENTS, Fault, Source
from combgames.formats.pdn.tags import UNFINISHED, agree, standard_result
from combgames.formats.pdn.tokens import (
    MAX_COMMENT_LENGTH,
    NUMBERED_MOVE,
    Token,
    comment_text,
    pattern,
    source_text,
)

MAX_MOVES = 20_000  # plies, with those of the variations
MAX_NESTING = 64  # variations within variations

_ONLY_MOVE = 7  # the NAG
_HOP = r"([a-j]?\d+)((?:[x:][a-j]?\d+)+)"


@attrs.define
class Step:
    """A move, a set-up, a run of unknown moves, a word in place of a move, or a doubtful `;`."""

    kind: Literal["move", "setup", "unknown", "word", "doubt"]
    text: str
    line: int
    number: str | None = None
    mark: str = ""
    notes: list[str | int | Branch] = attrs.Factory(list)


@attrs.define
class Branch:
    """The main line or a variation. `notes` are those before its first step."""

    notes: list[str | int | Branch] = attrs.Factory(list)
    steps: list[Step] = attrs.Factory(list)

    def note(self, *notes: str | int | Branch) -> None:
        (self.steps[-1] if self.steps else self).notes.extend(notes)

    def turn_last_step_into(self, *comments: str) -> None:
        notes = self.steps.pop().notes
        self.note(*comments, *notes)


@attrs.frozen
class Tree:
    main: Branch
    result: str
    fault: Fault | None


class _Malformed(Exception):
    def __init__(self, line: int, cause: str) -> None:
        self.fault = Fault(line, cause)


def grow_tree(source: Source) -> Tree:
    main = Branch([comment_text(token) for token in source.preface])
    parser = _Parser(source.body)
    fault = source.fault
    try:
        parser.read(main, 0)
    except _Malformed as error:
        fault = fault or error.fault
    tag = source.tag("Result")
    result = standard_result(tag.value) if tag else UNFINISHED
    # Only the tag shows that a score such as 4-6 is not a move.
    if not parser.result and main.steps and standard_result(main.steps[-1].text) == result:
        main.turn_last_step_into()
    while main.steps and main.steps[-1].kind == "unknown":
        main.turn_last_step_into(main.steps[-1].text)
    ending = standard_result(parser.result)
    if result == UNFINISHED:
        result = ending
    elif ending != UNFINISHED and not agree(result, ending):
        main.note(ending)
    return Tree(main, result, fault)


class _Parser:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.at = 0
        self.moves = 0
        self.result = ""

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
            elif token.kind == "result" and not depth:
                self.result = token.text
            else:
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
            branch.steps.append(Step("word", token.text, token.line))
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
        elif kind in ("setup", "unknown"):
            branch.steps.append(Step("setup" if kind == "setup" else "unknown", text, token.line))
        elif kind == "doubt":
            branch.steps.append(Step("doubt", text, token.line))
        elif kind == "unclosed":
            cause = f"this '{{' is not closed, in its game or in {MAX_COMMENT_LENGTH:,} characters"
            raise _Malformed(token.line, cause)

    def _add_moves(self, branch: Branch, token: Token) -> None:
        steps, line, counted = branch.steps, token.line, 0
        for found in pattern(NUMBERED_MOVE).finditer(token.text):
            start = found.start("move")
            line += token.text.count("\n", counted, start)
            counted = start
            text = "".join(found["move"].split())
            if not (steps and "-" not in text and _join_hop(steps[-1], text)):
                steps.append(Step("move", text, line, found["number"]))
            self.moves += 1
        if self.moves > MAX_MOVES:
            cause = f"a game has at most {MAX_MOVES:,} plies, with those of its variations"
            raise _Malformed(line, cause)


def _is_plain_word(token: Token) -> bool:
    return token.kind == "word" and not re.search(r"[\d}]", token.text)


def _can_be_marked(step: Step) -> bool:
    return step.kind == "move" and not step.mark


def _join_hop(last: Step, text: str) -> bool:
    """Some sites write each jump as a move. No reply can start where the last move ended."""
    if "-" in last.text or last.kind != "move" or len(last.text) > 200:
        return False
    hop = pattern(_HOP).fullmatch(text)
    if hop is None or not last.text.endswith((f"x{hop[1]}", f":{hop[1]}")):
        return False
    last.text += hop[2]
    return True
