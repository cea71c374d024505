"""What move numbers tell about where a game ends, though any one of them may be mistyped."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from combgames.formats.pdn._grammar import FIRST_NUMBER, NUMBERED_MOVE, pattern
from combgames.formats.pdn._matching import View, meanings
from combgames.formats.pdn._tokens import Scanner, Token
from combgames.games.checkers._checkers import Checkers

NUMBERING = ("moves", "word", "close")  # The last two make a number such as "12)".

_MISTAKEN_DIGITS = str.maketrans("lIO", "110")


class Ply(NamedTuple):
    """A move as it is written. `is_reply` is for a number such as "12..."."""

    text: str
    number: int | None
    is_reply: bool


def plies(tokens: Iterable[Token]) -> Iterator[Ply]:
    """The moves in tokens of one line of play."""
    last, number = "", ""
    for token in tokens:
        if token.kind == "close" and last.isdecimal() and len(last) < 5:
            number = last
        elif token.kind == "moves":
            for found in pattern(NUMBERED_MOVE).finditer(token.text):
                written, number = found["number"] or number, ""
                digits = re.match(r"\d+", written.translate(_MISTAKEN_DIGITS))
                yield Ply(
                    "".join(found["move"].split()),
                    int(digits[0]) if digits else None,
                    ".." in written or "…" in written,
                )
        last = token.text


def last_number(played: Sequence[Ply]) -> int | None:
    return next((ply.number for ply in reversed(played) if ply.number is not None), None)


def main_line(tokens: Iterable[Token]) -> Iterator[Token]:
    """The tokens up to the game's end, less variations and what may be comments after `;`."""
    depth, last_kind, is_comment = 0, "", False
    for token in tokens:
        if token.starts_line:
            is_comment = token.kind == "semicolon"
        elif last_kind == "semicolon" and token.kind == "word" and not depth:
            is_comment = True
        last_kind = token.kind
        if is_comment:
            continue
        if token.kind == "open":
            depth += 1
        elif depth:
            depth -= token.kind == "close"
        elif token.kind in ("tag", "result", "setup"):
            return
        else:
            yield token


def starts_again(token: Token, recent: Sequence[Token], scanner: Scanner) -> bool:
    """Whether a token is move 1 of a new game. `recent` is the end of the main line so far."""
    if not (recent and token.starts_line and scanner.is_at(token, FIRST_NUMBER)):
        return False
    played = list(plies(recent))
    coming = list(islice(plies(main_line(chain([token], scanner.ahead()))), 4))
    if not played or not coming or coming[0].number != 1 or coming[0].is_reply:
        return False
    before = last_number(played)
    after = next((ply.number for ply in coming[1:] if ply.number not in (None, 1)), None)
    if before is not None and (before == 0 or after == before + 2):
        return False  # The numbers on either side leave room for this one.
    if len(played) == 1 and _can_open([played[0], coming[0]]):
        return False  # The reply has the number of the move that it answers.
    first_turn = [coming[0], *(ply for ply in coming[1:2] if ply.number is None or ply.is_reply)]
    if _can_open(first_turn):
        return True
    # A new game may have a bad first move, but then its numbers must show that it is new.
    return after == 2 and (before != 1 or token.starts_paragraph)


def _can_open(moves: Sequence[Ply]) -> bool:
    """Whether a game can begin with these moves. Brazilian begins as Russian does."""
    for variant in ("english", "international", "russian"):
        position = Checkers(variant)._position
        for move in moves:
            found = meanings(position, move.text, View.USUAL)
            if not found:
                break
            position = position.after(found[0][0])
        else:
            return True
    return False
