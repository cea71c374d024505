"""Joining a tree of text to the moves that were played, and replaying its variations."""

import re
from collections.abc import Iterator

import attrs

from combgames.core._player import Player
from combgames.formats.pdn._errors import Fault
from combgames.formats.pdn._lines import PdnLine, PdnMove
from combgames.formats.pdn._matching import View
from combgames.formats.pdn._replay import Replay, replay
from combgames.formats.pdn._tree import Branch, Step
from combgames.games.checkers._checkers import Checkers
from combgames.games.checkers._move import CheckersMove


@attrs.frozen
class _Point:
    """A place between two moves: the position if it is known, and whose move comes next."""

    state: Checkers | None
    number: int
    player: Player

    def then(self, state: Checkers | None) -> "_Point":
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
            played.fault.in_game(self.game) if played.fault else None,
            notes=self._notes(branch.notes, start, start),
        )

    def _notes(
        self, notes: list[str | int | Branch], before: _Point, after: _Point
    ) -> tuple[str | int | PdnLine, ...]:
        return tuple(
            self._variation(note, before, after) if isinstance(note, Branch) else note
            for note in notes
        )

    def _variation(self, branch: Branch, before: _Point, after: _Point) -> PdnLine:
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
