"""Copies of a strategy, so that no game can see what it remembered from another."""

import copy
import io
import pickle
from collections import defaultdict
from contextlib import suppress
from enum import Enum
from functools import cached_property
from itertools import chain
from numbers import Number
from types import BuiltinFunctionType, FunctionType, ModuleType, NoneType
from typing import Any

from combgames.arena.play import Remote, describe_error
from combgames.core.errors import ArgumentError
from combgames.core.strategy import Strategy
from combgames.core.text import show

_CODE = type, FunctionType, BuiltinFunctionType, ModuleType
_ATOMS = str, int, float, NoneType, bytes, Enum, *_CODE, Number


def fresh_copy(strategy: Strategy, name: str, ready: dict[int, Any] | None = None) -> Strategy:
    """A copy whose memory is its own. `ready` holds what to use for some parts, by their ids."""
    try:
        return copy.deepcopy(strategy, ready)
    except Exception as error:
        raise ArgumentError(
            f"{show(name)} cannot be copied ({describe_error(error)}), and only copies play: "
            "give its class a __deepcopy__ method, or call it from a plain function"
        ) from error


def dismiss(strategy: Strategy) -> None:
    """End any process of a copy that has done its work."""
    if isinstance(strategy, Remote):
        strategy.close()


class Original:
    """A strategy that never plays, but is copied for each game.

    `copy.deepcopy` alone would rebuild each state and move in its tables. Those never change, so
    the copies share them, and a table that holds nothing else is copied in one step.
    """

    def __init__(self, strategy: Strategy, name: str, kinds: tuple[type, ...]) -> None:
        self.strategy, self._name = strategy, name
        self._kinds = kinds  # the classes of the game's states and moves

    def __reduce__(self) -> tuple[Any, ...]:
        return Original, (self.strategy, self._name, self._kinds)  # Ids do not travel.

    def copy(self) -> Strategy:
        tables = {number: table.copy() for number, table in self._parts.tables.items()}
        return fresh_copy(self.strategy, self._name, self._parts.values | tables)

    @cached_property
    def _parts(self) -> "_Parts":
        parts = _Parts(self._kinds)
        with suppress(Exception):  # What is not found is merely copied the slow way.
            parts.dump(self.strategy)
        return parts


class _Parts(pickle.Pickler):
    """The values in a strategy, and the tables that hold only values, by their ids.

    A pickler meets the same parts as `deepcopy` does, and goes into none that is given an id.
    """

    def __init__(self, kinds: tuple[type, ...]) -> None:
        super().__init__(io.BytesIO())
        self._kinds = kinds
        self.values: dict[int, object] = {}
        self.tables: dict[int, Any] = {}

    def persistent_id(self, part: object) -> int | None:
        if isinstance(part, _ATOMS) or hasattr(type(part), "__deepcopy__"):
            return 0
        if self._is_value(part):
            self.values[id(part)] = part
        elif id(part) in self.tables or self._is_table(part):
            self.tables[id(part)] = part
        else:
            return None
        return 0

    def _is_table(self, part: Any) -> bool:
        if type(part) in (dict, defaultdict):
            factory = getattr(part, "default_factory", None)
            return all(map(self._is_value, chain([factory], part, part.values())))
        return type(part) is list and all(map(self._is_value, part))

    def _is_value(self, part: object) -> bool:
        if isinstance(part, tuple | frozenset) and not getattr(part, "__dict__", None):
            return all(map(self._is_value, part))
        if isinstance(part, self._kinds):
            return type(part).__hash__ not in (None, object.__hash__)
        return isinstance(part, _ATOMS)


class _DataPickler(pickle.Pickler):
    def persistent_id(self, part: object) -> int | None:
        # Local classes and lambdas cannot be pickled, and only the data matters here.
        return id(part) if isinstance(part, type | FunctionType | ModuleType) else None


def contents(strategy: Strategy) -> object:
    """A value that is equal at two moments only if the strategy's data is the same."""
    file = io.BytesIO()
    try:
        _DataPickler(file).dump(strategy)
    except Exception:
        return object()
    return file.getvalue()
