"""The laws of a state as a value: it is frozen, hashable, and equal to its copy."""

import inspect
from collections.abc import Hashable, Iterable
from typing import Any

from combgames.core.player import Player
from combgames.core.state import State
from combgames.core.text import show
from combgames.testing.fault import Fault, call
from combgames.theory.normal_play import fields_of

_FREEZE = "Write @attrs.frozen above the class, and build each new state with attrs.evolve."
_INSTEAD: dict[type, str] = {list: "a tuple", set: "a frozenset", bytearray: "bytes"}


def check_value(state: State[Any]) -> None:
    """Check what must hold before a state can go in a table."""
    name = type(state).__name__
    if _lacks_decorator(type(state)):
        raise Fault(f"{name} declares fields, but has no decorator to make them.", _FREEZE)
    for field, value in fields_of(state).items():
        if _can_assign(state, field, value):
            raise Fault(f"{name} is not frozen: its {field} can be assigned to.", _FREEZE)
        if (part := _changeable_part(value)) is not None:
            raise Fault(
                f"The field {field} holds a {type(part).__name__}, which can change: {show(part)}.",
                f"Use {_INSTEAD.get(type(part), 'a tuple or a frozen class')} instead, both in the "
                "start and in what apply builds.",
            )
    if type(state).__eq__ is object.__eq__ or not isinstance(state, Hashable):
        raise Fault(f"{name} is not compared and hashed by value.", _FREEZE)
    call(state.__hash__)
    turn = getattr(state, "turn", None)
    if not isinstance(turn, Player):
        raise Fault(
            f"Its turn is {show(turn) if hasattr(state, 'turn') else 'missing'}, not a Player.",
            "Declare `turn: Player = Player.FIRST`, and pass self.turn.other on in apply.",
        )


def _lacks_decorator(cls: type) -> bool:
    if {"__attrs_attrs__", "__dataclass_fields__", "__init__"} & vars(cls).keys():
        return False
    declared = inspect.get_annotations(cls).items()
    return any(name != "impartial" and "ClassVar" not in str(hint) for name, hint in declared)


def _can_assign(state: object, field: str, value: object) -> bool:
    try:
        setattr(state, field, value)
    except (AttributeError, TypeError):
        return False
    return True


def _changeable_part(value: object) -> object:
    """The innermost thing in a value that cannot be hashed, or None."""
    if is_hashable(value):
        return None
    parts: Iterable[object] = ()
    if isinstance(value, Hashable):  # It would be, but for something inside it.
        parts = value if isinstance(value, tuple) else fields_of(value).values()
    return next((_changeable_part(part) for part in parts if not is_hashable(part)), value)


def is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True
