"""The solver's transposition table."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from combgames.core._cursor import NEVER, Cursor

if TYPE_CHECKING:
    from mypy_extensions import i64

_SAMPLE: Final = 256  # positions are weighed once in this many


def bounds(least: i64, most: i64) -> i64:
    """Two bounds on the plies that a player needs to force a win, packed into one integer."""
    return (least << 30) | most


def at_least(packed: i64) -> i64:
    return packed >> 30


def at_most(packed: i64) -> i64:
    return packed & NEVER


UNKNOWN: Final = NEVER  # bounds(0, NEVER)


@final
class Knowledge:
    """What has been proven about positions of one game. Nothing in it is ever a guess.

    Mirror images share a key, and so may positions that differ in whose turn it is. So the
    bounds are kept for "the mover" and "the other player", not for the first and the second.
    """

    def __init__(self, rules_key: object) -> None:
        self.rules_key = rules_key
        self.for_mover: dict[object, int] = {}
        self.for_other: dict[object, int] = {}
        self.weighed: i64 = 0
        self.position_bytes: i64 = 0
        self.held_bytes: i64 = 0

    def look_up(self, key: object, is_mover: bool) -> i64:
        return (self.for_mover if is_mover else self.for_other).get(key, UNKNOWN)

    def store(self, key: object, is_mover: bool, packed: i64) -> None:
        (self.for_mover if is_mover else self.for_other)[key] = packed

    def weigh(self, cursor: Cursor) -> i64:
        """Roughly the bytes that it takes to keep the cursor's position."""
        if self.weighed % _SAMPLE == 0:
            self.position_bytes = cursor.position_bytes()
        self.weighed += 1
        return self.position_bytes
