"""A variant and the draw counters in a saved file."""

from collections.abc import Callable
from typing import Any

from combgames.games.checkers.clocks import LIMITS
from combgames.games.checkers.variant import (
    ENDGAME_DRAWS,
    MAX_KING_MOVE_LIMIT,
    OPTIONAL_RULES,
    STANDARD_VARIANTS,
    Variant,
    stated_rules,
    with_misere,
)
from combgames.games.saved_form import (
    FLAG,
    TEXT,
    Node,
    Schema,
    list_of,
    object_of,
    whole_from,
)

ENDGAME_NAMES = tuple(limit.code for limit in LIMITS)
# Give-away is saved beside the variant, so that a standard one still goes by its name.
_OPTIONAL = tuple(rule for rule in OPTIONAL_RULES if rule != "misere")


def _whole_or_null(node: Node) -> int | None:
    return None if node.value is None else node.whole()


# Each rule of a variant: how it is read, and its schema.
_VARIANT_RULES: dict[str, tuple[Callable[[Node], Any], Schema]] = {
    "name": (Node.text, TEXT | {"minLength": 1, "maxLength": 100}),
    "size": (Node.whole, {"enum": [4, 6, 8, 10]}),
    "home_rows": (_whole_or_null, {"enum": [None, 1, 2, 3, 4]}),
    "white_starts": (Node.flag, FLAG),
    "algebraic": (Node.flag, FLAG),
    "capture_sign": (Node.text, {"enum": ["x", ":"]}),
    "men_capture_backward": (Node.flag, FLAG),
    "flying_kings": (Node.flag, FLAG),
    "forced_capture": (Node.flag, FLAG),
    "majority_capture": (Node.flag, FLAG),
    "crown_mid_capture": (Node.flag, FLAG),
    "king_move_limit": (Node.whole, whole_from(1, MAX_KING_MOVE_LIMIT)),
    "endgame_draws": (Node.text, {"enum": [*ENDGAME_DRAWS]}),
    **dict.fromkeys(_OPTIONAL, (Node.flag, FLAG)),
}

VARIANT_SCHEMA = object_of(
    {rule: schema for rule, (_, schema) in _VARIANT_RULES.items()}, optional=_OPTIONAL
)
_FEN = "The position after the last capture or man's move, or else the first position."
_PLIES = object_of(dict.fromkeys(ENDGAME_NAMES, whole_from(0, 120)), optional=ENDGAME_NAMES)
HISTORY_SCHEMA = object_of(
    {
        "fen": TEXT | {"description": _FEN},
        "endgame_plies": _PLIES
        | {"description": "How long each limited ending had lasted by then."},
        "king_moves": list_of(TEXT, description="The moves since."),
    }
) | {"description": "What the draw rules remember. It is left out when there is nothing."}


def save_variant(variant: Variant) -> object:
    variant = with_misere(variant, False)
    if variant == STANDARD_VARIANTS.get(variant.name):
        return variant.name
    return {rule: value for rule, value in stated_rules(variant).items() if rule in _VARIANT_RULES}


def load_variant(saved: Node) -> Variant:
    if isinstance(saved.value, str):
        return saved.one_of(STANDARD_VARIANTS)
    saved.only(*_VARIANT_RULES)
    stated = [rule for rule in _VARIANT_RULES if rule not in _OPTIONAL or saved.has(rule)]
    with saved.blamed():
        return Variant(**{rule: _VARIANT_RULES[rule][0](saved.entry(rule)) for rule in stated})
