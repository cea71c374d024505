"""A value, played as a game: a move is to one of the mover's options."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from typing import Any, ClassVar, final

import attrs

from combgames.core.arguments import require_player
from combgames.core.errors import (
    ArgumentError,
    BudgetError,
    IllegalMoveError,
    InvalidStateError,
    UnsupportedGameError,
)
from combgames.core.player import PLAYERS, Player
from combgames.core.seam import Change
from combgames.core.steps import Clicks, Route
from combgames.core.text import listed, unreadable
from combgames.drawing import Picture
from combgames.drawing.layout import button, flow, on_card, paragraph, shortened, stack
from combgames.drawing.shapes import BLUE, FAINT_INK, RED
from combgames.games.built_in import not_a_move
from combgames.games.partizan import BuiltInPartizanSeam, PartizanState, changed, turn_argument
from combgames.games.saved_form import PLAYER, TEXT
from combgames.theory.normal_play import SIDES
from combgames.theory.partizan.forms import Form
from combgames.theory.partizan.positions import Positions
from combgames.theory.partizan.value import Value, ValueLike, form_of

_WIDTH, _LONGEST_LABEL = 220, 22
_LARGEST_LEAD = Fraction(10**6)
_COLOURS = {Player.FIRST: BLUE, Player.SECOND: RED}


@final
@attrs.frozen(init=False, repr=False)
class ValueGame(PartizanState[Value]):
    """A `Value` with a player to move. `Sum` makes one of each value that it is given.

    A move is one of the mover's options in the canonical form, and is typed as that value.

    Attributes:
        value: The value. It may be given as text or a number.
        turn: The player to move. Left is `Player.FIRST`.

    Raises:
        InvalidStateError: It is no value, or is a nimber with too many options to list.
    """

    value: Value
    turn: Player = attrs.field(kw_only=True)

    def __init__(self, value: ValueLike, *, turn: Player = Player.FIRST) -> None:
        try:
            value = Value(value)
            _options(value, Player.FIRST)
        except (ArgumentError, BudgetError) as error:
            raise InvalidStateError(f"this cannot be played: {error}") from None
        self.__attrs_init__(value, turn=require_player("turn", turn))

    def generate_moves(self) -> tuple[Value, ...]:
        return _options(self.value, self.turn)

    def apply(self, move: Value) -> ValueGame:
        return changed(self, value=move, turn=self.turn.other)

    def evaluate(self) -> float:
        mean = float(max(-_LARGEST_LEAD, min(self.value.mean, _LARGEST_LEAD)))
        return mean if self.turn is Player.FIRST else -mean

    def picture(self) -> Picture:
        rows = [paragraph(shortened(str(self.value), 120), _WIDTH - 60, size=20)]
        for player in PLAYERS:
            buttons = [
                button(
                    _target(player, place), shortened(str(option), _LONGEST_LABEL), _COLOURS[player]
                )
                for place, option in enumerate(_options(self.value, player))
            ]
            words = f"{SIDES[player]} can move to" if buttons else f"{SIDES[player]} has no move"
            rows.append(paragraph(words, _WIDTH - 60, size=12, fill=FAINT_INK))
            rows += [flow(buttons, _WIDTH, 6)] if buttons else []
        return on_card(stack(rows, 6), f"The value {shortened(str(self.value), 200)}.")

    def clicks(self, move: Value) -> Clicks:
        return [_target(self.turn, self.generate_moves().index(move))]

    def __str__(self) -> str:
        return f"{self.value}\n{self.describe()}"

    def __repr__(self) -> str:
        return f"ValueGame({self.value!r}{turn_argument(self.turn)})"


@lru_cache(maxsize=256)
def _options(value: Value, player: Player) -> tuple[Value, ...]:
    return value.left if player is Player.FIRST else value.right


def _target(player: Player, place: int) -> str:
    return f"{SIDES[player]} {place + 1}"


class ValueGameSeam(BuiltInPartizanSeam[Value], game=ValueGame):
    state: ValueGame
    saved_as = "value_game"
    saved_entries: ClassVar = {"value": TEXT | {"examples": ["{4|1}"]}, "turn": PLAYER}

    def read(self, text: str) -> Value:
        try:
            move = Value(text)
        except (ArgumentError, BudgetError):
            example = shortened(str(self.state.legal_moves()[0]), _LONGEST_LABEL)
            raise unreadable(text, f"the value to move to, such as {example}") from None
        return self.check(move)

    def check(self, move: Any) -> Value:
        try:
            move = Value() + move  # which takes a value or a number, and nothing else
        except (ArgumentError, TypeError):
            raise not_a_move(move, "ValueGame", 'a Value, or text such as "1/2"') from None
        if move not in (options := self.state.legal_moves()):
            raise self._refusal(move)
        return options[options.index(move)]

    def check_clicks(self, clicks: Route) -> None:
        other = self.state.turn.other
        for place, option in enumerate(_options(self.state.value, other)):
            if clicks[-1] == _target(other, place):
                raise self._refusal(option)

    def _refusal(self, move: Value) -> IllegalMoveError:
        player, wanted = SIDES[self.state.turn], shortened(str(move), 60)
        options = [shortened(str(option), 60) for option in self.state.legal_moves()[:11]]
        return IllegalMoveError(
            f"{player} can move to {listed(options, 'or', most=10)}, but not to {wanted}",
            code="not_an_option",
            values={"player": player, "move": wanted},
        )

    def in_words(self, move: Value) -> str:
        return f"the option {move}"

    def picture_after(self, before: ValueGame, move: Value) -> Picture:
        return self.state.picture()

    def form(self, positions: Positions) -> Form:
        return positions.work.adopt(form_of(positions.work, self.state.value))

    def changes(self, move: Value) -> list[Change]:
        return []

    def save(self) -> dict[str, Any]:
        text = str(self.state.value)
        if "…" in text:
            raise UnsupportedGameError("this value is too long to write, and so to save")
        return super().save() | {"value": text}
