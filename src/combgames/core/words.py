"""Machine words. A module asks to be compiled by importing from here.

Compiled, an `i64` is a register and a `vec[i64]` is a C array of them, so neither makes an object.
This module is never compiled, and the pure build runs on its stand-ins, with no librt.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from librt.vecs import append, extend, vec
    from mypy_extensions import i16, i64, u8
else:
    i16 = i64 = u8 = int
    vec = list

    def append(words, word):
        words.append(word)
        return words

    def extend(words, more):
        words.extend(more)
        return words


__all__ = ["append", "extend", "i16", "i64", "u8", "vec"]
