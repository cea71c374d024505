"""What `grade` returns."""

from __future__ import annotations

import textwrap
from typing import Any, Generic, TypeVar

import attrs

from combgames.arena._mistake import Mistake, moves_in_words, unbroken
from combgames.arena._seats import SeatGrade
from combgames.core._state import State
from combgames.core._text import counted
from combgames.drawing import Picture, Text
from combgames.drawing._layout import flow, on_card, shortened

S_co = TypeVar("S_co", bound=State[Any], covariant=True)

_SHOWN_MISTAKES = 3
_WIDTH, _COLUMNS, _PITCH = 800, 105, 20
_CARD_WIDTH = 256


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
        ignored_counters: Whether the game has draw counters, which were left out.
        as_first: Whether it can be beaten as `Player.FIRST`.
        as_second: Whether it can be beaten as `Player.SECOND`.
    """

    strategy: str
    positions: int
    mistakes: tuple[Mistake[S_co], ...]
    sampled: bool
    unknown: int
    varies: bool
    ignored_counters: bool
    as_first: SeatGrade[S_co]
    as_second: SeatGrade[S_co]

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
        if self.sampled:
            lines.append("There are too many positions to list, so these come from random games.")
        if self.unknown:
            lines.append(
                f"{counted(self.unknown, 'more position')} could not be solved, so any move "
                "there may be a mistake. A larger nodes= solves more."
            )
        if self.varies:
            lines.append("It uses chance or memory, so another time it may make other mistakes.")
        if self.ignored_counters:
            lines.append("The game was played and judged without its draw counters.")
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
