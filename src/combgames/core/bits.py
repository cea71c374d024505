"""Machine-integer tools for the kernels.

An `i64` wraps when compiled and grows when not, so whatever can overflow is masked: that keeps
the two builds in agreement. A board that needs all 64 bits is a word: a signed number in both
builds, whose top bit is its sign. `&`, `|`, `^` and `~` keep a word a word, and `wrap` mends the
result of anything else.
"""

from __future__ import annotations

from types import FunctionType
from typing import Final, final

from combgames.core.words import i64

_MASK: Final = (1 << 62) - 1


def scramble(bits: i64) -> i64:
    """Mix 62 bits one-to-one, so that similar inputs give unrelated outputs."""
    bits = ((bits ^ (bits >> 31)) * 0x2545F4914F6CDD1D) & _MASK
    bits = ((bits ^ (bits >> 29)) * 0x1B873593CC9E2D51) & _MASK
    return bits ^ (bits >> 32)


COMPILED: Final[bool] = not isinstance(scramble, FunctionType)
"""Whether the kernels are running compiled. The results are the same either way."""


def to_word(number: int) -> i64:
    """The word with the low 64 bits of any number, such as `1 << 63`."""
    return (number + (1 << 63)) % (1 << 64) - (1 << 63)


def wrap(bits: i64) -> i64:
    """The word that a left shift, a sum or a product gives on a machine."""
    return bits


def shift_right(bits: i64, places: i64) -> i64:
    """A word moved down by 1 to 63 places, with zeros coming in, whatever its sign."""
    return (bits >> places) & (0x7FFFFFFFFFFFFFFF >> (places - 1))


def count_bits(bits: i64) -> i64:
    """How many of a word's 64 bits are set."""
    # mypyc has no fast bit_count, so add neighbours: pairs, then fours, then all the bytes.
    bits -= (bits >> 1) & 0x5555555555555555
    bits = (bits & 0x3333333333333333) + ((bits >> 2) & 0x3333333333333333)
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F
    return ((bits * 0x0101010101010101) >> 56) & 0x7F


def _count_in_python(bits: int) -> int:
    return (bits & 0xFFFFFFFFFFFFFFFF).bit_count()


# Chosen once, since a test inside these two would stop the C compiler from inlining them.
if not COMPILED:
    globals().update(wrap=to_word, count_bits=_count_in_python)


def members(bits: int) -> list[int]:
    """The places of the bits that are set, in order, in a number of any size."""
    found: list[int] = []
    while bits:
        rest = bits & (bits - 1)
        found.append((bits ^ rest).bit_length() - 1)
        bits = rest
    return found


def bit_slot(bit: i64) -> i64:
    """A number below 64, different for each single bit. Finding its true place is slower."""
    # In this de Bruijn sequence every run of six bits is different, and the product shifts it.
    return ((bit * 0x03F79D71B4CB0A89) >> 58) & 63


@final
class Dice:
    """Fast random numbers for playouts: a linear congruential generator with Knuth's constants."""

    def __init__(self, seed: i64) -> None:
        self.state: i64 = seed
        self.rolls: i64 = 0

    def below(self, count: i64) -> i64:
        """A random number from 0 to `count - 1`."""
        self.rolls += 1
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) & _MASK
        if count >> 24:
            return scramble(self.state) % count
        return ((self.state >> 24) * count) >> 38
