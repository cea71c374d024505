"""Squares, pieces and moves, as users see them."""

import attrs

from combgames.core.arguments import native
from combgames.core.player import Player


@attrs.frozen(order=True)
class Square:
    """A playing square, on a board seen from White's side.

    Attributes:
        row: The row, from 0 at the top.
        column: The column, from 0 at the left.
        name: The square in the game's notation, such as "11" or "c3".
    """

    row: int = attrs.field(converter=native)
    column: int = attrs.field(converter=native)
    name: str

    def __str__(self) -> str:
        return self.name


@attrs.frozen
class Piece:
    """A man or a king.

    Attributes:
        player: Its owner.
        king: Whether it has been crowned.
    """

    player: Player
    king: bool


@attrs.frozen(repr=False)
class CheckersMove:
    """A whole turn: a step, or a capture with all its jumps. Its text gives the full route.

    Attributes:
        route: The square that the piece leaves, then each square that it lands on.
        captured: The squares of its victims, in the order that it jumps them.
        sign: What is written between the squares: "-", "x" or ":".
    """

    route: tuple[Square, ...]
    captured: tuple[Square, ...] = ()
    sign: str = "-"

    @property
    def start(self) -> Square:
        """The square that the piece leaves."""
        return self.route[0]

    @property
    def end(self) -> Square:
        """The square that it stops on, which may be `start`."""
        return self.route[-1]

    def __str__(self) -> str:
        return self.sign.join(map(str, self.route))

    def __repr__(self) -> str:
        return f"<CheckersMove {self}>"
