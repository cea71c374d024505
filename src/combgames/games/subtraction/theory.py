"""Who wins a subtraction game, how, and why.

In normal play the heaps of Grundy value 0 are lost. In misère play those of value 1 are: Ferguson
proved that every heap of value 0 that has a move has one to value 1. So one sequence serves both.
"""

from combgames.core.lazy_moves import how_many
from combgames.core.player import Player
from combgames.core.seam import Answer
from combgames.core.text import listed
from combgames.games.subtraction.moves import Take
from combgames.theory.heap_values import Blocks, HeapValues, shared_heap_values
from combgames.theory.rules import Takes, takes_up_to

_LARGE_HEAP = 100_000
_LONGEST_PATTERN = 1000


def values_for(heap: int, takes: Takes, budget: int) -> HeapValues:
    """Values that are right for heaps up to `heap`."""
    # A take too large to use would only put off the proof of a period that a large heap needs.
    if _LARGE_HEAP < heap < takes[-1]:
        takes = takes_up_to(takes, heap) or takes[:1]
    return shared_heap_values(takes, budget)


def take_to(values: HeapValues, heap: int, takes: Takes, target: int) -> Take:
    """A take that leaves the value `target`, which must be possible. Large ones come first."""
    tried = values.takes_to_try(takes, heap, target)
    return Take(next(take for take in tried if values.value(heap - take) == target))


def answer(heap: int, takes: Takes, misere: bool, budget: int, turn: Player) -> Answer[Take]:
    """The best move in an unfinished game."""
    values = values_for(heap, takes, budget)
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
    """A sentence on which heaps are lost. It depends on the position, not on what is cached."""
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
