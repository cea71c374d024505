"""The numbers that the evaluation multiplies by. `benchmarks/tune.py` learns them by self-play.

A file is compressed with zlib. It holds a 16-bit weight for each term, and then two bytes for
each pattern of each window: its worth with a full board and with an empty one, plus 128.
"""

import struct
import zlib
from functools import cache
from pathlib import Path

import attrs

from combgames.games.checkers.variant import STANDARD_VARIANTS, Variant, with_misere

TERMS = "men", "kings", "a king", "central kings", "steps", "lopsided", "lead", "advance", "turn"

_HEADER = struct.Struct(f"<{len(TERMS)}h")
_MUST_MATCH = "size", "men_capture_backward", "flying_kings", "forced_capture"
_SHOULD_MATCH = "men_capture_kings", "majority_capture", "crown_mid_capture"  # the weightiest first


@attrs.frozen
class Weights:
    terms: tuple[int, ...]
    patterns: bytes = b""

    def to_bytes(self) -> bytes:
        return zlib.compress(_HEADER.pack(*self.terms) + self.patterns, 9)

    @staticmethod
    def from_bytes(packed: bytes) -> "Weights":
        data = zlib.decompress(packed)
        return Weights(_HEADER.unpack_from(data), data[_HEADER.size :])


def untrained(variant: Variant) -> Weights:
    """Rules of thumb, in hundredths of a man."""
    if variant.misere:
        return Weights((10, -30, 0, 0, 10, 0, 0, -5, 0))
    return Weights((100, 250 if variant.flying_kings else 130, 30, 5, 2, -2, 2, 1, 0))


def weights_name(variant: Variant) -> str:
    return f"{variant.name}-giveaway" if variant.misere else variant.name


def weights_file(name: str) -> Path:
    return Path(__file__).with_name("weights") / f"{name}.bin"


def weights_for(variant: Variant) -> Weights:
    """The weights of the nearest standard variant that has any, and whose pieces move alike."""

    def differences(other: Variant, rules: tuple[str, ...]) -> list[bool]:
        return [getattr(other, rule) != getattr(variant, rule) for rule in rules]

    alike = [v for v in STANDARD_VARIANTS.values() if not any(differences(v, _MUST_MATCH))]
    for other in sorted(alike, key=lambda other: differences(other, _SHOULD_MATCH)):
        if weights := _load(weights_name(with_misere(other, variant.misere))):
            return weights
    return untrained(variant)


@cache
def _load(name: str) -> Weights | None:
    file = weights_file(name)
    return Weights.from_bytes(file.read_bytes()) if file.exists() else None
