"""A game's tags, such as its players' names, and its result as a score such as "1-0"."""

import re
from functools import lru_cache

from combgames.core.errors import ArgumentError
from combgames.core.player import Outcome, Player
from combgames.core.text import show, tidy

MAX_TAG_LENGTH = 10_000  # of a value that a caller gives

# A game has at most one of each of these tags.
USUAL_TAGS = {
    name.lower(): name
    for name in ("Event", "Site", "Date", "Round", "White", "Black", "Result", "GameType", "FEN")
} | {"variant": "Variant"}

UNFINISHED = "*"
BOTH_LOSE = "0-0"
# The first player's win, a draw, and the second player's win.
ONE_POINT = ("1-0", "1/2-1/2", "0-1")
PLUS_DRAW = r"1([+-]?) ?- ?1([+-]?)"  # The plus goes to the side that had the upper hand.


def require_tag(name: object, value: object) -> tuple[str, str]:
    """A caller's tag, as it will be read back from a file."""
    if not isinstance(name, str) or not re.fullmatch("[A-Z][A-Za-z0-9_]{0,99}", name):
        raise ArgumentError(
            "a tag's name is a capital letter and then letters, digits or underscores, "
            f"not {show(name)}"
        )
    if not isinstance(value, str) or re.search("[\ud800-\udfff]", value):
        raise ArgumentError(f"the value of the tag {name} must be text, not {show(value)}")
    if len(value) > MAX_TAG_LENGTH:
        raise ArgumentError(f"the value of the tag {name} has over {MAX_TAG_LENGTH:,} characters")
    return USUAL_TAGS.get(name.lower(), name), str(value)


@lru_cache(maxsize=256)
def standard_result(text: str) -> str:
    """A result in its usual spelling, as "1/2-1/2" is for "½:½". Other text is left alone."""
    score = re.sub("1⁄2|0[.,]5", "1/2", tidy(text).replace(" ", "").replace(":", "-"))
    if score in ("1/2", "1/2-1/2"):
        return "1/2-1/2"
    if score in ("", "?"):
        return UNFINISHED
    if re.fullmatch(r"\d{1,3}-\d{1,3}", score):
        return "-".join(str(int(points)) for points in score.split("-"))
    plus = re.fullmatch(PLUS_DRAW, score)
    return f"1{plus[1]} - 1{plus[2]}" if plus else text.strip()


def read_result(result: str, *, is_count: bool) -> Outcome | None:
    """What a result in its usual spelling says, if that is a win or a draw.

    With `is_count`, one such as "34-30" counts each side's discs or seeds. Without, it is on
    some tournament's own scale, which may give unequal points for a draw.
    """
    scores = re.fullmatch(r"(\d{1,3})[+-]? ?- ?(\d{1,3})[+-]?", result.replace("1/2", "1"))
    if scores is None or result == BOTH_LOSE:
        return None
    first, second = map(int, scores.groups())
    if not is_count and first != second and 0 not in (first, second):
        return None
    winner = None if first == second else Player.FIRST if first > second else Player.SECOND
    margin = abs(first - second) if is_count and first + second > 2 else None
    reason = f"the result is given as {result}"
    return Outcome(winner, reason, margin=margin, code="result", values={"result": result})


def result_of(outcome: Outcome | None, results: tuple[str, str, str] = ONE_POINT) -> str:
    if outcome is None:
        return UNFINISHED
    return results[(Player.FIRST, None, Player.SECOND).index(outcome.winner)]
