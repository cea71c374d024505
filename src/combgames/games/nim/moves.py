"""The moves of Nim, and Bouton's theory of which one wins: leave a nim-sum of zero."""

import attrs

from combgames.core.arguments import native
from combgames.core.lazy_moves import GroupedMoves
from combgames.core.player import Player
from combgames.core.seam import Answer
from combgames.core.text import counted
from combgames.games.heaps import count_positions
from combgames.theory.nimbers import xor_all

_MAX_ROWS = 16


@attrs.frozen
class NimMove:
    """A move in `Nim`. `NimMove(2, 8)` is written `3 8`: from heap 3, take 8.

    Attributes:
        heap: The index of the heap, from 0.
        count: How many counters are taken.
    """

    heap: int = attrs.field(converter=native)
    count: int = attrs.field(converter=native)

    def __str__(self) -> str:
        return f"{self.heap + 1} {self.count}"


class LazyNimMoves(GroupedMoves[NimMove]):
    """The moves of a large game."""

    __slots__ = ("_heaps",)

    def __init__(self, heaps: tuple[int, ...]) -> None:
        super().__init__(heaps)
        self._heaps = heaps

    def _in_group(self, heap: int, place: int) -> NimMove:
        return NimMove(heap, place + 1)

    def _find(self, move: object) -> int | None:
        if not (isinstance(move, NimMove) and type(move.heap) is type(move.count) is int):
            return None
        if 0 <= move.heap < len(self._heaps) and 0 < move.count <= self._heaps[move.heap]:
            return self._starts[move.heap] + move.count - 1
        return None


def move_to(heaps: tuple[int, ...], target: int) -> NimMove:
    """The largest take that lowers the nim-sum to `target`."""
    change = xor_all(heaps) ^ target
    takes = [size - (size ^ change) for size in heaps]
    return NimMove(takes.index(max(takes)), max(takes))


def waiting_move(heaps: tuple[int, ...]) -> NimMove:
    """Take one from the heap with the lowest 1 in binary: the winning reply can take only one."""
    _, heap = min((size & -size, heap) for heap, size in enumerate(heaps) if size)
    return NimMove(heap, 1)


def answer(heaps: tuple[int, ...], misere: bool, turn: Player) -> Answer[NimMove]:
    """The best move in an unfinished game."""
    # Misère Nim is played like normal Nim until only one heap has more than a single counter.
    ending = misere and sum(size > 1 for size in heaps) <= 1
    wins, move, argument = _misere_ending(heaps) if ending else _zero_the_sum(heaps)
    if misere and not ending:
        argument += " Misère play is the same while two heaps have more than one counter."
    tree_size = count_positions(heaps) * (sum(heaps) + 1) // 2
    return Answer(
        turn if wins else turn.other, move, f"In binary:\n{_columns(heaps)}\n{argument}", tree_size
    )


def _zero_the_sum(heaps: tuple[int, ...]) -> tuple[bool, NimMove, str]:
    total = xor_all(heaps)
    if total == 0:
        move = waiting_move(heaps)
        argument = (
            "The nim-sum is 0, so every move loses against best play. "
            f"{_say(move)} waits for a mistake."
        )
        return False, move, argument
    move = move_to(heaps, 0)
    size = heaps[move.heap]
    argument = (
        f"The nim-sum is {total}. {_say(move)} leaves {size} xor {total} = {size ^ total}: "
        "then every binary column has an even number of 1s, and the nim-sum is 0."
    )
    return True, move, argument


def _misere_ending(heaps: tuple[int, ...]) -> tuple[bool, NimMove, str]:
    largest = max(heaps)
    heap, singles = heaps.index(largest), heaps.count(1)
    if largest == 1 and singles % 2:
        move = NimMove(heap, 1)
        argument = (
            "Only single counters are left, and an odd number of them, so in misère the last "
            f"falls to the player to move. {_say(move)} is as good as any."
        )
        return False, move, argument
    others = singles - (largest == 1)
    move = NimMove(heap, largest if others % 2 else largest - 1)
    argument = (
        "No two heaps have more than one counter, so in misère the aim is no longer a nim-sum "
        f"of 0. {_say(move)} leaves {counted(others | 1, 'single counter')}: an odd number, so "
        "the opponent takes the last."
    )
    return True, move, argument


def _say(move: NimMove) -> str:
    return f"Taking {move.count} from heap {move.heap + 1}"


def _columns(heaps: tuple[int, ...]) -> str:
    """The heaps in binary, one above another, with their nim-sum below."""
    rows = [(f"heap {number}", size) for number, size in enumerate(heaps[:_MAX_ROWS], 1)]
    if len(heaps) > _MAX_ROWS:
        rows.append(("the rest", xor_all(heaps[_MAX_ROWS:])))
    rows.append(("nim-sum", xor_all(heaps)))
    largest = max(size for _, size in rows)
    labels, digits = max(len(label) for label, _ in rows), len(str(largest))
    return "\n".join(
        f"{label:<{labels}}  {size:>{digits}} = {size:0{largest.bit_length()}b}"
        for label, size in rows
    )
