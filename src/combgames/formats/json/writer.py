"""States and records as plain data."""

import enum
import json
import pickle
from fractions import Fraction
from numbers import Integral
from typing import Any

from combgames.core.arguments import native
from combgames.core.errors import FormatError
from combgames.core.player import Outcome, Player
from combgames.core.record import Record
from combgames.core.state import State
from combgames.formats.json.classes import Field, build, classes_named_by, fields_of
from combgames.games.built_in import built_in_games
from combgames.games.saved_form import MAX_DIGITS, plain_json, save_player, save_whole
from combgames.grid.board import Grid

MAX_DEPTH = 100

_TOO_LARGE = 10**MAX_DIGITS
_INSTEAD: dict[type, str] = {list: "a tuple", set: "a frozenset", dict: "a tuple of pairs"}


class Writer:
    """Writes one state or record, and notes the user's games that loading it will need."""

    def __init__(self) -> None:
        self.games: set[type[State[Any]]] = set()
        self._path: list[tuple[type, Field]] = []  # the fields that lead to the value being written
        self._depth = 0

    def record(self, record: Record[State[Any]]) -> dict[str, Any]:
        whole = record.redo(len(record.undone))
        moves = whole._texts()
        start, plies = self.state(record.start), record.plies
        saved: dict[str, Any] = {"start": start, "moves": moves[:plies], "undone": moves[plies:]}
        if ending := record._ending:
            saved["ending"] = self.outcome(ending) | {"undone": not record._is_ended}
        return saved

    def outcome(self, outcome: Outcome) -> dict[str, Any]:
        saved = {
            "winner": outcome.winner and save_player(outcome.winner),
            "reason": outcome.reason,
            "code": outcome.code,
            "values": json.loads(plain_json(outcome.values)),
        }
        if outcome.margin is not None:
            saved["margin"] = outcome.margin
        # Plain JSON has no tuples, so values with one are also written as fields are.
        changed = {n: v for n, v in outcome.values.items() if saved["values"].get(n) != v}
        if changed:
            saved["exact_values"] = self._value(tuple(changed.items()))
        return saved

    def state(self, state: State[Any]) -> dict[str, Any]:
        if game := built_in_games().get(type(state)):
            saved = {"game": game.saved_as, **game(state).save()}
            return {name: self._entry(value) for name, value in saved.items()}
        self.games.add(type(state))
        return {"game": "custom", **self._instance(state)}

    def _entry(self, value: Any) -> object:
        """An entry of a built-in game, which may hold other games."""
        if type(value) is tuple:
            return [*map(self.state, value)]
        return self.state(value) if isinstance(value, State) else value

    def _instance(self, instance: object) -> dict[str, Any]:
        cls: Any = type(instance)
        fields = fields_of(cls)
        if fields is None:
            advice = f"use {_INSTEAD.get(cls, 'an @attrs.frozen class')}"
            if any(not field.argument for _, field in self._path):
                advice += ", or functools.cached_property if it is only a cache"
            raise self._refusal(f"{cls.__name__} has no saved form: {advice}")
        saved = {}
        for field in _needed(instance, fields):
            self._path.append((cls, field))
            saved[field.name] = self._value(getattr(instance, field.attribute))
            self._path.pop()
        return {"class": cls.__name__, "fields": saved}

    def _value(self, value: object) -> object:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise self._refusal(f"it is nested more than {MAX_DEPTH} deep")
        saved = self._saved(native(value))
        self._depth -= 1
        return saved

    def _saved(self, value: Any) -> object:
        if value is None or type(value) in (bool, str):
            return value
        if isinstance(value, Player):
            return {"player": save_player(value)}
        if type(value) is Outcome:
            return {"outcome": self.outcome(value)}
        if isinstance(value, enum.Enum):
            self._require_named(type(value))
            return {"enum": type(value).__name__, "name": value.name or ""}
        if isinstance(value, Integral):
            return self._whole(int(value))
        if isinstance(value, State):
            return self.state(value)
        if type(value) is tuple:
            return [self._value(item) for item in value]
        if type(value) is frozenset:
            # A set's own order differs from one process to the next.
            return {"set": sorted((self._value(item) for item in value), key=_shortest_first)}
        if type(value) is Grid:
            return {"grid": value.diagram().split("/")}
        if isinstance(value, range):
            return {"range": [self._whole(end) for end in (value.start, value.stop, value.step)]}
        if type(value) is Fraction:
            return {"fraction": [self._whole(term) for term in value.as_integer_ratio()]}
        if type(value) is float:
            return {"float": repr(value)}
        if type(value) is bytes:
            return {"bytes": value.hex()}
        saved = self._instance(value)
        self._require_named(type(value))
        return saved

    def _whole(self, number: int) -> object:
        if abs(number) >= _TOO_LARGE:
            raise self._refusal(f"a number has at most {MAX_DIGITS:,} digits")
        return save_whole(number)

    def _require_named(self, cls: type) -> None:
        name = cls.__name__
        if not any(classes_named_by(owner).get(name) is cls for owner, _ in self._path):
            raise self._refusal(
                f"loading finds {name} through the annotations, and none names it: annotate the "
                f"field in full, as in tuple[{name}, ...], and define {name} outside any function"
            )

    def _refusal(self, cause: str) -> FormatError:
        if not self._path:
            return FormatError(f"cannot save the game: {cause}")
        owner, field = self._path[-1]
        return FormatError(f"cannot save {owner.__name__}.{field.attribute}: {cause}")


def _needed(instance: object, fields: tuple[Field, ...]) -> list[Field]:
    """The constructor's arguments, and each other field that it would not give back."""
    arguments = {field: getattr(instance, field.attribute) for field in fields if field.argument}
    others = [f for f in fields if f not in arguments and hasattr(instance, f.attribute)]
    try:
        rebuilt = build(type(instance), arguments) if others else None
    except Exception:  # Loading will say why.
        return [*arguments]
    return [*arguments, *(f for f in others if not _are_alike(instance, rebuilt, f.attribute))]


def _are_alike(one: object, other: object, attribute: str) -> bool:
    """Pickles show all of a value, and `==` may not: it can skip fields, or give an array."""
    try:
        mine, theirs = getattr(one, attribute), getattr(other, attribute)
        return mine is theirs or pickle.dumps(mine) == pickle.dumps(theirs)
    except (AttributeError, TypeError, pickle.PicklingError):
        return False


def _shortest_first(saved: object) -> tuple[int, str]:
    text = json.dumps(saved)
    return len(text), text
