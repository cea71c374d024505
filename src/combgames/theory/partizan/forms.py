"""Canonical forms: what a `Value` is made of.

A form is *named* if it is a number plus some ups plus a nimber. Those three say all about it, so
it holds no options, and costs the same however large they are. Any other form holds its options.
"""

from __future__ import annotations

from collections.abc import Container
from fractions import Fraction
from itertools import count
from typing import Final, final

from combgames.core.bits import scramble
from combgames.core.words import i64

_SERIALS: Final = count()
_HUGE: Final = 10**300
_MASK: Final = (1 << 62) - 1


@final
class Number:
    """A fraction, with a float beside it that settles nearly every comparison much faster."""

    def __init__(self, exact: Fraction) -> None:
        self.exact = exact
        self.rough = float(exact) if abs(exact) < _HUGE else 1e300 if exact > 0 else -1e300

    def below(self, other: Number) -> bool:
        if self.rough != other.rough:
            return self.rough < other.rough
        return self is not other and self.exact < other.exact

    def equals(self, other: Number) -> bool:
        return self is other or (self.rough == other.rough and self.exact == other.exact)


@final
class Form:
    """A game in canonical form. It never changes once `named_form` or `listed_form` returns it.

    Equal games are usually one object, but nothing may rely on that: caches are forgotten.
    """

    def __init__(self, left_stop: Number, right_stop: Number) -> None:
        self.serial: int = next(_SERIALS)  # so a form is always younger than its options
        self.left_stop = left_stop
        self.right_stop = right_stop
        self.is_named = False
        self.is_number = False
        self.ups = 0
        self.star = 0
        self.left: list[Form] = []
        self.right: list[Form] = []
        self.birthday = 0
        # From this nimber up, all compare alike with the form, since it holds none of them.
        self.far_star = 2
        self.fingerprint: i64 = 0  # the same for equal games, in every process

    @property
    def number(self) -> Fraction:
        """The number in a named form."""
        return self.left_stop.exact


def named_form(number: Number, ups: int, star: int) -> Form:
    """The number, plus that many ups, plus the nimber."""
    form = Form(number, number)
    form.is_named, form.is_number = True, ups == 0 and star == 0
    form.ups, form.star, form.far_star = ups, star, (star | 1) + 1
    top, bottom = number.exact.numerator, number.exact.denominator
    form.birthday = abs(top) if bottom == 1 else abs(top) // bottom + bottom.bit_length()
    form.birthday += abs(ups) + max(star ^ (ups & 1), 1) if ups else star
    form.fingerprint = hash((2 * top, bottom, 2 * ups, star)) & _MASK  # -1 hashes as -2 does
    return form


def listed_form(left: list[Form], right: list[Form]) -> Form:
    """The game with these options, which must not equal a number."""
    form = Form(best_for_left(left), best_for_right(right))
    form.left, form.right = left, right
    for options in (left, right):
        for option in options:
            form.birthday = max(form.birthday, option.birthday + 1)
            form.far_star = max(form.far_star, option.far_star)
            form.fingerprint ^= option.fingerprint
        form.fingerprint = scramble(form.fingerprint ^ 1)
    return form


def best_for_left(options: list[Form]) -> Number:
    """The highest number at which play stops, if Left moves to one of these."""
    best = options[0].right_stop
    for option in options:
        if best.below(option.right_stop):
            best = option.right_stop
    return best


def best_for_right(options: list[Form]) -> Number:
    """The lowest number at which play stops, if Right moves to one of these."""
    best = options[0].left_stop
    for option in options:
        if option.left_stop.below(best):
            best = option.left_stop
    return best


def serial_of(form: Form) -> int:
    return form.serial


def subgames(form: Form, done: Container[Form] = ()) -> list[Form]:
    """A form and all that it holds, each after its options, as far as those that are `done`.

    A loop over these does the work of a recursion, at any depth.
    """
    found: set[Form] = set()
    waiting = [form]
    while waiting:
        game = waiting.pop()
        if game not in found and game not in done:
            found.add(game)
            waiting += game.left
            waiting += game.right
    return sorted(found, key=serial_of)


def in_order(options: list[Form]) -> list[Form]:
    """Options as they are written: the simplest first, however they were found."""
    return sorted(options, key=lambda form: (form.birthday, form.star, form.fingerprint))


def simplest_between(low: Fraction, high: Fraction, with_low: bool, with_high: bool) -> Fraction:
    """The number born first in an interval that is not empty. It may include either end."""
    if high < 0 or (high == 0 and not with_high):
        return -simplest_between(-high, -low, with_high, with_low)
    if low < 0 or (low == 0 and with_low):
        return Fraction(0)
    denominator = 1
    while True:
        steps, rest = divmod(low.numerator * denominator, low.denominator)
        first = Fraction(steps if with_low and not rest else steps + 1, denominator)
        if first < high or (first == high and with_high):
            return first
        denominator *= 2
