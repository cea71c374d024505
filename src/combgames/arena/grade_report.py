"""What `grade` returns, and how it is told and drawn."""

from __future__ import annotations

import re
import textwrap
from typing import Any, Generic, Literal, TypeAlias, TypeVar, cast

import attrs

from combgames.core.record import Record
from combgames.core.scene import framed, hint_marks, mark_last_move
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.text import counted, listed
from combgames.core.walk import Routes
from combgames.drawing import Picture, Text
from combgames.drawing.layout import flow, on_card, shortened
from combgames.drawing.shapes import RED

S_co = TypeVar("S_co", bound=State[Any], covariant=True)
Result: TypeAlias = Literal["win", "draw", "loss"]

_SHOWN_MOVES = 3
_SHOWN_MISTAKES = 3
_WIDTH, _COLUMNS, _PITCH = 800, 105, 20
_CARD_WIDTH = 256


@attrs.frozen
class Mistake(Generic[S_co]):
    """A move that worsens the result with best play, or a failure to give a legal move.

    In a notebook it displays the position, with the move in red and the better ones in green.

    Attributes:
        state: The position.
        move: The move played, or None after an `error`.
        better: The moves that keep the result. It holds just one in a position with more than
            50 moves, and leaves out any that the budget could not solve.
        before: What the player to move could have had: "win", "draw" or "loss". None only for
            an `error` in a position that could not be solved.
        after: What is left after the move. None after an `error`.
        error: What the strategy did instead of moving, such as "raised KeyError: 3".
        lost: The points of final lead that the move gives away, if `grade` counted them.
    """

    state: S_co
    move: Any
    better: tuple[Any, ...]
    before: Result | None
    after: Result | None
    error: str | None
    _routes: Routes = attrs.field(eq=False, repr=False)
    _place: int = attrs.field(eq=False, repr=False)
    lost: int | None = None

    @property
    def record(self) -> Record[S_co]:
        """How to get to `state`: by a shortest way, unless the positions were sampled."""
        return Record(cast(S_co, self._routes.start), self._routes.moves(self._place))

    @property
    def reason(self) -> str:
        """The mistake in words."""
        player = self.state.player_name(self.state.turn)
        if self.error is not None:
            return f"As {player} it {self.error.rstrip('.')}."
        played = self.state.format_move(self.move)
        better = listed(map(self.state.format_move, self.better), "or", _SHOWN_MOVES)
        advice = f" Better is {better.removesuffix('.')}." if better else ""
        harms = []
        if self.before != self.after or not self.lost:
            harms.append(f"turning a {self.before} into a {self.after}")
        if self.lost:
            harms.append(f"giving away {counted(self.lost, seam(self.state).margin_unit)}")
        return f"{player} plays {played}, {' and '.join(harms)}.{advice}"

    def picture(self) -> Picture:
        """The position, with the moves marked, and `reason` and the way there below."""
        board = self.state.picture()
        if self.error is None:
            for move in self.better[:_SHOWN_MOVES]:
                board = board.adding(*hint_marks(board, self.state, move))
            board = mark_last_move(board, self.state, self.move, RED)
        caption = unbroken(f"{self.reason} {self._directions(8)}")
        return framed(board, caption, caption=True)

    def _repr_svg_(self) -> str:
        return self.picture().to_svg()

    def __str__(self) -> str:
        return f"{self.state}\n{self.reason}\n{self._directions(40)}"

    def _directions(self, most: int) -> str:
        if not self._place:
            return "This is the start."
        return f"To get here: {moves_in_words(self.record, most)}"


@attrs.frozen
class SeatGrade(Generic[S_co]):
    """Whether a strategy can be beaten from the start, playing one side.

    If the game was sampled, only four trial games are played, against an opponent that takes any
    win that it can prove quickly. In a notebook it displays the end of the game that beats it.

    Attributes:
        beaten: True if `record` beats it, False if no opponent can, and None if neither is known.
        record: A game that it loses, or that ends where it crashes or moves illegally. It is a
            shortest one if every position was listed and the strategy keeps no memory.
        reason: What was established, and how.
    """

    beaten: bool | None
    record: Record[S_co] | None
    reason: str

    def _repr_svg_(self) -> str | None:
        return None if self.record is None else self.record._repr_svg_()


@attrs.frozen(repr=False)
class Grade(Generic[S_co]):
    """How a strategy compares with perfect play. It shows itself with its simplest mistakes.

    Attributes:
        strategy: The strategy's name.
        positions: How many positions were graded.
        mistakes: At most one for each position. The simplest come first: those with the fewest
            moves to choose from, then the smallest heaps, then the nearest to the start.
        sampled: Whether the positions are a sample, because there were too many to list.
        unknown: How many more positions were tried, but could not be solved within the budget.
        varies: Whether it drew random numbers or kept a memory, so may play otherwise next time.
        as_first: Whether it can be beaten as `Player.FIRST`.
        as_second: Whether it can be beaten as `Player.SECOND`.
        lost_points: What its mistakes give away in all. None unless `grade` counted points.
    """

    strategy: str
    positions: int
    mistakes: tuple[Mistake[S_co], ...]
    sampled: bool
    unknown: int
    varies: bool
    as_first: SeatGrade[S_co]
    as_second: SeatGrade[S_co]
    lost_points: int | None = None

    @property
    def perfect(self) -> bool | None:
        """True if it never makes a mistake, False if it made one, and None if that is open."""
        if self.mistakes:
            return False
        return None if self.sampled or self.unknown or self.varies else True

    def picture(self) -> Picture:
        """The findings, and the simplest mistakes."""
        cards = [mistake.picture() for mistake in self.mistakes[:_SHOWN_MISTAKES]]
        heading, *findings = self._findings()
        parts = [_text([heading], bold=True), _text(findings)]
        if cards:
            parts += [_text(["The simplest mistakes:"]), flow(map(_small, cards), _WIDTH, 12)]
        return on_card(flow(parts, _WIDTH, 8), " ".join([heading, *findings]), 16)

    def _repr_svg_(self) -> str:
        return self.picture().to_svg()

    def __repr__(self) -> str:
        simplest = [f"The simplest mistake:\n{mistake}" for mistake in self.mistakes[:1]]
        return "\n".join(self._findings() + simplest)

    def _findings(self) -> list[str]:
        lines = [self._heading()]
        if self.lost_points:
            lost = counted(self.lost_points, seam(self.mistakes[0].state).margin_unit)
            each = self.lost_points / self.positions
            lines.append(f"It gave away {lost} in all, or {each:,.2f} a position.")
        if self.sampled:
            lines.append("There are too many positions to list, so these come from random games.")
        if self.unknown:
            lines.append(
                f"{counted(self.unknown, 'more position')} could not be solved, so any move "
                "there may be a mistake. A larger nodes= solves more."
            )
        if self.varies:
            lines.append("It uses chance or memory, so another time it may make other mistakes.")
        for name, seat in ("first", self.as_first), ("second", self.as_second):
            lines.append(f"As {name} player: {seat.reason}")
            if seat.record is not None and seat.record.plies:
                lines[-1] += f" The game: {moves_in_words(seat.record, 12)}"
        return lines

    def _heading(self) -> str:
        if not self.positions:
            return f"{self.strategy} could not be graded in any position."
        found = counted(len(self.mistakes), "mistake") if self.mistakes else "no mistakes"
        if self.sampled:
            where = f"a sample of {counted(self.positions, 'position')}"
        elif self.unknown:
            where = f"{self.positions:,} of the {self.positions + self.unknown:,} positions"
        else:
            where = f"the game's {counted(self.positions, 'position')}"
        return f"{self.strategy} made {found} in {where}."


def _text(sentences: list[str], *, bold: bool = False) -> Picture:
    lines = [
        line
        for sentence in sentences
        for line in textwrap.wrap(unbroken(shortened(sentence, 500)), _COLUMNS - 12 * bold)
    ]
    shapes = [
        Text(0, _PITCH * (row + 0.5), line, anchor="start", bold=bold)
        for row, line in enumerate(lines)
    ]
    return Picture(_WIDTH, _PITCH * len(lines), shapes, background=None)


def _small(card: Picture) -> Picture:
    """A card shrunk to fit three in a row, unless that would make it hard to read."""
    scale = min(1, max(_CARD_WIDTH / card.width, 0.65), _WIDTH / card.width)
    width, height = card.width * scale, card.height * scale
    return Picture(width, height, [card.fitted(0, 0, width, height)], background=None)


def moves_in_words(record: Record[Any], most: int) -> str:
    """A record's moves on one line."""
    return ", ".join(record._texts()[:most]) + (", ..." if record.plies > most else ".")


def unbroken(text: str) -> str:
    """Text in which a move such as "2 3" is never wrapped in the middle."""
    return re.sub(r"(?<=\d) (?=\d)", "\xa0", text)
