"""The Sprague-Grundy argument in words, for any game made of independent parts."""

from collections.abc import Sequence

from combgames.core.text import listed
from combgames.theory.nimbers import xor_all

_MAX_SHOWN = 12


def part_to_lower(values: Sequence[int], target: int) -> tuple[int, int]:
    """A part, and the smaller value that it must take to lower the nim-sum to `target`."""
    change = xor_all(values) ^ target
    return next(
        (part, value ^ change) for part, value in enumerate(values) if value ^ change < value
    )


def explain(noun: str, values: Sequence[int], part: int, action: str) -> str:
    """The value of each part, their xor, and what a move in `part` does to it."""
    total = xor_all(values)
    if len(values) == 1:
        facts = f"The {noun} has Grundy value {total}."
    else:
        terms = [*map(str, values[:_MAX_SHOWN]), *["..."] * (len(values) > _MAX_SHOWN)]
        facts = (
            f"The {noun}s have Grundy values {listed(values, most=_MAX_SHOWN)}, "
            f"and {' xor '.join(terms)} = {total}."
        )
    if total == 0:
        return f"{facts} So every move loses against best play. {action} waits for a mistake."
    return (
        f"{facts} {action} changes its value from {values[part]} to {values[part] ^ total}, "
        "and leaves the opponent a total of 0."
    )
