"""Comparing, adding and simplifying games: the heart of the theory.

The definitions are recursive. Each loop here keeps its own stack instead, and comes back to a
question once the smaller ones that it raised have their answers in the memory.
"""

from __future__ import annotations

from fractions import Fraction
from typing import Any, Final, final

from combgames.core.budget import Budget
from combgames.core.errors import BudgetError
from combgames.core.words import i64
from combgames.theory.partizan.forms import (
    Form,
    Number,
    best_for_left,
    best_for_right,
    listed_form,
    named_form,
    simplest_between,
    subgames,
)
from combgames.theory.work import NODES_PER_POSITION

LEFT: Final = True
RIGHT: Final = False

MAX_LISTED_STAR: Final = 10_000

_NODES_PER_COMPARISON: Final = 2
_GLANCES_PER_NODE: Final = 3

BYTES_PER_ENTRY: Final = 100
_BYTES_PER_FORM: Final = 500
_BYTES_PER_OPTION: Final = 50

_NO: Final = 0
_YES: Final = 1
_UNKNOWN: Final = 2


@final
class Memory:
    """What has been worked out. Forgetting it all costs time, and changes no answer."""

    def __init__(self) -> None:
        self.numbers: dict[tuple[int, int], Number] = {}
        self.named: dict[tuple[Number, int, int], Form] = {}
        self.nimbers: dict[Number, list[Form]] = {}  # each number plus 0, *, *2 and so on
        self.games: dict[object, Form] = {}  # by their options
        self.order: dict[int, bool] = {}
        self.sums: dict[int, Form] = {}
        self.negatives: dict[Form, Form] = {}
        self.adopted: dict[Form, Form] = {}
        self.thermographs: dict[Form, Any] = {}
        self.size: i64 = 0  # bytes


@final
class Arithmetic:
    """Works with forms, within a budget. A `side` is LEFT or RIGHT."""

    def __init__(self, memory: Memory, budget: Budget) -> None:
        self.memory = memory
        self.budget = budget

    def keep(self, nodes: i64, size: i64) -> None:
        """Count the work on something that is about to be remembered, and its bytes."""
        self.budget.spend(nodes)
        self.budget.hold(size)
        self.memory.size += size

    # Named forms.

    def named(self, number: Fraction | int, ups: int = 0, star: int = 0) -> Form:
        """A number plus some ups plus a nimber."""
        key = number.numerator, number.denominator
        known = self.memory.numbers.get(key)
        if known is None:
            self.keep(NODES_PER_POSITION, 3 * BYTES_PER_ENTRY + (key[0] | key[1]).bit_length() // 2)
            known = self.memory.numbers[key] = Number(Fraction(number))
        return self._named(known, ups, star)

    def _named(self, number: Number, ups: int, star: int) -> Form:
        known = self.memory.named.get((number, ups, star))
        if known is None:
            self.keep(2, _BYTES_PER_FORM)
            known = self.memory.named[number, ups, star] = named_form(number, ups, star)
        return known

    def options(self, game: Form, side: bool) -> list[Form]:
        """One player's options in the canonical form."""
        if not game.is_named:
            return game.left if side else game.right
        sign = 1 if side else -1
        if game.is_number:
            number = game.number
            if number.denominator == 1 and number.numerator * sign <= 0:
                return []
            return [self.named(number - Fraction(sign, number.denominator))]
        base = game.left_stop
        if game.ups == 0:
            return self._nimbers(base, game.star)
        if abs(game.ups) == 1 and game.star == 1:  # ^* is {0,*|0}
            return self._nimbers(base, 2 if game.ups == sign else 1)
        if game.ups * sign > 0:  # and any other is {0|one up fewer, plus *}
            return self._nimbers(base, 1)
        return [self._named(base, game.ups + sign, game.star ^ 1)]

    def _nimbers(self, base: Number, count: int) -> list[Form]:
        if count > MAX_LISTED_STAR:
            raise BudgetError(
                f"this needs every option of a nimber above *{MAX_LISTED_STAR}, which is too many"
            )
        nimbers = self.memory.nimbers.get(base)
        if nimbers is None or len(nimbers) < count:
            self.keep(count, 8 * count)
            nimbers = [self._named(base, 0, star) for star in range(count)]
            self.memory.nimbers[base] = nimbers
        self.budget.spend(count // _GLANCES_PER_NODE)
        return nimbers[:count]

    # Order.

    def at_most(self, g: Form, h: Form) -> bool:
        """G <= H, unless Left has a move in G to H or more, or Right one in H to G or less."""
        verdict = self._at_a_glance(g, h)
        if verdict != _UNKNOWN:
            return verdict == _YES
        stack = [g, h]
        holds = True
        while stack:
            g, h = stack[-2], stack[-1]
            glances: i64 = len(g.left) + len(h.right)
            self.budget.spend(_NODES_PER_COMPARISON + glances // _GLANCES_PER_NODE)
            holds = True
            low: Form | None = None
            high = h
            for option in self._worth_trying(g, LEFT, h):
                verdict = self._at_a_glance(h, option)
                if verdict == _YES:
                    holds = False
                    break
                if verdict == _UNKNOWN:
                    low, high = h, option
            if holds:
                for option in self._worth_trying(h, RIGHT, g):
                    verdict = self._at_a_glance(option, g)
                    if verdict == _YES:
                        holds = False
                        break
                    if verdict == _UNKNOWN:
                        low, high = option, g
            if holds and low is not None:
                stack.append(low)
                stack.append(high)
            else:
                self.keep(0, BYTES_PER_ENTRY)
                self.memory.order[_pair(g.serial, h.serial)] = holds
                stack.pop()
                stack.pop()
        return holds

    def _at_a_glance(self, g: Form, h: Form) -> i64:
        """Whether G <= H, if the stops, the names or the memory tell."""
        if g is h or g.left_stop.below(h.right_stop):
            return _YES
        if h.left_stop.below(g.left_stop) or h.right_stop.below(g.right_stop):
            return _NO
        if g.is_named and h.is_named:
            ups, star = h.ups - g.ups, h.star ^ g.star
            holds = ups > 1 or (ups == 1 and star != 1) or (ups == 0 and star == 0)
        else:
            known = self.memory.order.get(_pair(g.serial, h.serial))
            if known is None:
                return _UNKNOWN
            holds = known
        if holds:
            return _YES
        return _NO

    def _worth_trying(self, game: Form, side: bool, beside: Form) -> list[Form]:
        """Nobody need move in a number beside a game that is none, nor try two far stars."""
        if game.is_named and game.ups == 0:
            return self._nimbers(game.left_stop, min(game.star, beside.far_star + 1))
        return self.options(game, side)

    def no_better(self, g: Form, h: Form, side: bool) -> bool:
        """Whether one player likes H at least as much as G."""
        return self.at_most(g, h) if side else self.at_most(h, g)

    def equal(self, g: Form, h: Form) -> bool:
        return g.fingerprint == h.fingerprint and self.at_most(g, h) and self.at_most(h, g)

    # The canonical form of a game with given options.

    def game(self, left: list[Form], right: list[Form]) -> Form:
        """The canonical form of {left | right}."""
        left, right = self.undominated(left, LEFT), self.undominated(right, RIGHT)
        key = _key(left, right)
        known = self.memory.games.get(key)
        if known is None:
            self.keep(NODES_PER_POSITION, BYTES_PER_ENTRY + _BYTES_PER_OPTION * len(left + right))
            known = self._as_number(left, right) or self._by_name(left, right)
            if known is None:
                whole = listed_form(left, right)  # not canonical yet, but fit to be compared
                known = self.canonical(self._bypass(whole, LEFT), self._bypass(whole, RIGHT))
            self.memory.games[key] = known
        return known

    def undominated(self, options: list[Form], side: bool) -> list[Form]:
        """The options that remain when each that is no better than another is dropped."""
        kept: list[Form] = []
        for option in options:
            self.budget.spend(len(kept) // _GLANCES_PER_NODE)
            for other in kept:
                if self.no_better(option, other, side):
                    break
            else:
                if kept:
                    kept = [other for other in kept if not self.no_better(other, option, side)]
                kept.append(option)
        return kept

    def reversal(self, option: Form, side: bool, whole: Form) -> Form | None:
        """A reply that leaves the mover no better off than before moving, if there is one."""
        if option.is_named:  # Its replies, which may be very many, all stop at its number.
            stop = option.left_stop
            if whole.right_stop.below(stop) if side else stop.below(whole.left_stop):
                return None
        for reply in self.options(option, not side):
            if self.no_better(reply, whole, side):
                return reply
        return None

    def _bypass(self, whole: Form, side: bool) -> list[Form]:
        """One player's options, with each reversible one replaced by the moves after the reply."""
        kept: list[Form] = []
        waiting = self.options(whole, side).copy()
        seen: set[Form] = set()
        while waiting:
            option = waiting.pop()
            self.budget.spend((len(option.left) + len(option.right)) // _GLANCES_PER_NODE)
            reply = self.reversal(option, side, whole)
            if reply is None:
                kept.append(option)
            elif reply not in seen:
                seen.add(reply)
                waiting += self.options(reply, side)
        return self.undominated(kept, side) if seen else kept

    def _as_number(self, left: list[Form], right: list[Form]) -> Form | None:
        """The simplest number that no Left option is >= and no Right option <=, if there is one."""
        if left and right:
            low_stop, high_stop = best_for_left(left), best_for_right(right)
            if high_stop.below(low_stop):
                return None
            if high_stop.equals(low_stop):  # Only that number can fit.
                only = self._named(low_stop, 0, 0)
                fits = self._fits(only, left, LEFT) and self._fits(only, right, RIGHT)
                return only if fits else None
        stops = [best_for_left(left).exact] if left else []
        stops += [best_for_right(right).exact] if right else []
        # A player with no option sets no bound, and one beyond the answer does as well.
        low = stops[0] if left else min([Fraction(0), *stops]) - 2
        high = stops[-1] if right else max([Fraction(0), *stops]) + 2
        with_low = self._fits(self.named(low), left, LEFT)
        with_high = self._fits(self.named(high), right, RIGHT)
        return self.named(simplest_between(low, high, with_low, with_high))

    def _fits(self, number: Form, options: list[Form], side: bool) -> bool:
        return not any(self.no_better(number, option, side) for option in options)

    def canonical(self, left: list[Form], right: list[Form]) -> Form:
        """The form of a game that is no number, from options that are known to be canonical."""
        key = _key(left, right)
        known = self.memory.games.get(key)
        if known is None:
            options: i64 = len(left) + len(right)
            self.keep(
                2 + options // _GLANCES_PER_NODE, _BYTES_PER_FORM + _BYTES_PER_OPTION * options
            )
            known = self.memory.games[key] = self._by_name(left, right) or listed_form(left, right)
        return known

    def _by_name(self, left: list[Form], right: list[Form]) -> Form | None:
        """The named form with these options: the inverse of `options`."""
        base = left[0].left_stop
        for option in left + right:
            if not (option.is_named and option.left_stop.equals(base)):
                return None
        lefts, rights = _count_nimbers(left), _count_nimbers(right)
        if lefts == rights and lefts:
            return self._named(base, 0, lefts)
        if lefts * rights == 2:
            return self._named(base, lefts - rights, 1)
        if lefts == 1 and len(right) == 1 and right[0].ups >= 0:
            return self._named(base, right[0].ups + 1, right[0].star ^ 1)
        if rights == 1 and len(left) == 1 and left[0].ups <= 0:
            return self._named(base, left[0].ups - 1, left[0].star ^ 1)
        return None

    # The group.

    def add(self, g: Form, h: Form) -> Form:
        """G + H, in which a move is a move in either."""
        if g.birthday == 0:
            return h
        known = self.memory.sums.get(_either_way(g.serial, h.serial))
        if known is not None:
            return known
        stack: list[Form] = []
        found = self._sums([g], h, stack)
        while stack:
            a, b = stack[-2], stack[-1]
            height = len(stack)
            key = _either_way(a.serial, b.serial)
            if key not in self.memory.sums:
                left, right = self._moves(a, b, LEFT, stack), self._moves(a, b, RIGHT, stack)
                if len(stack) > height:
                    continue
                self.keep(NODES_PER_POSITION, BYTES_PER_ENTRY)
                # To add a number only shifts a form, which stays canonical.
                shifted = a.is_number or b.is_number
                total = self.canonical(left, right) if shifted else self.game(left, right)
                self.memory.sums[key] = total
            stack.pop()
            stack.pop()
        return found[0] if found else self.memory.sums[_either_way(g.serial, h.serial)]

    def _moves(self, g: Form, h: Form, side: bool, stack: list[Form]) -> list[Form]:
        """A player's options in G + H. Nobody need move in a number."""
        if g.is_named:
            g, h = h, g
        found = self._sums(self.options(g, side), h, stack)
        if h.is_number or self._ignores_star(g, h, side):
            return found
        return found + self._sums(self.options(h, side), g, stack)

    def _ignores_star(self, g: Form, h: Form, side: bool) -> bool:
        """Whether H is a large nimber, whose many moves all gain less than some move in G."""
        if h.ups != 0 or h.star <= 16 * g.far_star:
            return False
        for option in self.options(g, side):
            gain = self.add(option, self.negative(g))
            nimbers = self._nimbers(self.named(0).left_stop, gain.far_star + 1)[1:]
            if all(self.no_better(nimber, gain, side) for nimber in nimbers):
                return True
        return False

    def _sums(self, games: list[Form], h: Form, stack: list[Form]) -> list[Form]:
        """Each game plus H, where that is known. The other pairs go on the stack."""
        found: list[Form] = []
        self.budget.spend(len(games) // _GLANCES_PER_NODE)
        for g in games:
            key = _either_way(g.serial, h.serial)
            if g.birthday == 0 or h.birthday == 0:
                found.append(g if h.birthday == 0 else h)
            elif (known := self.memory.sums.get(key)) is not None:
                found.append(known)
            elif g.is_named and h.is_named:
                self.keep(NODES_PER_POSITION, BYTES_PER_ENTRY)
                found.append(self.named(g.number + h.number, g.ups + h.ups, g.star ^ h.star))
                self.memory.sums[key] = found[-1]
            else:
                stack.append(g)
                stack.append(h)
        return found

    def negative(self, form: Form) -> Form:
        """The same game with the players' parts exchanged."""
        return self._copy(form, -1, self.memory.negatives)

    def adopt(self, form: Form) -> Form:
        """This memory's own copy of a form from another, so that what it knows can be used."""
        return self._copy(form, 1, self.memory.adopted)

    def _copy(self, form: Form, sign: int, known: dict[Form, Form]) -> Form:
        if form not in known:
            for game in subgames(form, known):
                self.keep(2, BYTES_PER_ENTRY)
                if game.is_named:
                    known[game] = self.named(game.number * sign, game.ups * sign, game.star)
                else:
                    sides = [[known[g] for g in game.left], [known[g] for g in game.right]][::sign]
                    known[game] = self.canonical(sides[0], sides[1])
        return known[form]


def _pair(a: int, b: int) -> int:
    """A different number for each ordered pair."""
    return (a + b) * (a + b) + a


def _either_way(a: int, b: int) -> int:
    return _pair(a, b) if a < b else _pair(b, a)


def _key(left: list[Form], right: list[Form]) -> object:
    serials = sorted([form.serial for form in left] + [~form.serial for form in right])
    return tuple(serials)


def _count_nimbers(options: list[Form]) -> int:
    """n if these named options hold 0, *, *2 and so on below *n and nothing else. Otherwise 0."""
    for option in options:
        if option.ups or option.star >= len(options):
            return 0
    return len(options)
