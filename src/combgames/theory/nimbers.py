"""The two operations of the theory."""

import functools
import operator
from collections.abc import Iterable

from combgames.core.arguments import require_whole
from combgames.core.errors import ArgumentError
from combgames.core.text import show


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
