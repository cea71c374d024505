"""What the heap games share: their limits, their ending and their drawing as text."""

import operator
import textwrap
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from combgames.core._arguments import require_whole
from combgames.core._errors import IllegalMoveError, InvalidStateError
from combgames.core._player import Outcome, Player
from combgames.core._state import State
from combgames.core._text import show
from combgames.theory._rules import MAX_COUNTERS, read_list

MAX_HEAPS = 100_000
MAX_MOVES = 9 * 10**18  # len() goes no higher than 2**63
MAX_LISTED_MOVES = 256  # a position with more has lazy moves
MAX_CACHED_HEAPS = 32  # and so has one with more heaps

OPPONENT = {player: player.other for player in Player}  # quicker than the property

_COUNTLESS = 10**30
_MAX_DRAWN_COUNTERS = 200
_COUNTERS_PER_LINE = 50
_MAX_DRAWN_HEAPS = 30


def read_heaps(heaps: object) -> tuple[int, ...]:
    """Heap sizes from outside, checked."""
    sizes = tuple(
        require_whole(f"heap {number}", size, 0, MAX_COUNTERS, InvalidStateError)
        for number, size in enumerate(read_list("heaps", heaps, MAX_HEAPS, InvalidStateError), 1)
    )
    if sum(sizes) > MAX_COUNTERS:
        raise InvalidStateError(f"the heaps may total at most 10**18, not {sum(sizes):,}")
    return sizes


def count_positions(heaps: Sequence[int]) -> int:
    """How many positions the heaps can shrink to, or 10**30 if that is fewer."""
    positions = 1
    for size in heaps:
        positions = min(positions * (size + 1), _COUNTLESS)
    return positions


def slot_setter(game: type, field: str) -> Callable[[Any, Any], None]:
    """The quickest way to fill a field of a new frozen state, for values that need no check."""
    setter: Callable[[Any, Any], None] = vars(game)[field].__set__
    return setter


def whole_in_move(name: str, value: Any) -> int:
    """A number in a move, of any size: the rules have better words for one out of range."""
    if not isinstance(value, bool):
        with suppress(TypeError):
            return operator.index(value)
    raise IllegalMoveError(f"{name} must be a whole number, not {show(value)}")


def why_not_from(heaps: Sequence[int], heap: int, count: int) -> str | None:
    """Why `count` counters cannot come from a heap, whatever the game."""
    if not 0 <= heap < len(heaps):
        there = "only heap 1" if len(heaps) == 1 else f"heaps 1 to {len(heaps)}"
        return f"there is no heap {show(heap + 1)}: the game has {there}"
    if heaps[heap] == 0:
        return f"heap {heap + 1} is empty"
    if count > heaps[heap]:
        return f"heap {heap + 1} has only {heaps[heap]}"
    return None


def last_move_outcome(state: State[Any], misere: bool, emptied: bool) -> Outcome:
    """The end of a heap game, in which the player to move cannot."""
    if emptied:
        reason = f"{state.player_name(state.turn.other)} took the last one"
    else:
        reason = f"{state.player_name(state.turn)} has no move"
    if misere:
        return Outcome(state.turn, f"{reason}, which {'loses' if emptied else 'wins'} in misère")
    return Outcome(state.turn.other, reason)


def draw_heap(label: str, size: int) -> str:
    """A label, then the counters as strokes in fives, unless they are too many to count by eye."""
    if not 0 < size <= _MAX_DRAWN_COUNTERS:
        return label
    fives = " ".join("|" * min(5, size - drawn) for drawn in range(0, size, 5))
    lines = textwrap.wrap(fives, _COUNTERS_PER_LINE * 6 // 5)
    return f"{label}  " + f"\n{' ' * len(label)}  ".join(lines)


def draw_heaps(heaps: Sequence[int]) -> list[str]:
    """A line for each heap: its number, its size and its counters."""
    shown = heaps[:_MAX_DRAWN_HEAPS]
    if not shown:
        return ["no heaps"]
    number_width, size_width = len(str(len(shown))), len(str(max(shown)))
    lines = [
        draw_heap(f"heap {number:>{number_width}}: {size:>{size_width}}", size)
        for number, size in enumerate(shown, 1)
    ]
    if len(heaps) > len(shown):
        lines.append(f"... {len(heaps):,} heaps in all")
    return lines
