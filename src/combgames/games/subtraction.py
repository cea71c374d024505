"""Subtraction games: one heap, and a set of numbers that may be taken from it."""

from __future__ import annotations

import random
from bisect import bisect_left
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Any, ClassVar, final

import attrs

from combgames.core.arguments import native, require_flag, require_player, require_whole
from combgames.core.budget import Budget
from combgames.core.errors import IllegalMoveError, InvalidStateError
from combgames.core.lazy_moves import LazyMoves, how_many
from combgames.core.player import Outcome, Player
from combgames.core.seam import Answer, Change, Past
from combgames.core.steps import Clicks, Step
from combgames.core.strategy import Decision, Strategy, begin, random_move
from combgames.core.text import counted, listed, read_numbers, show
from combgames.drawing import Picture
from combgames.games.built_in import BuiltInSeam, BuiltInState, whole_in_move
from combgames.games.heap_picture import Matches, subtraction_card
from combgames.games.heaps import MAX_LISTED_MOVES, OPPONENT, draw_heap, last_move_outcome
from combgames.games.saved_form import FLAG, PLAYER, WHOLE, Node, list_of, object_of, save_whole
from combgames.theory.heap_values import Blocks, HeapGames, HeapValues
from combgames.theory.nimbers import ImpartialSeam
from combgames.theory.rules import (
    MAX_COUNTERS,
    MAX_LISTED_TAKES,
    Takes,
    describe_takes,
    read_takes,
    takes_up_to,
)
from combgames.theory.work import rationed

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


def _index_of(takes: Takes, count: int) -> int | None:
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
            return _index_of(self._takes, move.count)
        return None


@lru_cache(maxsize=512)
def _moves_up_to(takes: Takes, most: int) -> Sequence[Take]:
    """The moves that take at most `most`, smallest first."""
    usable = takes_up_to(takes, most)
    return tuple(map(Take, usable)) if how_many(usable) <= MAX_LISTED_MOVES else _LazyTakes(usable)


@final
@attrs.frozen(init=False)
class Subtraction(BuiltInState[Take]):
    """One heap, from which the players take turns to remove one of the allowed numbers.

    Nobody can take more than is left. A player with no move loses, or wins in misère. A move is
    a `Take`, a plain number or its text. With more than 256 moves, `legal_moves()` is lazy.

    Attributes:
        heap: How many counters are left, up to 10**18.
        takes: The numbers that may be taken: a range of any length, or up to 10,000 listed in any
            order. They are kept sorted, as a range if five or more are evenly spaced.
        misere: Whether the player who makes the last move loses.
        turn: The player to move.

    Raises:
        InvalidStateError: An argument has the wrong type or is out of range.
    """

    impartial: ClassVar[bool] = True

    heap: int
    takes: Takes
    misere: bool
    turn: Player = attrs.field(kw_only=True)

    def __init__(
        self,
        heap: int,
        takes: Iterable[int] = range(1, 11),
        misere: bool = False,
        *,
        turn: Player = Player.FIRST,
    ) -> None:
        self.__attrs_init__(
            require_whole("heap", heap, 0, MAX_COUNTERS, InvalidStateError),
            read_takes(takes, InvalidStateError),
            require_flag("misere", misere),
            turn=require_player("turn", turn),
        )

    @classmethod
    def matches(cls) -> Subtraction:
        """The classic: 100 matches, take 1 to 10, and whoever takes the last one loses."""
        return cls(100, range(1, 11), misere=True)

    def legal_moves(self) -> Sequence[Take]:
        heap, takes = self.heap, self.takes
        largest = takes[-1]
        return _moves_up_to(takes, heap if heap < largest else largest)

    def is_terminal(self) -> bool:
        return self.heap < self.takes[0]

    def when_stuck(self) -> Outcome:
        return last_move_outcome(self, self.misere, emptied=self.heap == 0)

    def play(self, move: Take | int | str) -> Subtraction:
        """The state after a move, given as a `Take`, a number or text.

        Raises:
            MoveError: The move is unreadable or illegal, or the game is over.
        """
        if type(move) is Take:
            count = move.count
            if type(count) is int and count <= self.heap and count in self.takes:
                return self.apply(move)
        return self.apply(SubtractionSeam(self).legal(move))

    def apply(self, move: Take) -> Subtraction:
        after = Subtraction._combgames_blank()
        after.heap = self.heap - move.count
        after.takes = self.takes
        after.misere = self.misere
        after.turn = OPPONENT[self.turn]
        after.__class__ = Subtraction
        return after  # type: ignore[no-any-return]

    def key(self) -> Hashable:
        return self.heap, self.takes, self.misere

    def picture(self) -> Picture:
        return SubtractionSeam(self).picture_in_game((), show_last=False)

    def clicks(self, move: Take) -> Clicks:
        return Matches(self.heap, self.takes, Take).clicks(move.count)

    def __str__(self) -> str:
        ending = "loses" if self.misere else "wins"
        rules = f"Take {describe_takes(self.takes)}. The last move {ending}."
        return rules + "\n" + draw_heap(f"{self.heap} left", self.heap)


_TAKES = [
    list_of(WHOLE, minItems=1, maxItems=MAX_LISTED_TAKES),
    {"description": "Both ends are included."}
    | object_of({"from": WHOLE, "to": WHOLE, "step": WHOLE}),
]


class SubtractionSeam(BuiltInSeam[Take], ImpartialSeam[Take], game=Subtraction):
    state: Subtraction
    saved_as = "subtraction"
    saved_entries: ClassVar = {
        "heap": WHOLE,
        "takes": {"oneOf": _TAKES},
        "misere": FLAG,
        "turn": PLAYER,
    }

    def read(self, text: str) -> Take:
        (count,) = read_numbers(text, 1, f"how many to take, such as {self.state.takes[0]}")
        return self.check(count)

    def check(self, move: object) -> Take:
        heap, takes = self.state.heap, self.state.takes
        count = whole_in_move("a take", move.count if isinstance(move, Take) else move)
        if _index_of(takes, count) is None:
            raise IllegalMoveError(
                f"you may take {describe_takes(takes)}, not {show(count)}",
                code="wrong_take",
                values={"count": count, "takes": [*takes[:10]], "most": takes[-1]},
            )
        if count > heap:
            raise IllegalMoveError(
                f"the heap has only {heap}", code="heap_too_small", values={"heap": 1, "size": heap}
            )
        return Take(count)

    def first_step(self) -> Step:
        return Step(Matches(self.state.heap, self.state.takes, Take).choices())

    def in_words(self, move: Take) -> str:
        return counted(move.count, "match")

    def picture_in_game(self, past: Past, show_last: bool) -> Picture:
        heap, takes = self.state.heap, self.state.takes
        earlier, taken = [state.heap for state, _ in past], past[-1][1].count if show_last else 0
        matches = Matches(heap, takes, Take).draw(earlier, taken)
        return subtraction_card(matches, heap, takes, self.state.misere)

    def theory(self, budget: Budget) -> Answer[Take]:
        """In normal play the heaps of Grundy value 0 are lost, and in misère those of value 1.

        For Ferguson proved that every heap of value 0 that has a move has one to value 1.
        """
        heap, takes, turn = self.state.heap, self.state.takes, self.state.turn
        games, losing = HeapGames(budget), int(self.state.misere)
        with rationed(budget):
            values = self._values(games)
            wins = values.value(heap) != losing
            move = self.move_to(losing, games) if wins else self.waiting_move()
        left, pattern = heap - move.count, _pattern(values, heap, losing)
        if wins and left < takes[0]:
            reason = f"Taking {move} leaves the opponent no move, and wins."
        elif wins:
            reason = f"{pattern} Taking {move} leaves {left}, one of them."
        else:
            reason = (
                f"{pattern} {heap} is one of them, so every move loses against best play. "
                f"Taking {move}, the fewest, waits for a mistake."
            )
        tree_size = heap * how_many(takes_up_to(takes, heap))
        return Answer(turn if wins else turn.other, move, reason, tree_size)

    def _values(self, games: HeapGames) -> HeapValues:
        """Values that are right for this heap, and for all smaller ones."""
        heap, takes = self.state.heap, self.state.takes
        # A take too large to use would only put off the proof of a period that a large heap needs.
        if _LARGE_HEAP < heap < takes[-1]:
            takes = takes_up_to(takes, heap) or takes[:1]
        return games.up_to(heap, takes)

    def value(self, games: HeapGames) -> int:
        return self._values(games).value(self.state.heap)

    def move_to(self, target: int, games: HeapGames) -> Take:
        heap, values = self.state.heap, self._values(games)
        tried = values.takes_to_try(self.state.takes, heap, target)
        return Take(next(take for take in tried if values.value(heap - take) == target))

    def waiting_move(self) -> Take:
        return Take(self.state.takes[0])

    def is_misere(self) -> bool:
        return self.state.misere

    def changes(self, move: Take) -> list[Change]:
        return [Change("went", "counter", None, ("heap 1",), move.count)]

    def save(self) -> dict[str, Any]:
        saved, takes = super().save(), self.state.takes
        if isinstance(takes, range):
            ends = {"from": takes[0], "to": takes[-1], "step": takes.step}
            saved["takes"] = {name: save_whole(number) for name, number in ends.items()}
        return saved

    @classmethod
    def load_entry(cls, name: str, saved: Node) -> Any:
        if name != "takes":
            return super().load_entry(name, saved)
        if not isinstance(saved.value, dict):
            return saved.read(list_of(WHOLE))
        first, last, step = saved.exactly("from", "to", "step")
        if step.whole() < 1:
            raise step.unlike("a step of at least 1")
        return range(first.whole(), last.whole() + 1, step.whole())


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


def _read_within(within: int | None) -> int | None:
    return None if within is None else require_whole("within", within)


@attrs.frozen(kw_only=True)
class OptimalSubtraction(Strategy):
    """Wins every `Subtraction` position that can be won, normal or misère.

    It leaves a losing heap whenever it can, and otherwise takes as few as possible. It has a
    formula if no gap between takes exceeds the smallest, or if all are odd multiples of that.
    Otherwise it tabulates up to the heap or to a proven period. If the default budget of
    `nim_sequence` reaches neither, it raises `BudgetError` rather than guess.

    Attributes:
        within: If given, it plays at random until this many or fewer remain, and so can be beaten.
    """

    within: int | None = attrs.field(default=None, converter=_read_within)

    def decide(self, state: Subtraction, rng: random.Random | None = None) -> Decision[Take]:
        rng = begin(self, state, rng, Subtraction)
        if self.within is not None and state.heap > self.within:
            reason = f"Picked at random: the counting starts when {self.within} or fewer remain."
            return Decision(random_move(state, rng), reason)
        best = SubtractionSeam(state).theory(Budget())
        return Decision(best.move, best.reason)
