"""Octal games: take counters from a heap, and perhaps split what is left."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import takewhile
from typing import ClassVar, final

import attrs

from combgames.core.arguments import native, require_player
from combgames.core.budget import Budget
from combgames.core.errors import IllegalMoveError, InvalidStateError
from combgames.core.lazy_moves import GroupedMoves, how_many
from combgames.core.player import Outcome, Player
from combgames.core.seam import Answer, Change, Past
from combgames.core.steps import (
    Choices,
    Clicks,
    Route,
    Step,
    as_routes,
    finish,
    follow,
    key_in,
    keys,
    prompted,
)
from combgames.core.text import counted, listed, read_numbers, show, unreadable
from combgames.drawing import Picture
from combgames.games.built_in import BuiltInSeam, BuiltInState, not_a_move, whole_in_move
from combgames.games.heap_picture import (
    MAX_DRAWN_HEAPS,
    MOST_SKITTLES,
    box_of,
    draw_alleys,
    gap_id,
    other_heaps,
    skittle_id,
    way_to,
)
from combgames.games.heaps import (
    MAX_CACHED_HEAPS,
    MAX_HEAPS,
    MAX_LISTED_MOVES,
    MAX_MOVES,
    count_positions,
    draw_heaps,
    last_move_outcome,
    read_heaps,
    require_in_heap,
)
from combgames.games.saved_form import PLAYER, TEXT, WHOLE, list_of
from combgames.theory.heap_values import HeapGames
from combgames.theory.nimbers import ImpartialSeam, explain, part_to_lower, xor_all
from combgames.theory.rules import (
    DAWSONS_CHESS,
    DAWSONS_KAYLES,
    KAYLES,
    NOTHING,
    ONE_HEAP,
    TWO_HEAPS,
    digits_of,
    read_code,
    title_of,
)
from combgames.theory.work import rationed

_FORM = "a heap, how many to take and, to split the rest, the size of one part, such as 1 2 3"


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


# The moves, which are counted and indexed without being listed


def _splits(digit: int, rest: int) -> range:
    """The values of `OctalMove.split` that a digit allows, when its take leaves `rest`."""
    whole = digit & (ONE_HEAP if rest else NOTHING)
    return range(0 if whole else 1, rest // 2 + 1 if digit & TWO_HEAPS else 1)


@lru_cache(maxsize=1024)
def _options(code: str, size: int) -> dict[int, range]:
    """For each number that can be taken from a heap, smallest first, the ways to split the rest."""
    digits = enumerate(digits_of(code)[: size + 1])
    return {count: ways for count, digit in digits if (ways := _splits(digit, size - count))}


@lru_cache(maxsize=4096)
def _count_options(code: str, size: int) -> int:
    """How many moves a heap has."""
    # Past the code's length, every two more counters add one way to each digit that splits.
    pairs = (size - len(code)) // 2
    if pairs > 0:
        splitting = sum(map(code.count, "4567"))
        return _count_options(code, size - 2 * pairs) + pairs * splitting
    return sum(map(how_many, _options(code, size).values()))


def _moves_from(code: str, heap: int, size: int) -> Iterator[OctalMove]:
    """The moves of one heap, by count and then by split."""
    by_count = _options(code, size).items()
    return (OctalMove(heap, count, split) for count, ways in by_count for split in ways)


def _count_moves(code: str, heaps: tuple[int, ...]) -> int:
    """How many moves a position has."""
    return sum([_count_options(code, size) for size in heaps])


def _fits(code: str, heaps: tuple[int, ...], move: OctalMove) -> bool:
    """Whether a move is legal, and made of plain ints."""
    return (
        type(move.heap) is type(move.count) is type(move.split) is int
        and 0 <= move.heap < len(heaps)
        and move.split in _options(code, heaps[move.heap]).get(move.count, ())
    )


@lru_cache(maxsize=512)
def _listed_moves(code: str, heap: int, size: int) -> tuple[OctalMove, ...]:
    return tuple(_moves_from(code, heap, size))


class _LazyOctalMoves(GroupedMoves[OctalMove]):
    __slots__ = ("_code", "_heaps")

    def __init__(self, code: str, heaps: tuple[int, ...]) -> None:
        super().__init__(_count_options(code, size) for size in heaps)
        self._code = code
        self._heaps = heaps

    def __iter__(self) -> Iterator[OctalMove]:
        for heap, size in enumerate(self._heaps):
            yield from _moves_from(self._code, heap, size)

    def _in_group(self, heap: int, place: int) -> OctalMove:
        for count, ways in _options(self._code, self._heaps[heap]).items():
            if place < how_many(ways):
                return OctalMove(heap, count, ways[place])
            place -= how_many(ways)
        raise IndexError(place)

    def _find(self, move: object) -> int | None:
        if not isinstance(move, OctalMove) or not _fits(self._code, self._heaps, move):
            return None
        by_count = _options(self._code, self._heaps[move.heap])
        before = sum(how_many(ways) for count, ways in by_count.items() if count < move.count)
        return self._starts[move.heap] + before + by_count[move.count].index(move.split)


@final
@attrs.frozen(init=False)
class Octal(BuiltInState[OctalMove]):
    """Heaps of counters, with rules given by an octal code. A player with no move loses.

    The k-th digit after the point says what taking k counters may leave of a heap. It adds 1 for
    nothing, 2 for one heap and 4 for two heaps. A 4 before the point allows a split with no take.

    A move is typed as `1 2` (from heap 1, take 2) or `1 2 3` (and split the rest so that one part
    has 3). The pieces take the heap's place, smaller first, so the heaps after it are renumbered
    when it is split or emptied. In a large position `legal_moves()` is lazy.

    Attributes:
        code: A code such as "0.77" or "4.07", with up to 1,000 digits, or the name of a game.
        heaps: The size of each heap: up to 100,000 heaps, with up to 10**18 counters in all.
        turn: The player to move.

    Raises:
        InvalidStateError: The code is malformed, a limit is passed, or there are over 9 * 10**18
            moves.
    """

    impartial: ClassVar[bool] = True

    code: str
    heaps: tuple[int, ...]
    turn: Player = attrs.field(kw_only=True)

    def __init__(self, code: str, heaps: Iterable[int], *, turn: Player = Player.FIRST) -> None:
        self.__attrs_init__(
            read_code(code, InvalidStateError), read_heaps(heaps), turn=require_player("turn", turn)
        )
        if _count_moves(self.code, self.heaps) > MAX_MOVES:
            raise InvalidStateError("a position may have at most 9 * 10**18 moves")

    @classmethod
    def kayles(cls, heaps: Iterable[int]) -> Octal:
        """Kayles, 0.77: knock down one pin or two neighbours, anywhere in a row."""
        return cls(KAYLES, heaps)

    @classmethod
    def dawsons_chess(cls, heaps: Iterable[int]) -> Octal:
        """Dawson's chess, 0.137: remove a counter from a row, along with its neighbours."""
        return cls(DAWSONS_CHESS, heaps)

    @classmethod
    def dawsons_kayles(cls, heaps: Iterable[int]) -> Octal:
        """Dawson's Kayles, 0.07: knock down two neighbouring pins, anywhere in a row."""
        return cls(DAWSONS_KAYLES, heaps)

    def legal_moves(self) -> Sequence[OctalMove]:
        code, heaps = self.code, self.heaps
        if len(heaps) > MAX_CACHED_HEAPS or _count_moves(code, heaps) > MAX_LISTED_MOVES:
            return _LazyOctalMoves(code, heaps)
        moves: tuple[OctalMove, ...] = ()
        for heap, size in enumerate(heaps):
            moves += _listed_moves(code, heap, size)
        return moves

    def is_terminal(self) -> bool:
        return not any(_count_options(self.code, size) for size in self.heaps)

    def when_stuck(self) -> Outcome:
        return last_move_outcome(self, misere=False, emptied=not any(self.heaps))

    def play(self, move: OctalMove | str) -> Octal:
        if type(move) is OctalMove and _fits(self.code, self.heaps, move):
            return self.apply(move)
        return self.apply(OctalSeam(self).legal(move))

    def apply(self, move: OctalMove) -> Octal:
        heaps, heap = self.heaps, move.heap
        after = Octal._combgames_blank()
        after.code = self.code
        after.heaps = heaps[:heap] + move._pieces(heaps[heap]) + heaps[heap + 1 :]
        after.turn = self.turn.other
        after.__class__ = Octal
        return after  # type: ignore[no-any-return]

    def key(self) -> Hashable:
        return self.code, *sorted(size for size in self.heaps if _count_options(self.code, size))

    def picture(self) -> Picture:
        return draw_alleys(self.code, self.heaps)

    def clicks(self, move: OctalMove) -> Clicks:
        """A click on each end of the run that falls, which may lie at either end of its heap."""
        heap, size = move.heap, self.heaps[move.heap]
        by_count = _options(self.code, size)
        if heap >= MAX_DRAWN_HEAPS or size > MOST_SKITTLES:
            split = keys(move.split) if how_many(by_count[move.count]) > 1 else ()
            return [(*way_to(heap), *keys(move.count), *split)]
        routes: list[Route] = []
        for start in (move.split, size - move.count - move.split):
            ends = skittle_id(heap, start), skittle_id(heap, start + move.count - 1)
            if move.count == 0:
                routes.append((gap_id(heap, start),))
            else:  # Where no move takes two, one click is enough.
                routes += [ends, ends[::-1]] if max(by_count) > 1 else [ends[:1]]
        return list(dict.fromkeys(routes))

    def __str__(self) -> str:
        return "\n".join([title_of(self.code), *draw_heaps(self.heaps)])


class OctalSeam(BuiltInSeam[OctalMove], ImpartialSeam[OctalMove], game=Octal):
    state: Octal
    saved_as = "octal"
    saved_entries: ClassVar = {
        "code": TEXT | {"examples": [KAYLES]},
        "heaps": list_of(WHOLE, maxItems=MAX_HEAPS),
        "turn": PLAYER,
    }

    def read(self, text: str) -> OctalMove:
        numbers, heaps = read_numbers(text, None, _FORM), self.state.heaps
        if len(numbers) > 3:  # The commas may be those of a large number.
            numbers = read_numbers(text, 3, _FORM)
        if len(numbers) < 2:
            raise unreadable(text, _FORM)
        heap, count, split = numbers[0] - 1, numbers[1], sum(numbers[2:])
        if 0 <= heap < len(heaps) and 0 < split < heaps[heap] - count:
            split = min(split, heaps[heap] - count - split)
        return self.check(OctalMove(heap, count, split))

    def check(self, move: object) -> OctalMove:
        if not isinstance(move, OctalMove):
            raise not_a_move(move, "Octal", 'an OctalMove, or text such as "1 2"')
        clean = OctalMove(
            whole_in_move("a heap", move.heap),
            whole_in_move("a take", move.count),
            whole_in_move("a split", move.split),
        )
        _require_legal(self.state.code, self.state.heaps, clean)
        return clean

    def first_step(self) -> Step:
        """The skittles that a move can start on, each box, and the way to the other heaps."""
        code, heaps = self.state.code, self.state.heaps
        playable = [heap for heap, size in enumerate(heaps) if _count_options(code, size)]
        choices: Choices = {}
        for heap in takewhile(lambda heap: heap < MAX_DRAWN_HEAPS, playable):
            if heaps[heap] > MOST_SKITTLES:
                choices[box_of(heap)] = partial(self._key_in, heap)
            else:
                moves = _moves_from(code, heap, heaps[heap])
                routes = [
                    (way, move) for move in moves for way in as_routes(self.state.clicks(move))
                ]
                choices |= prompted(follow(routes), _ask).choices
        return Step(choices | other_heaps(playable, self._key_in))

    def _key_in(self, heap: int) -> Step:
        by_count = _options(self.state.code, self.state.heaps[heap])

        def key_in_split(count: int) -> Step:
            ways = by_count[count]
            if how_many(ways) == 1:
                return finish(OctalMove(heap, count, ways[0]))
            return key_in("Split off", ways, lambda split: finish(OctalMove(heap, count, split)))

        return key_in("Take", list(by_count), key_in_split)

    def check_clicks(self, clicks: Route) -> None:
        """Check the move that takes the run between two clicks in one heap, or at one."""
        heaps = self.state.heaps
        pins = {
            skittle_id(heap, place): (heap, place)
            for heap, size in enumerate(heaps[:MAX_DRAWN_HEAPS])
            for place in range(min(size, MOST_SKITTLES))
        }
        if clicks[-1] in pins:
            heap = pins[clicks[-1]][0]
            places = [pins[id][1] for id in clicks if id in pins and pins[id][0] == heap]
            low, high = min(places), max(places)
            self.check(OctalMove(heap, high - low + 1, min(low, heaps[heap] - high - 1)))

    def in_words(self, move: OctalMove) -> str:
        pieces = " and ".join(map(str, move._pieces(self.state.heaps[move.heap]))) or "none"
        return f"{counted(move.count, 'skittle')} from heap {move.heap + 1}, leaving {pieces}"

    def picture_in_game(self, past: Past, show_last: bool) -> Picture:
        moves = [(state.heaps, move) for state, move in past]
        return draw_alleys(self.state.code, self.state.heaps, moves, show_last)

    def theory(self, budget: Budget) -> Answer[OctalMove]:
        state, games = self.state, HeapGames(budget)
        with rationed(budget):
            values = self._values(games)
            wins = xor_all(values) != 0
            move = self.move_to(0, games) if wins else self.waiting_move()
        pieces = " and ".join(map(str, move._pieces(state.heaps[move.heap]))) or "nothing"
        action = f"Taking {move.count} from heap {move.heap + 1}, to leave {pieces},"
        reason, size = (
            explain("heap", values, move.heap, action),
            _tree_size(state.code, state.heaps),
        )
        return Answer(state.turn if wins else state.turn.other, move, reason, size)

    def _values(self, games: HeapGames) -> list[int]:
        """The Grundy value of each heap."""
        heaps = self.state.heaps
        return list(map(games.up_to(max(heaps, default=0), self.state.code).value, heaps))

    def value(self, games: HeapGames) -> int:
        return xor_all(self._values(games))

    def move_to(self, target: int, games: HeapGames) -> OctalMove:
        heap, wanted = part_to_lower(self._values(games), target)
        code, size = self.state.code, self.state.heaps[heap]
        values = games.up_to(size, code)
        # Beyond one whole period, a split only repeats the values of an earlier one.
        enough = size + 1 if values.cycle is None else max(sum(values.cycle), len(code)) + 1
        moves = (
            OctalMove(heap, count, split)
            for count, ways in reversed(_options(code, size).items())
            for split in ways[:enough]
            if values.value(split) ^ values.value(size - count - split) == wanted
        )
        first = next(moves)
        # A heap with no move is no longer than the code, so only a small heap can be finished off.
        if wanted == 0 and size <= 3 * len(code):
            ending = (
                move for move in (first, *moves) if not _count_moves(code, move._pieces(size))
            )
            return next(ending, first)
        return first

    def waiting_move(self) -> OctalMove:
        """Take as little as possible from the heap with the most moves."""
        code, heaps = self.state.code, self.state.heaps
        heap = max(range(len(heaps)), key=lambda heap: _count_options(code, heaps[heap]))
        return next(_moves_from(code, heap, heaps[heap]))

    def count_heaps(self) -> int:
        return len(self.state.heaps)

    def changes(self, move: OctalMove) -> list[Change]:
        here, beside = f"heap {move.heap + 1}", f"heap {move.heap + 2}"
        larger = move.split and self.state.heaps[move.heap] - move.count - move.split
        changes = [
            Change("went", "counter", None, (here,), move.count),
            Change("moved", "counter", None, (here, beside), larger),
        ]
        return [change for change in changes if change.number]


def _require_legal(code: str, heaps: tuple[int, ...], move: OctalMove) -> None:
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
    if move.split in _splits(digit, rest):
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


def _ask(clicks: Route, live: Route) -> str:
    if clicks[0] in live:
        return "Pick the other end of the run, or the same skittle again to take it alone"
    return "Pick the other end of the run"


def _tree_size(code: str, heaps: tuple[int, ...]) -> int:
    if set(code) & set("4567"):
        # Any partition of the counters may come up. This is Hardy and Ramanujan's count of them.
        total = min(sum(heaps), 1000)
        positions = int(math.exp(math.pi * math.sqrt(2 * total / 3)) / (5 * math.sqrt(total)))
    else:
        positions = count_positions(heaps)
    return positions * _count_moves(code, heaps)
