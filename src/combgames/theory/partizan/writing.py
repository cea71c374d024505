"""Writing a value, as it is typed or as it is printed in books."""

from collections.abc import Iterator
from typing import TypeAlias

import attrs

from combgames.theory.partizan.arithmetic import LEFT, RIGHT, Arithmetic
from combgames.theory.partizan.forms import Form, in_order, subgames

MAX_LENGTH = 1_000_000
MAX_DIGITS = 4000  # Python refuses to read or write much longer numbers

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
