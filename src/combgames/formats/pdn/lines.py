"""A checkers game's text and its replay, joined into the lines of a `GameTree`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

import attrs

from combgames.core.game_line import BrokenGameError, GameLine, GameMove, Point
from combgames.core.player import Player
from combgames.core.record import Record
from combgames.formats.pdn.movetext import Branch, Movetext, read_movetext
from combgames.formats.pdn.replay import Replay, replay, replay_game
from combgames.formats.pdn.splitting import Fault, Source
from combgames.games.checkers.game import Checkers
from combgames.games.checkers.move import CheckersMove
from combgames.games.checkers.variant import Variant


@attrs.frozen
class CheckersReading:
    """The moves of a game in a file. `variant` is for a game that names none."""

    source: Source
    variant: Variant | None

    @property
    def records(self) -> tuple[Record[Checkers], ...]:
        return self._replay.records

    @cached_property
    def error(self) -> BrokenGameError | None:
        return self._error(self._replay)

    @cached_property
    def line(self) -> GameLine[Checkers]:
        main, start = self._movetext.main, self.records[0].start if self.records else None
        number = main.number_at(0, 1) if self.source.tag("FEN") else 1
        point = Point(start, number, start.turn if start else Player.FIRST)
        return self._line(main, self._replay, point)

    @cached_property
    def _movetext(self) -> Movetext:
        return read_movetext(self.source)

    @cached_property
    def _replay(self) -> Replay:
        played = replay_game(self.source, self._movetext, self.variant)
        return attrs.evolve(played, fault=self._movetext.fault or played.fault)

    def _error(self, played: Replay) -> BrokenGameError | None:
        return BrokenGameError(self.source.number, *played.fault) if played.fault else None

    def _line(self, branch: Branch, played: Replay, start: Point) -> GameLine[Checkers]:
        moves, point = [], start
        outcomes = _moves_and_states(played)
        for index, step in enumerate(branch.steps):
            move, state = next(outcomes, (None, None))
            if step.kind == "setup":
                number = branch.number_at(index + 1, point.number)
                point = after = Point(state, number, state.turn if state else point.player)
            else:
                after = point.then(state)
            notes = self._notes(step.notes, point, after, step.kind == "setup")
            moves.append(
                GameMove(step.text, point.number, point.player, move, state, step.mark, notes=notes)
            )
            point = after
        first = played.records[0].start if played.records else None
        notes = self._notes(branch.notes, start, start, False)
        return GameLine(first, moves, self._error(played), notes=notes)

    def _notes(
        self, notes: list[str | int | Branch], before: Point, after: Point, is_setup: bool
    ) -> tuple[str | int | GameLine[Checkers], ...]:
        return tuple(
            self._variation(note, before, after, is_setup) if isinstance(note, Branch) else note
            for note in notes
        )

    def _variation(
        self, branch: Branch, before: Point, after: Point, is_setup: bool
    ) -> GameLine[Checkers]:
        """It replaces its move, or goes on from it if that is the more legal."""
        view = self._replay.view
        if before.state is None:
            cause = "the position that this variation starts from is not known"
            fault = Fault(branch.steps[0].line, cause) if branch.steps else None
            return self._line(branch, Replay((), view, fault), before)
        instead = replay(before.state, branch.steps, view)
        if instead.fault and after.state is not None:
            onward = replay(after.state, branch.steps, view)
            if onward.progress > instead.progress:
                return attrs.evolve(self._line(branch, onward, after), onward=True)
        return attrs.evolve(self._line(branch, instead, before), onward=is_setup)


def _moves_and_states(played: Replay) -> Iterator[tuple[CheckersMove | None, Checkers]]:
    """What each step did. A set-up is no move."""
    for index, record in enumerate(played.records):
        if index:
            yield None, record.start
        yield from zip(record.moves, record.states[1:], strict=True)
