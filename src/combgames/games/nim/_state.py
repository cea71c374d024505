"""Nim: several heaps, and any number may be taken from one of them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import final

import attrs

from combgames.core._arguments import require_flag, require_player
from combgames.core._errors import IllegalMoveError
from combgames.core._player import Outcome, Player
from combgames.core._state import TheoryAnswer, require_unfinished
from combgames.core._steps import Clicks, Step
from combgames.core._text import read_numbers, show
from combgames.drawing import Picture
from combgames.games._heaps import (
    OPPONENT,
    draw_heaps,
    last_move_outcome,
    read_heaps,
    slot_setter,
    whole_in_move,
    why_not_from,
)
from combgames.games.nim._moves import NimMove, moves_of
from combgames.games.nim._picture import clicks_of, draw_rows, first_step
from combgames.games.nim._theory import answer, move_to, waiting_move
from combgames.theory._grundy import SolvedGame, Valuer
from combgames.theory._nimbers import xor_all


@final
@attrs.frozen(init=False)
class Nim(SolvedGame[NimMove]):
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

    heaps: tuple[int, ...]
    misere: bool
    turn: Player = attrs.field(kw_only=True)

    def __init__(
        self, heaps: Iterable[int], misere: bool = False, *, turn: Player = Player.FIRST
    ) -> None:
        _set_heaps(self, read_heaps(heaps))
        _set_misere(self, require_flag("misere", misere))
        _set_turn(self, require_player("turn", turn))

    def legal_moves(self) -> Sequence[NimMove]:
        return moves_of(self.heaps)

    def generate_moves(self) -> Sequence[NimMove]:
        return moves_of(self.heaps)

    def is_terminal(self) -> bool:
        return not any(self.heaps)

    def when_stuck(self) -> Outcome:
        return last_move_outcome(self, self.misere, emptied=True)

    def play(self, move: NimMove | str) -> Nim:
        if type(move) is NimMove:
            heaps, heap, count = self.heaps, move.heap, move.count
            plain = type(heap) is type(count) is int
            if plain and 0 <= heap < len(heaps) and 0 < count <= heaps[heap]:
                return self.apply(move)
        return self.apply(self._legal(move))

    def apply(self, move: NimMove) -> Nim:
        heaps = [*self.heaps]
        heaps[move.heap] -= move.count
        after = _new(Nim)
        _set_heaps(after, tuple(heaps))
        _set_misere(after, self.misere)
        _set_turn(after, OPPONENT[self.turn])
        return after

    def key(self) -> Hashable:
        return self.misere, *sorted(filter(None, self.heaps))

    def picture(self) -> Picture:
        return draw_rows(self)

    def clicks(self, move: NimMove) -> Clicks:
        return clicks_of(self, move)

    def __str__(self) -> str:
        note = ["Whoever takes the last one loses."] if self.misere else []
        return "\n".join(note + draw_heaps(self.heaps))

    def _first_step(self) -> Step:
        return first_step(self)

    def _picture_after(self, before: Nim, move: NimMove) -> Picture:
        return draw_rows(self, move)

    def _read_move(self, text: str) -> NimMove:
        heap, count = read_numbers(text, 2, "a heap and how many to take, such as 1 3")
        return self._legal(NimMove(heap - 1, count))

    def _legal(self, move: object) -> NimMove:
        if isinstance(move, str):
            return self.parse_move(move)
        require_unfinished(self)
        if not isinstance(move, NimMove):
            raise IllegalMoveError(
                f'{show(move)} is not a move of Nim: give a NimMove, or text such as "1 3"'
            )
        heap, count = whole_in_move("a heap", move.heap), whole_in_move("a take", move.count)
        if fault := why_not_from(self.heaps, heap, count):
            raise IllegalMoveError(fault)
        if count < 1:
            raise IllegalMoveError(f"you must take at least 1, not {show(count)}")
        return NimMove(heap, count)

    def _theory(self, quick: bool = False) -> TheoryAnswer[NimMove]:
        return answer(self.heaps, self.misere)

    def _value(self, valuer: Valuer) -> int:
        return xor_all(self.heaps)

    def _move_to(self, target: int, valuer: Valuer) -> NimMove:
        return move_to(self.heaps, target)

    def _waiting_move(self) -> NimMove:
        return waiting_move(self.heaps)

    def _is_misere(self) -> bool:
        return self.misere


_new = object.__new__
_set_heaps = slot_setter(Nim, "heaps")
_set_misere = slot_setter(Nim, "misere")
_set_turn = slot_setter(Nim, "turn")
