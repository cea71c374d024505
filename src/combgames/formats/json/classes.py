"""What a user's class says about itself: its fields, and what they may hold.

Loading builds only the classes that the caller passed and those that their annotations name.
"""

import dataclasses
import sys
import types
import typing
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, get_args, get_origin

import attrs


@attrs.frozen(eq=False)
class Field:
    """An attribute, and the constructor's argument that fills it, or None if it has none."""

    attribute: str
    argument: str | None
    hint: Any
    is_required: bool
    is_compared: bool

    @property
    def name(self) -> str:
        """What it is called in a file."""
        return self.argument or self.attribute


@lru_cache(maxsize=256)
def fields_of(cls: Any) -> tuple[Field, ...] | None:
    """The fields of an attrs class, a dataclass or a named tuple. None for any other class.

    A field that is compared but is no argument is left out: the constructor must work it out.
    """
    if attrs.has(cls):
        rows = [
            (f.name, f.alias if f.init else None, f.type, f.default is attrs.NOTHING, f.eq)
            for f in attrs.fields(cls)
        ]
    elif dataclasses.is_dataclass(cls):
        rows = [
            (f.name, f.name if f.init else None, f.type, f.default is f.default_factory, f.compare)
            for f in dataclasses.fields(cls)
        ]
    elif issubclass(cls, tuple) and hasattr(cls, "_fields"):
        named: Any = cls
        hints = _annotations(named)
        rows = [(n, n, hints.get(n), n not in named._field_defaults, True) for n in named._fields]
    else:
        return None
    return tuple(
        Field(name, argument, _resolve(hint, cls), bool(argument and has_no_default), is_compared)
        for name, argument, hint, has_no_default, is_compared in rows
        if argument or not is_compared
    )


def build(cls: Any, values: Mapping[Field, object]) -> Any:
    """An instance whose fields that equality ignores hold just these values.

    They were converted once already, so whatever the constructor makes of them is put right.
    """
    instance = cls(**{field.argument: value for field, value in values.items() if field.argument})
    ignored = {field.attribute: value for field, value in values.items() if not field.is_compared}
    for attribute, value in ignored.items():
        object.__setattr__(instance, attribute, value)
    if ignored and attrs.has(cls):
        attrs.validate(instance)
    return instance


def _annotations(named: type) -> dict[str, Any]:
    """A named tuple's annotations, with names that are not defined left unresolved."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format, get_annotations

        declared = next(base for base in named.__mro__ if "_fields" in vars(base))
        return get_annotations(declared, format=Format.FORWARDREF)
    return getattr(named, "__annotations__", {})


def _resolve(hint: object, owner: Any) -> Any:
    """An annotation with its quoted names looked up. One that cannot be allows anything."""
    names: dict[str, Any] = {}
    for base in reversed(owner.__mro__):
        names |= getattr(sys.modules.get(base.__module__), "__dict__", {})
    nearby = {name: value for name, value in vars(owner).items() if isinstance(value, type)}
    holder = types.SimpleNamespace(__annotations__={"field": hint or Any})
    try:
        return typing.get_type_hints(holder, names, {**nearby, owner.__name__: owner})["field"]
    except (NameError, AttributeError, SyntaxError, TypeError):
        return Any


def _unaliased(hint: Any) -> Any:
    """What a `type` statement or a NewType stands for."""
    while True:
        meant = getattr(hint, "__value__", None) or getattr(hint, "__supertype__", None)
        if meant is None:
            return hint
        hint = meant


@lru_cache(maxsize=256)
def classes_named_by(cls: Any) -> dict[str, type]:
    """The classes in the annotations of a class's fields, by name."""
    hints = [field.hint for field in fields_of(cls) or ()]
    return {found.__name__: found for found in _classes_in(hints)}


def _classes_in(hints: list[Any]) -> Iterator[type]:
    seen: dict[int, Any] = {}  # an alias may name itself
    while hints:
        hint = _unaliased(hints.pop())
        if id(hint) in seen:
            continue
        seen[id(hint)] = hint
        if get_origin(hint) is typing.Literal:
            hints += map(type, get_args(hint))
        elif get_origin(hint):
            hints += [get_origin(hint), *get_args(hint)]
        elif isinstance(hint, type):
            yield hint


def fits(value: object, hint: Any) -> bool:
    """Whether a value is what an annotation allows, as far as that can be told."""
    hint = _unaliased(hint)
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (typing.Union, types.UnionType):
        return any(fits(value, choice) for choice in arguments)
    if origin is typing.Literal:
        return value in arguments
    if not _is_instance(value, origin or hint):
        return False
    if not (arguments and isinstance(value, tuple | frozenset)):
        return True
    if origin is tuple and arguments[-1] is not ...:
        return len(value) == len(arguments) and all(map(fits, value, arguments))
    return hasattr(value, "_fields") or all(fits(item, arguments[0]) for item in value)


def _is_instance(value: object, kind: Any) -> bool:
    try:
        return isinstance(value, (int | float) if kind is float else kind or types.NoneType)
    except TypeError:  # Any, a type variable or a protocol.
        return True


def describe(hint: Any) -> str:
    """An annotation as it is written."""
    return hint.__name__ if isinstance(hint, type) else str(hint).replace("typing.", "")
