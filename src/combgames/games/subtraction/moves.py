"""The moves of a subtraction game, which of them wins, and why."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

import attrs

from combgames.core.arguments import native
from combgames.core.lazy_moves import LazyMoves, how_many
from combgames.core.player import Player
from combgames.core.seam import Answer
from combgames.core.text import listed
from combgames.games.heaps import MAX_LISTED_MOVES
from combgames.theory.heap_values import Blocks, HeapGames, HeapValues
from combgames.theory.rules import Takes, takes_up_to

_LARGE_HEAP = 100_000
_LONGEST_PATTERN = 1000


@attrs.frozen
class Take:
    """A move in `Subtraction`, written as its number: `7`.

    Attributes:
        count: How many counters are taken.
    """

    count: int = attrs.field(converter=native)

    def __str__(self) -> str:
        return str(self.count)


def index_of(takes: Takes, count: int) -> int | None:
    """Where a count stands among the takes, or None."""
    if isinstance(takes, range):
        return takes.index(count) if count in takes else None
    index = bisect_left(takes, count)
    return index if index < len(takes) and takes[index] == count else None


class _LazyTakes(LazyMoves[Take]):
    __slots__ = ("_takes",)

    def __init__(self, takes: Takes) -> None:
        self._takes = takes

    def __len__(self) -> int:
        return how_many(self._takes)

    def _at(self, index: int) -> Take:
        return Take(self._takes[index])

    def _find(self, move: object) -> int | None:
        if isinstance(move, Take) and type(move.count) is int:
            return index_of(self._takes, move.count)
        return None


@lru_cache(maxsize=512)
def moves_up_to(takes: Takes, most: int) -> Sequence[Take]:
    """The moves that take at most `most`, smallest first."""
    usable = takes_up_to(takes, most)
    return tuple(map(Take, usable)) if how_many(usable) <= MAX_LISTED_MOVES else _LazyTakes(usable)


def values_for(heap: int, takes: Takes, games: HeapGames) -> HeapValues:
    """Values that are right for heaps up to `heap`."""
    # A take too large to use would only put off the proof of a period that a large heap needs.
    if _LARGE_HEAP < heap < takes[-1]:
        takes = takes_up_to(takes, heap) or takes[:1]
    return games.up_to(heap, takes)


def take_to(values: HeapValues, heap: int, takes: Takes, target: int) -> Take:
    """A take that leaves the value `target`, which must be possible. Large ones come first."""
    tried = values.takes_to_try(takes, heap, target)
    return Take(next(take for take in tried if values.value(heap - take) == target))


def answer(heap: int, takes: Takes, misere: bool, games: HeapGames, turn: Player) -> Answer[Take]:
    """The best move in an unfinished game.

    In normal play the heaps of Grundy value 0 are lost. In misère play those of value 1 are:
    Ferguson proved that every heap of value 0 that has a move has one to value 1.
    """
    values = values_for(heap, takes, games)
    losing = int(misere)
    wins = values.value(heap) != losing
    move = take_to(values, heap, takes, losing) if wins else Take(takes[0])
    left = heap - move.count
    if wins and left < takes[0]:
        reason = f"Taking {move} leaves the opponent no move, and wins."
    elif wins:
        reason = f"{_pattern(values, heap, losing)} Taking {move} leaves {left}, one of them."
    else:
        reason = (
            f"{_pattern(values, heap, losing)} {heap} is one of them, so every move loses "
            f"against best play. Taking {move}, the fewest, waits for a mistake."
        )
    return Answer(
        turn if wins else turn.other, move, reason, heap * how_many(takes_up_to(takes, heap))
    )


def _pattern(values: HeapValues, heap: int, losing: int) -> str:
    """A sentence on which heaps are lost."""
    if isinstance(values, Blocks):
        first, last = losing * values.block, (losing + 1) * values.block - 1
        remainder = f"{first}" if first == last else f"{first} to {last}"
        return (
            f"The player to move loses at the heaps that leave remainder {remainder} "
            f"when divided by {values.period}."
        )
    below = range(heap, max(-1, heap - _LONGEST_PATTERN), -1)
    nearest = [size for size in below if values.value(size) == losing][:5]
    examples = f" Near here they are {listed(reversed(nearest))}." if nearest else ""
    return f"The player to move loses at the heaps of Grundy value {losing}.{examples}"
