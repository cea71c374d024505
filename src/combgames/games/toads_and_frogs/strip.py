"""The rules of Toads and Frogs, on a strip written as text, and the value of a strip."""

import re
from typing import Any

from combgames.core.player import Player
from combgames.theory.partizan.arithmetic import BYTES_PER_ENTRY, Arithmetic
from combgames.theory.partizan.forms import Form
from combgames.theory.work import NODES_PER_POSITION, Recursion

_TOAD_MOVE = re.compile(r"TF?\.")
_FROG_MOVE = re.compile(r"\.T?F")
_JAM = re.compile(r"TTF(?:TF)*F")  # Nothing in it can ever move, and nothing can pass it.


def hops(strip: str, player: Player) -> list[tuple[int, int]]:
    """A player's moves, each from one square to another, from left to right."""
    if player is Player.FIRST:
        return [(found.start(), found.end() - 1) for found in _TOAD_MOVE.finditer(strip)]
    return [(found.end() - 1, found.start()) for found in _FROG_MOVE.finditer(strip)]


def after_hop(strip: str, start: int, end: int) -> str:
    low, high = min(start, end), max(start, end)
    return strip[:low] + strip[high] + strip[low + 1 : high] + strip[low] + strip[high + 1 :]


def stretches(strip: str) -> list[str]:
    """The separate games on a strip, without the animals that have reached their end."""
    return [rest for part in _JAM.split(strip) if (rest := part.lstrip("F").rstrip("T"))]


def lead(strip: str) -> int:
    """The empty squares ahead of each toad, less those ahead of each frog."""
    total, behind, ahead = 0, 0, strip.count(".")
    for square in strip:
        if square == ".":
            behind, ahead = behind + 1, ahead - 1
        else:
            total += ahead if square == "T" else -behind
    return total


def strip_value(work: Arithmetic, known: dict[Any, Form], strip: str) -> Recursion[Form]:
    """The sum of a strip's stretches. It is a generator for `run`."""
    work.budget.spend(2 + len(strip) // 20)
    total = work.named(0)
    for stretch in stretches(strip):
        if stretch not in known:
            work.budget.spend(NODES_PER_POSITION)
            work.budget.hold(3 * (BYTES_PER_ENTRY + len(stretch)))
            form = known[stretch] = yield _stretch_value(work, known, stretch)
            known[mirrored(stretch)] = work.negative(form)
        total = work.add(total, known[stretch])
    return total


def mirrored(strip: str) -> str:
    """The same game with the players' parts exchanged."""
    return strip[::-1].translate({ord("T"): "F", ord("F"): "T"})


def _stretch_value(work: Arithmetic, known: dict[Any, Form], strip: str) -> Recursion[Form]:
    if "F" not in strip.partition("T")[2]:  # They have passed each other, so every move is free.
        return work.named(lead(strip))
    left: list[Form] = []
    right: list[Form] = []
    for player, options in ((Player.FIRST, left), (Player.SECOND, right)):
        for hop in hops(strip, player):
            options.append((yield strip_value(work, known, after_hop(strip, *hop))))
    return work.game(left, right)
