"""A game's moves with their comments and variations, as users see them and add to them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any, Literal

import attrs

from combgames.core.arguments import native, require_whole
from combgames.core.errors import (
    ArgumentError,
    FormatError,
    IllegalMoveError,
    MoveError,
    UnsupportedGameError,
    with_code_of,
)
from combgames.core.player import Player
from combgames.core.record import Record
from combgames.core.text import show
from combgames.formats.pdn.replay import Replay, View, replay
from combgames.formats.pdn.splitting import Fault
from combgames.formats.pdn.tokens import MAX_COMMENT_LENGTH, write_comment
from combgames.formats.pdn.tree import MAX_MOVES, MAX_NESTING, Branch, Step
from combgames.games.checkers.checkers import Checkers
from combgames.games.checkers.move import CheckersMove

_MARK = r"|[!?]+|\([!?]+\)"


class PdnError(FormatError):
    """One game of a PDN file, or one of its variations, cannot be replayed.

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
class _Annotated:
    notes: tuple[str | int | PdnLine, ...] = attrs.field(kw_only=True, default=())

    @property
    def comments(self) -> tuple[str, ...]:
        """The comments among `notes`, without their braces."""
        return tuple(note for note in self.notes if isinstance(note, str))

    @property
    def nags(self) -> tuple[int, ...]:
        """The numeric annotation glyphs among `notes`: 7 for `$7`."""
        return tuple(note for note in map(native, self.notes) if isinstance(note, int))

    @property
    def variations(self) -> tuple[PdnLine, ...]:
        """The variations among `notes`."""
        return tuple(note for note in self.notes if isinstance(note, PdnLine))


@attrs.frozen(repr=False)
class PdnMove(_Annotated):
    """A move of a `PdnLine`, or a new position set up in the middle of one.

    Attributes:
        text: What the file says, such as "26x1". It is not compared.
        number: The move number, which a move shares with the reply to it.
        player: Who makes the move. For a set-up, who moves next.
        move: The legal move. None for a set-up, and from the line's `error` on.
        state: The position after it. None from the line's `error` on.
        mark: A mark such as "!?" or "(?)", or "".
        notes: The comments (text), NAGs (numbers) and variations that follow it, in order.
    """

    text: str = attrs.field(eq=False)
    number: int
    player: Player
    move: CheckersMove | None
    state: Checkers | None
    mark: str = ""

    def __repr__(self) -> str:
        return f"<PdnMove {self.text}{self.mark}>"


@attrs.frozen(repr=False)
class PdnLine(_Annotated):
    """The main line of a game, or a variation.

    Attributes:
        start: The position before its first move, or None if that is not known. A variation
            replaces the move before it, or goes on from that move if only that is legal.
        moves: All its moves, even those that cannot be played.
        error: Why it cannot be played to its end, or None.
        notes: The comments (text), NAGs (numbers) and variations before its first move, in order.
    """

    start: Checkers | None
    moves: tuple[PdnMove, ...]
    error: PdnError | None = attrs.field(default=None, eq=False)

    @classmethod
    def from_record(cls, record: Record[Checkers]) -> PdnLine:
        """A record's moves as a line with no notes yet, such as a variation to `annotate`."""
        if not isinstance(record, Record):
            raise ArgumentError(f"expected a Record, not {show(record)}")
        start = record.start
        if not isinstance(start, Checkers):
            raise UnsupportedGameError(
                f"PDN holds games of Checkers, not of {type(start).__name__}: save it with to_json"
            )
        if record.plies > MAX_MOVES:
            raise ArgumentError(f"a game in PDN has at most {MAX_MOVES:,} plies")
        moves, point = [], _Point(start, 1, start.turn)
        for move, state in zip(record.moves, record.states[1:], strict=True):
            moves.append(PdnMove(str(move), point.number, point.player, move, state))
            point = point.then(state)
        return cls(start, tuple(moves))

    def annotate(
        self,
        ply: int,
        comment: str | None = None,
        *,
        mark: str | None = None,
        variation: Iterable[CheckersMove | str] | Record[Checkers] | PdnLine | None = None,
    ) -> PdnLine:
        """This line with more notes on one move. The arguments are those of `PdnGame.annotate`."""
        if self.error is not None:
            raise self.error.with_traceback(None)
        played = [index for index, move in enumerate(self.moves) if move.move is not None]
        ply = require_whole("ply", ply, 0, len(played))
        notes: list[str | PdnLine] = [] if comment is None else [_require_comment(comment)]
        if ply == 0:
            if mark is not None or variation is not None:
                raise ArgumentError(
                    "a mark or a variation belongs to a move, and the first is ply 1"
                )
            return attrs.evolve(self, notes=(*self.notes, *notes))
        index = played[ply - 1]
        move = self.moves[index]
        if variation is not None:
            before = self.moves[index - 1].state if index else self.start
            notes.append(_alternative(variation, _Point(before, move.number, move.player)))
        mark = move.mark if mark is None else _require_mark(mark)
        move = attrs.evolve(move, mark=mark, notes=(*move.notes, *notes))
        return attrs.evolve(self, moves=(*self.moves[:index], move, *self.moves[index + 1 :]))

    def __repr__(self) -> str:
        return f"<PdnLine {' '.join(move.text + move.mark for move in self.moves)}>"


@attrs.frozen
class _Point:
    """A place between two moves: the position if it is known, and whose move comes next."""

    state: Checkers | None
    number: int
    player: Player

    def then(self, state: Checkers | None) -> _Point:
        return _Point(state, self.number + (self.player is Player.SECOND), self.player.other)


@attrs.frozen
class Annotator:
    """Makes the lines of the game with a given number."""

    game: int
    view: View

    def main_line(self, branch: Branch, played: Replay, is_set_up: bool) -> PdnLine:
        start = played.records[0].start if played.records else None
        number = _written_number(branch.steps, 0, 1) if is_set_up else 1
        player = start.turn if start else Player.FIRST
        return self._line(branch, played, _Point(start, number, player))

    def _line(self, branch: Branch, played: Replay, start: _Point) -> PdnLine:
        moves, point = [], start
        outcomes = _moves_and_states(played)
        for index, step in enumerate(branch.steps):
            move, state = next(outcomes, (None, None))
            if step.kind == "setup":
                number = _written_number(branch.steps, index + 1, point.number)
                point = after = _Point(state, number, state.turn if state else point.player)
            else:
                after = point.then(state)
            notes = self._notes(step.notes, point, after)
            moves.append(
                PdnMove(step.text, point.number, point.player, move, state, step.mark, notes=notes)
            )
            point = after
        return PdnLine(
            played.records[0].start if played.records else None,
            tuple(moves),
            PdnError(self.game, *played.fault) if played.fault else None,
            notes=self._notes(branch.notes, start, start),
        )

    def _notes(
        self, notes: list[str | int | Branch], before: _Point, after: _Point
    ) -> tuple[str | int | PdnLine, ...]:
        return tuple(
            self.variation(note, before, after) if isinstance(note, Branch) else note
            for note in notes
        )

    def variation(self, branch: Branch, before: _Point, after: _Point) -> PdnLine:
        if before.state is None:
            cause = "the position that this variation starts from is not known"
            fault = Fault(branch.steps[0].line, cause) if branch.steps else None
            return self._line(branch, Replay((), self.view, fault), before)
        instead = replay(before.state, branch.steps, self.view)
        if instead.fault and after.state is not None:
            onward = replay(after.state, branch.steps, self.view)
            if onward.progress > instead.progress:
                return self._line(branch, onward, after)
        return self._line(branch, instead, before)


def _moves_and_states(played: Replay) -> Iterator[tuple[CheckersMove | None, Checkers]]:
    """What each step did. A set-up is no move."""
    for index, record in enumerate(played.records):
        if index:
            yield None, record.start
        yield from zip(record.moves, record.states[1:], strict=True)


def _written_number(steps: list[Step], index: int, otherwise: int) -> int:
    """Only the file knows how far into a game a set-up comes."""
    written = steps[index].number if index < len(steps) else None
    digits = re.match(r"\d{1,4}(?!\w)", written or "")
    return int(digits[0]) if digits else otherwise


def _alternative(variation: Any, before: _Point) -> PdnLine:
    """A caller's variation, made as the reader will make it again, with the game's numbers."""
    assert before.state is not None
    # Like a line in a file, it may go on past a draw that nobody claims.
    start = Checkers(before.state.variant, before.state.fen(), draws=False)
    if not isinstance(variation, PdnLine):
        record = variation if isinstance(variation, Record) else Record(start, variation)
        variation = PdnLine.from_record(record)
    branch, given = _branch(variation, 1), variation.start
    if given is None or (given.variant, given.fen()) != (start.variant, start.fen()):
        raise ArgumentError(
            f"a variation replaces its move, so it must start from {start.fen()} "
            f"in {start.variant.name}, not from {show(given)}"
        )
    if not branch.steps:
        raise ArgumentError("a variation needs at least one move")
    line = Annotator(0, View.USUAL).variation(branch, before, before.then(None))
    if line.error is not None:
        raise _refusal(line, line.error)
    return line


def _refusal(line: PdnLine, fault: PdnError) -> IllegalMoveError:
    """Why a line breaks off. Its error holds only the sentence, so the game is asked again."""
    message, text = f"ply {fault.ply}: {fault.cause}", fault.move or ""
    error = IllegalMoveError(message, code="illegal", values={"move": text})
    reached = [state for state in (line.start, *(move.state for move in line.moves)) if state]
    try:
        Checkers(reached[-1].variant, reached[-1].fen(), draws=False).play(text)
    except MoveError as cause:
        return with_code_of(cause, error)
    return error


def _branch(line: PdnLine, depth: int) -> Branch:
    """A line as text again. It may have been built by hand, so all of it is checked."""
    if line.error is not None:
        raise line.error.with_traceback(None)
    if depth > MAX_NESTING:
        raise ArgumentError(f"variations nest at most {MAX_NESTING} deep")
    branch = Branch([_note(note, depth) for note in line.notes])
    for move in line.moves:
        kind: Literal["move", "setup"] = "setup" if move.text.startswith("/") else "move"
        text = move.text if move.move is None else str(move.move)
        notes = [_note(note, depth) for note in move.notes]
        branch.steps.append(Step(kind, text, 0, str(move.number), _require_mark(move.mark), notes))
    return branch


def _note(note: object, depth: int) -> str | int | Branch:
    if isinstance(note, PdnLine):
        return _branch(note, depth + 1)
    if isinstance(note, str):
        return _require_comment(note)
    return require_whole("a NAG", note, 0, 999_999_999)


def _require_comment(comment: object) -> str:
    """A caller's comment, as it will be read back."""
    if not isinstance(comment, str) or re.search("[\ud800-\udfff]", comment):
        raise ArgumentError(f"a comment must be text that UTF-8 can hold, not {show(comment)}")
    text = re.sub("\r\n?|[\x85\u2028\u2029]", "\n", comment).strip()
    if len(write_comment(text)) > MAX_COMMENT_LENGTH + len("{}"):
        raise ArgumentError(f"a comment has at most {MAX_COMMENT_LENGTH:,} characters")
    return text


def _require_mark(mark: object) -> str:
    if not isinstance(mark, str) or not re.fullmatch(_MARK, mark):
        raise ArgumentError(
            f"a mark is made of ! and ?, as in '?!', or is '' for none, not {show(mark)}"
        )
    return str(mark)
