"""The two operations of the Sprague-Grundy theory, and its argument in words."""

from __future__ import annotations

import functools
import operator
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from combgames.core.arguments import require_whole
from combgames.core.errors import ArgumentError
from combgames.core.seam import Seam
from combgames.core.text import listed, show

if TYPE_CHECKING:
    from combgames.theory.heap_values import HeapGames

M = TypeVar("M")

MOST_SHOWN = 12  # values in a sentence


def mex(values: Iterable[int]) -> int:
    """The minimum excluded value: the least whole number that is not among `values`.

    The mex of nothing is 0. Order and repeats do not matter.

    Raises:
        ArgumentError: A value is negative or is not a whole number.
    """
    if not isinstance(values, Iterable):
        raise ArgumentError(f"mex takes a collection, such as [0, 1, 3], not {show(values)}")
    return least_missing({require_whole("a value", value) for value in values})


def least_missing(values: set[int]) -> int:
    """`mex` for values that need no checking."""
    least = 0
    while least in values:
        least += 1
    return least


def nim_sum(*values: int | Iterable[int]) -> int:
    """The sum in binary without carrying, or xor: `nim_sum(7, 7, 8)` or `nim_sum([7, 7, 8])`.

    The nim-sum of nothing is 0.

    Raises:
        ArgumentError: A value is negative or is not a whole number.
    """
    given = values[0] if len(values) == 1 and isinstance(values[0], Iterable) else values
    return xor_all(require_whole("a value", value) for value in given)


def xor_all(values: Iterable[int]) -> int:
    """`nim_sum` for values that need no checking."""
    return functools.reduce(operator.xor, values, 0)


class ImpartialSeam(Seam[M]):
    """The seam of a built-in impartial game, which knows its values without a search."""

    @abstractmethod
    def value(self, games: HeapGames) -> int:
        """The Grundy value in normal play."""

    @abstractmethod
    def move_to(self, target: int, games: HeapGames) -> M:
        """A move to a value below the present one. It ends the game if such a move can."""

    @abstractmethod
    def waiting_move(self) -> M:
        """A move that changes little, for a player who is lost."""


def part_to_lower(values: Sequence[int], target: int) -> tuple[int, int]:
    """A part, and the smaller value that it must take to lower the nim-sum to `target`."""
    change = xor_all(values) ^ target
    return next(
        (part, value ^ change) for part, value in enumerate(values) if value ^ change < value
    )


def explain(noun: str, values: Sequence[int], part: int | None, action: str) -> str:
    """The value of each part, their xor, and what a move does to it, in `part` if known."""
    total = xor_all(values)
    if len(values) == 1:
        facts = f"The {noun} has Grundy value {total}."
    else:
        terms = [*map(str, values[:MOST_SHOWN]), *["..."] * (len(values) > MOST_SHOWN)]
        facts = (
            f"The {noun}s have Grundy values {listed(values, most=MOST_SHOWN)}, "
            f"and {' xor '.join(terms)} = {total}."
        )
    if total == 0:
        return f"{facts} So every move loses against best play. {action} waits for a mistake."
    if part is not None:
        action += f" changes its value from {values[part]} to {values[part] ^ total}, and"
    return f"{facts} {action} leaves the opponent a total of 0."
