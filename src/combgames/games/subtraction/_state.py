"""Subtraction games: one heap, and a set of numbers that may be taken from it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import final

import attrs

from combgames.core._arguments import require_flag, require_player, require_whole
from combgames.core._errors import IllegalMoveError, InvalidStateError
from combgames.core._player import Outcome, Player
from combgames.core._state import TheoryAnswer, require_unfinished
from combgames.core._steps import Clicks, Step
from combgames.core._text import read_numbers, show
from combgames.drawing import Picture
from combgames.games._heaps import (
    OPPONENT,
    draw_heap,
    last_move_outcome,
    slot_setter,
    whole_in_move,
)
from combgames.games.subtraction._moves import Take, index_of, moves_up_to
from combgames.games.subtraction._picture import clicks_of, draw_table, first_step
from combgames.games.subtraction._theory import answer, take_to, values_for
from combgames.theory._grundy import SolvedGame, Valuer
from combgames.theory._heap_values import budget_for
from combgames.theory._rules import MAX_COUNTERS, Takes, describe_takes, read_takes


@final
@attrs.frozen(init=False)
class Subtraction(SolvedGame[Take]):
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
        _set_heap(self, require_whole("heap", heap, 0, MAX_COUNTERS, InvalidStateError))
        _set_takes(self, read_takes(takes, InvalidStateError))
        _set_misere(self, require_flag("misere", misere))
        _set_turn(self, require_player("turn", turn))

    @classmethod
    def matches(cls) -> Subtraction:
        """The classic: 100 matches, take 1 to 10, and whoever takes the last one loses."""
        return cls(100, range(1, 11), misere=True)

    def legal_moves(self) -> Sequence[Take]:
        heap, takes = self.heap, self.takes
        largest = takes[-1]
        return moves_up_to(takes, heap if heap < largest else largest)

    def generate_moves(self) -> Sequence[Take]:
        return self.legal_moves()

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
        return self.apply(self._legal(move))

    def apply(self, move: Take) -> Subtraction:
        after = object.__new__(Subtraction)
        _set_heap(after, self.heap - move.count)
        _set_takes(after, self.takes)
        _set_misere(after, self.misere)
        _set_turn(after, OPPONENT[self.turn])
        return after

    def key(self) -> Hashable:
        return self.heap, self.takes, self.misere

    def picture(self) -> Picture:
        return draw_table(self)

    def clicks(self, move: Take) -> Clicks:
        return clicks_of(self, move)

    def __str__(self) -> str:
        ending = "loses" if self.misere else "wins"
        rules = f"Take {describe_takes(self.takes)}. The last move {ending}."
        return rules + "\n" + draw_heap(f"{self.heap} left", self.heap)

    def _first_step(self) -> Step:
        return first_step(self)

    def _picture_after(self, before: Subtraction, move: Take) -> Picture:
        return draw_table(self, move.count)

    def _read_move(self, text: str) -> Take:
        (count,) = read_numbers(text, 1, f"how many to take, such as {self.takes[0]}")
        return self._legal(count)

    def _legal(self, move: object) -> Take:
        if isinstance(move, str):
            return self.parse_move(move)
        require_unfinished(self)
        count = whole_in_move("a take", move.count if isinstance(move, Take) else move)
        if index_of(self.takes, count) is None:
            raise IllegalMoveError(f"you may take {describe_takes(self.takes)}, not {show(count)}")
        if count > self.heap:
            raise IllegalMoveError(f"the heap has only {self.heap}")
        return Take(count)

    def _theory(self, quick: bool = False) -> TheoryAnswer[Take]:
        return answer(self.heap, self.takes, self.misere, budget_for(quick))

    def _value(self, valuer: Valuer) -> int:
        return values_for(self.heap, self.takes, valuer.budget).value(self.heap, valuer.progress)

    def _move_to(self, target: int, valuer: Valuer) -> Take:
        values = values_for(self.heap, self.takes, valuer.budget)
        return take_to(values, self.heap, self.takes, target)

    def _waiting_move(self) -> Take:
        return Take(self.takes[0])

    def _is_misere(self) -> bool:
        return self.misere


_set_heap = slot_setter(Subtraction, "heap")
_set_takes = slot_setter(Subtraction, "takes")
_set_misere = slot_setter(Subtraction, "misere")
_set_turn = slot_setter(Subtraction, "turn")
