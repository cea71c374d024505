"""Sums: impartial games side by side."""

from __future__ import annotations

import re
import textwrap
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import islice
from typing import Any, final

import attrs

from combgames.core._arguments import require_player
from combgames.core._errors import (
    IllegalMoveError,
    InvalidStateError,
    MoveError,
    UnreadableMoveError,
)
from combgames.core._player import Player
from combgames.core._state import State, TheoryAnswer, require_unfinished
from combgames.core._steps import Clicks, Step
from combgames.core._text import counted, show, tidy
from combgames.drawing import Picture
from combgames.games._heaps import MAX_MOVES, slot_setter, whole_in_move
from combgames.games._sums import explain, part_to_lower
from combgames.games.sum._moves import SumMove, SumMoves
from combgames.games.sum._picture import clicks_of, draw_parts, first_step
from combgames.theory._grundy import SolvedGame, Valuer, why_no_value
from combgames.theory._heap_values import budget_for
from combgames.theory._nimbers import xor_all

MAX_PARTS = 1000

_MAX_DRAWN_PARTS = 12
_MOVE = re.compile(r"([+-]?\d+)(?:\s*[:,;]\s*|\s+-\s+|-|\s+)(\S.*)", re.DOTALL)


@final
@attrs.frozen(init=False)
class Sum(SolvedGame[SumMove]):
    """Impartial games side by side, as in `Sum(a, b, c)`. A move is a move in any one of them.

    A player with no move in any part loses. The Grundy value is the xor of the parts' values, so
    a sum is solved part by part. A move is typed as `2: 3 8`: in part 2, play `3 8`.

    Attributes:
        parts: The games, up to 1,000. A sum among them is replaced by its parts. Either player
            may move in any part, whatever that part's own `turn` says.
        turn: The player to move.

    Raises:
        InvalidStateError: A part is not an impartial game, or is a built-in misère one. A game of
            your own that the theory does not fit is found out when its value is first needed.
    """

    parts: tuple[State[Any], ...]
    turn: Player = attrs.field(kw_only=True)

    def __init__(
        self, *games: State[Any], parts: Iterable[State[Any]] = (), turn: Player = Player.FIRST
    ) -> None:
        _set_parts(self, _read_parts(games, parts))
        _set_turn(self, require_player("turn", turn))

    def legal_moves(self) -> Sequence[SumMove]:
        return SumMoves([part.legal_moves() for part in self.parts])

    def generate_moves(self) -> Sequence[SumMove]:
        return self.legal_moves()

    def is_terminal(self) -> bool:
        return all(part.is_terminal() for part in self.parts)

    def apply(self, move: SumMove) -> Sum:
        parts = [*self.parts]
        parts[move.part] = parts[move.part].apply(move.move)
        after = object.__new__(Sum)
        _set_parts(after, tuple(parts))
        _set_turn(after, self.turn.other)
        return after

    def format_move(self, move: SumMove) -> str:
        return f"{move.part + 1}: {self.parts[move.part].format_move(move.move)}"

    def key(self) -> Hashable:
        return frozenset(Counter((type(part), part.key()) for part in self.parts).items())

    def picture(self) -> Picture:
        return draw_parts(self)

    def clicks(self, move: SumMove) -> Clicks:
        return clicks_of(self, move)

    def __str__(self) -> str:
        lines = [
            f"part {number}: {type(part).__name__}\n{textwrap.indent(str(part), '  ')}"
            for number, part in enumerate(self.parts[:_MAX_DRAWN_PARTS], 1)
        ]
        if len(self.parts) > _MAX_DRAWN_PARTS:
            lines.append(f"... {len(self.parts):,} parts in all")
        return "\n".join(lines) or "no parts"

    def _first_step(self) -> Step:
        return first_step(self)

    def _picture_after(self, before: Sum, move: SumMove) -> Picture:
        part = self.parts[move.part]._picture_after(before.parts[move.part], move.move)
        return draw_parts(self, (move.part, part))

    def _read_move(self, text: str) -> SumMove:
        # The part's own text goes to it untouched if possible, since letter case may matter there.
        found = _MOVE.fullmatch(text.strip()) or _MOVE.fullmatch(tidy(text).strip("()[]"))
        if not found:
            example = self.format_move(self.legal_moves()[0])
            raise UnreadableMoveError(
                f"cannot read {show(text)}: type a part and a move in it, such as {example}"
            )
        return self._legal(SumMove(int(found[1]) - 1, found[2]))

    def _legal(self, move: object) -> SumMove:
        if isinstance(move, str):
            return self.parse_move(move)
        require_unfinished(self)
        if not isinstance(move, SumMove):
            raise IllegalMoveError(
                f'{show(move)} is not a move of Sum: give a SumMove, or text such as "1: 3"'
            )
        index = whole_in_move("a part", move.part)
        if not 0 <= index < len(self.parts):
            size = counted(len(self.parts), "part")
            raise IllegalMoveError(f"there is no part {show(index + 1)}: the sum has {size}")
        part = self.parts[index]
        if part.is_terminal():
            raise IllegalMoveError(f"part {index + 1} has no move left")
        try:
            return SumMove(index, part._legal(move.move))
        except MoveError as error:
            error.args = (f"in part {index + 1}, {error}",)
            raise

    def _theory(self, quick: bool = False) -> TheoryAnswer[SumMove]:
        valuer = Valuer(budget_for(quick))
        values = [valuer.value(part) for part in self.parts]
        wins = xor_all(values) != 0
        move = self._move_to(0, valuer) if wins else self._waiting_move()
        action = f"Play {self.parts[move.part].format_move(move.move)} in part {move.part + 1}"
        return TheoryAnswer(wins, move, explain("part", values, move.part, action), None)

    def _value(self, valuer: Valuer) -> int:
        return xor_all(map(valuer.value, self.parts))

    def _move_to(self, target: int, valuer: Valuer) -> SumMove:
        index, wanted = part_to_lower([valuer.value(part) for part in self.parts], target)
        return SumMove(index, valuer.move_to(self.parts[index], wanted))

    def _waiting_move(self) -> SumMove:
        index, part = max(enumerate(self.parts), key=lambda pair: len(pair[1].legal_moves()))
        if isinstance(part, SolvedGame):
            return SumMove(index, part._waiting_move())
        moves = part.legal_moves()
        return SumMove(index, max(moves, key=lambda move: len(part.apply(move).legal_moves())))


_set_parts = slot_setter(Sum, "parts")
_set_turn = slot_setter(Sum, "turn")


def _read_parts(games: tuple[object, ...], named: object) -> tuple[State[Any], ...]:
    if games and named != ():
        raise InvalidStateError("give the parts one by one or as parts=, not both ways")
    given = games or named
    if not isinstance(given, Iterable):
        raise InvalidStateError(f"parts must be a list of games, not {show(given)}")
    parts: list[State[Any]] = []
    for number, game in enumerate(islice(given, MAX_PARTS + 1), 1):
        if not isinstance(game, State):
            advice = ": write Sum(*games)" if isinstance(game, Iterable) else ""
            raise InvalidStateError(f"part {number} must be a game state, not {show(game)}{advice}")
        if reason := why_no_value(game):
            raise InvalidStateError(f"part {number} cannot be in a sum: {reason}")
        parts += game.parts if isinstance(game, Sum) else [game]
        if max(len(parts), number) > MAX_PARTS:
            raise InvalidStateError(f"a sum has at most {MAX_PARTS:,} parts")
    if sum(len(part.legal_moves()) for part in parts) > MAX_MOVES:
        raise InvalidStateError("a position may have at most 9 * 10**18 moves")
    return tuple(parts)
