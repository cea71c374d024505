"""Winning an octal game: each heap is a Nim heap in disguise."""

import math
from collections.abc import Iterator

from combgames.core.player import Player
from combgames.core.seam import Answer
from combgames.games.heaps import count_positions
from combgames.games.octal.moves import OctalMove, count_moves, count_options, options
from combgames.games.sums import explain, part_to_lower
from combgames.theory.grundy import Valuer
from combgames.theory.heap_values import shared_heap_values
from combgames.theory.nimbers import xor_all


def values_of(code: str, heaps: tuple[int, ...], valuer: Valuer) -> list[int]:
    """The Grundy value of each heap."""
    values = shared_heap_values(code, valuer.budget)
    return [values.value(size, valuer.progress) for size in heaps]


def move_to(code: str, heaps: tuple[int, ...], target: int, valuer: Valuer) -> OctalMove:
    """A move that lowers the value to `target`, and ends the game if such a move can."""
    heap, wanted = part_to_lower(values_of(code, heaps, valuer), target)
    size = heaps[heap]
    moves = _moves_to(code, heap, size, wanted, valuer)
    first = next(moves)
    # A heap with no move is no longer than the code, so only a small heap can be finished off.
    if wanted == 0 and size <= 3 * len(code):
        ending = (move for move in (first, *moves) if not count_moves(code, move._pieces(size)))
        return next(ending, first)
    return first


def _moves_to(code: str, heap: int, size: int, wanted: int, valuer: Valuer) -> Iterator[OctalMove]:
    """Moves that turn a heap into pieces of the wanted value, large takes first."""
    values = shared_heap_values(code, valuer.budget)
    # Beyond one whole period, a split only repeats the values of an earlier one.
    enough = size + 1 if values.cycle is None else max(sum(values.cycle), len(code)) + 1
    for count, ways in reversed(options(code, size).items()):
        for split in ways[:enough]:
            if values.value(split) ^ values.value(size - count - split) == wanted:
                yield OctalMove(heap, count, split)


def waiting_move(code: str, heaps: tuple[int, ...]) -> OctalMove:
    """Take as little as possible from the heap with the most moves."""
    heap = max(range(len(heaps)), key=lambda heap: count_options(code, heaps[heap]))
    count, ways = next(iter(options(code, heaps[heap]).items()))
    return OctalMove(heap, count, ways[0])


def answer(code: str, heaps: tuple[int, ...], valuer: Valuer, turn: Player) -> Answer[OctalMove]:
    """The best move in an unfinished game."""
    values = values_of(code, heaps, valuer)
    wins = xor_all(values) != 0
    move = move_to(code, heaps, 0, valuer) if wins else waiting_move(code, heaps)
    pieces = " and ".join(map(str, move._pieces(heaps[move.heap]))) or "nothing"
    action = f"Taking {move.count} from heap {move.heap + 1}, to leave {pieces},"
    reason = explain("heap", values, move.heap, action)
    return Answer(turn if wins else turn.other, move, reason, _tree_size(code, heaps))


def _tree_size(code: str, heaps: tuple[int, ...]) -> int:
    if set(code) & set("4567"):
        # Any partition of the counters may come up. This is Hardy and Ramanujan's count of them.
        total = min(sum(heaps), 1000)
        positions = int(math.exp(math.pi * math.sqrt(2 * total / 3)) / (5 * math.sqrt(total)))
    else:
        positions = count_positions(heaps)
    return positions * count_moves(code, heaps)
