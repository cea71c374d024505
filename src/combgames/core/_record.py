"""A game as it was played."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

import attrs

from combgames.core._arguments import require_whole
from combgames.core._errors import ArgumentError, MoveError
from combgames.core._player import Outcome
from combgames.core._scene import framed, picture_of
from combgames.core._state import State, require_state
from combgames.core._text import counted, show
from combgames.drawing import Picture

M = TypeVar("M")
S = TypeVar("S", bound=State[Any])
S_co = TypeVar("S_co", bound=State[Any], covariant=True)


@attrs.frozen(init=False, eq=False, repr=False)
class Record(Generic[S_co]):
    """A start and the moves played from it. Every method returns a new record.

    Two records are equal when their starts and moves are, whatever each could redo.

    Args:
        start: The first state.
        moves: Moves to play from it, as themselves or as text.
    """

    # Each step is a move and the state after it; step 0 is the start. Records share the list and
    # only ever append to it, so playing, undoing and redoing take constant time.
    _steps: list[tuple[Any, S_co]]
    _ply: int
    _last: int  # the furthest ply that redo can reach

    def __init__(self, start: S_co, moves: Iterable[Any] = ()) -> None:
        require_state(start)
        if isinstance(moves, str) or not isinstance(moves, Iterable):
            raise ArgumentError(f"moves must be a list of moves, not {show(moves)}")
        steps: list[tuple[Any, S_co]] = [(None, start)]
        for move in moves:
            try:
                steps.append(_step(steps[-1][1], move))
            except MoveError as error:
                raise type(error)(f"ply {len(steps)}: {error}") from None
        self.__attrs_init__(steps, len(steps) - 1, len(steps) - 1)

    @property
    def start(self) -> S_co:
        """The state before the first move."""
        return self._steps[0][1]

    @property
    def state(self) -> S_co:
        """The state after the last move."""
        return self._steps[self._ply][1]

    @property
    def plies(self) -> int:
        """How many moves have been played."""
        return self._ply

    @property
    def moves(self: Record[State[M]]) -> tuple[M, ...]:
        """The moves played, in order."""
        return tuple([move for move, _ in self._steps[1 : self._ply + 1]])

    @property
    def last_move(self: Record[State[M]]) -> M | None:
        """The move that led to `state`, or None at the start."""
        move: M | None = self._steps[self._ply][0]
        return move

    @property
    def undone(self: Record[State[M]]) -> tuple[M, ...]:
        """The moves that `redo` would play again, the next one first."""
        return tuple([move for move, _ in self._steps[self._ply + 1 : self._last + 1]])

    @property
    def states(self) -> tuple[S_co, ...]:
        """Every state from `start` to `state`."""
        return tuple([state for _, state in self._steps[: self._ply + 1]])

    def state_at(self, ply: int) -> S_co:
        """The state after `ply` moves, from 0 to `plies`."""
        return self._steps[require_whole("ply", ply, 0, self._ply)][1]

    def outcome(self) -> Outcome | None:
        """Who won and why, or None if the game is unfinished."""
        return self.state.outcome()

    def play(self, move: Any) -> Record[S_co]:
        """The record with one more move, given as itself or as text. Nothing is left to redo."""
        step = _step(self.state, move)
        steps, ply = self._steps, self._ply + 1
        if len(steps) == ply:
            steps.append(step)
        if steps[ply] is not step:  # Another record, perhaps in another thread, went on from here.
            steps = [*steps[:ply], step]
        return _sharing(steps, ply, ply)

    def undo(self, plies: int = 1) -> Record[S_co]:
        """The record with its last moves taken back. They can be redone."""
        _require_available("undo", plies, self._ply)
        return _sharing(self._steps, self._ply - plies, self._last)

    def redo(self, plies: int = 1) -> Record[S_co]:
        """The record with moves that were undone played again."""
        _require_available("redo", plies, self._last - self._ply)
        return _sharing(self._steps, self._ply + plies, self._last)

    def transcript(self) -> str:
        """The moves, numbered by ply, one to a line, and then how the game stands."""
        width = len(str(self._ply))
        lines = [
            f"{ply:>{width}}. {state.player_name(state.turn)}: {state.format_move(move)}"
            for ply, (state, move) in enumerate(zip(self.states, self.moves, strict=False), 1)
        ]
        prefix = "" if self.state.is_terminal() else "Unfinished: "
        return "\n".join([*lines, prefix + self.state.describe()])

    def _scene(self) -> tuple[Picture, str]:
        """The picture of `state` with the last move, and a line on how the game stands."""
        status = self.state.describe()
        if not self._ply:
            return picture_of(self.state), status
        before, move = self._steps[self._ply - 1][1], self._steps[self._ply][0]
        played = f"{before.player_name(before.turn)} played {before.format_move(move)}"
        return self.state._picture_after(before, move), f"{played}. {status}"

    def _repr_svg_(self) -> str:
        return framed(*self._scene(), caption=True).to_svg()

    def __str__(self) -> str:
        return self.transcript()

    def __repr__(self) -> str:
        moves = [s.format_move(move) for s, move in zip(self.states, self.moves, strict=False)]
        return f"Record({self.start!r}, {moves!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        return self.start == other.start and self.moves == other.moves

    def __hash__(self) -> int:
        return hash((self.start, self.moves))

    def __reduce__(self) -> tuple[Any, ...]:
        return _replay, (self.start, self.moves, self.undone)


def _step(state: S, move: object) -> tuple[Any, S]:
    legal = state._legal(move)
    return legal, state._after(legal)


def _sharing(steps: list[tuple[Any, S]], ply: int, last: int) -> Record[S]:
    record: Record[S] = object.__new__(Record)
    record.__attrs_init__(steps, ply, last)
    return record


def _replay(start: S, moves: tuple[Any, ...], undone: tuple[Any, ...]) -> Record[S]:
    return Record(start, moves + undone).undo(len(undone))


def _require_available(verb: str, plies: int, available: int) -> None:
    if require_whole("plies", plies) > available:
        cause = f"only {counted(available, 'move')}" if available else "no move"
        raise ArgumentError(f"there {'are' if available > 1 else 'is'} {cause} to {verb}")
