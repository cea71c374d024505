"""Sums: games side by side."""

from __future__ import annotations

import re
import textwrap
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, takewhile
from typing import Any, ClassVar, final

import attrs

from combgames.core.arguments import native, require_player
from combgames.core.budget import Budget
from combgames.core.cursor import Cursor
from combgames.core.errors import (
    IllegalMoveError,
    InvalidStateError,
    MoveError,
    UnsupportedGameError,
)
from combgames.core.lazy_moves import GroupedMoves, how_many
from combgames.core.player import Player
from combgames.core.seam import Answer, Change, Past, seam
from combgames.core.state import State
from combgames.core.state_cursor import StateCursor
from combgames.core.steps import (
    KEYPAD,
    Choices,
    Clicks,
    Route,
    Step,
    as_routes,
    finish,
    key_in,
    keys,
)
from combgames.core.text import counted, show, tidy, unreadable
from combgames.drawing import Picture
from combgames.drawing.layout import button, flow, on_card, paragraph, stack
from combgames.games.built_in import BuiltInSeam, BuiltInState, not_a_move, whole_in_move
from combgames.games.heap_picture import with_ending, without_ending
from combgames.games.heaps import MAX_MOVES
from combgames.games.saved_form import PLAYER, Node, list_of, named, save_player
from combgames.games.value_game import ValueGame
from combgames.theory.normal_play import SIDES, require_normal_play, require_partizan, with_turn
from combgames.theory.partizan.value import Value
from combgames.theory.parts import Divisible
from combgames.theory.play import answer_for_sum

MAX_PARTS = 1000

_MOST_HEAPS_PRINTED, _MOST_HEAPS_DRAWN = 12, 8
_MOST_BOARDS = 24  # A board cannot be played unseen, as a heap can.
_MOVE = re.compile(r"([+-]?\d+)(?:\s*[:,;]\s*|\s+-\s+|-|\s+)(\S.*)", re.DOTALL)


@attrs.frozen
class SumMove:
    """A move in a `Sum`, written as the part's number and then its own move: `2: 3 8`.

    Attributes:
        part: The index of the part, from 0.
        move: The move in that part.
    """

    part: int = attrs.field(converter=native)
    move: Any = attrs.field(converter=native)

    def __str__(self) -> str:
        return f"{self.part + 1}: {self.move}"


class _SumMoves(GroupedMoves[SumMove]):
    """The moves of each part in turn. Those of a part may be lazy themselves."""

    __slots__ = ("_by_part",)

    def __init__(self, by_part: list[Sequence[Any]]) -> None:
        super().__init__(map(how_many, by_part))
        self._by_part = by_part

    def __iter__(self) -> Iterator[SumMove]:
        return (SumMove(part, move) for part, moves in enumerate(self._by_part) for move in moves)

    def _in_group(self, part: int, place: int) -> SumMove:
        return SumMove(part, self._by_part[part][place])

    def _find(self, move: object) -> int | None:
        if not isinstance(move, SumMove) or type(move.part) is not int:
            return None
        moves = self._by_part[move.part] if 0 <= move.part < len(self._by_part) else ()
        # A range would walk all its numbers to look for anything but an int.
        if (isinstance(moves, range) and type(move.move) is not int) or move.move not in moves:
            return None
        return self._starts[move.part] + moves.index(move.move)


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
        return _draw(self)

    def clicks(self, move: SumMove) -> Clicks:
        """The part's own routes, after the way to it if it is not drawn."""
        way = () if move.part < _most_drawn(self) else (_OTHER_PART, *keys(move.part + 1))
        routes = as_routes(self.parts[move.part].clicks(move.move))
        return [(*way, *(_within(move.part, target) for target in route)) for route in routes]

    def __str__(self) -> str:
        most = _MOST_HEAPS_PRINTED if self.impartial else _MOST_BOARDS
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
        """The first clicks of every part that is drawn, and the way to the others."""
        parts, drawn = self.state.parts, _most_drawn(self.state)

        def enter(number: int) -> Step:
            return _in_part(number - 1, seam(parts[number - 1]).first_step)

        playable = [number for number, part in enumerate(parts, 1) if not part.is_terminal()]
        choices: Choices = {}
        for number in (n for n in playable if n <= drawn):
            for target, onward in enter(number).choices.items():
                # A move of no clicks is offered as DONE, which here must name its part.
                choices[f"{number}: {target}" if target in KEYPAD else target] = onward
        if others := [n for n in playable if n > drawn]:
            choices[_OTHER_PART] = partial(key_in, "Part", others, enter)
        return Step(choices)

    def check_clicks(self, clicks: Route) -> None:
        for index, part in enumerate(self.state.parts[: _most_drawn(self.state)]):
            if clicks[-1].startswith(prefix := _within(index, "")):
                self._require_move_in(index)
                own = (id.removeprefix(prefix) for id in clicks if id.startswith(prefix))
                seam(part).check_clicks(tuple(own))

    def in_words(self, move: SumMove) -> str:
        return f"{seam(self.state.parts[move.part]).in_words(move.move)}, in part {move.part + 1}"

    def picture_in_game(self, past: Past, show_last: bool) -> Picture:
        # Only since a part last fell in pieces have the parts had their present numbers.
        count = len(self.state.parts)
        since = [*takewhile(lambda step: _count_parts(step[0]) == count, reversed(past))][::-1]
        return _draw(self.state, since, show_last and bool(since))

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


def _moves_in(parts: Sequence[State[Any]]) -> _SumMoves:
    by_part = [part.legal_moves() for part in parts]
    if sum(map(how_many, by_part)) > MAX_MOVES:
        raise InvalidStateError("a position may have at most 9 * 10**18 moves")
    return _SumMoves(by_part)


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


# The picture, in which each part keeps its own targets, with its number in front

_OTHER_PART = "another part"
_WIDTH, _PHONE_WIDTH = 640, 380
_FEW = 3  # parts, which are not too tall in a column
_TITLE = "A sum of games"
_ENDING = "The last move of the whole sum wins"


def _draw(state: Sum, past: Past = (), show_last: bool = False) -> Picture:
    """The parts under their numbers, each as its own share of the `past` moves left it."""
    parts, pictures = state.parts, []
    for index, part in enumerate(parts[: _most_drawn(state)]):
        own = [(before.parts[index], move.move) for before, move in past if move.part == index]
        moved = show_last and past[-1][1].part == index
        pictures.append(without_ending(seam(part).picture_in_game(own, moved)))
    cards = [_card(index, picture) for index, picture in enumerate(pictures)]
    words = [f"Part {n}: {p.description.rstrip('.')}." for n, p in enumerate(pictures, 1)]
    rows = [flow(cards, _WIDTH if len(parts) > _FEW else _PHONE_WIDTH, 12)]
    if (rest := len(parts) - len(pictures)) > 0:
        rows.append(button(_OTHER_PART, f"{rest:,} more …"))
    card = on_card(stack(rows, 8), " ".join([f"{_TITLE}.", *words]))
    return with_ending(card, _TITLE, _ENDING)


def _most_drawn(state: Sum) -> int:
    return _MOST_HEAPS_DRAWN if state.impartial else _MOST_BOARDS


def _card(index: int, picture: Picture) -> Picture:
    targets = [
        attrs.evolve(t, id=_within(index, t.id), label=f"part {index + 1}, {t.label or t.id}")
        for t in picture.targets
    ]
    heading = paragraph(f"part {index + 1}", max(picture.width, 60))
    return stack([heading, attrs.evolve(picture, targets=targets)], 2)


def _within(index: int, target: str) -> str:
    # The keypad comes up only once a part is chosen, so all the parts share it.
    return target if target in KEYPAD else f"{index + 1}: {target}"


def _in_part(index: int, make: Callable[[], Step]) -> Step:
    step = make()
    if not step.choices:
        return finish(SumMove(index, step.move))
    choices = {
        _within(index, target): partial(_in_part, index, onward)
        for target, onward in step.choices.items()
    }
    return Step(choices, prompt=step.prompt)
