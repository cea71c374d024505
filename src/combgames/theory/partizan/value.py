"""The value of a game."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from numbers import Rational
from typing import Any, Literal, TypeAlias

from combgames.core.arguments import native, require_player
from combgames.core.budget import Budget
from combgames.core.errors import ArgumentError, BudgetError
from combgames.core.player import Player
from combgames.core.state import State
from combgames.core.text import show
from combgames.drawing import Picture
from combgames.theory.partizan.arithmetic import LEFT, RIGHT, Arithmetic, Memory
from combgames.theory.partizan.atomic_weight import atomic_weight
from combgames.theory.partizan.forms import Form, in_order, subgames
from combgames.theory.partizan.notation import LATEX, NOT_DYADIC, brief, read, write
from combgames.theory.partizan.temperature import Thermograph, cool, draw_thermograph, thermograph

Operand: TypeAlias = "Value | Fraction | float"
ValueLike: TypeAlias = "Value | Fraction | float | str"

MOST_REMEMBERED = 50_000_000  # bytes, from one operation to the next

_MAX_REPR = 2000
_NODES_PER_OPERATION = 10_000_000
_BYTES_PER_OPERATION = 200_000_000

_memory = Memory()


@contextmanager
def working(budget: Budget | None = None) -> Iterator[Arithmetic]:
    """Arithmetic that builds on earlier work: by default, within the budget of one operation."""
    global _memory
    own = Budget(_NODES_PER_OPERATION, memory=_BYTES_PER_OPERATION)
    try:
        yield Arithmetic(_memory, budget or own)
    except BudgetError:
        if own.done <= own.nodes and int(own.held) < 0.99 * own.memory:
            raise
        raise BudgetError(
            "the result is too large to work out; for a sum, value(Sum(a, b), budget=) goes further"
        ) from None
    finally:
        # It is replaced and not cleared, since work in another thread may still rely on it.
        if _memory.size > MOST_REMEMBERED:
            _memory = Memory()


class Value:
    """A short game under normal play, in canonical form. Left is `Player.FIRST`.

    Make one from a number, from text, or from lists of Left's and Right's options: `Value(3)`,
    `Value("{2|-1/2}")`, `Value([0, "*"], [0])`. Values add, subtract and multiply by whole
    numbers. Their order is partial, so `not a <= b` does not mean `a > b`: see `confused_with`.
    One that is a number is equal to that int or `Fraction`, and hashes alike.

    `str` gives text that `Value` reads. Past a million characters, or 4,000 digits in a number, it
    is cut short with "…". Text may also add and subtract, as in `2 +- 1`, leave out the outer
    braces, and use `0.5`, `+-{1,1*}`, and the powers `^<2>` and `^[2]` up to 1,000.

    Numbers, ups and nimbers cost the same at any size, and no depth overflows the stack. But some
    canonical forms are vast: `*n + Tiny(2)` has more than n options. Up to 50 MB of results are
    cached.

    Raises:
        ArgumentError: The text cannot be read, or a denominator is not a power of 2.
        BudgetError: Here or in any operation, the result would take over 200 MB or a few seconds
            compiled, or every option of a nimber above *10000. `value(Sum(a, b), budget=)` adds
            within a budget of your own.
    """

    __slots__ = ("_form",)
    _form: Form

    # NumPy's scalars then leave `np.int64(2) * value` to us.
    __array_ufunc__ = None

    def __new__(
        cls,
        left: ValueLike | Iterable[ValueLike] = (),
        right: Iterable[ValueLike] | None = None,
    ) -> Value:
        with working() as work:
            if right is None and not (isinstance(left, tuple) and not left):
                return wrap(form_of(work, left))
            lefts, rights = forms_of(work, left), forms_of(work, () if right is None else right)
            return wrap(work.game(lefts, rights))

    @property
    def left(self) -> tuple[Value, ...]:
        """Left's options in the canonical form, the simplest first."""
        return _options(self, LEFT)

    @property
    def right(self) -> tuple[Value, ...]:
        """Right's options in the canonical form, the simplest first."""
        return _options(self, RIGHT)

    @property
    def is_number(self) -> bool:
        """Whether it is a number. If so, `float` and `Fraction` take it."""
        return self._form.is_number

    @property
    def birthday(self) -> int:
        """The day on which it is born: the longest run of moves in its canonical form."""
        return self._form.birthday

    def winner(self, first: Player) -> Player:
        """Who wins with best play, when `first` moves first."""
        first = require_player("first", first, ArgumentError)
        loses = self <= 0 if first is Player.FIRST else self >= 0
        return first.other if loses else first

    @property
    def outcome_class(self) -> Literal["L", "R", "N", "P"]:
        """Who wins: "L" for Left, "R" for Right, "N" for whoever moves next, "P" for the other."""
        if self >= 0:
            return "L" if self else "P"
        return "R" if self <= 0 else "N"

    def confused_with(self, other: ValueLike) -> bool:
        """Whether it is neither less than, equal to nor greater than another."""
        other = other if _number(other) is not None else Value(other)
        return not (_compare(self, other, LEFT) or _compare(self, other, RIGHT))

    @property
    def left_stop(self) -> Fraction:
        """The number at which best play first arrives, if Left starts."""
        return self._form.left_stop.exact

    @property
    def right_stop(self) -> Fraction:
        """The number at which best play first arrives, if Right starts."""
        return self._form.right_stop.exact

    @property
    def mean(self) -> Fraction:
        """What each copy is worth in a sum of many."""
        return _walls(self).mean

    @property
    def temperature(self) -> Fraction:
        """How urgent it is to move. A number is cold: -1 if whole, and -1/8 if in eighths."""
        if self.is_number:
            return Fraction(-1, self.left_stop.denominator)
        return _walls(self).temperature

    def cool(self, tax: ValueLike) -> Value:
        """The game with each move taxed by a number from 0 up. Past its temperature, its mean."""
        with working() as work:
            by = form_of(work, tax)
            if not by.is_number or by.number < 0:
                raise ArgumentError(f"the tax must be a number from 0 up, not {brief(work, by)}")
            return wrap(cool(work, self._form, by.number))

    def thermograph(self) -> Picture:
        """A picture of its two stops as it is cooled."""
        with working() as work:
            return draw_thermograph(thermograph(work, self._form), brief(work, self._form))

    @property
    def atomic_weight(self) -> Value:
        """About how many ups it is worth. From 2 up, Left wins whoever starts.

        Raises:
            UnsupportedGameError: None was found. Every all-small game has one, and so do some
                other infinitesimals, such as tinies.
        """
        with working() as work:
            return wrap(atomic_weight(work, self._form))

    def __add__(self, other: Operand) -> Value:
        if not _is_operand(other):
            return NotImplemented
        with working() as work:
            return wrap(work.add(self._form, form_of(work, other)))

    __radd__ = __add__

    def __sub__(self, other: Operand) -> Value:
        return self + -Value(other) if _is_operand(other) else NotImplemented

    def __rsub__(self, other: Operand) -> Value:
        return -self + other if _is_operand(other) else NotImplemented

    def __neg__(self) -> Value:
        with working() as work:
            return wrap(work.negative(self._form))

    def __pos__(self) -> Value:
        return self

    def __mul__(self, copies: int) -> Value:
        count = _number(copies)
        if count is None or count.denominator > 1:
            return NotImplemented
        with working() as work:
            game = self._form if count > 0 else work.negative(self._form)
            total = work.named(0)
            for bit in f"{abs(count.numerator):b}":
                total = work.add(total, total)
                total = work.add(total, game) if bit == "1" else total
            return wrap(total)

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            if self._form.fingerprint != other._form.fingerprint:
                return False
            return self._form is other._form or self <= other <= self
        number = _number(other)
        return NotImplemented if number is None else self.is_number and self.left_stop == number

    def __hash__(self) -> int:
        return hash(self.left_stop) if self.is_number else self._form.fingerprint

    def __le__(self, other: Operand) -> bool:
        return _compare(self, other, LEFT) if _is_operand(other) else NotImplemented

    def __ge__(self, other: Operand) -> bool:
        return _compare(self, other, RIGHT) if _is_operand(other) else NotImplemented

    def __lt__(self, other: Operand) -> bool:
        return (self <= other and self != other) if _is_operand(other) else NotImplemented

    def __gt__(self, other: Operand) -> bool:
        return (self >= other and self != other) if _is_operand(other) else NotImplemented

    def __float__(self) -> float:
        if not self.is_number:
            raise ArgumentError(f"{show(self)} is not a number, though it has a mean and two stops")
        return float(self.left_stop)

    def __bool__(self) -> bool:
        return self.birthday > 0

    def __str__(self) -> str:
        with working() as work:
            return write(work, self._form)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        with working() as work:
            return f"Value({write(work, self._form, _MAX_REPR)!r})"

    def _repr_latex_(self) -> str | None:
        with working() as work:
            text = write(work, self._form, _MAX_REPR, LATEX)
        return None if "…" in text else f"${text}$"

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Value cannot be changed")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a Value cannot be changed")

    def __reduce__(self) -> tuple[Any, ...]:
        # A flat table, since pickle would recurse through a deep game.
        row_of = {game: row for row, game in enumerate(subgames(self._form))}
        rows = [
            (*game.number.as_integer_ratio(), game.ups, game.star)
            if game.is_named
            else ([row_of[g] for g in game.left], [row_of[g] for g in game.right])
            for game in row_of
        ]
        return _unpickle, (rows,)


@Rational.register
class _Number(Value):
    """A value that is a number. Only by being `Rational` can it be given to `Fraction`."""

    __slots__ = ()

    @property
    def numerator(self) -> int:
        return self.left_stop.numerator

    @property
    def denominator(self) -> int:
        return self.left_stop.denominator


def _unpickle(rows: list[Any]) -> Value:
    forms: list[Form] = []
    with working() as work:
        for row in rows:
            if len(row) == 2:
                forms.append(work.canonical(*([forms[i] for i in side] for side in row)))
            else:
                forms.append(work.named(Fraction(*row[:2]), *row[2:]))
    return wrap(forms[-1])


def wrap(form: Form) -> Value:
    """A form as users know it."""
    value = object.__new__(_Number if form.is_number else Value)
    object.__setattr__(value, "_form", form)
    return value


def form_of(work: Arithmetic, given: object) -> Form:
    """The form of a value, a number or some text."""
    if isinstance(given, Value):
        return given._form
    if isinstance(given, str):
        return read(work, str(given))
    number = _number(given)
    if number is None:
        advice = ""
        if isinstance(given, State):
            advice = ": for a position, call value(state)"
        elif isinstance(given, Iterable):
            advice = ": options come in two lists, as in Value([0, 1], [])"
        raise ArgumentError(f"expected a Value, a number or text, not {show(given)}{advice}")
    # The float 0.1 is a fraction over 2**55, but nobody means that.
    is_rounded = isinstance(native(given), float) and number != Fraction(str(given))
    if number.denominator.bit_count() != 1 or (is_rounded and number.denominator > 2**32):
        raise ArgumentError(f"{show(given)} is not a value: {NOT_DYADIC}")
    return work.named(number)


def forms_of(work: Arithmetic, options: object) -> list[Form]:
    """The forms of one player's options."""
    if isinstance(options, str | bytes) or not isinstance(options, Iterable):
        raise ArgumentError(
            f"options come in two lists, as in Value([0, 1], [2]), not as {show(options)}"
        )
    return [form_of(work, option) for option in options]


def _number(given: object) -> Fraction | None:
    given = native(given)
    if isinstance(given, Rational) and not isinstance(given, bool):
        return Fraction(given)
    return Fraction(given) if isinstance(given, float) and math.isfinite(given) else None


def _is_operand(given: object) -> bool:
    return isinstance(given, Value) or _number(given) is not None


def _compare(value: Value, other: object, side: bool) -> bool:
    """Whether one player likes `other` at least as much as `value`."""
    number = _number(other)
    stop = value.left_stop if side else value.right_stop
    if number is not None and number != stop:  # This serves for thirds too, which are no games.
        return stop < number if side else stop > number
    with working() as work:
        form = form_of(work, other if number is None else number)
        return work.no_better(value._form, form, side)


def _options(value: Value, side: bool) -> tuple[Value, ...]:
    with working() as work:
        return tuple(map(wrap, in_order(work.options(value._form, side))))


def _walls(value: Value) -> Thermograph:
    with working() as work:
        return thermograph(work, value._form)
