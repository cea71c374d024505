"""Sums: games side by side."""

from __future__ import annotations

import re
import textwrap
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import islice, takewhile
from typing import Any, ClassVar, final

import attrs

from combgames.core.arguments import require_player
from combgames.core.budget import Budget
from combgames.core.change import Change
from combgames.core.cursor import Cursor
from combgames.core.errors import (
    IllegalMoveError,
    InvalidStateError,
    MoveError,
    UnsupportedGameError,
)
from combgames.core.lazy_moves import how_many
from combgames.core.player import Player
from combgames.core.seam import Answer, Past, seam
from combgames.core.state import State
from combgames.core.state_cursor import StateCursor
from combgames.core.steps import Clicks, Route, Step
from combgames.core.text import counted, show, tidy, unreadable
from combgames.drawing import Picture
from combgames.games.built_in import BuiltInSeam, BuiltInState, not_a_move, whole_in_move
from combgames.games.heaps import MAX_MOVES
from combgames.games.saved_form import PLAYER, Node, list_of, named, save_player
from combgames.games.sum.moves import SumMove, SumMoves
from combgames.games.sum.picture import (
    MOST_BOARDS_DRAWN,
    clicks_of,
    draw_parts,
    first_step,
    part_clicked,
)
from combgames.games.sum.value_game import ValueGame
from combgames.theory.normal_play import SIDES, require_normal_play, require_partizan, with_turn
from combgames.theory.partizan.value import Value
from combgames.theory.parts import Divisible
from combgames.theory.play import answer_for_sum

MAX_PARTS = 1000

_MAX_DRAWN_PARTS = 12
_MOVE = re.compile(r"([+-]?\d+)(?:\s*[:,;]\s*|\s+-\s+|-|\s+)(\S.*)", re.DOTALL)


@final
@attrs.frozen(init=False)
class Sum(BuiltInState[SumMove], Divisible):
    """Games side by side, as in `Sum(a, b, c)`. A move is a move in any one of them.

    A player with no move in any part loses. The value is the sum of the parts' values, so
    a sum is solved part by part. A move is typed as `2: 3 8`: in part 2, play `3 8`.

    Your own game's `apply` may return a sum, to say that the position has fallen into parts.
    `solve` and the levels look a few moves ahead for the first one, and search until it is in
    sight. To play a sum in misère, write `Misere(Sum(...))`.

    Of the moves that keep the result, perfect play takes the one with the best stop while the sum
    is small enough to write out, and otherwise the one that gains most in the mean.

    Attributes:
        parts: The games, up to 1,000. A sum among them is replaced by its parts, and a `Value` by
            a `ValueGame`. Either player may move in an impartial part, whatever its own `turn`
            says. A partizan part takes the sum's turn, and has `Player.FIRST` as Left.
        turn: The player to move.
        impartial: Whether every part is impartial.

    Raises:
        InvalidStateError: A part is a built-in misère game, or a partizan one whose turn cannot
            be set, or there are over 9 * 10**18 moves. Whatever else the theory does not fit is
            found when the value is first needed.
    """

    _combgames_is_sum: ClassVar[bool] = True

    parts: tuple[State[Any], ...]
    turn: Player = attrs.field(kw_only=True)

    def __init__(
        self,
        *games: State[Any] | Value,
        parts: Iterable[State[Any] | Value] = (),
        turn: Player = Player.FIRST,
    ) -> None:
        if type(turn) is not Player:
            turn = require_player("turn", turn)
        if parts != () or not _need_no_reading(games):
            games = _read_parts(games, parts, turn)
        object.__setattr__(self, "parts", games)
        object.__setattr__(self, "turn", turn)

    @property
    def impartial(self) -> bool:  # type: ignore[override]
        return all(part.impartial for part in self.parts)

    def split(self) -> tuple[State[Any], ...]:
        return self.parts

    def legal_moves(self) -> Sequence[SumMove]:
        return _moves_in(self.parts)

    def is_terminal(self) -> bool:
        return all(part.is_terminal() for part in self.parts)

    def apply(self, move: SumMove) -> Sum:
        parts = [*self.parts]
        moved = parts[move.part].apply(move.move)
        parts[move.part : move.part + 1] = moved.parts if type(moved) is Sum else [moved]
        after = Sum._combgames_blank()
        after.turn = turn = self.turn.other
        after.parts = tuple([part if part.impartial else with_turn(part, turn) for part in parts])
        after.__class__ = Sum
        return after  # type: ignore[no-any-return]

    def format_move(self, move: SumMove) -> str:
        return f"{move.part + 1}: {self.parts[move.part].format_move(move.move)}"

    def player_name(self, player: Player) -> str:
        return super().player_name(player) if self.impartial else SIDES[player]

    def evaluate(self) -> float:
        return sum((part.evaluate() for part in self.parts if not part.impartial), 0.0)

    def key(self) -> Hashable:
        return frozenset(Counter((type(part), part.key()) for part in self.parts).items())

    def picture(self) -> Picture:
        return draw_parts(self.parts)

    def clicks(self, move: SumMove) -> Clicks:
        return clicks_of(self.parts, move)

    def __str__(self) -> str:
        most = _MAX_DRAWN_PARTS if self.impartial else MOST_BOARDS_DRAWN
        lines = [
            f"part {number}: {type(part).__name__}\n{textwrap.indent(_as_a_part(part), '  ')}"
            for number, part in enumerate(self.parts[:most], 1)
        ]
        if len(self.parts) > most:
            lines.append(f"... {len(self.parts):,} parts in all")
        return "\n".join(lines if self.impartial else [*lines, self.describe()]) or "no parts"


class SumSeam(BuiltInSeam[SumMove], game=Sum):
    state: Sum
    saved_as = "sum"
    saved_entries: ClassVar = {"parts": list_of(named("state"), maxItems=MAX_PARTS), "turn": PLAYER}

    def read(self, text: str) -> SumMove:
        # The part's own text goes to it untouched if possible, since letter case may matter there.
        found = _MOVE.fullmatch(text.strip()) or _MOVE.fullmatch(tidy(text).strip("()[]"))
        if not found:
            example = self.state.format_move(self.state.legal_moves()[0])
            raise unreadable(text, f"a part and a move in it, such as {example}")
        return self.check(SumMove(int(found[1]) - 1, found[2]))

    def check(self, move: object) -> SumMove:
        if not isinstance(move, SumMove):
            raise not_a_move(move, "Sum", 'a SumMove, or text such as "1: 3"')
        index, parts = whole_in_move("a part", move.part), self.state.parts
        if not 0 <= index < len(parts):
            raise IllegalMoveError(
                f"there is no part {show(index + 1)}: the sum has {counted(len(parts), 'part')}",
                code="no_such_part",
                values={"part": index + 1, "parts": len(parts)},
            )
        self._require_move_in(index)
        try:
            return SumMove(index, seam(parts[index]).legal(move.move))
        except MoveError as error:
            error.args = (f"in part {index + 1}, {error}",)
            raise

    def _require_move_in(self, index: int) -> None:
        part = self.state.parts[index]
        if part.is_terminal() and not part.impartial:
            raise IllegalMoveError(
                f"part {index + 1} has no move for {SIDES[self.state.turn]}",
                code="no_move_in_part",
                values={"part": index + 1, "player": SIDES[self.state.turn]},
            )
        if part.is_terminal():
            message = f"part {index + 1} has no move left"
            raise IllegalMoveError(message, code="part_finished", values={"part": index + 1})

    def first_step(self) -> Step:
        return first_step(self.state.parts)

    def check_clicks(self, clicks: Route) -> None:
        if found := part_clicked(self.state.parts, clicks):
            index, own = found
            self._require_move_in(index)
            seam(self.state.parts[index]).check_clicks(own)

    def in_words(self, move: SumMove) -> str:
        return f"{seam(self.state.parts[move.part]).in_words(move.move)}, in part {move.part + 1}"

    def picture_in_game(self, past: Past, show_last: bool) -> Picture:
        # Only since a part last fell in pieces have the parts had their present numbers.
        count = len(self.state.parts)
        since = [*takewhile(lambda step: _count_parts(step[0]) == count, reversed(past))][::-1]
        return draw_parts(self.state.parts, since, show_last and bool(since))

    def cursor(self) -> Cursor:
        judged = (
            type(p).evaluate is not State.evaluate for p in self.state.parts if not p.impartial
        )
        return StateCursor(self.state, any(judged), False)

    def theory(self, budget: Budget) -> Answer[SumMove] | None:
        return answer_for_sum(self.state.parts, self.state.turn, budget, SumMove)

    def with_turn(self, turn: Player) -> Sum:
        return Sum(parts=self.state.parts, turn=turn)

    def count_heaps(self) -> int:
        games = map(seam, self.state.parts)
        return sum(1 + (g.count_heaps() if isinstance(g, BuiltInSeam) else 0) for g in games)

    def changes(self, move: SumMove) -> list[Change]:
        return [
            change._replace(places=tuple(f"{move.part + 1}: {at}" for at in change.places))
            for change in seam(self.state.parts[move.part]).changes(move.move)
        ]

    def save(self) -> dict[str, Any]:
        if len(self.state.parts) > MAX_PARTS:
            raise UnsupportedGameError(f"a sum of over {MAX_PARTS:,} parts cannot be saved")
        return {"parts": self.state.parts, "turn": save_player(self.state.turn)}

    @staticmethod
    def load(saved: Node) -> Sum:
        parts, turn = saved.exactly("parts", "turn")
        return Sum(parts=map(saved.read_state, parts.items()), turn=turn.player())


def _as_a_part(part: State[Any]) -> str:
    """A part as text, without its word on whose turn it is or who has won."""
    return str(part) if part.impartial else str(part).removesuffix(f"\n{part.describe()}")


def _count_parts(state: object) -> int | None:
    return len(state.parts) if isinstance(state, Sum) else None


def _moves_in(parts: Sequence[State[Any]]) -> SumMoves:
    by_part = [part.legal_moves() for part in parts]
    if sum(map(how_many, by_part)) > MAX_MOVES:
        raise InvalidStateError("a position may have at most 9 * 10**18 moves")
    return SumMoves(by_part)


def _need_no_reading(games: tuple[Any, ...]) -> bool:
    """Whether these are a user's impartial positions, which may be summed at every move."""
    try:
        for game in games:
            if type(game)._combgames_seam is not None or not game.impartial:
                return False
    except AttributeError:
        return False
    return len(games) <= MAX_PARTS


def _read_parts(games: tuple[object, ...], named: object, turn: Player) -> tuple[State[Any], ...]:
    if games and named != ():
        raise InvalidStateError("give the parts one by one or as parts=, not both ways")
    given = games or named
    if not isinstance(given, Iterable):
        raise InvalidStateError(f"parts must be a list of games, not {show(given)}")
    parts: list[State[Any]] = []
    for number, game in enumerate(islice(given, MAX_PARTS + 1), 1):
        if isinstance(game, Value):
            game = ValueGame(game)
        if not isinstance(game, State):
            advice = ": write Sum(*games)" if isinstance(game, Iterable) else ""
            raise InvalidStateError(f"part {number} must be a game state, not {show(game)}{advice}")
        try:
            if game.impartial:
                require_normal_play(game)
            else:
                require_partizan(game)
                game = with_turn(game, turn)
        except UnsupportedGameError as error:
            raise InvalidStateError(f"part {number} cannot be in a sum: {error}") from None
        parts += game.parts if isinstance(game, Sum) else [game]
        if max(len(parts), number) > MAX_PARTS:
            raise InvalidStateError(f"a sum has at most {MAX_PARTS:,} parts")
    if any(isinstance(part, BuiltInState) for part in parts):  # whose moves are quickly counted
        _moves_in(parts)
    return tuple(parts)
