"""The numbers that the evaluation multiplies by. `benchmarks/tune.py` learns them by self-play.

A file is compressed with zlib. It holds a 16-bit weight for each term, and then two bytes for
each pattern of each window: its worth with a full board and with an empty one, plus 128.
"""

import struct
import zlib
from functools import cache
from pathlib import Path

import attrs

from combgames.games.checkers._variant import Variant

TERMS = "men", "kings", "a king", "central kings", "steps", "lopsided", "lead", "advance", "turn"

_HEADER = struct.Struct(f"<{len(TERMS)}h")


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
    return Weights((100, 250 if variant.flying_kings else 130, 30, 5, 2, -2, 2, 1, 0))


def weights_file(name: str) -> Path:
    return Path(__file__).with_name("weights") / f"{name}.bin"


def weights_for(variant: Variant) -> Weights:
    """The weights of the standard variant whose pieces move and capture in the same way."""
    pieces = variant.size, variant.men_capture_backward, variant.flying_kings
    name = {
        (8, False, False): "english",
        (8, True, True): "brazilian" if variant.majority_capture else "russian",
        (10, True, True): "international",
    }.get(pieces)
    return _load(name) if name and variant.forced_capture else untrained(variant)


@cache
def _load(name: str) -> Weights:
    return Weights.from_bytes(weights_file(name).read_bytes())
