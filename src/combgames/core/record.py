"""A game as it was played."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import attrs

from combgames.core.arguments import require_player, require_whole
from combgames.core.errors import ArgumentError, IllegalMoveError, MoveError
from combgames.core.move_string import read_moves, step, steps_for, write_moves
from combgames.core.player import Outcome
from combgames.core.seam import seam
from combgames.core.state import State, announce, game_over, require_state
from combgames.core.text import counted, show

if TYPE_CHECKING:
    from combgames.drawing import Picture

M = TypeVar("M")
S = TypeVar("S", bound=State[Any])
S_co = TypeVar("S_co", bound=State[Any], covariant=True)


@attrs.frozen(init=False, eq=False, repr=False)
class Record(Generic[S_co]):
    """A start and the moves played from it. Every method returns a new record.

    Two records are equal when their starts, moves and outcomes are, whatever each could redo.

    Args:
        start: The first state.
        moves: Moves to play from it, as themselves or as text, or all in one string, such as
            "f5d6c3" or "1. 11-15 23-19". A pass that is the only legal move may be left out.
    """

    # Each step is a move and the state after it; step 0 is the start. Records share the list and
    # only ever append to it, so playing, undoing and redoing take constant time.
    _steps: list[tuple[Any, S_co]]
    _ply: int
    _last: int  # the furthest ply that redo can reach
    _ending: Outcome | None = None  # what `end` put after that ply
    _is_ended: bool = False  # False once the ending is undone

    def __init__(self, start: S_co, moves: Iterable[Any] = ()) -> None:
        require_state(start)
        if isinstance(moves, bytes) or not isinstance(moves, Iterable):
            raise ArgumentError(f"moves must be a list of moves or a string, not {show(moves)}")
        steps: list[tuple[Any, S_co]] = [(None, start)]
        if isinstance(moves, str):
            steps += read_moves(start, moves)
        else:
            for move in moves:
                try:
                    steps += steps_for(steps[-1][1], move)
                except MoveError as error:
                    error.args = (f"ply {len(steps)}: {error}",)
                    raise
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
        return self._ending if self._is_ended else self.state.outcome()

    def describe(self) -> str:
        """One line on how the game stands, such as "X to move" or "O wins: X resigned"."""
        if self._ending and self._is_ended:
            return announce(self.state, self._ending)
        return self.state.describe()

    def play(self, move: Any) -> Record[S_co]:
        """The record with one more move, given as itself or as text. Nothing is left to redo."""
        if self._ending and self._is_ended:
            raise game_over(self._ending)
        new = step(self.state, move)
        steps, ply = self._steps, self._ply + 1
        if len(steps) == ply:
            steps.append(new)
        if steps[ply] is not new:  # Another record, perhaps in another thread, went on from here.
            steps = [*steps[:ply], new]
        return _sharing(steps, ply, ply)

    def end(self, outcome: Outcome) -> Record[S_co]:
        """The record of a game that ends here, by resignation, on time or by agreement.

        The ending is no move, and `state` knows nothing of it. It is one step to undo or redo.

        Raises:
            GameOverError: The game is over already.
        """
        if not isinstance(outcome, Outcome) or not isinstance(outcome.reason, str):
            raise ArgumentError(
                f'expected an Outcome, as in Outcome(Player.FIRST, "O resigned"), '
                f"not {show(outcome)}"
            )
        if outcome.winner is not None:
            require_player("the winner", outcome.winner, ArgumentError)
        if (earlier := self.outcome()) is not None:
            raise game_over(earlier)
        return _sharing(self._steps, self._ply, self._ply, outcome, True)

    def undo(self, plies: int = 1) -> Record[S_co]:
        """The record with its last moves taken back, and first its `end`. They can be redone."""
        here = self._ply + self._is_ended
        return self._at(here - _require_available("undo", plies, here))

    def redo(self, plies: int = 1) -> Record[S_co]:
        """The record with moves that were undone played again, and last its `end`."""
        here, furthest = self._ply + self._is_ended, self._last + (self._ending is not None)
        return self._at(here + _require_available("redo", plies, furthest - here))

    def _at(self, place: int) -> Record[S_co]:
        """The record after so many moves. One past the last is its ending."""
        last = self._last
        return _sharing(self._steps, min(place, last), last, self._ending, place > last)

    def transcript(self) -> str:
        """The moves, numbered by ply, one to a line, and then how the game stands."""
        width = len(str(self._ply))
        lines = [
            f"{ply:>{width}}. {state.player_name(state.turn)}: {state.format_move(move)}"
            for ply, (state, move) in enumerate(self._past(), 1)
        ]
        prefix = "" if self.outcome() else "Unfinished: "
        return "\n".join([*lines, prefix + self.describe()])

    def to_text(self) -> str:
        """The moves as one string that `Record(start, text)` reads, such as "f5d6c3" or "4453"."""
        return write_moves(self.start, self._steps[1 : self._ply + 1])

    def _past(self) -> list[tuple[S_co, Any]]:
        """Each move that was played, after the state that it was played in."""
        return list(zip(self.states, self.moves, strict=False))

    def _texts(self) -> list[str]:
        """Each move that was played, as it is written."""
        return [state.format_move(move) for state, move in self._past()]

    def _scene(self) -> tuple[Picture, str]:
        """The picture of `state` with the last move, and a line on how the game stands."""
        from combgames.core.scene import picture_of

        status = self.describe()
        if not self._ply:
            return picture_of(self.state), status
        past = self._past()
        before, move = past[-1]
        played = f"{before.player_name(before.turn)} played {before.format_move(move)}"
        return seam(self.state).picture_in_game(past, show_last=True), f"{played}. {status}"

    def _repr_svg_(self) -> str:
        from combgames.core.scene import framed

        return framed(*self._scene(), caption=True).to_svg()

    def __str__(self) -> str:
        return self.transcript()

    def __repr__(self) -> str:
        ending = f".end({self._ending!r})" if self._is_ended else ""
        return f"Record({self.start!r}, {self._texts()!r}){ending}"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        return self._played() == other._played()

    def __hash__(self) -> int:
        return hash(self._played())

    def _played(self) -> tuple[object, ...]:
        return self.start, self.moves, self._ending if self._is_ended else None

    def __reduce__(self) -> tuple[Any, ...]:
        return _replay, (self.start, self.moves, self.undone, self._ending, self._is_ended)


class StrategyMoveError(IllegalMoveError):
    """A strategy returned an illegal move. The code and values are those of the game's refusal.

    Attributes:
        strategy: The strategy's name.
        record: The game up to that move.
    """

    def __init__(self, message: str, strategy: str, record: Record[Any]) -> None:
        super().__init__(message)
        self.strategy = strategy
        self.record = record

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.strategy, self.record), vars(self)


def unchecked_record(steps: list[tuple[Any, S]]) -> Record[S]:
    """The record of moves that are known to be legal, each with the state after it.

    The first of the steps is None with the start.
    """
    return _sharing(steps, len(steps) - 1, len(steps) - 1)


def _sharing(
    steps: list[tuple[Any, S]],
    ply: int,
    last: int,
    ending: Outcome | None = None,
    is_ended: bool = False,
) -> Record[S]:
    record: Record[S] = object.__new__(Record)
    record.__attrs_init__(steps, ply, last, ending, is_ended)
    return record


def _replay(
    start: S,
    moves: tuple[Any, ...],
    undone: tuple[Any, ...],
    ending: Outcome | None = None,
    is_ended: bool = False,
) -> Record[S]:
    whole = Record(start, moves + undone)
    return (whole.end(ending) if ending else whole)._at(len(moves) + is_ended)


def _require_available(verb: str, plies: int, available: int) -> int:
    plies = require_whole("plies", plies)
    if plies > available:
        cause = f"only {counted(available, 'move')}" if available else "no move"
        raise ArgumentError(f"there {'are' if available > 1 else 'is'} {cause} to {verb}")
    return plies
