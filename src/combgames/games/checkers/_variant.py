"""The rules in which one game of checkers differs from another."""

from __future__ import annotations

from typing import Literal

import attrs

from combgames.core._arguments import require_flag, require_whole
from combgames.core._errors import InvalidStateError
from combgames.core._text import listed, show, tidy

MAX_KING_MOVE_LIMIT = 1000


@attrs.frozen(kw_only=True)
class Variant:
    """A set of rules for `Checkers`. The defaults are those of International draughts.

    To change a standard variant, use `attrs.evolve(Variant.named("english"), size=6)`.
    Articles are those of the FMJD's Annex 1 unless they say otherwise.

    Attributes:
        name: What the variant is called.
        size: The squares along a side: 4, 6, 8 or 10.
        home_rows: The rows that each side's men fill at the start. None leaves two rows empty.
        white_starts: Otherwise Black moves first, as in English.
        algebraic: Squares are written as "c3". Otherwise they are numbered from the top left.
        capture_sign: What is written between the squares of a capture, "x" or ":".
        men_capture_backward: Article 4.1. Not so in English (WCDF 1.18).
        flying_kings: A king moves and captures along a whole diagonal (3.9). Otherwise it goes
            one square, as a man does (WCDF 1.17).
        forced_capture: A player who can capture must do so.
        majority_capture: A capture must take as many pieces as possible (4.13).
        crown_mid_capture: A man that touches the far row in a capture goes on as a king (Russian
            code 1.5.15). Otherwise it is crowned only if it stops there (4.15).
        king_move_limit: The game is drawn after this many plies in which only kings have moved,
            with no capture (6.2). It is at most 1,000.
        endgame_draws: Whose limits on endings with few pieces apply: "international", "russian"
            (FMJD-64 7.2) or "none".
    """

    name: str = "custom"
    size: int = 10
    home_rows: int | None = None
    white_starts: bool = True
    algebraic: bool = False
    capture_sign: Literal["x", ":"] = "x"
    men_capture_backward: bool = True
    flying_kings: bool = True
    forced_capture: bool = True
    majority_capture: bool = True
    crown_mid_capture: bool = False
    king_move_limit: int = 50
    endgame_draws: Literal["international", "russian", "none"] = "international"

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.name, str) or not 0 < len(self.name) <= 100:
            raise InvalidStateError(f"name must be 1 to 100 characters, not {show(self.name)}")
        self._require_one_of("size", 4, 6, 8, 10)
        self._require_one_of("capture_sign", "x", ":")
        self._require_one_of("endgame_draws", "international", "russian", "none")
        for field in attrs.fields(Variant):
            if isinstance(field.default, bool):
                require_flag(field.name, getattr(self, field.name))
        self._require_up_to("king_move_limit", MAX_KING_MOVE_LIMIT)
        if self.home_rows is not None:
            self._require_up_to("home_rows", self.size // 2 - 1)

    def _require_up_to(self, name: str, most: int) -> None:
        number = require_whole(name, getattr(self, name), 1, most, InvalidStateError)
        object.__setattr__(self, name, number)

    def _require_one_of(self, name: str, *choices: object) -> None:
        value = getattr(self, name)
        if type(value) is not type(choices[0]) or value not in choices:
            raise InvalidStateError(
                f"{name} must be {listed(map(repr, choices), 'or')}, not {show(value)}"
            )

    @staticmethod
    def named(name: str) -> Variant:
        """One of "english" (or "american"), "russian", "brazilian" and "international"."""
        key = tidy(name) if isinstance(name, str) else ""
        variant = STANDARD_VARIANTS.get("english" if key == "american" else key)
        if variant is None:
            names = listed(map(repr, STANDARD_VARIANTS), "or")
            advice = "; a position goes in fen=" if ":" in key else ""
            raise InvalidStateError(
                f"the variant must be {names}, or a Variant, not {show(name)}{advice}"
            )
        return variant


_ENGLISH = Variant(
    name="english",
    size=8,
    white_starts=False,
    men_capture_backward=False,
    flying_kings=False,
    majority_capture=False,
    king_move_limit=80,
    endgame_draws="none",
)
_BRAZILIAN = Variant(
    name="brazilian", size=8, algebraic=True, king_move_limit=30, endgame_draws="russian"
)
_RUSSIAN = attrs.evolve(
    _BRAZILIAN, name="russian", capture_sign=":", majority_capture=False, crown_mid_capture=True
)

STANDARD_VARIANTS = {
    variant.name: variant
    for variant in (_ENGLISH, _RUSSIAN, _BRAZILIAN, Variant(name="international"))
}

VARIANTS = tuple(STANDARD_VARIANTS)
"""The names of the standard variants."""
