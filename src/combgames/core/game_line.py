"""A line of play with its notes: what a `GameTree` is made of.

A variation is a line too. It is kept among the notes of the move that it replaces.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import Any, Generic, NamedTuple, Self, TypeAlias, TypeVar

import attrs

from combgames.core.arguments import native, require_whole
from combgames.core.errors import ArgumentError, FormatError, MoveError
from combgames.core.player import Player
from combgames.core.record import Record, unchecked_record
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.text import show

S = TypeVar("S", bound=State[Any])
S_co = TypeVar("S_co", bound=State[Any], covariant=True)

Properties: TypeAlias = tuple[tuple[str, tuple[str, ...]], ...]

MAX_NESTING = 64  # variations within variations
MAX_COMMENT_LENGTH = 100_000
MAX_NAG = 999_999_999
MARK = r"|[!?]{1,99}|\([!?]{1,99}\)"

_RUN = 64  # moves


class BrokenGameError(FormatError):
    """One game of a file, or one of its variations, cannot be replayed.

    Attributes:
        game: The game's place in its file, from 1.
        line: The line of the fault, from 1.
        cause: What is wrong.
        move: The move as it is written, or None if no move is at fault.
        ply: That move's place in its main line or variation, from 1, or None.
    """

    def __init__(
        self, game: int, line: int, cause: str, move: str | None = None, ply: int | None = None
    ) -> None:
        place = "" if move is None else f", ply {ply}, move {show(move)}"
        super().__init__(f"game {game}, line {line}{place}: {cause}")
        self.game = game
        self.line = line
        self.cause = cause
        self.move = move
        self.ply = ply

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.game, self.line, self.cause, self.move, self.ply)


@attrs.frozen
class _Annotated(Generic[S_co]):
    notes: tuple[str | int | GameLine[S_co], ...] = attrs.field(kw_only=True, default=())
    properties: Properties = attrs.field(kw_only=True, default=())

    @property
    def comments(self) -> tuple[str, ...]:
        """The comments among `notes`."""
        return tuple(note for note in self.notes if isinstance(note, str))

    @property
    def nags(self) -> tuple[int, ...]:
        """The numeric annotation glyphs among `notes`: 7 for `$7`."""
        return tuple(note for note in map(native, self.notes) if isinstance(note, int))

    @property
    def variations(self) -> tuple[GameLine[S_co], ...]:
        """The variations among `notes`."""
        return tuple(note for note in self.notes if isinstance(note, GameLine))

    def _in_words(self) -> list[str]:
        """All that is noted here but the variations, as a reader of PDN or SGF would see it."""
        return [*self.comments, *(f"${nag}" for nag in self.nags), *self._properties_in_words()]

    def _properties_in_words(self) -> list[str]:
        return [name + "".join(f"[{v}]" for v in values) for name, values in self.properties]

    def _adding(self, *notes: str | int | GameLine[Any]) -> Self:
        return attrs.evolve(self, notes=(*self.notes, *notes))


@attrs.frozen(repr=False)
class GameMove(_Annotated[S_co]):
    """A move of a `GameLine`, or a new position set up in the middle of one.

    Attributes:
        text: The move as it is written, such as "26x1". It is not compared.
        number: The number of its turn. A move shares it with any extra moves, and with the reply.
        player: Who makes the move. For a set-up, who moves next.
        move: The legal move. None for a set-up, and from the line's `error` on.
        state: The position after it. None from the line's `error` on.
        mark: A mark such as "!?" or "(?)", or "".
        notes: The comments (text), NAGs (numbers) and variations that follow it, in order.
        properties: What else an SGF file says here, as pairs of a name and its values.
    """

    text: str = attrs.field(eq=False)
    number: int
    player: Player
    move: Any
    state: S_co | None
    mark: str = ""

    @property
    def _is_setup(self) -> bool:
        return self.move is None and self.state is not None

    def _after(self) -> Point:
        """The place that it leads to. A set-up is nobody's turn."""
        here = Point(self.state, self.number, self.player)
        return here if self._is_setup else here.then(self.state)

    def _numbered(self) -> str:
        """Its number as players write it: "3." for the first player, "3..." for the other."""
        return f"{self.number}{'.' if self.player is Player.FIRST else '...'}"

    def __repr__(self) -> str:
        return f"<GameMove {self.text}{self.mark}>"


@attrs.frozen
class _Moves:
    """A line's moves in short runs. An edit makes one run anew, and shares the others."""

    runs: tuple[tuple[GameMove[Any], ...], ...]
    setups: tuple[int, ...]  # the indices of those that are no legal move

    def __len__(self) -> int:
        return (len(self.runs) - 1) * _RUN + len(self.runs[-1]) if self.runs else 0

    def __iter__(self) -> Iterator[GameMove[Any]]:
        return chain.from_iterable(self.runs)

    def __getitem__(self, index: int) -> GameMove[Any]:
        return self.runs[index // _RUN][index % _RUN]

    def put(self, index: int, move: GameMove[Any]) -> _Moves:
        """These moves with one replaced, or with one more at the end."""
        which, place = divmod(index, _RUN)
        run = self.runs[which] if which < len(self.runs) else ()
        run = (*run[:place], move, *run[place + 1 :])
        return _Moves((*self.runs[:which], run, *self.runs[which + 1 :]), self.setups)


def _in_runs(moves: Iterable[GameMove[Any]]) -> _Moves:
    if isinstance(moves, _Moves):
        return moves
    each = tuple(moves)
    runs = tuple(each[start : start + _RUN] for start in range(0, len(each), _RUN))
    return _Moves(runs, tuple([index for index, move in enumerate(each) if move.move is None]))


@attrs.frozen(repr=False)
class GameLine(_Annotated[S_co]):
    """The main line of a game, or a variation.

    Attributes:
        start: The position before its first move, or None if that is not known.
        error: Why it cannot be played to its end, or None.
        onward: Whether it is a variation that goes on from the move that has it, and so does not
            replace that move.
        notes: The comments (text), NAGs (numbers) and variations before its first move, in order.
        properties: What else an SGF file says there, as pairs of a name and its values.
    """

    start: S_co | None
    _moves: _Moves = attrs.field(converter=_in_runs)
    error: BrokenGameError | None = attrs.field(default=None, eq=False)
    onward: bool = attrs.field(default=False, kw_only=True)

    @staticmethod
    def from_record(record: Record[S]) -> GameLine[S]:
        """A record's moves as a line with no notes yet, such as a variation to `annotate`."""
        if not isinstance(record, Record):
            raise ArgumentError(f"expected a Record, not {show(record)}")
        moves, point = [], Point.first(record.start)
        for move, state in zip(record.moves, record.states[1:], strict=True):
            moves.append(point.move_to(move, state))
            point = point.then(state)
        return GameLine(record.start, moves)

    @cached_property
    def moves(self) -> tuple[GameMove[S_co], ...]:
        """All its moves, even those that cannot be played."""
        return tuple(self._moves)

    @cached_property
    def records(self) -> tuple[Record[S_co], ...]:
        """A record from its start, and one from each set-up. It raises the line's `error`."""
        self._require_whole()
        stretches: list[list[tuple[Any, Any]]] = [[(None, self.start)]]
        for move in self._moves:
            if move.move is None:
                stretches.append([])
            stretches[-1].append((move.move, move.state))
        return tuple(map(unchecked_record, stretches))

    def annotate(
        self,
        ply: int,
        comment: str | None = None,
        *,
        mark: str | None = None,
        variation: Iterable[Any] | Record[Any] | GameLine[Any] | None = None,
    ) -> GameLine[S_co]:
        """This line with more notes on a move. The arguments are those of `GameTree.annotate`."""
        self._require_whole()
        setups = self._moves.setups
        steps = require_whole("ply", ply, 0, len(self._moves) - len(setups))
        if steps == 0 and (mark is not None or variation is not None):
            raise ArgumentError("a mark or a variation belongs to a move, and the first is ply 1")
        for setup in setups:
            steps += setup < steps
        holder = self._holder(steps)
        if comment is not None:
            holder = holder._adding(require_comment(comment))
        if variation is not None:
            holder = holder._adding(_alternative(variation, self._point(steps - 1), holder.number))
        if mark is not None:
            holder = attrs.evolve(holder, mark=require_mark(mark))
        return self._with_holder(steps, holder)

    def _require_whole(self) -> None:
        if self.error is not None:
            raise self.error.with_traceback(None)

    def _holder(self, steps: int) -> Any:
        """What has the notes after so many moves and set-ups: the last of them, or the line."""
        return self._moves[steps - 1] if steps else self

    def _with_holder(self, steps: int, holder: Any) -> GameLine[S_co]:
        return attrs.evolve(self, moves=self._moves.put(steps - 1, holder)) if steps else holder

    def _point(self, steps: int) -> Point:
        """The place after so many moves and set-ups."""
        if steps:
            return self._moves[steps - 1]._after()
        return Point.first(self.start, self._moves[0].number if self._moves else 1)

    def __repr__(self) -> str:
        return f"<GameLine {' '.join(move.text + move.mark for move in self._moves)}>"


class Point(NamedTuple):
    """A place between two moves: the position if it is known, and whose move comes next."""

    state: Any
    number: int
    player: Player

    @staticmethod
    def first(start: State[Any] | None, number: int = 1) -> Point:
        return Point(start, number, Player.FIRST if start is None else start.turn)

    def then(self, state: State[Any] | None) -> Point:
        """The place after a move. The number goes up when the first player's turn comes again."""
        player = self.player.other if state is None else state.turn
        is_next = self.player is Player.SECOND and player is Player.FIRST
        return Point(state, self.number + is_next, player)

    def move_to(self, move: Any, after: S) -> GameMove[S]:
        return GameMove(self.state.format_move(move), self.number, self.player, move, after)

    def play(self, move: object) -> GameMove[Any]:
        """A move from here, checked."""
        game = seam(self.state)
        legal = game.legal(move)
        return self.move_to(legal, game.after(legal))


def each_line(line: GameLine[S]) -> Iterator[tuple[GameLine[S], int]]:
    """A line and all the variations within it, each with how deep it lies."""
    waiting = [(line, 0)]
    while waiting:
        line, depth = waiting.pop()
        yield line, depth
        holders: list[_Annotated[S]] = [line, *line._moves]
        waiting += [(v, depth + 1) for held in holders if held.notes for v in held.variations]


def _alternative(variation: Any, before: Point, number: int) -> GameLine[Any]:
    """A caller's variation, with the game's own positions and numbers."""
    if not isinstance(variation, GameLine):
        record = variation if isinstance(variation, Record) else Record(before.state, variation)
        variation = GameLine.from_record(record)
    variation._require_whole()
    # A position that was set up by hand need not have the game's history.
    given, needed = (seam(state).position_alone() for state in (variation.start, before.state))
    if given != needed:
        raise ArgumentError(
            f"a variation replaces its move, so it must start from {before.state!r}, "
            f"not from {show(variation.start)}"
        )
    if not variation.moves:
        raise ArgumentError("a variation needs at least one move")
    return replayed(attrs.evolve(variation, onward=False), before._replace(number=number))


def replayed(line: GameLine[S], start: Point, depth: int = 1) -> GameLine[S]:
    """A line played again from a place. It may have been built by hand, so all of it is checked."""
    line._require_whole()
    if depth > MAX_NESTING:
        raise ArgumentError(f"variations nest at most {MAX_NESTING} deep")

    def checked(note: Any, before: Point, after: Point) -> str | int | GameLine[S]:
        if isinstance(note, GameLine):
            return replayed(note, after if note.onward else before, depth + 1)
        if isinstance(note, str):
            return require_comment(note)
        return require_whole("a NAG", note, 0, MAX_NAG)

    moves, point = [], start
    for ply, old in enumerate(line.moves, 1):
        try:
            new = old if old._is_setup else point.play(old.text if old.move is None else old.move)
        except MoveError as error:
            error.args = (f"ply {ply}: {error}",)
            raise
        after = new._after()
        notes = tuple(checked(note, point, after) for note in old.notes)
        mark = require_mark(old.mark)
        moves.append(attrs.evolve(new, mark=mark, notes=notes, properties=old.properties))
        point = after
    notes = tuple(checked(note, start, start) for note in line.notes)
    return attrs.evolve(line, start=start.state, moves=moves, notes=notes)


def require_comment(comment: object) -> str:
    """A caller's comment, as it will be read back from a file."""
    if not isinstance(comment, str) or re.search("[\ud800-\udfff]", comment):
        raise ArgumentError(f"a comment must be text that UTF-8 can hold, not {show(comment)}")
    text = re.sub("\r\n?|[\x85\u2028\u2029]", "\n", comment).strip()
    if len(text) > MAX_COMMENT_LENGTH:
        raise ArgumentError(f"a comment has at most {MAX_COMMENT_LENGTH:,} characters")
    return text


def require_mark(mark: object) -> str:
    if not isinstance(mark, str) or not re.fullmatch(MARK, mark):
        raise ArgumentError(
            f"a mark is made of ! and ?, as in '?!', or is '' for none, not {show(mark)}"
        )
    return str(mark)
