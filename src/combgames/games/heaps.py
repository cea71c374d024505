"""What the heap games share: their limits, their ending and their drawing as text."""

from collections.abc import Sequence
from typing import Any

from combgames.core.arguments import require_whole
from combgames.core.errors import IllegalMoveError, InvalidStateError
from combgames.core.player import Outcome, Player
from combgames.core.state import State
from combgames.core.text import show
from combgames.theory.rules import MAX_COUNTERS, read_list

MAX_HEAPS = 100_000
MAX_MOVES = 9 * 10**18  # len() goes no higher than 2**63
MAX_LISTED_MOVES = 256  # a position with more has lazy moves
MAX_CACHED_HEAPS = 32  # and so has one with more heaps

OPPONENT = {player: player.other for player in Player}  # quicker than the property

_COUNTLESS = 10**30
_MAX_DRAWN_COUNTERS = 200
_FIVES_PER_LINE = 10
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


def require_in_heap(heaps: Sequence[int], heap: int, count: int) -> None:
    """Refuse to take `count` counters from a heap that lacks them, whatever the game."""
    number = heap + 1
    if not 0 <= heap < len(heaps):
        there = "only heap 1" if len(heaps) == 1 else f"heaps 1 to {len(heaps)}"
        message = f"there is no heap {show(number)}: the game has {there}"
        raise IllegalMoveError(
            message, code="no_such_heap", values={"heap": number, "heaps": len(heaps)}
        )
    if heaps[heap] == 0:
        raise IllegalMoveError(
            f"heap {number} is empty", code="empty_heap", values={"heap": number}
        )
    if count > heaps[heap]:
        message = f"heap {number} has only {heaps[heap]}"
        raise IllegalMoveError(
            message, code="heap_too_small", values={"heap": number, "size": heaps[heap]}
        )


def last_move_outcome(state: State[Any], misere: bool, emptied: bool) -> Outcome:
    """The end of a heap game, in which the player to move cannot."""
    name = state.player_name(state.turn.other if emptied else state.turn)
    reason, values = f"{name} {'took the last one' if emptied else 'has no move'}", {"player": name}
    if not misere:
        return Outcome(
            state.turn.other, reason, code="took_last" if emptied else "no_move", values=values
        )
    reason += f", which {'loses' if emptied else 'wins'} in misère"
    return Outcome(
        state.turn, reason, code="took_last_misere" if emptied else "no_move_misere", values=values
    )


def draw_heap(label: str, size: int) -> str:
    """A label, then the counters as strokes in fives, unless they are too many to count by eye."""
    if not 0 < size <= _MAX_DRAWN_COUNTERS:
        return label
    fives = ["|" * min(5, size - drawn) for drawn in range(0, size, 5)]
    lines = [
        " ".join(fives[at : at + _FIVES_PER_LINE]) for at in range(0, len(fives), _FIVES_PER_LINE)
    ]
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
