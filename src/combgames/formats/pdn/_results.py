"""Results. The first score is the first player's: Black's in English, and otherwise White's."""

import re

from combgames.core._errors import ArgumentError
from combgames.core._player import Outcome, Player
from combgames.core._text import listed, show, tidy

UNFINISHED = "*"

_STANDARD = ("1-0", "0-1", "1/2-1/2", "2-0", "0-2", "1-1", UNFINISHED)


def standard_result(text: str) -> str:
    """A result in its usual spelling, as "1/2-1/2" is for "½:½". Other text is left alone."""
    score = re.sub("1⁄2|0[.,]5", "1/2", tidy(text).replace(" ", "").replace(":", "-"))
    if score in ("1/2", "1/2-1/2"):
        return "1/2-1/2"
    if score in ("", "?"):
        return UNFINISHED
    return score if re.fullmatch(r"\d{1,3}-\d{1,3}", score) else text.strip()


def read_outcome(result: str) -> Outcome | None:
    """What a result in its usual spelling says, if that is a win or a draw."""
    scores = re.fullmatch(r"(\d+|1/2)-(\d+|1/2)", result)
    if scores is None or result == "0-0":
        return None
    first, second = scores.groups()
    reason = f"the result is given as {result}"
    if first == second:
        return Outcome(None, reason)
    if "0" in (first, second):
        return Outcome(Player.FIRST if second == "0" else Player.SECOND, reason)
    return None


def write_result(outcome: Outcome | None, two_points: bool) -> str:
    if outcome is None:
        return UNFINISHED
    if outcome.winner is None:
        return "1-1" if two_points else "1/2-1/2"
    points = 2 if two_points else 1
    return f"{points}-0" if outcome.winner is Player.FIRST else f"0-{points}"


def require_result(text: str) -> str:
    """A caller's result as the standard spells it."""
    result = standard_result(text)
    if result in _STANDARD:
        return result
    if outcome := read_outcome(result):
        return write_result(outcome, two_points=False)
    raise ArgumentError(
        f"the tag Result must be {listed(map(repr, _STANDARD), 'or')}, not {show(text)}: "
        "the first score is the first player's, who is Black in English and otherwise White"
    )


def agree(one: str, other: str) -> bool:
    """Whether two results say the same, on whatever scale."""
    first, second = read_outcome(one), read_outcome(other)
    return one == other or bool(first and second and first.winner is second.winner)
