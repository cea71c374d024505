"""A heap of matches. A click on one takes it and all that come after it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from combgames.core.lazy_moves import how_many
from combgames.core.steps import Choices, Route, Step, finish, keys
from combgames.drawing import Picture
from combgames.games.heap_picture import draw_matches, key_in_take, loose, titled, with_ending
from combgames.games.subtraction.moves import Take
from combgames.theory.rules import Takes, describe_takes, takes_up_to

_MOST_DRAWN = 120
_BOX = "box"


def draw_table(sizes: Sequence[int], takes: Takes, misere: bool, taken: int = 0) -> Picture:
    """The heap at the last of the sizes that it has had, and the ghosts of those just taken."""

    def name(count: int) -> tuple[str, str]:
        return str(count), f"take {count}" if count in takes else ""

    title = f"{sizes[-1]:,} left. Take {describe_takes(takes)}"
    card = titled(title, draw_matches(sizes, _MOST_DRAWN, taken, _BOX, name), "Matches")
    return with_ending(card, title, f"The last move {'loses' if misere else 'wins'}")


def clicks_of(heap: int, move: Take) -> Route:
    """A click on a match, or on the box and then the keypad."""
    if move.count <= loose(heap, _MOST_DRAWN):
        return (str(move),)
    return (_BOX, *keys(move.count))


def first_step(heap: int, takes: Takes) -> Step:
    """The matches that can be clicked, and the box if some take needs it."""
    direct = takes_up_to(takes, loose(heap, _MOST_DRAWN))
    choices: Choices = {str(count): partial(finish, Take(count)) for count in direct}
    if how_many(counts := takes_up_to(takes, heap)) > len(direct):
        choices[_BOX] = partial(key_in_take, counts, Take)
    return Step(choices)
