"""A black or a white stone, as Othello and Hex draw it."""

from combgames.core.player import Player
from combgames.drawing import Circle, Shape

# The rim, the face and the gleam.
_PAINTS = {
    Player.FIRST: ("#0e0d10", "#26242b", "#ffffff12"),
    Player.SECOND: ("#7d7768", "#f1ede2", "#ffffffb0"),
}


def stone(player: Player, x: float, y: float, radius: float) -> list[Shape]:
    rim, face, gleam = _PAINTS[player]
    return [
        Circle(x, y, radius, fill=face, stroke=rim, thickness=max(radius / 16, 1)),
        Circle(x, y, 0.68 * radius, fill=gleam),
    ]


def newest_mark(x: float, y: float, radius: float) -> Shape:
    """A dot on the stone that has just been played."""
    return Circle(x, y, 0.3 * radius, fill="#f0512e", stroke="#fffdf7", thickness=radius / 12)
