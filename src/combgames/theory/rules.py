"""The rules of a heap game, checked and put in one form: a set of takes, or an octal code."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from itertools import islice, pairwise
from typing import TypeAlias

from combgames.core.arguments import require_whole
from combgames.core.errors import GameError
from combgames.core.lazy_moves import how_many
from combgames.core.text import show, tidy

MAX_COUNTERS = 10**18
MAX_LISTED_TAKES = 10_000
MAX_DIGITS = 1000

# The bits of an octal digit say what a move may leave of the heap.
NOTHING, ONE_HEAP, TWO_HEAPS = 1, 2, 4

KAYLES, DAWSONS_CHESS, DAWSONS_KAYLES = "0.77", "0.137", "0.07"
NAMES = {KAYLES: "Kayles", DAWSONS_CHESS: "Dawson's chess", DAWSONS_KAYLES: "Dawson's Kayles"}

Takes: TypeAlias = range | tuple[int, ...]

_SHORTEST_RANGE = 5


def read_list(name: str, values: object, most: int, error: type[GameError]) -> list[object]:
    """The items of a collection, which may be an iterator that never ends."""
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise error(f"{name} must be a list of numbers, such as [1, 3, 4], not {show(values)}")
    items = list(islice(values, most + 1))
    if len(items) > most:
        raise error(f"at most {most:,} {name} can be listed")
    return items


def read_takes(takes: object, error: type[GameError]) -> Takes:
    """Takes in rising order, each once, so that equal sets are equal.

    Five or more that are evenly spaced become a range, and any others a tuple.
    """
    if isinstance(takes, range) and takes[_SHORTEST_RANGE - 1 :]:
        least, most = sorted(_read_take(end, error) for end in (takes[0], takes[-1]))
        return range(least, most + 1, abs(takes.step))
    items = read_list("takes", takes, MAX_LISTED_TAKES, error)
    rising = sorted({_read_take(item, error) for item in items})
    if not rising:
        raise error("takes must hold at least one number")
    if len(rising) >= _SHORTEST_RANGE and len({b - a for a, b in pairwise(rising)}) == 1:
        return range(rising[0], rising[-1] + 1, rising[1] - rising[0])
    return tuple(rising)


def _read_take(take: object, error: type[GameError]) -> int:
    return require_whole("a take", take, 1, MAX_COUNTERS, error)


def takes_up_to(takes: Takes, most: int) -> Takes:
    """The takes that a heap of `most` allows."""
    if isinstance(takes, range):
        return range(takes.start, min(takes.stop, most + 1), takes.step)
    return takes[: bisect_right(takes, most)]


def describe_takes(takes: Takes) -> str:
    """Takes as a person says them: "1 to 10" or "2, 3 or 7"."""
    if isinstance(takes, range) and takes.step == 1:
        return f"{takes[0]} to {takes[-1]}"
    if how_many(takes) > 8:
        return f"{takes[0]}, {takes[1]}, {takes[2]}, ..., {takes[-1]}"
    return " or ".join(filter(None, [", ".join(map(str, takes[:-1])), str(takes[-1])]))


def read_code(code: object, error: type[GameError]) -> str:
    """An octal code or a game's name, in the form "0.77": no trailing zeros, one leading digit."""
    if not isinstance(code, str):
        raise error(f'an octal code must be text, such as "0.77", not {show(code)}')
    text = tidy(code)
    for named, name in NAMES.items():
        if re.sub("[ _'’-]", "", text) == re.sub("[ ']", "", name.lower()):
            return named
    found = re.fullmatch(r"([0-9]?)(?:[.·]([0-9]*))?", text)
    if not found or not any(found.groups()):
        raise error(f'{show(code)} is not an octal code: write one such as "0.77" or "4.07"')
    lead, digits = found[1] or "0", (found[2] or "").rstrip("0")
    if lead not in "04":
        raise error(f"an octal code starts with 0 or 4, not {lead}: taking nothing can only split")
    if "8" in digits or "9" in digits:
        raise error(f"the digits of an octal code are 0 to 7, unlike those of {show(code)}")
    if len(digits) > MAX_DIGITS:
        raise error(f"an octal code has at most {MAX_DIGITS:,} digits after the point")
    return f"{lead}.{digits or 0}"


def digits_of(code: str) -> list[int]:
    """The digits of a checked code. The one at index k governs taking k counters."""
    return [int(digit) for digit in code.replace(".", "")]


def title_of(code: str) -> str:
    """The name of an octal game, to stand above its heaps."""
    name = describe_rules(code).removeprefix("the ")
    return name[0].upper() + name[1:]


def describe_rules(rules: str | Takes) -> str:
    """The name of a heap game, to go in the middle of a sentence."""
    if not isinstance(rules, str):
        return f"the subtraction game that takes {describe_takes(rules)}"
    if rules in NAMES:
        return f"{NAMES[rules]} ({rules})"
    return f"the octal game {rules if len(rules) <= 40 else rules[:40] + '...'}"
