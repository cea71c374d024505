"""The notation for values: reading it, and writing it as it is typed or as books print it.

game   = list, or lists with bars between them, of which the longest divides the game
list   = sums with commas between them
sum    = terms with +, - or +- between them
term   = any signs, then {game}, (game), or a name such as 1/2^*3, ^[2]* or 1Tiny(2)
         and after +- a list may stand in the brackets, as in +-{1,1*}
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple, NoReturn, TypeAlias

import attrs

from combgames.core.errors import ArgumentError
from combgames.core.text import plain, show
from combgames.theory.partizan.arithmetic import LEFT, RIGHT, Arithmetic
from combgames.theory.partizan.forms import Form, in_order, subgames
from combgames.theory.work import Recursion, run

Options: TypeAlias = tuple[list[Form], list[Form]]

MAX_LENGTH = 1_000_000
MAX_DIGITS = 4000  # Python refuses to read or write much longer numbers
NOT_DYADIC = "a game that ends can equal a fraction only if its denominator is a power of 2"

# Reading

_PRINTED = {
    "↑": "^",
    "↓": "v",
    "⇑": "^^",
    "⇓": "vv",
    "±": "+-",
    "∗": "*",
    "⁄": "/",
    "∣": "|",
    "‖": "||",
    "∥": "||",
    "⧾": "tiny",
    "⧿": "miny",
}
_TOKEN = re.compile(
    r"(?P<number>\d+\s*/\s*\d+|\d*\.\d+|\d+)|(?P<power>[\^v](?:<\d+>|\[\d+\]))"
    r"|(?P<ups>[\^v]\d+|\^+|v+)|(?P<star>\*\d*)"
    r"|(?P<tiny>tiny|miny)|(?P<bar>\|+)|(?P<sign>\+-|[-+])|(?P<mark>[{}(),])|(?P<other>\S)"
)
_MAX_POWER = 1000
_CLOSING = {"{": "}", "(": ")"}


class _Token(NamedTuple):
    kind: str  # a mark is its own kind
    text: str
    place: int


def read(work: Arithmetic, text: str) -> Form:
    """The value that some text stands for."""
    return run(_Reader(work, text).value("end"))


def read_options(work: Arithmetic, text: str) -> Options:
    """The options of a game as they are written, before they are simplified."""
    reader = _Reader(work, text)
    if reader.is_one_pair_of_braces():
        reader.take("{")
        return run(reader.options("}"))
    if reader.has_outer_bar():
        return run(reader.options("end"))
    raise ArgumentError(f"give a game by its options, as in '{{0,1|2}}', not {show(text)}")


class _Reader:
    def __init__(self, work: Arithmetic, text: str) -> None:
        self.work, self.text = work, text
        if len(text) > MAX_LENGTH:
            self._refuse(MAX_LENGTH, f"a value has at most {MAX_LENGTH:,} characters")
        self.outer: list[_Token] = []  # those that no bracket encloses
        self.tokens = self._split()[::-1]

    def _split(self) -> list[_Token]:
        """The tokens, with their brackets matched before any work is spent on them."""
        spelling = {c: _PRINTED.get(c) or _respell(c) for c in set(self.text)}
        places = [place for place, c in enumerate(self.text) for _ in spelling[c]]
        tokens: list[_Token] = []
        opened: list[_Token] = []
        for found in _TOKEN.finditer("".join(map(spelling.__getitem__, self.text))):
            kind = found[0] if found.lastgroup == "mark" else str(found.lastgroup)
            token = _Token(kind, found[0], places[found.start()])
            tokens.append(token)
            if not opened:
                self.outer.append(token)
            if kind == "other":
                self._refuse(token.place, f"{show(self.text[token.place])} is not in the notation")
            if len(token.text) > MAX_DIGITS and re.search(
                rf"(?<!\d)\d{{{MAX_DIGITS}}}\d", found[0]
            ):
                self._refuse(token.place, f"a number has at most {MAX_DIGITS:,} digits")
            if kind in _CLOSING:
                opened.append(token)
            elif kind in ("}", ")") and not (opened and _CLOSING[opened.pop().kind] == kind):
                self._refuse(token.place, f"this {kind} has no partner")
        if opened:
            self._refuse(opened[-1].place, f"this {opened[-1].kind} is never closed")
        return [*tokens, _Token("end", "", len(self.text))]

    def is_one_pair_of_braces(self) -> bool:
        return [token.kind for token in self.outer] == ["{"]

    def has_outer_bar(self) -> bool:
        return any(token.kind == "bar" for token in self.outer)

    def take(self, kind: str) -> _Token | None:
        return self.tokens.pop() if self.tokens[-1].kind == kind else None

    def value(self, closing: str) -> Recursion[Form]:
        """One value. The books leave out the outer braces, as in 2|1, and so may the user."""
        place = self.tokens[-1].place
        values: list[Form] = yield self._values(closing)
        if len(values) > 1:
            self._refuse(place, "a list of options needs a bar, as in {0,1|2}")
        return values[0]

    def _values(self, closing: str) -> Recursion[list[Form]]:
        first: list[Form] = yield self._list()
        if self.tokens[-1].kind == "bar":
            return [self.work.game(*(yield self.options(closing, first)))]
        if not first or not self.take(closing):
            self._expected("a comma, a bar or a sign" if first else "a value")
        return first

    def options(self, closing: str, first: list[Form] | None = None) -> Recursion[Options]:
        """Lists and bars. As with operators, a short bar binds more tightly than a long one."""
        lists: list[list[Form]] = [(yield self._list()) if first is None else first]
        bars: list[int] = []
        while bar := self.take("bar"):
            while bars and bars[-1] < len(bar.text):
                self._join(lists, bars)
            if bars and bars[-1] == len(bar.text):
                self._refuse(bar.place, "two equal bars are ambiguous: write {3||2|1} or {3|2||1}")
            bars.append(len(bar.text))
            lists.append((yield self._list()))
        if not bars and lists[0] and self.tokens[-1].kind == closing:
            self._expected("a bar between Left's options and Right's")
        if not self.take(closing):
            self._expected("a comma, a bar or a sign")
        while len(bars) > 1:
            self._join(lists, bars)
        return lists[0], lists[-1]

    def _join(self, lists: list[list[Form]], bars: list[int]) -> None:
        bars.pop()
        lists[-2:] = [[self.work.game(*lists[-2:])]]

    def _list(self) -> Recursion[list[Form]]:
        if self.tokens[-1].kind in ("bar", "}", ")", "end"):
            return []
        games: list[Form] = []
        while not games or self.take(","):
            total = yield self._term()
            while self.tokens[-1].kind == "sign":
                subtracts = self.tokens[-1].text == "-" and self.take("sign")  # all of 1^ in 2-1^
                term = yield self._term()
                total = self.work.add(total, self.work.negative(term) if subtracts else term)
            games.append(total)
        return games

    def _term(self) -> Recursion[Form]:
        work = self.work
        game: Form
        if sign := self.take("sign"):
            if sign.text == "-" and self.tokens[-1].kind == "number":
                game = yield self._name(-1)  # -1^ is -1 + ^, as in the books
            elif sign.text == "+-":
                bracket = self.take("{") or self.take("(")
                left = yield self._values(_CLOSING[bracket.kind]) if bracket else self._alone()
                game = work.game(left, [work.negative(option) for option in left])
            else:
                game = yield self._term()
                game = work.negative(game) if sign.text == "-" else game
        elif self.take("{"):
            game = work.game(*(yield self.options("}")))
        else:
            game = yield self.value(")") if self.take("(") else self._name(1)
        return game

    def _alone(self) -> Recursion[list[Form]]:
        return [(yield self._term())]

    def _name(self, sign: int) -> Recursion[Form]:
        work = self.work
        number = self.take("number")
        size = self._number(number) if number else Fraction(0)
        if number and number.text.isdecimal() and "/" in self.tokens[-1].text:
            size += self._number(self.tokens.pop())  # a mixed number, such as 1½
        ups, power, star, tiny = map(self.take, ("ups", "power", "star", "tiny"))
        if not (number or ups or power or star or tiny):
            self._expected("a value")
        arrows = int(ups.text.lstrip("^v") or len(ups.text)) if ups else 0
        game = work.named(
            sign * size,
            -arrows if ups and ups.text[0] == "v" else arrows,
            int(star.text[1:] or 1) if star else 0,
        )
        if power is not None:
            game = work.add(game, self._power(power))
        if tiny is None:
            return game
        zero = [work.named(0)]
        small = work.game(zero, [work.game(zero, [work.negative((yield self._term()))])])
        return work.add(game, small if tiny.text == "tiny" else work.negative(small))

    def _power(self, token: _Token) -> Form:
        """^[n] is {^[n-1]|*}, and is the sum of the ever smaller ^<1>, ^<2>, ... ^<n>."""
        work, count, is_sum = self.work, int(token.text[2:-1]), token.text[1] == "["
        if not 0 < count <= _MAX_POWER:
            self._refuse(token.place, f"a power of up is from 1 to {_MAX_POWER:,}")
        zero, star = work.named(0), work.named(0, 0, 1)
        game = zero
        for _ in range(count if is_sum else count - 1):
            game = work.game([game], [star])
        if not is_sum:
            game = work.game([zero], [work.add(work.negative(game), star)])
        return game if token.text[0] == "^" else work.negative(game)

    def _number(self, token: _Token) -> Fraction:
        top, _, bottom = token.text.partition("/")
        if bottom and int(bottom) == 0:
            self._refuse(token.place, "a fraction cannot have 0 below the line")
        number = Fraction(top) / int(bottom or 1)
        if number.denominator.bit_count() != 1:
            self._refuse(token.place, NOT_DYADIC)
        return number

    def _expected(self, what: str) -> NoReturn:
        token = self.tokens[-1]
        found = show(token.text) if token.text else "the end"
        self._refuse(token.place, f"expected {what}, but found {found}")

    def _refuse(self, place: int, why: str) -> NoReturn:
        raise ArgumentError(f"cannot read {show(self.text)}: at character {place + 1:,}, {why}")


def _respell(character: str) -> str:
    """A character as it is typed. Raised digits stay, and so are refused: ↑² is not ^2."""
    if character.isdigit() and not character.isdecimal():
        return character
    typed = plain(character).casefold().replace("⁄", "/")
    return f" {typed} " if "/" in typed[1:] else typed  # so that 1½ is not taken for 11/2


# Writing

_MOST_BARS = 4  # after which braces are easier to read
_TOO_LARGE = 10**MAX_DIGITS

# Text, and the forms within it. A form in a list of its own is written without its braces.
_Pieces: TypeAlias = list[str | Form | list[Form]]


@attrs.frozen(kw_only=True)
class Style:
    """The signs of a notation."""

    fraction: str
    ups: tuple[str, str, str]  # one, two and more
    downs: tuple[str, str, str]
    star: str
    switch: str
    tiny: str
    miny: str
    end_tiny: str
    braces: tuple[str, str]
    bars: str


TYPED = Style(
    fraction="{}/{}",
    ups=("^", "^^", "^{}"),
    downs=("v", "vv", "v{}"),
    star="*",
    switch="+-",
    tiny="Tiny(",
    miny="Miny(",
    end_tiny=")",
    braces=("{", "}"),
    bars="{}",
)
LATEX = Style(
    fraction=r"\tfrac{{{}}}{{{}}}",
    ups=(r"{{\uparrow}}", r"{{\Uparrow}}", r"{{\uparrow}}{}"),
    downs=(r"{{\downarrow}}", r"{{\Downarrow}}", r"{{\downarrow}}{}"),
    star=r"{\ast}",
    switch=r"\pm ",
    tiny=r"{\boldsymbol{+}}_{",
    miny=r"{\boldsymbol{-}}_{",
    end_tiny="}",
    braces=(r"\{", r"\}"),
    bars=r"\mathrel{{{}}}",
)


def write(work: Arithmetic, form: Form, most: int = MAX_LENGTH, style: Style = TYPED) -> str:
    """A value as text. Past `most` characters, it is cut short and ends in "…"."""
    pieces, length = [], 0
    for piece in _Writer(work, style, form).pieces(form):
        pieces.append(piece)
        length += len(piece)
        if length > most:
            return "".join(pieces)[:most] + "…"
    return "".join(pieces)


def brief(work: Arithmetic, form: Form) -> str:
    """A value as it is named in a sentence."""
    return write(work, form, 120)


class _Writer:
    """Lays out each subgame once, since the text may repeat it any number of times."""

    def __init__(self, work: Arithmetic, style: Style, form: Form) -> None:
        self.work, self.style = work, style
        self.layouts: dict[Form, _Pieces] = {}
        self.bars: dict[Form, int] = {}  # of those that are written as {left|right}
        self._lay_out(form)

    def pieces(self, form: Form) -> Iterator[str]:
        waiting: _Pieces = [form]
        while waiting:
            piece = waiting.pop()
            if isinstance(piece, str):
                yield piece
            elif isinstance(piece, list):
                waiting += reversed(self.layouts[piece[0]][1:-1])
            else:
                self._lay_out(piece)  # the G in Miny(G) is a subgame, but that in Tiny(G) is not
                waiting += reversed(self.layouts[piece])

    def _lay_out(self, form: Form) -> None:
        for game in subgames(form, self.layouts):
            if game.is_named:
                self.layouts[game] = [self._name(game) or "0"]
            else:
                self.layouts[game] = self._switch(game) or self._tiny(game) or self._braces(game)

    def _name(self, game: Form) -> str:
        """A named form, or nothing for 0."""
        top, bottom = game.number.as_integer_ratio()
        if max(abs(top), bottom, abs(game.ups), game.star) >= _TOO_LARGE:
            return "…"
        size = self.style.fraction.format(abs(top), bottom) if bottom > 1 else str(abs(top) or "")
        arrows = self.style.ups if game.ups > 0 else self.style.downs
        ups = arrows[min(abs(game.ups), 3) - 1].format(abs(game.ups)) if game.ups else ""
        star = self.style.star * (game.star > 0) + str(game.star) * (game.star > 1)
        return "-" * (top < 0) + size + ups + star

    def _switch(self, game: Form) -> _Pieces:
        """+-G is {G|-G}."""
        if game.left_stop.exact != -game.right_stop.exact:
            return []
        if not self.work.equal(game, self.work.negative(game)):
            return []
        if len(game.left) == 1:
            (option,) = game.left
            # Without brackets, +-1^ might be taken for +-1 plus ^.
            is_a_sum = option.ups or self._tiny(option)
            return [self.style.switch, *(["(", option, ")"] if is_a_sum else [option])]
        opening, closing = self.style.braces
        return [self.style.switch, opening, *_with_commas(game.left), closing]

    def _tiny(self, game: Form) -> _Pieces:
        """Tiny(G) is {0||0|-G}, and Miny(G) is its negative. A number may be added to either."""
        if len(game.left) != 1 or len(game.right) != 1:
            return []
        work = self.work
        side = LEFT if game.left[0].is_number else RIGHT
        (base,), (threat,) = work.options(game, side), work.options(game, not side)
        if not base.is_number or threat.is_named or len(threat.left + threat.right) != 2:
            return []
        (answer,), (loss,) = work.options(threat, side), work.options(threat, not side)
        gap = base.number - loss.left_stop.exact if side else loss.right_stop.exact - base.number
        if gap <= 0 or not work.equal(answer, base):
            return []
        size = work.add(loss, work.negative(base))
        sign, size = (self.style.tiny, work.negative(size)) if side else (self.style.miny, size)
        return [self._name(base), sign, size, self.style.end_tiny]

    def _braces(self, game: Form) -> _Pieces:
        """An only option drops its braces, and the bar beside it grows: {3||2|1}."""
        sides: list[_Pieces] = []
        bars = 1
        for options in (game.left, game.right):
            if len(options) == 1 and self.bars.get(options[0], _MOST_BARS) < _MOST_BARS:
                bars = max(bars, self.bars[options[0]] + 1)
                sides.append([options])
            else:
                sides.append(_with_commas(options))
        self.bars[game] = bars
        opening, closing = self.style.braces
        return [opening, *sides[0], self.style.bars.format("|" * bars), *sides[1], closing]


def _with_commas(options: list[Form]) -> _Pieces:
    pieces: _Pieces = []
    for option in in_order(options):
        pieces += [",", option]
    return pieces[1:]
