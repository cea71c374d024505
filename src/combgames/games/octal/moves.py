"""The moves of an octal game, counted and indexed without being listed, and which of them wins."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

import attrs

from combgames.core.arguments import native
from combgames.core.errors import IllegalMoveError
from combgames.core.lazy_moves import GroupedMoves, how_many
from combgames.core.player import Player
from combgames.core.seam import Answer
from combgames.core.text import counted, listed, show
from combgames.games.heaps import (
    MAX_CACHED_HEAPS,
    MAX_LISTED_MOVES,
    count_positions,
    require_in_heap,
)
from combgames.theory.heap_values import HeapGames
from combgames.theory.nimbers import explain, part_to_lower, xor_all
from combgames.theory.rules import NOTHING, ONE_HEAP, TWO_HEAPS, digits_of


@attrs.frozen
class OctalMove:
    """A move in `Octal`. `OctalMove(0, 2, 3)` is written `1 2 3`, and `OctalMove(0, 2)` is `1 2`.

    Attributes:
        heap: The index of the heap, from 0.
        count: How many counters are taken.
        split: The smaller of the two heaps that the rest is split into, or 0 for no split.
    """

    heap: int = attrs.field(converter=native)
    count: int = attrs.field(converter=native)
    split: int = attrs.field(default=0, converter=native)

    def __str__(self) -> str:
        return f"{self.heap + 1} {self.count}" + (f" {self.split}" if self.split else "")

    def _pieces(self, size: int) -> tuple[int, ...]:
        """The heaps that this move leaves of a heap of `size`."""
        return tuple(filter(None, (self.split, size - self.count - self.split)))


def splits(digit: int, rest: int) -> range:
    """The values of `OctalMove.split` that a digit allows, when its take leaves `rest`."""
    whole = digit & (ONE_HEAP if rest else NOTHING)
    return range(0 if whole else 1, rest // 2 + 1 if digit & TWO_HEAPS else 1)


@lru_cache(maxsize=1024)
def options(code: str, size: int) -> dict[int, range]:
    """For each number that can be taken from a heap, smallest first, the ways to split the rest."""
    digits = enumerate(digits_of(code)[: size + 1])
    return {count: ways for count, digit in digits if (ways := splits(digit, size - count))}


@lru_cache(maxsize=4096)
def count_options(code: str, size: int) -> int:
    """How many moves a heap has."""
    # Past the code's length, every two more counters add one way to each digit that splits.
    pairs = (size - len(code)) // 2
    if pairs > 0:
        splitting = sum(map(code.count, "4567"))
        return count_options(code, size - 2 * pairs) + pairs * splitting
    return sum(map(how_many, options(code, size).values()))


def moves_from(code: str, heap: int, size: int) -> Iterator[OctalMove]:
    """The moves of one heap, by count and then by split."""
    by_count = options(code, size).items()
    return (OctalMove(heap, count, split) for count, ways in by_count for split in ways)


def require_legal(code: str, heaps: tuple[int, ...], move: OctalMove) -> None:
    """Refuse a move by the rule that it breaks, if any."""
    require_in_heap(heaps, move.heap, move.count)
    digits = digits_of(code)
    values: dict[str, object] = {"count": move.count}
    if not 0 <= move.count < len(digits) or not digits[move.count]:
        takes = [count for count, digit in enumerate(digits) if digit]
        message = f"you may take {listed(takes, 'or')}, not {show(move.count)}"
        values |= {"takes": takes[:10], "most": takes[-1]}
        raise IllegalMoveError(message, code="wrong_take", values=values)
    digit, rest = digits[move.count], heaps[move.heap] - move.count
    if move.split in splits(digit, rest):
        return
    if move.split and digit & TWO_HEAPS:
        values = {"rest": rest, "split": move.split}
        if 0 < move.split < rest:
            message = f"a split is named by its smaller part: {rest - move.split}, not {move.split}"
            raise IllegalMoveError(message, code="name_smaller_part", values=values)
        message = f"{counted(rest, 'counter')} cannot make two heaps, one of {show(move.split)}"
        raise IllegalMoveError(message, code="cannot_split", values=values)
    if digit == NOTHING:
        message = f"you may take {move.count} only when that is the whole heap"
        raise IllegalMoveError(message, code="whole_heap_only", values=values)
    leaves = [number for number, bit in enumerate((NOTHING, ONE_HEAP, TWO_HEAPS)) if digit & bit]
    allowed = listed((("nothing", "one heap", "two heaps")[number] for number in leaves), "or")
    hint = ": add the size of one" if digit & TWO_HEAPS and rest > 1 else ""
    message = f"taking {move.count} must leave {allowed} in place of heap {move.heap + 1}{hint}"
    values |= {"heap": move.heap + 1, "leaves": leaves}
    raise IllegalMoveError(message, code="must_leave", values=values)


class _LazyOctalMoves(GroupedMoves[OctalMove]):
    __slots__ = ("_code", "_heaps")

    def __init__(self, code: str, heaps: tuple[int, ...]) -> None:
        super().__init__(count_options(code, size) for size in heaps)
        self._code = code
        self._heaps = heaps

    def __iter__(self) -> Iterator[OctalMove]:
        for heap, size in enumerate(self._heaps):
            yield from moves_from(self._code, heap, size)

    def _in_group(self, heap: int, place: int) -> OctalMove:
        for count, ways in options(self._code, self._heaps[heap]).items():
            if place < how_many(ways):
                return OctalMove(heap, count, ways[place])
            place -= how_many(ways)
        raise IndexError(place)

    def _find(self, move: object) -> int | None:
        if not isinstance(move, OctalMove) or not fits(self._code, self._heaps, move):
            return None
        by_count = options(self._code, self._heaps[move.heap])
        before = sum(how_many(ways) for count, ways in by_count.items() if count < move.count)
        return self._starts[move.heap] + before + by_count[move.count].index(move.split)


def fits(code: str, heaps: tuple[int, ...], move: OctalMove) -> bool:
    """Whether a move is legal, and made of plain ints."""
    return (
        type(move.heap) is type(move.count) is type(move.split) is int
        and 0 <= move.heap < len(heaps)
        and move.split in options(code, heaps[move.heap]).get(move.count, ())
    )


@lru_cache(maxsize=512)
def _listed_moves(code: str, heap: int, size: int) -> tuple[OctalMove, ...]:
    return tuple(moves_from(code, heap, size))


def moves_of(code: str, heaps: tuple[int, ...]) -> Sequence[OctalMove]:
    """Every move: by heap, then by count, then by split."""
    if len(heaps) > MAX_CACHED_HEAPS or count_moves(code, heaps) > MAX_LISTED_MOVES:
        return _LazyOctalMoves(code, heaps)
    moves: tuple[OctalMove, ...] = ()
    for heap, size in enumerate(heaps):
        moves += _listed_moves(code, heap, size)
    return moves


def count_moves(code: str, heaps: tuple[int, ...]) -> int:
    """How many moves a position has."""
    return sum([count_options(code, size) for size in heaps])


def values_of(code: str, heaps: tuple[int, ...], games: HeapGames) -> list[int]:
    """The Grundy value of each heap."""
    return list(map(games.up_to(max(heaps, default=0), code).value, heaps))


def move_to(code: str, heaps: tuple[int, ...], target: int, games: HeapGames) -> OctalMove:
    """A move that lowers the value to `target`, and ends the game if such a move can."""
    heap, wanted = part_to_lower(values_of(code, heaps, games), target)
    size = heaps[heap]
    moves = _moves_to(code, heap, size, wanted, games)
    first = next(moves)
    # A heap with no move is no longer than the code, so only a small heap can be finished off.
    if wanted == 0 and size <= 3 * len(code):
        ending = (move for move in (first, *moves) if not count_moves(code, move._pieces(size)))
        return next(ending, first)
    return first


def _moves_to(
    code: str, heap: int, size: int, wanted: int, games: HeapGames
) -> Iterator[OctalMove]:
    """Moves that turn a heap into pieces of the wanted value, large takes first."""
    values = games.up_to(size, code)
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


def answer(code: str, heaps: tuple[int, ...], games: HeapGames, turn: Player) -> Answer[OctalMove]:
    """The best move in an unfinished game."""
    values = values_of(code, heaps, games)
    wins = xor_all(values) != 0
    move = move_to(code, heaps, 0, games) if wins else waiting_move(code, heaps)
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
