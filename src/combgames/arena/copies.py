"""Copies of a strategy, so that no game can see what it remembered from another."""

import copy
import gc
from collections import defaultdict
from enum import Enum
from functools import cached_property, partial
from numbers import Number
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType, NoneType
from typing import Any

from combgames.arena.play import describe_error
from combgames.core.errors import ArgumentError
from combgames.core.strategy import Strategy
from combgames.core.text import show

_CODE = type, FunctionType, BuiltinFunctionType, ModuleType
_ATOMS = str, int, float, NoneType, bytes, Enum, *_CODE, Number
_TABLES = dict, list, defaultdict
_HOLDERS = dict, list, set, tuple, MethodType, partial


def fresh_copy(strategy: Strategy, name: str, ready: dict[int, Any] | None = None) -> Strategy:
    """A copy whose memory is its own. `ready` holds what to use for some parts, by their ids."""
    try:
        return copy.deepcopy(strategy, ready)
    except Exception as error:
        raise ArgumentError(
            f"{show(name)} cannot be copied ({describe_error(error)}), and only copies play: "
            "give its class a __deepcopy__ method, or call it from a plain function"
        ) from error


class Original:
    """A strategy that never plays, but is copied for each game.

    `copy.deepcopy` alone would rebuild each state and move in its tables. Those never change, so
    the copies share them, and a table that holds nothing else is copied in one step.
    """

    def __init__(self, strategy: Strategy, name: str, kinds: tuple[type, ...]) -> None:
        self._strategy, self._name = strategy, name
        self._kinds = kinds  # the classes of the game's states and moves

    def __reduce__(self) -> tuple[Any, ...]:
        return Original, (self._strategy, self._name, self._kinds)  # Ids do not travel.

    def copy(self) -> Strategy:
        values, tables = self._parts
        ready = values | {id(table): table.copy() for table in tables}
        return fresh_copy(self._strategy, self._name, ready)

    @cached_property
    def _parts(self) -> tuple[dict[int, object], list[Any]]:
        """The values in the strategy, by their ids, and the tables that hold only values."""
        values, tables, seen = {}, [], set()
        waiting: list[object] = [self._strategy]
        for part in waiting:
            if id(part) in seen or isinstance(part, _ATOMS):
                continue
            seen.add(id(part))
            if self._is_value(part):
                values[id(part)] = part
            elif type(part) in _TABLES and all(map(self._is_value, gc.get_referents(part))):
                tables.append(part)
            elif isinstance(part, _HOLDERS) or not _copies_itself(part):
                waiting += gc.get_referents(part)
        return values, tables

    def _is_value(self, part: object) -> bool:
        if isinstance(part, tuple | frozenset):
            return all(map(self._is_value, gc.get_referents(part)))
        if isinstance(part, self._kinds):
            return type(part).__hash__ not in (None, object.__hash__)
        return isinstance(part, _ATOMS)


def _copies_itself(part: object) -> bool:
    return hasattr(type(part), "__deepcopy__") or type(part).__reduce__ is not object.__reduce__
