"""A sequence of moves too long to list, and too long for `len`, which has 32 bits in a browser."""

import random
from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import accumulate
from typing import TypeVar, overload

M = TypeVar("M")

_SHOWN = 6


def how_many(moves: Sized) -> int:
    """`len`, for moves that may be a huge range or a lazy sequence."""
    if isinstance(moves, range):
        return moves.index(moves[-1]) + 1 if moves else 0
    return moves.__len__()


def pick(moves: Sequence[M], rng: random.Random) -> M:
    """What `rng.choice` would give, however many moves there are."""
    return moves[rng.randrange(how_many(moves))]


class LazyMoves(Sequence[M]):
    """Moves made on demand. It indexes, slices and compares as a tuple of them would."""

    __slots__ = ()

    @abstractmethod
    def _at(self, index: int) -> M:
        """The move at an index that is in range."""

    @abstractmethod
    def _find(self, move: object) -> int | None:
        """The index of a move, found without listing the others. None if it is not here."""

    def _places(self) -> range:
        return range(how_many(self))

    @overload
    def __getitem__(self, index: int) -> M: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[M]: ...
    def __getitem__(self, index: int | slice) -> M | Sequence[M]:
        if isinstance(index, slice):
            return _Slice(self, self._places()[index])
        try:
            return self._at(self._places()[index])
        except IndexError:
            raise IndexError("move index out of range") from None

    def __iter__(self) -> Iterator[M]:
        return map(self._at, self._places())

    def __reversed__(self) -> Iterator[M]:
        return map(self._at, reversed(self._places()))

    def __bool__(self) -> bool:
        return self.__len__() > 0

    def __contains__(self, move: object) -> bool:
        return self._find(move) is not None

    def index(self, value: object, start: int = 0, stop: int | None = None) -> int:
        found = self._find(value)
        if found is None or found not in self._places()[start:stop]:
            raise ValueError("the move is not in this sequence")
        return found

    def count(self, value: object) -> int:
        return int(value in self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LazyMoves | tuple | list):
            return NotImplemented
        if type(self) is type(other) and self.__getstate__() == other.__getstate__():
            return True
        if how_many(self) != how_many(other):
            return False
        return all(a == b for a, b in zip(self, other, strict=True))

    def __repr__(self) -> str:
        shown = ", ".join(map(repr, self[:_SHOWN]))
        more = f", ... {how_many(self):,} moves in all" if how_many(self) > _SHOWN else ""
        return f"[{shown}{more}]"


class GroupedMoves(LazyMoves[M]):
    """The moves of one group after those of another, such as heap by heap."""

    __slots__ = ("_starts",)

    def __init__(self, sizes: Iterable[int]) -> None:
        self._starts = list(accumulate(sizes, initial=0))

    @abstractmethod
    def _in_group(self, group: int, place: int) -> M:
        """The move at a place in its group."""

    def __len__(self) -> int:
        return self._starts[-1]

    def _at(self, index: int) -> M:
        group = bisect_right(self._starts, index) - 1
        return self._in_group(group, index - self._starts[group])


class _Slice(LazyMoves[M]):
    __slots__ = ("_indices", "_moves")

    def __init__(self, moves: LazyMoves[M], indices: range) -> None:
        self._moves = moves
        self._indices = indices

    def __len__(self) -> int:
        return how_many(self._indices)

    def _at(self, index: int) -> M:
        return self._moves._at(self._indices[index])

    def _find(self, move: object) -> int | None:
        found = self._moves._find(move)
        return self._indices.index(found) if found is not None and found in self._indices else None
