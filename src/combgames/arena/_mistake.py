"""A move that worsens the result."""

from __future__ import annotations

import re
from itertools import islice
from typing import Any, Generic, TypeVar

import attrs

from combgames.arena._judge import Result
from combgames.arena._positions import Routes
from combgames.core._record import Record
from combgames.core._scene import framed, places, route_on
from combgames.core._state import State
from combgames.core._text import listed
from combgames.drawing import Picture
from combgames.drawing._marks import corners, pointer, route_mark
from combgames.drawing._shapes import RED

S_co = TypeVar("S_co", bound=State[Any], covariant=True)

_SHOWN_MOVES = 3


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
    """

    state: S_co
    move: Any
    better: tuple[Any, ...]
    before: Result | None
    after: Result | None
    error: str | None
    _routes: Routes = attrs.field(eq=False, repr=False)
    _place: int = attrs.field(eq=False, repr=False)

    @property
    def record(self) -> Record[S_co]:
        """How to get to `state`: by a shortest way, unless the positions were sampled."""
        return self._routes.record(self._place)

    @property
    def reason(self) -> str:
        """The mistake in words."""
        player = self.state.player_name(self.state.turn)
        if self.error is not None:
            return f"As {player} it {self.error.rstrip('.')}."
        played = self.state.format_move(self.move)
        better = listed(map(self.state.format_move, self.better), "or", _SHOWN_MOVES)
        advice = f" Better is {better.removesuffix('.')}." if better else ""
        return f"{player} plays {played}, turning a {self.before} into a {self.after}.{advice}"

    def picture(self) -> Picture:
        """The position, with the moves marked, and `reason` and the way there below."""
        board = self.state.picture()
        targets = places(board)
        if self.error is None:
            for move in self.better[:_SHOWN_MOVES]:
                if route := route_on(targets, self.state, move):
                    board = board.adding(*pointer(route))
            if route := route_on(targets, self.state, self.move):
                board = board.adding(*corners(route[-1], RED), *route_mark(route, RED, 4.5))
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


def moves_in_words(record: Record[Any], most: int) -> str:
    """A record's moves on one line."""
    moves = (s.format_move(move) for s, move in zip(record.states, record.moves, strict=False))
    return ", ".join(islice(moves, most)) + (", ..." if record.plies > most else ".")


def unbroken(text: str) -> str:
    """Text in which a move such as "2 3" is never wrapped in the middle."""
    return re.sub(r"(?<=\d) (?=\d)", "\xa0", text)
