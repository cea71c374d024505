"""A game's header: its tags, the variant that they name, and its result."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import attrs

from combgames.core.errors import ArgumentError, UnsupportedGameError
from combgames.core.player import Outcome
from combgames.core.tags import (
    BOTH_LOSE,
    ONE_POINT,
    PLUS_DRAW,
    UNFINISHED,
    USUAL_TAGS,
    read_result,
    result_of,
    standard_result,
)
from combgames.core.text import listed, show, tidy
from combgames.formats.pdn.tokens import LONG_TAG_NAME, QUOTES, STRING, TAG_NAME, pattern
from combgames.games.checkers.variant import ANTIDRAUGHTS, STANDARD_VARIANTS, Variant, with_misere

# The first player's win, a draw, and the second player's win. Black is first in English and Pool.
TWO_POINTS = ("2-0", "1-1", "0-2")


class _GameType(NamedTuple):
    name: str
    board: str = ""  # who starts, the size and the numbering, as the tag's long form has them
    results: tuple[str, str, str] = ONE_POINT


# A variant is written with the first number that has its name.
_GAME_TYPES = {
    0: _GameType("chess"),
    20: _GameType("international", "W,10,10,N2,0", TWO_POINTS),
    21: _GameType("english", "B,8,8,N1,0"),
    22: _GameType("italian", "W,8,8,N2,1"),
    23: _GameType("pool", "B,8,8,N1,0"),
    24: _GameType("spanish", "W,8,8,N1,1"),
    25: _GameType("russian", "W,8,8,A0,0"),
    26: _GameType("brazilian", "W,8,8,A0,0"),
    27: _GameType("canadian"),
    28: _GameType("portuguese"),
    29: _GameType("czech", "W,8,8,A0,0"),
    30: _GameType("turkish"),
    31: _GameType("thai"),
    40: _GameType("frisian"),
    41: _GameType("spantsiretti"),
    # The rest are not the standard's, but lidraughts'.
    96: _GameType("breakthrough"),
    97: _GameType("frysk"),
    98: _GameType("antidraughts", "W,10,10,N2,0", TWO_POINTS),
    99: _GameType("international"),  # from a set-up
}
_ALIASES = {"american": "english", "standard": "international"}
# Words for give-away, each with the variant that it implies, if any.
_GIVE_AWAY = {"antidraughts": "international", "poddavki": "russian"}
_GIVE_AWAY |= dict.fromkeys(["giveaway", "losing", "suicide"], "")
_SUPPORTED = STANDARD_VARIANTS | {"antidraughts": ANTIDRAUGHTS}
# The standard's second form of Pool, in which White starts and squares have letters.
_UNIFIED_POOL = attrs.evolve(STANDARD_VARIANTS["pool"], white_starts=True, algebraic=True)
# International as it was before the FMJD's rule of the long diagonal, and as lidraughts has it.
_EARLIER = attrs.evolve(STANDARD_VARIANTS["international"], endgame_draws="lidraughts")
_FILLERS = {"checkers", "draughts", "rules", "variant"}

_PLAIN_TAG = re.compile(r'\[([A-Z]\w{0,99}) "([^"\\\x00-\x1f\x85\u2028\u2029]*)"\]')
_LINE_BREAK = r"[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+"


def unsupported(what: str) -> str:
    return f"{what} is not supported: the variants are {listed(STANDARD_VARIANTS)}"


def read_variant_name(value: str, base: Variant | None = None) -> Variant | None:
    """The variant that a value names, if it says nothing else: "Spanish opening" names none.

    "Giveaway" alone means that form of `base`.

    Raises:
        UnsupportedGameError: It names one that we do not have, or give-away of no known variant.
    """
    words = re.findall("[a-z]+", re.sub("give.away", "giveaway", tidy(value)))
    names = {_ALIASES.get(word, word) for word in words} - _FILLERS - _GIVE_AWAY.keys()
    if not names <= {game_type.name for game_type in _GAME_TYPES.values()}:
        return None
    if not names <= STANDARD_VARIANTS.keys():
        raise UnsupportedGameError(unsupported(f"the variant {show(value)}"))
    variant = STANDARD_VARIANTS[names.pop()] if len(names) == 1 else None
    give_away = next((word for word in words if word in _GIVE_AWAY), None)
    if give_away is None:
        return variant
    variant = variant or STANDARD_VARIANTS.get(_GIVE_AWAY[give_away]) or base
    if variant is None:
        raise UnsupportedGameError(f"{show(value)} does not say how pieces move: pass variant=")
    return with_misere(variant, True)


def read_game_type(value: str) -> Variant:
    """Raises `UnsupportedGameError` unless the value stands for one of our variants."""
    number, *details = (field.strip() for field in tidy(value).split(","))
    known = _GAME_TYPES.get(int(number)) if re.fullmatch(r"\d{1,9}", number) else None
    if known and known.name not in _SUPPORTED:
        raise UnsupportedGameError(unsupported(f"{known.name.title()} (GameType {int(number)})"))
    variant = _SUPPORTED[known.name] if known else read_variant_name(value)
    if variant is None or any(side not in ("", str(variant.size)) for side in details[1:3]):
        raise UnsupportedGameError(unsupported(f"GameType {show(value)}"))
    is_unified = details[:1] == ["w"] and not "".join(details[3:4]).startswith("n")
    return _UNIFIED_POOL if variant == STANDARD_VARIANTS["pool"] and is_unified else variant


def write_variant(variant: Variant, given: Mapping[str, str]) -> dict[str, str]:
    """The tags that name a variant. A GameType that was given is kept if it says just that."""
    number = _number_of(variant)
    long_form = f"{number},{_GAME_TYPES[number].board}"
    tags = {"GameType": long_form if given.get("GameType") == long_form else str(number)}
    if with_misere(variant, False) == _UNIFIED_POOL:
        tags["GameType"] = f"{number},W,8,8,A0,0"
    if variant.misere and variant != ANTIDRAUGHTS:  # The standard has no number for it.
        tags["Variant"] = f"{variant.name.title()} giveaway"
    return tags


def _number_of(variant: Variant) -> int:
    if with_misere(variant, False) not in (*STANDARD_VARIANTS.values(), _UNIFIED_POOL, _EARLIER):
        raise UnsupportedGameError(
            f"PDN has no GameType for the custom variant {show(variant.name)}, "
            f"only for the standard rules of {listed(STANDARD_VARIANTS)}: save it with to_json"
        )
    name = "antidraughts" if variant == ANTIDRAUGHTS else variant.name
    return next(number for number, known in _GAME_TYPES.items() if known.name == name)


def read_outcome(result: str) -> Outcome | None:
    """What a result says in checkers, where a score counts no pieces."""
    return read_result(result, is_count=False)


def write_result(result: str, variant: Variant) -> str:
    """A result on its variant's scale. One that is on neither of the standard's is left alone."""
    if result not in ONE_POINT + TWO_POINTS:
        return result
    return result_of(read_outcome(result), _GAME_TYPES[_number_of(variant)].results)


def require_result(text: str) -> str:
    """A caller's result as the standard spells it."""
    result, allowed = standard_result(text), (*ONE_POINT, *TWO_POINTS, BOTH_LOSE, UNFINISHED)
    if result in allowed or re.fullmatch(PLUS_DRAW, result):
        return result
    if outcome := read_outcome(result):
        return result_of(outcome)
    raise ArgumentError(
        f"the tag Result must be {listed(map(repr, allowed), 'or')}, not {show(text)}: "
        "the first score is the first player's, who is Black in English and Pool, or else White"
    )


class Tag(NamedTuple):
    name: str
    value: str
    line: int


def read_tag(text: str, line: int) -> Tag | None:
    """The tag in a token, or None if the text in brackets has no name and value."""
    if plain := _PLAIN_TAG.fullmatch(text):  # nearly every tag
        return Tag(USUAL_TAGS.get(plain[1].lower(), plain[1]), plain[2], line)
    opening = pattern(LONG_TAG_NAME).match(text) or pattern(TAG_NAME).match(text)
    if opening is None:
        return None
    name = "".join(word[0].upper() + word[1:] for word in opening[0][1:].split())
    value = text[opening.end() :].rstrip().removesuffix("]").strip().lstrip("=: \t")
    if not value:
        return None
    if pattern(STRING).fullmatch(value):
        value = value[1:-1]
    else:
        value = value[value[0] in QUOTES :]
        value = value[:-1] if value.endswith(tuple(QUOTES)) else value
    value = pattern(r'\\([\\"])').sub(r"\1", value) if "\\" in value else value
    name = USUAL_TAGS.get(name.lower(), name)
    return Tag(name, pattern(_LINE_BREAK).sub(" ", value), line)


def write_tag(name: str, value: str) -> str:
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{pattern(_LINE_BREAK).sub(" ", escaped)}"]'
