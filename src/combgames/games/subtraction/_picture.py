"""A heap of matches. A click on one takes it and all that come after it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from combgames.core._steps import Choices, Route, Step, finish, keys
from combgames.drawing import Picture
from combgames.games._heap_picture import draw_matches, key_in_take, loose, titled, with_ending
from combgames.games.subtraction._moves import Take
from combgames.theory._rules import describe_takes, takes_up_to

if TYPE_CHECKING:
    from combgames.games.subtraction._state import Subtraction

_MOST_DRAWN = 120
_BOX = "box"


def draw_table(state: Subtraction, taken: int = 0) -> Picture:
    """The matches that are left, and the ghosts of those just taken."""

    def name(count: int) -> tuple[str, str] | None:
        return (str(count), f"take {count}") if count in state.takes else None

    title = f"{state.heap:,} left. Take {describe_takes(state.takes)}"
    card = titled(title, draw_matches(state.heap, _MOST_DRAWN, taken, _BOX, name), "Matches")
    return with_ending(card, title, f"The last move {'loses' if state.misere else 'wins'}")


def clicks_of(state: Subtraction, move: Take) -> Route:
    """A click on a match, or on the box and then the keypad."""
    if move.count <= loose(state.heap, _MOST_DRAWN):
        return (str(move),)
    return (_BOX, *keys(move.count))


def first_step(state: Subtraction) -> Step:
    """The matches that can be clicked, and the box if some take needs it."""
    direct = takes_up_to(state.takes, loose(state.heap, _MOST_DRAWN))
    choices: Choices = {str(count): partial(finish, Take(count)) for count in direct}
    if len(counts := takes_up_to(state.takes, state.heap)) > len(direct):
        choices[_BOX] = partial(key_in_take, counts, Take)
    return Step(choices)
