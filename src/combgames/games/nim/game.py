"""Nim: several heaps, and any number may be taken from one of them."""

from __future__ import annotations

import random
from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar, final

import attrs

from combgames.core.arguments import require_flag, require_player
from combgames.core.budget import Budget
from combgames.core.errors import IllegalMoveError
from combgames.core.player import Outcome, Player
from combgames.core.seam import Answer, Change, Past
from combgames.core.strategy import Decision, Strategy, begin
from combgames.core.text import counted, read_numbers, show
from combgames.games.built_in import BuiltInSeam, BuiltInState, not_a_move, whole_in_move
from combgames.games.heaps import (
    MAX_HEAPS,
    OPPONENT,
    draw_heaps,
    last_move_outcome,
    read_heaps,
    require_in_heap,
)
from combgames.games.nim.kernel import heaps_after, moves_of
from combgames.games.nim.moves import NimMove, answer, move_to, waiting_move
from combgames.games.saved_form import FLAG, PLAYER, WHOLE, list_of
from combgames.theory.nimbers import ImpartialSeam, xor_all

# Drawing is imported when it is first asked for, since it takes longer than all the rest of Nim.
if TYPE_CHECKING:
    from combgames.core.steps import Choices, Clicks, Step
    from combgames.drawing import Picture
    from combgames.games.heap_picture import Matches
    from combgames.theory.heap_values import HeapGames


@final
@attrs.frozen(init=False)
class Nim(BuiltInState[NimMove]):
    """Heaps of counters. A move takes any number, at least one, from a single heap.

    Whoever takes the last counter wins, or loses in misère. A move is typed as `3 8`: from heap 3,
    take 8. An emptied heap keeps its place. In a large position `legal_moves()` is lazy.

    Attributes:
        heaps: The size of each heap: up to 100,000 heaps, with up to 10**18 counters in all.
        misere: Whether the player who takes the last counter loses.
        turn: The player to move.

    Raises:
        InvalidStateError: An argument has the wrong type or is out of range.
    """

    impartial: ClassVar[bool] = True

    heaps: tuple[int, ...]
    misere: bool
    turn: Player = attrs.field(kw_only=True)

    def __init__(
        self, heaps: Iterable[int], misere: bool = False, *, turn: Player = Player.FIRST
    ) -> None:
        self.__attrs_init__(
            read_heaps(heaps), require_flag("misere", misere), turn=require_player("turn", turn)
        )

    def legal_moves(self) -> Sequence[NimMove]:
        return moves_of(self.heaps)

    def is_terminal(self) -> bool:
        return not any(self.heaps)

    def when_stuck(self) -> Outcome:
        return last_move_outcome(self, self.misere, emptied=True)

    def play(self, move: NimMove | str) -> Nim:
        heaps = heaps_after(self.heaps, move)
        if heaps is None or type(self) is not Nim:
            return self.apply(NimSeam(self).legal(move))
        # The hottest path of the public API, so it calls no constructor.
        after = Nim._combgames_blank()
        after.heaps = heaps
        after.misere = self.misere
        after.turn = OPPONENT[self.turn]
        after.__class__ = Nim
        return after  # type: ignore[no-any-return]

    def apply(self, move: NimMove) -> Nim:
        heaps = [*self.heaps]
        heaps[move.heap] -= move.count
        after = Nim._combgames_blank()
        after.heaps, after.misere, after.turn = tuple(heaps), self.misere, OPPONENT[self.turn]
        after.__class__ = Nim
        return after  # type: ignore[no-any-return]

    def key(self) -> Hashable:
        return self.misere, *sorted(filter(None, self.heaps))

    def picture(self) -> Picture:
        return NimSeam(self).picture_in_game((), show_last=False)

    def clicks(self, move: NimMove) -> Clicks:
        return _matches(self, move.heap).clicks(move.count)

    def __str__(self) -> str:
        note = ["Whoever takes the last one loses."] if self.misere else []
        return "\n".join(note + draw_heaps(self.heaps))


def _matches(state: Nim, heap: int) -> Matches:
    from combgames.games.heap_picture import Matches

    size = state.heaps[heap]
    return Matches(size, range(1, size + 1), partial(NimMove, heap), heap)


class NimSeam(BuiltInSeam[NimMove], ImpartialSeam[NimMove], game=Nim):
    state: Nim
    saved_as = "nim"
    saved_entries: ClassVar = {
        "heaps": list_of(WHOLE, maxItems=MAX_HEAPS),
        "misere": FLAG,
        "turn": PLAYER,
    }

    def read(self, text: str) -> NimMove:
        heap, count = read_numbers(text, 2, "a heap and how many to take, such as 1 3")
        return self.check(NimMove(heap - 1, count))

    def check(self, move: object) -> NimMove:
        if not isinstance(move, NimMove):
            raise not_a_move(move, "Nim", 'a NimMove, or text such as "1 3"')
        heap, count = whole_in_move("a heap", move.heap), whole_in_move("a take", move.count)
        require_in_heap(self.state.heaps, heap, count)
        if count < 1:
            message = f"you must take at least 1, not {show(count)}"
            raise IllegalMoveError(message, code="must_take", values={"count": count})
        return NimMove(heap, count)

    def first_step(self) -> Step:
        from combgames.core.steps import Step
        from combgames.games.heap_picture import MAX_DRAWN_HEAPS, other_heaps

        state = self.state
        playable = [heap for heap, size in enumerate(state.heaps) if size]
        choices: Choices = {}
        for heap in range(min(len(state.heaps), MAX_DRAWN_HEAPS)):
            choices |= _matches(state, heap).choices()
        return Step(choices | other_heaps(playable, lambda heap: _matches(state, heap).key_in()))

    def in_words(self, move: NimMove) -> str:
        return f"{counted(move.count, 'match')} from heap {move.heap + 1}"

    def picture_in_game(self, past: Past, show_last: bool) -> Picture:
        from combgames.games.heap_picture import MAX_DRAWN_HEAPS, nim_card

        state, drawn = self.state, []
        for heap in range(min(len(state.heaps), MAX_DRAWN_HEAPS)):
            earlier = [before.heaps[heap] for before, _ in past]
            taken = earlier[-1] - state.heaps[heap] if show_last else 0
            drawn.append(_matches(state, heap).draw(earlier, taken))
        return nim_card(drawn, state.heaps, state.misere)

    def theory(self, budget: Budget) -> Answer[NimMove]:
        return answer(self.state.heaps, self.state.misere, self.state.turn)

    def value(self, games: HeapGames) -> int:
        return xor_all(self.state.heaps)

    def move_to(self, target: int, games: HeapGames) -> NimMove:
        return move_to(self.state.heaps, target)

    def waiting_move(self) -> NimMove:
        return waiting_move(self.state.heaps)

    def is_misere(self) -> bool:
        return self.state.misere

    def count_heaps(self) -> int:
        return len(self.state.heaps)

    def changes(self, move: NimMove) -> list[Change]:
        return [Change("went", "counter", None, (f"heap {move.heap + 1}",), move.count)]


@attrs.frozen
class XorNim(Strategy):
    """Wins every `Nim` position that can be won, normal or misère, at any size.

    It leaves a nim-sum of zero, and in a lost position takes a single counter. Its reason shows
    the heaps and their nim-sum in binary columns, then the argument. It never uses `rng`.
    """

    def decide(self, state: Nim, rng: random.Random | None = None) -> Decision[NimMove]:
        begin(self, state, rng, Nim)
        best = answer(state.heaps, state.misere, state.turn)
        return Decision(best.move, best.reason)
