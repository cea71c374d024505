"""A game's moves with their comments and variations, as users see them."""

from __future__ import annotations

import attrs

from combgames.core._player import Player
from combgames.formats.pdn._errors import PdnError
from combgames.games.checkers._checkers import Checkers
from combgames.games.checkers._move import CheckersMove


@attrs.frozen
class _Annotated:
    notes: tuple[str | int | PdnLine, ...] = attrs.field(kw_only=True, default=())

    @property
    def comments(self) -> tuple[str, ...]:
        """The comments among `notes`, without their braces."""
        return tuple(note for note in self.notes if isinstance(note, str))

    @property
    def nags(self) -> tuple[int, ...]:
        """The numeric annotation glyphs among `notes`: 7 for `$7`."""
        return tuple(note for note in self.notes if isinstance(note, int))

    @property
    def variations(self) -> tuple[PdnLine, ...]:
        """The variations among `notes`."""
        return tuple(note for note in self.notes if isinstance(note, PdnLine))


@attrs.frozen(repr=False)
class PdnMove(_Annotated):
    """A move of a `PdnLine`, or a new position set up in the middle of one.

    Attributes:
        text: What the file says, such as "26x1". It is not compared.
        number: The move number, which a move shares with the reply to it.
        player: Who makes the move. For a set-up, who moves next.
        move: The legal move. None for a set-up, and from the line's `error` on.
        state: The position after it. None from the line's `error` on.
        mark: A mark such as "!?" or "(?)", or "".
        notes: The comments (text), NAGs (numbers) and variations that follow it, in order.
    """

    text: str = attrs.field(eq=False)
    number: int
    player: Player
    move: CheckersMove | None
    state: Checkers | None
    mark: str = ""

    def __repr__(self) -> str:
        return f"<PdnMove {self.text}{self.mark}>"


@attrs.frozen(repr=False)
class PdnLine(_Annotated):
    """The main line of a game, or a variation.

    Attributes:
        start: The position before its first move, or None if that is not known. A variation
            replaces the move before it, or goes on from that move if only that is legal.
        moves: All its moves, even those that cannot be played.
        error: Why it cannot be played to its end, or None.
        notes: The comments (text), NAGs (numbers) and variations before its first move, in order.
    """

    start: Checkers | None
    moves: tuple[PdnMove, ...]
    error: PdnError | None = attrs.field(default=None, eq=False)

    def __repr__(self) -> str:
        return f"<PdnLine {' '.join(move.text + move.mark for move in self.moves)}>"
