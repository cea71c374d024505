"""A semicolon begins a comment in PGN, but people also put one between moves."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile
from typing import Literal

from combgames.formats.pdn._grammar import ALTERNATIVE, CLOSING_WORD, pattern
from combgames.formats.pdn._numbering import last_number, main_line, plies
from combgames.formats.pdn._tokens import Scanner, Token

Meaning = Literal["remark", "separator", "doubt"]


def read_semicolon(
    token: Token, recent: Sequence[Token], is_habit: bool, scanner: Scanner
) -> Meaning:
    """What a semicolon outside parentheses means.

    Args:
        token: The semicolon.
        recent: The end of the main line so far.
        is_habit: Whether one has already stood between this game's moves.
        scanner: For the text that follows.
    """
    if token.starts_line and not is_habit:
        return "remark"
    clause = list(main_line(takewhile(_is_in_clause, scanner.ahead())))
    moves, words = list(plies(clause)), _prose(clause)
    if not moves:
        return "remark" if words or _is_out_of_place(clause, scanner) else "separator"

    played = list(plies(recent))
    number = last_number(played)
    following = None if number is None else number + 1
    is_number_due = len(played) > 1 and played[-1].number is None and bool(played[-2].number)
    is_set_off = bool(token.space) and not is_habit
    if not words and not (is_number_due and is_set_off):
        return "separator"

    resumed = _number_on_next_line(scanner)
    if is_number_due and resumed == following and (words or moves[0].number == following):
        return "remark"  # The game goes on as if these moves were not there.
    if not words:
        is_numbered = any(move.number is not None for move in moves)
        return "separator" if is_numbered or _has_another(scanner) else "doubt"
    if resumed and resumed != following and last_number(moves) == resumed - 1:
        return "doubt"  # The game goes on from these moves.
    if clause[0] is words[0]:
        is_aside = is_set_off or token.starts_line or pattern(ALTERNATIVE).match(words[0].text)
        return "remark" if is_aside else "doubt"
    return "remark" if is_set_off and moves[0].number is None else "doubt"


def begins_remark_in_parentheses(scanner: Scanner) -> bool:
    """Whether words follow a semicolon, on a line that leaves the parentheses as they are."""
    return scanner.is_before(r"[^\S\n]{0,99}[^\W\d]{2}[^\n(){}]{0,999}+\n")


def _is_in_clause(token: Token) -> bool:
    return not token.starts_line and token.kind != "semicolon"


def _prose(clause: list[Token]) -> list[Token]:
    """The words of a clause, less move numbers and a closing phrase such as "White resigns"."""
    end = len(clause)
    while end and pattern(CLOSING_WORD).fullmatch(clause[end - 1].text):
        end -= 1
    kept = clause[:end] or clause
    return [
        token
        for token, after in zip(kept, [*kept[1:], None], strict=False)
        if token.kind == "word" and not (token.text.isdecimal() and after and after.kind == "close")
    ]


def _is_out_of_place(clause: list[Token], scanner: Scanner) -> bool:
    """Whether what follows has no place among moves, as in ";-)" and ";; note"."""
    return scanner.is_before(";") or any(t.kind in ("close", "unclosed") for t in clause)


def _has_another(scanner: Scanner) -> bool:
    line = takewhile(lambda token: not token.starts_line, scanner.ahead())
    return any(token.kind == "semicolon" for token in line)


def _number_on_next_line(scanner: Scanner) -> int | None:
    later = dropwhile(lambda token: not token.starts_line, scanner.ahead())
    first = next(plies(main_line(later)), None)
    return first.number if first else None
