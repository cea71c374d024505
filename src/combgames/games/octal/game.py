"""Octal games: take counters from a heap, and perhaps split what is left."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import ClassVar, final

import attrs

from combgames.core.arguments import require_player
from combgames.core.budget import Budget
from combgames.core.change import Change
from combgames.core.errors import InvalidStateError
from combgames.core.player import Outcome, Player
from combgames.core.seam import Answer, Past
from combgames.core.steps import Clicks, Route, Step
from combgames.core.text import counted, read_numbers, unreadable
from combgames.drawing import Picture
from combgames.games.built_in import BuiltInSeam, BuiltInState, not_a_move, whole_in_move
from combgames.games.heaps import MAX_HEAPS, MAX_MOVES, draw_heaps, last_move_outcome, read_heaps
from combgames.games.octal.moves import (
    OctalMove,
    answer,
    count_moves,
    count_options,
    fits,
    move_to,
    moves_of,
    require_legal,
    values_of,
    waiting_move,
)
from combgames.games.octal.picture import clicks_of, draw_alleys, first_step, move_between
from combgames.games.saved_form import PLAYER, TEXT, WHOLE, list_of
from combgames.theory.heap_values import HeapGames
from combgames.theory.nimbers import ImpartialSeam, xor_all
from combgames.theory.rules import DAWSONS_CHESS, DAWSONS_KAYLES, KAYLES, read_code, title_of
from combgames.theory.work import rationed

_FORM = "a heap, how many to take and, to split the rest, the size of one part, such as 1 2 3"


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

    def is_terminal(self) -> bool:
        return not any(count_options(self.code, size) for size in self.heaps)

    def when_stuck(self) -> Outcome:
        return last_move_outcome(self, misere=False, emptied=not any(self.heaps))

    def play(self, move: OctalMove | str) -> Octal:
        if type(move) is OctalMove and fits(self.code, self.heaps, move):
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
        return self.code, *sorted(size for size in self.heaps if count_options(self.code, size))

    def picture(self) -> Picture:
        return draw_alleys(self.code, self.heaps)

    def clicks(self, move: OctalMove) -> Clicks:
        return clicks_of(self.code, self.heaps, move)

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
        if fits(self.state.code, self.state.heaps, move):
            return move
        clean = OctalMove(
            whole_in_move("a heap", move.heap),
            whole_in_move("a take", move.count),
            whole_in_move("a split", move.split),
        )
        require_legal(self.state.code, self.state.heaps, clean)
        return clean

    def first_step(self) -> Step:
        return first_step(self.state.code, self.state.heaps)

    def check_clicks(self, clicks: Route) -> None:
        if move := move_between(self.state.heaps, clicks):
            self.check(move)

    def in_words(self, move: OctalMove) -> str:
        pieces = " and ".join(map(str, move._pieces(self.state.heaps[move.heap]))) or "none"
        return f"{counted(move.count, 'skittle')} from heap {move.heap + 1}, leaving {pieces}"

    def picture_in_game(self, past: Past, show_last: bool) -> Picture:
        moves = [(state.heaps, move) for state, move in past]
        return draw_alleys(self.state.code, self.state.heaps, moves, show_last)

    def theory(self, budget: Budget) -> Answer[OctalMove]:
        with rationed(budget):
            return answer(self.state.code, self.state.heaps, HeapGames(budget), self.state.turn)

    def value(self, games: HeapGames) -> int:
        return xor_all(values_of(self.state.code, self.state.heaps, games))

    def move_to(self, target: int, games: HeapGames) -> OctalMove:
        return move_to(self.state.code, self.state.heaps, target, games)

    def waiting_move(self) -> OctalMove:
        return waiting_move(self.state.code, self.state.heaps)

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
