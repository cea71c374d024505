"""A game's text and its replay, joined into the lines of a `GameTree`. PDN and PGN share this."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar

import attrs

from combgames.core.game_line import BrokenGameError, GameLine, GameMove, Point
from combgames.core.move_string import Step
from combgames.core.player import Player
from combgames.formats.pdn.movetext import Branch, Movetext, read_movetext
from combgames.formats.pdn.splitting import Fault, Source


class Played(Protocol):
    """How far a line could be played."""

    @property
    def start(self) -> Any: ...

    @property
    def given(self) -> Iterable[list[Step]]:
        """What each written move gave, after any pass that it implies. A set-up is no move."""

    @property
    def fault(self) -> Fault | None: ...


P = TypeVar("P", bound=Played)


@attrs.frozen
class TextReading(ABC, Generic[P]):
    """The moves of a game in a file. A subclass knows the rules, and so can play them."""

    source: Source

    @abstractmethod
    def _play(self, movetext: Movetext) -> P:
        """The main line."""

    @abstractmethod
    def _variation(
        self, branch: Branch, before: Point, after: Point, is_setup: bool
    ) -> GameLine[Any]:
        """A variation that is noted on a move or a set-up, which it replaces or goes on from."""

    @cached_property
    def error(self) -> BrokenGameError | None:
        return self._error(self._movetext.fault or self._replay.fault)

    @cached_property
    def line(self) -> GameLine[Any]:
        main, start = self._movetext.main, self._replay.start
        number = main.number_at(0, 1) if self.source.tag("FEN") else 1
        point = Point(start, number, start.turn if start else Player.FIRST)
        return attrs.evolve(self._line(main, self._replay, point), error=self.error)

    @cached_property
    def _movetext(self) -> Movetext:
        return read_movetext(self.source)

    @cached_property
    def _replay(self) -> P:
        return self._play(self._movetext)

    def _error(self, fault: Fault | None) -> BrokenGameError | None:
        return BrokenGameError(self.source.number, *fault) if fault else None

    def _line(self, branch: Branch, played: P, start: Point) -> GameLine[Any]:
        moves: list[GameMove[Any]] = []
        point, given = start, iter(played.given)
        for index, written in enumerate(branch.steps):
            *passes, (move, state) = next(given, [(None, None)])
            for passed in passes:
                moves.append(point.move_to(*passed))
                point = point.then(passed[1])
            if written.kind == "setup":
                number = branch.number_at(index + 1, point.number)
                point = after = Point(state, number, state.turn if state else point.player)
            else:
                after = point.then(state)
            notes = self._notes(written.notes, point, after, written.kind == "setup")
            text, mark = written.text, written.mark
            moves.append(GameMove(text, point.number, point.player, move, state, mark, notes=notes))
            point = after
        notes = self._notes(branch.notes, start, start, False)
        return GameLine(played.start, moves, self._error(played.fault), notes=notes)

    def _notes(
        self, notes: list[str | int | Branch], before: Point, after: Point, is_setup: bool
    ) -> tuple[str | int | GameLine[Any], ...]:
        return tuple(
            self._variation(note, before, after, is_setup) if isinstance(note, Branch) else note
            for note in notes
        )


def unknown_start(branch: Branch) -> Fault | None:
    """The fault of a variation on a move that could not be played."""
    cause = "the position that this variation starts from is not known"
    return Fault(branch.steps[0].line, cause) if branch.steps else None
