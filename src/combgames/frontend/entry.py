"""Entering a move click by click, and showing how far it has come."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, ClassVar, Generic, TypeVar

import attrs

from combgames.core.errors import (
    AmbiguousMoveError,
    ArgumentError,
    IllegalMoveError,
    MoveError,
    UnreadableMoveError,
)
from combgames.core.record import Record
from combgames.core.scene import framed, panel_width, places
from combgames.core.seam import Change, seam
from combgames.core.state import State, require_state, require_unfinished
from combgames.core.steps import DIGITS, DONE, KEYPAD, Step
from combgames.core.text import as_value, listed, show
from combgames.drawing import Picture
from combgames.drawing.layout import button, flow, paragraph, shortened
from combgames.drawing.marks import live_mark, selected_mark, trail
from combgames.drawing.shapes import BLUE, RULE

M = TypeVar("M")


@attrs.frozen(init=False)
class MoveEntry(Generic[M]):
    """A move on its way in, click by click. Every method returns a new entry.

    Live targets lead to the legal moves, by every route, and nowhere else.

    | Game | Clicks | Target ids |
    |---|---|---|
    | `TicTacToe`, `Domineering` | The cell, or both in either order | `"2 3"` |
    | `ConnectFour`, `Kalah` | The column, or the pit | `"4"`, `"South 3"` |
    | `Othello`, `Hex`, a grid game | Each cell of the move, or a button | `"d3"`, `"pass"` |
    | Checkers | The piece, then each landing | `"11"`, `"c3"` |
    | `Subtraction`, `Nim` | A match, with all after it | The move: `"7"`, `"3 8"` |
    | `Octal` | Each end of the run, or a gap | `"heap 1 pin 3"`, `"heap 1 gap 2"` |
    | `Hackenbush`, `ToadsAndFrogs` | The edge, or the animal | `"2"` |
    | `Sum` | Those of the part | `"2: 3 8"` |
    | Your own | One, unless it defines `clicks` | The move's text |

    If one move's clicks begin another's, `MoveEntry.DONE` becomes live, and ends it. Moves with
    the same clicks each become a target, such as "(1) queen". A number is keyed in, with "(0)" to
    "(9)" and `DONE`, after a click on the box of a heap too large to draw, or on "enter a move"
    if a game's moves are a `range` of more than 1,000.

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
        clicks, steps = [], [seam(state).first_step()]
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
        """What to tell the player where the board cannot, such as "Jump again". Often ""."""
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

    def why_not(self, target: str) -> MoveError | None:
        """Why `pick` ignores a target, such as "you must capture". None if it does not."""
        if self.pick(target) != self:
            return None
        try:
            if self.targets() and isinstance(target, str) and target not in KEYPAD:
                with suppress(UnreadableMoveError, AmbiguousMoveError):
                    seam(self.state).check_clicks((*self.selected, target))
            self.click(target)
        except MoveError as error:
            return error
        return None

    def _at(self, selected: tuple[str, ...], steps: tuple[Step, ...]) -> MoveEntry[M]:
        entry: MoveEntry[M] = object.__new__(MoveEntry)
        entry.__attrs_init__(self.state, selected, steps)
        return entry

    def _repr_svg_(self) -> str:
        board, status = Record(self.state)._scene()
        board, panels = with_entry(under_way(board, self), self)
        return framed(board, status, panels, caption=False).to_svg()

    def __reduce__(self) -> tuple[Any, ...]:
        return MoveEntry, (self.state, self.selected)


def _after(state: State[Any], step: Step, target: object) -> Step:
    if isinstance(target, str) and target in step.choices:
        return step.choices[target]()
    require_unfinished(state)
    if not step.choices:
        move = state.format_move(step.move)
        raise IllegalMoveError(
            f"the move {move} is already complete", code="move_complete", values={"move": move}
        )
    live = listed(map(repr, step.choices), "or")
    raise IllegalMoveError(
        f"{show(target)} is not a live target; click {live}",
        code="not_live",
        values={"target": as_value(target), "targets": list(step.choices)},
    )


def describe_move(state: State[M], move: M | str) -> str:
    """A legal move in words, such as "6 matches from heap 1", to follow "Hint:" or "X chose".

    A game of your own gives its `format_move`.

    Raises:
        MoveError: The move is not legal here.
    """
    require_state(state)
    return seam(state).in_words(seam(state).legal(move))


def changes(state: State[M], move: M | str) -> tuple[Change, ...]:
    """What a legal move does on the board, in order: what moved where, went and appeared.

    A piece that is crowned or turned over goes, and another appears. A placed one comes first.

    | Game | Pieces | Places |
    |---|---|---|
    | `TicTacToe`, `ConnectFour`, `Domineering` | mark, disc, domino | Row and column: `"2 3"` |
    | `Othello`, `Hex` | disc, stone | `"d3"` |
    | A grid game | piece, or its own word, and block | `"d3"` |
    | Checkers | man, king | `"11"`, `"c3"` |
    | `Hackenbush`, `ToadsAndFrogs` | edge, toad, frog | `"2"` |
    | Heap games | counter. In a split, the larger part moves to a new next heap | `"heap 1"` |
    | `Kalah` | seed, as each is sown, and then captured | `"South 3"`, `"North store"` |
    | `Sum` | Those of the part | `"2: heap 1"` |
    | Your own | The labels of its picture's targets | Their ids |

    Raises:
        MoveError: The move is not legal here.
    """
    require_state(state)
    return tuple(seam(state).changes(seam(state).legal(move)))


def under_way(board: Picture, entry: MoveEntry[Any]) -> Picture:
    """The board with the piece that is being moved where the clicks have taken it."""
    return seam(entry.state).picture_during(entry.selected) or board


def with_entry(board: Picture, entry: MoveEntry[Any]) -> tuple[Picture, list[Picture]]:
    """The board with its live and selected targets marked, and the panels that go under it."""
    live, placed = set(entry.targets()), places(board)
    targets = [
        attrs.evolve(target, live=target.id in live, selected=target.id in entry.selected)
        for target in board.targets
    ]
    marks = trail([placed[id] for id in entry.selected if id in placed])
    marks += [mark for target in targets if target.selected for mark in selected_mark(target)]
    marks += [mark for target in targets if target.live for mark in live_mark(target)]
    buttons = [_button(id, id in live) for id in _on_offer(entry) if id not in placed]
    width = panel_width(board)
    # A prompt alone is left to the frontend, so that the picture keeps its size through a move.
    panels = [paragraph(entry.prompt, width)] if entry.prompt and buttons else []
    panels += [flow(buttons, width, 4)] if buttons else []
    return attrs.evolve(board.adding(*marks), targets=targets), panels


def _on_offer(entry: MoveEntry[Any]) -> tuple[str, ...]:
    """The live targets. The keypad comes whole, so that its keys stay put during a number."""
    live = entry.targets()
    keying = live and not set(DIGITS).isdisjoint(live + entry.selected[-1:])
    return tuple(dict.fromkeys(KEYPAD + live)) if keying else live


def _button(target: str, live: bool) -> Picture:
    label = target.strip("()") if target in KEYPAD else shortened(target, 40)
    return button(target, label, BLUE if live else RULE, live=live)
