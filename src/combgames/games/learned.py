"""Evaluations that were learned by self-play, with `benchmarks/train.py`.

A game describes a position by a row of features. The first few are terms: amounts, such as the lead
in men, each to be multiplied by its weight. The rest are patterns. A pattern is a group of cells
read as one number in base three, and each such number has a weight of its own. A cell's digit is 2
if the player to move has it, 1 if it is empty, and 0 if the opponent has it.

What a feature is worth changes as a game goes on. So it has a weight at each of a few stages, and
a position's score is blended from the two stages that it lies between.
"""

from __future__ import annotations

import sys
import zlib
from array import array
from functools import cache
from pathlib import Path
from typing import Final, cast, final

from combgames import games
from combgames.core.bits import COMPILED
from combgames.core.words import i16, i64, vec

END: Final = 64  # A game's progress runs from 0 to this.


@final
class Weights:
    """A row for each term and then for each pattern's number, with a column for each stage."""

    def __init__(self, terms: i64, stages: i64, numbers: array[int]) -> None:
        self.terms: i64 = terms
        self.stages: i64 = stages
        # Uncompiled, a list would take ten times the memory.
        self.table = vec[i16](numbers) if COMPILED else cast("vec[i16]", numbers)

    def has_patterns(self) -> bool:
        return len(self.table) > self.terms * self.stages

    def score(self, features: vec[i64], progress: i64) -> i64:
        """The sum of the weights. A pattern is given as its row."""
        table, stages = self.table, self.stages
        stage = min(progress * (stages - 1) // END, stages - 2)
        earlier: i64 = 0
        later: i64 = 0
        for term in range(self.terms):
            at = term * stages + stage
            earlier += features[term] * i64(table[at])
            later += features[term] * i64(table[at + 1])
        for pattern in range(self.terms, len(features)):
            at = features[pattern] * stages + stage
            earlier += i64(table[at])
            later += i64(table[at + 1])
        beyond = progress * (stages - 1) - stage * END
        return earlier + ((later - earlier) * beyond + END // 2) // END


def rules_of_thumb(terms: tuple[int, ...]) -> Weights:
    """Weights with no patterns, which are the same at every stage."""
    return Weights(len(terms), 2, array("h", [weight for weight in terms for _ in range(2)]))


def weights_file(name: str) -> Path:
    return Path(games.__file__).with_name("weights") / f"{name}.bin"  # Compiled, ours is wrong.


@cache
def weights_named(name: str) -> Weights | None:
    file = weights_file(name)
    return read_weights(file) if file.exists() else None


def read_weights(file: Path) -> Weights:
    """Under zlib, a file is little-endian 16-bit numbers: `terms`, `stages`, and then the table."""
    numbers = array("h", zlib.decompress(file.read_bytes()))
    if sys.byteorder == "big":
        numbers.byteswap()
    return Weights(numbers[0], numbers[1], numbers[2:])
