"""Entering a move click by click."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, ClassVar, Generic, TypeVar

import attrs

from combgames.core._errors import ArgumentError, IllegalMoveError
from combgames.core._state import State, require_state, require_unfinished
from combgames.core._steps import DIGITS, DONE, Step
from combgames.core._text import listed, show

M = TypeVar("M")


@attrs.frozen(init=False)
class MoveEntry(Generic[M]):
    """A move on its way in, click by click. Every method returns a new entry.

    Live targets lead to the legal moves and nowhere else. A move is complete at its last click,
    unless those clicks also begin another move: then `MoveEntry.DONE` becomes live, and ends it.
    A count too large to draw is keyed in with the targets "(0)" to "(9)" and `DONE`, so the moves
    of an enormous heap are never listed.

    Attributes:
        state: The position in which the move is made.
        selected: The targets that have been clicked, in order. Pass it to resume an entry.

    Raises:
        IllegalMoveError: One of `selected` was not live in its turn.
    """

    DONE: ClassVar[str] = DONE

    state: State[M]
    selected: tuple[str, ...]
    _steps: tuple[Step, ...] = attrs.field(eq=False, repr=False)

    def __init__(self, state: State[M], selected: Iterable[str] = ()) -> None:
        require_state(state)
        if isinstance(selected, str) or not isinstance(selected, Iterable):
            raise ArgumentError(f"selected must be a list of targets, not {show(selected)}")
        clicks, steps = [], [state._first_step()]
        for target in selected:
            steps.append(_after(state, steps[-1], target))
            clicks.append(target)
        self.__attrs_init__(state, tuple(clicks), tuple(steps))

    @property
    def move(self) -> M | None:
        """The move once it is complete, and None until then."""
        move: M | None = self._steps[-1].move
        return move

    @property
    def prompt(self) -> str:
        """What to tell the player where the board cannot, such as the digits so far. Often ""."""
        return self._steps[-1].prompt

    def targets(self) -> tuple[str, ...]:
        """The ids that can be clicked now. Empty once the move is complete or the game is over."""
        return tuple(self._steps[-1].choices)

    def click(self, target: str) -> MoveEntry[M]:
        """The entry after a click on a live target.

        Raises:
            IllegalMoveError: The target is not live.
        """
        step = _after(self.state, self._steps[-1], target)
        return self._at((*self.selected, target), (*self._steps, step))

    def back(self) -> MoveEntry[M]:
        """The entry without its last click. With no clicks, it stays as it is."""
        return self._at(self.selected[:-1], self._steps[:-1]) if self.selected else self

    def pick(self, target: str) -> MoveEntry[M]:
        """A forgiving `click`, as players expect of a board.

        If the target is not live, then picking the last click again takes it back, picking the
        start of another move begins that move, and anything else changes nothing.
        """
        if target in self.targets():
            return self.click(target)
        if self.selected[-1:] == (target,) and target not in DIGITS:
            return self.back()
        fresh = self._at((), self._steps[:1])
        return fresh.click(target) if target in fresh.targets() else self

    def _at(self, selected: tuple[str, ...], steps: tuple[Step, ...]) -> MoveEntry[M]:
        entry: MoveEntry[M] = object.__new__(MoveEntry)
        entry.__attrs_init__(self.state, selected, steps)
        return entry

    def _repr_svg_(self) -> str:
        from combgames.frontend._pictures import to_svg  # which needs this class

        return to_svg(self.state, entry=self)

    def __reduce__(self) -> tuple[Any, ...]:
        return MoveEntry, (self.state, self.selected)


def _after(state: State[Any], step: Step, target: object) -> Step:
    if isinstance(target, str) and target in step.choices:
        return step.choices[target]()
    require_unfinished(state)
    if not step.choices:
        raise IllegalMoveError(f"the move {state.format_move(step.move)} is already complete")
    live = listed(map(repr, step.choices), "or")
    raise IllegalMoveError(f"{show(target)} is not a live target; click {live}")
