"""States, records and their fields as plain data, and back again with all of it checked."""

from __future__ import annotations

import enum
import json
import operator
import pickle
from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from numbers import Integral
from typing import Any, cast

import attrs

from combgames.core.arguments import native
from combgames.core.errors import FormatError
from combgames.core.player import Outcome, Player
from combgames.core.record import Record
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.text import show
from combgames.formats.json.classes import Field, build, classes_named_by, describe, fields_of, fits
from combgames.games.built_in import BuiltInSeam, built_in_games
from combgames.games.saved_form import MAX_DIGITS, Node, plain_json, save_player, save_whole
from combgames.grid.board import Grid

MAX_DEPTH = 100
MAX_RECORD_HEAPS = 10_000_000  # a short file must not fill the memory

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


@attrs.frozen
class Reader:
    """Reads saved data. It builds no class but the built-in games and these, found by name."""

    classes: Mapping[str, type]

    def record(self, saved: Node) -> Record[State[Any]]:
        saved.only("start", "moves", "undone", "ending")
        start = self.state(saved.entry("start"))
        try:
            return self._replay(start, saved)
        except FormatError:
            # It may have been saved when the rules let it go on for longer.
            if (earlier := seam(start).under_earlier_rules()) is not None:
                with suppress(FormatError):
                    return self._replay(earlier, saved)
            raise

    def _replay(self, start: State[Any], saved: Node) -> Record[State[Any]]:
        moves, undone = saved.entry("moves"), saved.entry("undone")
        record, heaps = Record(start), 0
        for move in moves.items() + undone.items():
            with move.blamed():
                record = record.play(record.state.parse_move(move.text()))
            heaps = with_heaps_of(record.state, heaps, move)
        if saved.has("ending"):
            record = self._ended(record, saved.entry("ending"), bool(undone.items()))
        return record.undo(len(undone.items()))

    def _ended(self, record: Record[Any], saved: Node, has_undone: bool) -> Record[Any]:
        outcome, undone = self.outcome(saved, "undone"), saved.entry("undone")
        if has_undone and not undone.flag():
            raise undone.error("a move is undone, so the ending after it must be too")
        with saved.blamed():
            return record.end(outcome).undo(int(undone.flag()))

    def outcome(self, saved: Node, *others: str) -> Outcome:
        saved.only("winner", "reason", "margin", "code", "values", "exact_values", *others)
        winner, reason, code, plain = map(saved.entry, ("winner", "reason", "code", "values"))
        values = {name: entry.value for name, entry in plain.entries().items()}
        if saved.has("exact_values"):
            with saved.entry("exact_values").blamed():
                values.update(cast(Any, self._value(saved.entry("exact_values"))))
        player = None if winner.value is None else winner.player()
        margin = saved.entry("margin").whole() if saved.has("margin") else None
        with saved.blamed():
            return Outcome(player, reason.text(), margin=margin, code=code.text(), values=values)

    def state(self, saved: Node) -> State[Any]:
        loaders = {game.saved_as: game.load for game in built_in_games().values()}
        load = saved.entry("game").one_of({**loaders, "custom": self._custom})
        rest = saved.holding({n: e.value for n, e in saved.entries().items() if n != "game"})
        rest.read_state = self.state
        with saved.blamed():
            state: State[Any] = load(rest)
        return state

    def _custom(self, saved: Node) -> Any:
        name, fields = saved.exactly("class", "fields")
        game = self.classes.get(name.text())
        if game is None or not issubclass(game, State):
            raise name.error(f"{show(name.value)} is not a built-in game: pass its class as games=")
        return self._instance(game, fields)

    def _instance(self, cls: type, saved: Node) -> Any:
        fields = fields_of(cls)
        if fields is None:
            raise saved.error(f"{cls.__name__} has no saved form")
        saved.only(*(field.name for field in fields))
        inner = Reader({**self.classes, **classes_named_by(cls)})
        values = {}
        for field in fields:
            # A field that the class has gained since the file was saved takes its default.
            if field.is_required or saved.has(field.name):
                entry = saved.entry(field.name)
                values[field] = value = inner._value(entry)
                if not fits(value, field.hint):
                    raise entry.error(
                        f"{cls.__name__}.{field.attribute} is annotated "
                        f"{describe(field.hint)}, but the value is {show(value)}"
                    )
        with saved.blamed():
            return build(cls, values)

    def _value(self, saved: Node) -> object:
        if saved.value is None or isinstance(saved.value, bool | str):
            return saved.value
        if isinstance(saved.value, list | tuple):
            return tuple([self._value(item) for item in saved.items()])
        if not isinstance(saved.value, dict) or saved.has("int"):
            return saved.whole()
        if saved.has("game"):
            return self.state(saved)
        if saved.has("class"):
            name, fields = saved.exactly("class", "fields")
            return self._instance(self._class(name), fields)
        if saved.has("outcome"):
            return self.outcome(saved.exactly("outcome")[0])
        if saved.has("enum"):
            return self._member(*saved.exactly("enum", "name"))
        if saved.has("set"):
            with saved.blamed():
                return frozenset(map(self._value, saved.exactly("set")[0].items()))
        for tag, read in _TAGS.items():
            if saved.has(tag):
                return read(*saved.exactly(tag))
        raise saved.unlike("a saved value")

    def _class(self, name: Node) -> type:
        if name.text() not in self.classes:
            raise name.error(f"the game's annotations name no class {show(name.value)}")
        return self.classes[name.text()]

    def _member(self, class_name: Node, name: Node) -> object:
        cls = self._class(class_name)
        if not issubclass(cls, enum.Enum):
            raise class_name.error(f"{cls.__name__} is not an enum")
        if not issubclass(cls, enum.Flag):
            return name.one_of(cls.__members__)
        names = [name.holding(part) for part in name.text().split("|") if part]
        return reduce(operator.or_, (part.one_of(cls.__members__) for part in names), cls(0))


def with_heaps_of(state: State[Any], heaps: int, saved: Node) -> int:
    """The count of the heaps in a game's states so far, with one more state."""
    if isinstance(game := seam(state), BuiltInSeam):
        heaps += game.count_heaps()
    if heaps > MAX_RECORD_HEAPS:
        raise saved.error(f"a record's states hold at most {MAX_RECORD_HEAPS:,} heaps")
    return heaps


def _wholes(saved: Node, count: int) -> list[int]:
    """The terms of a range or a fraction, whose last cannot be zero."""
    numbers = [item.whole() for item in saved.items()]
    if len(numbers) != count or numbers[-1] == 0:
        raise saved.unlike(f"{count} whole numbers, the last not 0")
    return numbers


def _grid(saved: Node) -> Grid:
    rows = [row.matching("[XO.#]+", "a row of X, O, # and dots") for row in saved.items()]
    with saved.blamed():
        return Grid.from_diagram(rows)


_TAGS: dict[str, Callable[[Node], object]] = {
    "player": Node.player,
    "grid": _grid,
    "range": lambda saved: range(*_wholes(saved, 3)),
    "fraction": lambda saved: Fraction(*_wholes(saved, 2)),
    "float": lambda saved: float(
        saved.matching(r"-?(inf|[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?)", "a number as text")
    ),
    "bytes": lambda saved: bytes.fromhex(saved.matching("([0-9a-f]{2})*", "pairs of hex digits")),
}
