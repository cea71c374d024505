"""The tags that name a variant: the standard's GameType, and the Variant of game sites."""

import re

from combgames.core._errors import UnsupportedGameError
from combgames.core._text import listed, show, tidy
from combgames.games.checkers._variant import STANDARD_VARIANTS, Variant

_FULL_FORMS = {
    "english": "21,B,8,8,N1,0",
    "russian": "25,W,8,8,A0,0",
    "brazilian": "26,W,8,8,A0,0",
    "international": "20,W,10,10,N2,0",
}
_NAMES = {int(form[:2]): name for name, form in _FULL_FORMS.items()} | {
    0: "chess",
    22: "italian",
    23: "pool",
    24: "spanish",
    27: "canadian",
    28: "portuguese",
    29: "czech",
    30: "turkish",
    31: "thai",
    40: "frisian",
    41: "spantsiretti",
}
_ALIASES = {"american": "english", "standard": "international"}
_UNSUPPORTED = {*_NAMES.values(), "antidraughts", "breakthrough", "frysk", "giveaway"} - {
    *_FULL_FORMS
}


def unsupported(what: str) -> str:
    return f"{what} is not supported: the variants are {listed(_FULL_FORMS)}"


def read_variant_name(value: str) -> Variant | None:
    """The variant that some words name, if any.

    Raises:
        UnsupportedGameError: They name one that we do not have.
    """
    words = [_ALIASES.get(word, word) for word in re.findall("[a-z]+", tidy(value))]
    if _UNSUPPORTED.intersection(words):
        raise UnsupportedGameError(unsupported(f"the variant {show(value)}"))
    names = set(words) - {"checkers", "draughts"}
    return STANDARD_VARIANTS.get(names.pop()) if len(names) == 1 else None


def read_game_type(value: str) -> Variant:
    """Raises `UnsupportedGameError` unless the value stands for one of our variants."""
    number, *details = (field.strip() for field in tidy(value).split(","))
    name = _NAMES.get(int(number), "") if re.fullmatch(r"\d{1,9}", number) else ""
    if name in _UNSUPPORTED:
        raise UnsupportedGameError(unsupported(f"{name.title()} (GameType {int(number)})"))
    variant = STANDARD_VARIANTS.get(name) or read_variant_name(value)
    if variant is None or any(side not in ("", str(variant.size)) for side in details[1:3]):
        raise UnsupportedGameError(unsupported(f"GameType {show(value)}"))
    return variant


def write_game_type(variant: Variant, given: str | None) -> str:
    """The GameType of a variant. A value that was given is kept if it says just that."""
    if variant not in STANDARD_VARIANTS.values():
        raise UnsupportedGameError(
            f"PDN has no GameType for the custom variant {show(variant.name)}, "
            f"only for the standard rules of {listed(_FULL_FORMS)}: save it with to_json"
        )
    full = _FULL_FORMS[variant.name]
    return full if given == full else full[:2]
