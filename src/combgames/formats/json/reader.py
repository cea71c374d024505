"""States and records from plain data, all of it checked."""

from __future__ import annotations

import enum
import operator
from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from typing import Any, cast

import attrs

from combgames.core.errors import FormatError
from combgames.core.player import Outcome
from combgames.core.record import Record
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.text import show
from combgames.formats.json.classes import build, classes_named_by, describe, fields_of, fits
from combgames.games.built_in import BuiltInSeam, built_in_games
from combgames.games.saved_form import Node
from combgames.grid.board import Grid

MAX_RECORD_HEAPS = 10_000_000  # a short file must not fill the memory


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
