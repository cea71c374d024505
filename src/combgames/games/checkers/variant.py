"""The rules in which one game of checkers differs from another."""

from __future__ import annotations

import re
from typing import Any, Literal, get_args

import attrs

from combgames.core.arguments import native, require_flag, require_whole
from combgames.core.errors import InvalidStateError
from combgames.core.text import listed, show, tidy

MAX_KING_MOVE_LIMIT = 1000
EndgameDraws = Literal["international", "lidraughts", "russian", "spanish", "pool", "none"]
ENDGAME_DRAWS = get_args(EndgameDraws)

# Each of these is saved and shown only where it differs from its default.
OPTIONAL_RULES = (
    "men_capture_kings",
    "capture_with_king",
    "capture_most_kings",
    "capture_kings_early",
    "mirrored",
    "light_squares",
    "reverse_numbering",
    "misere",
)


@attrs.frozen(kw_only=True, repr=False)
class Variant:
    """A set of rules for `Checkers`. The defaults are those of International draughts.

    To change a standard variant, use `attrs.evolve(Variant.named("english"), size=6)`.
    Articles are those of the FMJD's Annex 1 unless they say otherwise. The priorities among
    captures apply in the order of this list, each to the captures that those before it leave.

    Where our sources differ or leave a doubt, the standard variants choose as follows.

    - A flying king must land where it can capture again. Czech and Pool follow Russian in this.
    - Having no move decides the game even on the last ply before a draw.
    - In International, a capture does not extend the 16 moves against a lone king. The long
      diagonal's 5 are from article 6.3, which we have seen only quoted. They start again if the
      king leaves it or an enemy steps onto it. A saved game that plays past them opens with
      `endgame_draws="lidraughts"`.
    - Brazilian has Russian's draws, as on lidraughts. We apply every limit that fits, and that site
      one at a time, so its games can go on longer. Read from PDN, those have `draws=False`.
    - Italian draws at the third occurrence of a position, not the fourth. Spanish takes its 12
      moves from Portuguese. The counts of Czech and Pool are of moves by each player.
    - Give-away keeps repetition and the count of king moves. International give-away has no count,
      as on lidraughts, beyond a stop after 500 moves of kings only.

    Attributes:
        name: What the variant is called.
        size: The squares along a side: 4, 6, 8 or 10.
        home_rows: The rows that each side's men fill at the start. None leaves two rows empty.
        white_starts: Otherwise Black moves first, as in English.
        algebraic: Squares are written as "c3". Otherwise they are numbered.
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
        endgame_draws: Whose limits on endings with few pieces apply: "international" (6.3, 6.4),
            "lidraughts" (the same, less the long diagonal's 5 moves), "russian" (FMJD-64 7.2),
            "spanish", "pool" or "none".
        men_capture_kings: Not so in Italian (FID 5.3).
        capture_with_king: A king's capture comes before a man's, as in Czech (and FID 6.7).
        capture_most_kings: A capture must take as many kings as possible (FID 6.8).
        capture_kings_early: A capture must take its kings as early as possible (FID 6.9).
        mirrored: Each player has a playing square in the right-hand corner, not the left (FID 2.3).
        light_squares: The pieces stand on the light squares, as in Spanish.
        reverse_numbering: Square 1 is at the bottom right, on White's side, as in Spanish.
            Otherwise it is at the top left.
        misere: Give-away: the player with no move wins, and `endgame_draws` does not apply.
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
    endgame_draws: EndgameDraws = "international"
    men_capture_kings: bool = True
    capture_with_king: bool = False
    capture_most_kings: bool = False
    capture_kings_early: bool = False
    mirrored: bool = False
    light_squares: bool = False
    reverse_numbering: bool = False
    misere: bool = False

    def __attrs_post_init__(self) -> None:
        for field in attrs.fields(Variant):
            object.__setattr__(self, field.name, native(getattr(self, field.name)))
        if not isinstance(self.name, str) or not 0 < len(self.name) <= 100:
            raise InvalidStateError(f"name must be 1 to 100 characters, not {show(self.name)}")
        self._require_one_of("size", 4, 6, 8, 10)
        self._require_one_of("capture_sign", "x", ":")
        self._require_one_of("endgame_draws", *ENDGAME_DRAWS)
        for rule in FLAGS:
            require_flag(rule, getattr(self, rule))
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

    def __repr__(self) -> str:
        rules = ", ".join(f"{rule}={value!r}" for rule, value in stated_rules(self).items())
        return f"{type(self).__name__}({rules})"

    @staticmethod
    def named(name: str) -> Variant:
        """The standard variant with one of the names in `VARIANTS`. "american" is "english"."""
        key = tidy(name) if isinstance(name, str) else ""
        variant = STANDARD_VARIANTS.get("english" if key == "american" else key)
        if variant is None:
            names = listed(map(repr, STANDARD_VARIANTS), "or")
            raise InvalidStateError(
                f"the variant must be {names}, or a Variant, not {show(name)}{_advice(key)}"
            )
        return variant


FLAGS = tuple(rule.name for rule in attrs.fields(Variant) if isinstance(rule.default, bool))


def _advice(name: str) -> str:
    if lacking := re.search("frisian|thai|turkish", name):
        return f": {lacking[0].title()} is not supported"
    if re.search("give.?away|anti|poddavki|mis.re|losing|suicide", name):
        return "; for give-away, pass misere=True to Checkers"
    return "; a position goes in fen=" if ":" in name else ""


def stated_rules(variant: Variant) -> dict[str, Any]:
    """A variant's rules by name, less the optional ones that are at their defaults."""
    return attrs.asdict(
        variant, filter=lambda rule, value: rule.name not in OPTIONAL_RULES or value != rule.default
    )


def with_misere(variant: Variant, misere: bool) -> Variant:
    """The same rules, played to give away or to win as usual."""
    return variant if variant.misere is misere else attrs.evolve(variant, misere=misere)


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
_INTERNATIONAL = Variant(name="international")
_ITALIAN = attrs.evolve(
    _ENGLISH,
    name="italian",
    white_starts=True,
    mirrored=True,
    men_capture_kings=False,
    majority_capture=True,
    capture_with_king=True,
    capture_most_kings=True,
    capture_kings_early=True,
)
_SPANISH = Variant(
    name="spanish",
    size=8,
    mirrored=True,
    light_squares=True,
    reverse_numbering=True,
    men_capture_backward=False,
    capture_most_kings=True,
    king_move_limit=40,
    endgame_draws="spanish",
)
_CZECH = Variant(
    name="czech",
    size=8,
    algebraic=True,
    men_capture_backward=False,
    majority_capture=False,
    capture_with_king=True,
    king_move_limit=30,
    endgame_draws="none",
)
_POOL = Variant(
    name="pool",
    size=8,
    white_starts=False,
    majority_capture=False,
    king_move_limit=60,
    endgame_draws="pool",
)
ANTIDRAUGHTS = with_misere(_INTERNATIONAL, True)

_STANDARD = _ENGLISH, _RUSSIAN, _BRAZILIAN, _INTERNATIONAL, _ITALIAN, _SPANISH, _CZECH, _POOL
STANDARD_VARIANTS = {variant.name: variant for variant in _STANDARD}

VARIANTS = tuple(STANDARD_VARIANTS)
"""The names of the standard variants."""
