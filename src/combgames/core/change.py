"""What a move does to the pieces, for a frontend to animate."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from combgames.core.player import Player

Pieces: TypeAlias = Mapping[str, tuple[str, Player | None]]  # by place: each one's name and owner


class Change(NamedTuple):
    """One thing that happens on the board in a move.

    Attributes:
        kind: "moved", "went" or "appeared".
        piece: What it happens to, such as "man", "king", "disc" or "counter".
        player: The piece's owner, or None if it is nobody's.
        places: Where, as the game names places. If it moved, each place on its way. A domino
            has both its cells.
        number: How many such pieces. Only a heap has more than one.
    """

    kind: Literal["moved", "went", "appeared"]
    piece: str
    player: Player | None
    places: tuple[str, ...]
    number: int = 1


def differences(before: Pieces, after: Pieces) -> list[Change]:
    """What went and then what appeared. A piece that was turned over does both."""
    went = [Change("went", *p, (at,)) for at, p in before.items() if after.get(at) != p]
    came = [Change("appeared", *p, (at,)) for at, p in after.items() if before.get(at) != p]
    return went + came
