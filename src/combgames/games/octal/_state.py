"""Octal games: take counters from a heap, and perhaps split what is left."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import final

import attrs

from combgames.core._arguments import require_player
from combgames.core._errors import IllegalMoveError, InvalidStateError, UnreadableMoveError
from combgames.core._player import Outcome, Player
from combgames.core._state import TheoryAnswer, require_unfinished
from combgames.core._steps import Clicks, Step
from combgames.core._text import read_numbers, show
from combgames.drawing import Picture
from combgames.games._heaps import (
    MAX_MOVES,
    draw_heaps,
    last_move_outcome,
    read_heaps,
    slot_setter,
    whole_in_move,
)
from combgames.games.octal._moves import (
    OctalMove,
    count_moves,
    count_options,
    fits,
    moves_of,
    why_illegal,
)
from combgames.games.octal._picture import clicks_of, draw_alleys, first_step
from combgames.games.octal._theory import answer, move_to, values_of, waiting_move
from combgames.theory._grundy import SolvedGame, Valuer
from combgames.theory._heap_values import budget_for
from combgames.theory._nimbers import xor_all
from combgames.theory._rules import (
    DAWSONS_CHESS,
    DAWSONS_KAYLES,
    KAYLES,
    read_code,
    title_of,
)

_FORM = "a heap, how many to take and, to split the rest, the size of one part, such as 1 2 3"


@final
@attrs.frozen(init=False)
class Octal(SolvedGame[OctalMove]):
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
        InvalidStateError: The code is malformed, or a limit is passed.
    """

    code: str
    heaps: tuple[int, ...]
    turn: Player = attrs.field(kw_only=True)

    def __init__(self, code: str, heaps: Iterable[int], *, turn: Player = Player.FIRST) -> None:
        _set_code(self, read_code(code, InvalidStateError))
        _set_heaps(self, read_heaps(heaps))
        _set_turn(self, require_player("turn", turn))
        if count_moves(self.code, self.heaps) > MAX_MOVES:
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
        return moves_of(self.code, self.heaps)

    def generate_moves(self) -> Sequence[OctalMove]:
        return moves_of(self.code, self.heaps)

    def is_terminal(self) -> bool:
        return not any(count_options(self.code, size) for size in self.heaps)

    def when_stuck(self) -> Outcome:
        return last_move_outcome(self, misere=False, emptied=not any(self.heaps))

    def apply(self, move: OctalMove) -> Octal:
        heaps, heap = self.heaps, move.heap
        after = object.__new__(Octal)
        _set_code(after, self.code)
        _set_heaps(after, heaps[:heap] + move._pieces(heaps[heap]) + heaps[heap + 1 :])
        _set_turn(after, self.turn.other)
        return after

    def key(self) -> Hashable:
        return self.code, *sorted(size for size in self.heaps if count_options(self.code, size))

    def picture(self) -> Picture:
        return draw_alleys(self)

    def clicks(self, move: OctalMove) -> Clicks:
        return clicks_of(self, move)

    def __str__(self) -> str:
        return "\n".join([title_of(self.code), *draw_heaps(self.heaps)])

    def _first_step(self) -> Step:
        return first_step(self)

    def _picture_after(self, before: Octal, move: OctalMove) -> Picture:
        return draw_alleys(self, move)

    def _read_move(self, text: str) -> OctalMove:
        numbers = read_numbers(text, None, _FORM)
        if len(numbers) > 3:  # The commas may be those of a large number.
            numbers = read_numbers(text, 3, _FORM)
        if len(numbers) < 2:
            raise UnreadableMoveError(f"cannot read {show(text)}: type {_FORM}")
        heap, count, split = numbers[0] - 1, numbers[1], sum(numbers[2:])
        if 0 <= heap < len(self.heaps) and 0 < split < self.heaps[heap] - count:
            split = min(split, self.heaps[heap] - count - split)
        return self._legal(OctalMove(heap, count, split))

    def _legal(self, move: object) -> OctalMove:
        if type(move) is OctalMove and fits(self.code, self.heaps, move):
            return move
        if isinstance(move, str):
            return self.parse_move(move)
        require_unfinished(self)
        if not isinstance(move, OctalMove):
            raise IllegalMoveError(
                f'{show(move)} is not a move of Octal: give an OctalMove, or text such as "1 2"'
            )
        clean = OctalMove(
            whole_in_move("a heap", move.heap),
            whole_in_move("a take", move.count),
            whole_in_move("a split", move.split),
        )
        if fault := why_illegal(self.code, self.heaps, clean):
            raise IllegalMoveError(fault)
        return clean

    def _theory(self, quick: bool = False) -> TheoryAnswer[OctalMove]:
        return answer(self.code, self.heaps, Valuer(budget_for(quick)))

    def _value(self, valuer: Valuer) -> int:
        return xor_all(values_of(self.code, self.heaps, valuer))

    def _move_to(self, target: int, valuer: Valuer) -> OctalMove:
        return move_to(self.code, self.heaps, target, valuer)

    def _waiting_move(self) -> OctalMove:
        return waiting_move(self.code, self.heaps)


_set_code = slot_setter(Octal, "code")
_set_heaps = slot_setter(Octal, "heaps")
_set_turn = slot_setter(Octal, "turn")
