"""What is wrong with a game, and where."""

from typing import Any

import attrs

from combgames.core._errors import FormatError
from combgames.core._text import show


class PdnError(FormatError):
    """One game of a PDN file, or one of its variations, cannot be replayed.

    Attributes:
        game: The game's place in its file, from 1.
        line: The line of the fault, from 1.
        cause: What is wrong.
        move: The move as it is written, or None if no move is at fault.
        ply: That move's place in its main line or variation, from 1, or None.
    """

    def __init__(
        self, game: int, line: int, cause: str, move: str | None = None, ply: int | None = None
    ) -> None:
        place = "" if move is None else f", ply {ply}, move {show(move)}"
        super().__init__(f"game {game}, line {line}{place}: {cause}")
        self.game = game
        self.line = line
        self.cause = cause
        self.move = move
        self.ply = ply

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.game, self.line, self.cause, self.move, self.ply)


@attrs.frozen
class Fault:
    """A `PdnError` that does not know its game yet."""

    line: int
    cause: str
    move: str | None = None
    ply: int | None = None

    def in_game(self, game: int) -> PdnError:
        return PdnError(game, self.line, self.cause, self.move, self.ply)
