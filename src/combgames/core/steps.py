"""The tree of clicks that leads to the legal moves. Only the branches that are taken are built."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias

import attrs

from combgames.core.lazy_moves import how_many

DONE = "(done)"
DIGITS = tuple(f"({digit})" for digit in range(10))
KEYPAD = (*DIGITS[1:], DIGITS[0], DONE)

Route: TypeAlias = tuple[str, ...]
Clicks: TypeAlias = Sequence[str] | Sequence[Sequence[str]]
Choices: TypeAlias = "dict[str, Callable[[], Step]]"


@attrs.frozen(eq=False)
class Step:
    """A point in the entry of a move.

    Attributes:
        choices: For each live target, a function that makes the next step. None are left once
            the move is complete.
        move: The move, once it is complete.
        prompt: What to tell the player, where the board cannot show it.
    """

    choices: Mapping[str, Callable[[], Step]]
    move: Any = None
    prompt: str = ""


def finish(move: object) -> Step:
    """The step at which a move is complete."""
    return Step({}, move)


def as_routes(clicks: Clicks) -> list[Route]:
    """What `State.clicks` returned, as a list of routes."""
    items = (
        list(clicks) if isinstance(clicks, Iterable) and not isinstance(clicks, str) else [clicks]
    )
    if items and all(isinstance(item, list | tuple) for item in items):
        return list(dict.fromkeys(tuple(map(str, route)) for route in items))
    return [tuple(map(str, items))]


def follow(routes: Iterable[tuple[Route, Any]], spell: Callable[[Any], str] = str) -> Step:
    """The step at which each move still needs the clicks that are paired with it."""
    onward: dict[str, list[tuple[Route, Any]]] = {}
    arrived = []
    for route, move in routes:
        if route:
            onward.setdefault(route[0], []).append((route[1:], move))
        else:
            arrived.append(move)
    choices: Choices = {target: partial(_arrive, rest, spell) for target, rest in onward.items()}
    if len(arrived) == 1 and DONE not in choices:
        choices[DONE] = partial(finish, arrived[0])
        return Step(choices, prompt=f"Go on, or choose done to play {spell(arrived[0])}")
    for number, move in enumerate(arrived, 1):
        choices[f"({number}) {spell(move)}"] = partial(finish, move)
    return Step(choices, prompt="Which move?" if arrived else "")


def _arrive(routes: list[tuple[Route, Any]], spell: Callable[[Any], str]) -> Step:
    (route, move), *others = routes
    return follow(routes, spell) if route or others else finish(move)


def prompted(step: Step, ask: Callable[[Route, Route], str], clicks: Route = ()) -> Step:
    """The same step. After each click, `ask(clicks, live targets)` gives the prompt."""

    def onward(target: str) -> Step:
        return prompted(step.choices[target](), ask, (*clicks, target))

    prompt = step.prompt or (ask(clicks, tuple(step.choices)) if clicks and step.choices else "")
    return Step({target: partial(onward, target) for target in step.choices}, step.move, prompt)


def key_in(
    question: str, allowed: Sequence[int], then: Callable[[int], Step], typed: str = ""
) -> Step:
    """Enter one of some rising numbers, none negative, digit by digit and then `DONE`.

    A digit is live only if an allowed number goes on that way, so there are no dead ends.
    """
    choices: Choices = {
        key: partial(key_in, question, allowed, then, typed + str(digit))
        for digit, key in enumerate(DIGITS)
        if _begins_one(allowed, typed + str(digit))
    }
    if typed and _has_between(allowed, int(typed), int(typed) + 1):
        choices[DONE] = partial(then, int(typed))
    so_far = f"{int(typed):,}" if typed else ""
    return Step(choices, prompt=f"{question} ({allowed[0]:,} to {allowed[-1]:,}): {so_far}_")


def keys(number: int) -> Route:
    """The clicks with which `key_in` enters a number."""
    return (*(DIGITS[int(digit)] for digit in str(number)), DONE)


def _begins_one(allowed: Sequence[int], digits: str) -> bool:
    if digits.startswith("0"):
        return digits == "0" and allowed[0] == 0
    scales = (10**power for power in range(len(str(allowed[-1]))))
    return any(_has_between(allowed, int(digits) * s, (int(digits) + 1) * s) for s in scales)


def _has_between(allowed: Sequence[int], least: int, limit: int) -> bool:
    if isinstance(allowed, range):  # It may be too long to bisect, which calls `len`.
        index = how_many(range(allowed.start, least, allowed.step))
    else:
        index = bisect_left(allowed, least)
    return index < how_many(allowed) and allowed[index] < limit


def by_number(moves: Sequence[Any]) -> Step:
    """Enter one of too many moves to list: a whole number as itself, any other by its place."""
    if isinstance(moves, range) and min(moves[0], moves[-1]) >= 0:
        rising = moves if moves.step > 0 else moves[::-1]
        return Step({"enter a move": partial(key_in, "Move", rising, finish)})
    places = range(1, how_many(moves) + 1)
    by_place = partial(key_in, "Move number", places, lambda place: finish(moves[place - 1]))
    return Step({"enter a move": by_place})
