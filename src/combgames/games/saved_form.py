"""What a game needs to describe its saved form: plain data out, and checked data in."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar

from combgames.core.arguments import native
from combgames.core.errors import FormatError, GameError
from combgames.core.player import Player
from combgames.core.text import listed, show

T = TypeVar("T")

MAX_DIGITS = 4000  # Python converts no number much longer to or from text

_EXACT_IN_JAVASCRIPT = 2**53 - 1
_DIGITS = rf"-?[0-9]{{1,{MAX_DIGITS}}}"
_PLAYERS = {"first": Player.FIRST, "second": Player.SECOND}

Schema: TypeAlias = dict[str, Any]


def named(name: str) -> Schema:
    """The schema that has this name among the shared definitions."""
    return {"$ref": f"#/$defs/{name}"}


def list_of(item: Schema, **limits: object) -> Schema:
    return {"type": "array", "items": item, **limits}


def object_of(entries: Mapping[str, Schema], optional: Collection[str] = ()) -> Schema:
    """The schema of an object that has these entries and no others."""
    required = [name for name in entries if name not in optional]
    return {
        "type": "object",
        "properties": dict(entries),
        **({"required": required} if required else {}),
        "additionalProperties": False,
    }


def whole_from(least: int, most: int) -> Schema:
    return {"type": "integer", "minimum": least, "maximum": most}


FLAG: Schema = {"type": "boolean"}
TEXT: Schema = {"type": "string"}
WHOLE, PLAYER = named("whole"), named("player")


def save_whole(number: int) -> int | dict[str, str]:
    """A number as itself, or as its digits if JavaScript would round it."""
    return number if abs(number) <= _EXACT_IN_JAVASCRIPT else {"int": str(number)}


def save_player(player: Player) -> str:
    return player.name.lower()


def save_entry(value: object) -> object:
    """A player, a number, or a tuple or set of such, as plain data."""
    if isinstance(value, tuple | frozenset):
        return [save_entry(item) for item in (value if isinstance(value, tuple) else sorted(value))]
    if isinstance(value, Player):
        return save_player(value)
    return save_whole(value) if type(value) is int else value


def plain_json(values: Mapping[str, object]) -> str:
    """An outcome's values as JSON text."""
    import json  # Every game loads this module, and few programs save one.

    try:
        return json.dumps({name: native(value) for name, value in values.items()}, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise FormatError(f"an outcome's values must be numbers and text: {error}") from None


class Node:
    """A piece of saved data that knows its place. Each method returns it checked, or raises."""

    __slots__ = ("parent", "read_state", "step", "value")

    read_state: Callable[[Node], Any]  # for a game that holds games: set on what `load` is given

    def __init__(self, value: object, parent: Node | None = None, step: str | int = "") -> None:
        self.value, self.parent, self.step = value, parent, step

    def holding(self, value: object) -> Node:
        """Another value in the same place."""
        return Node(value, self.parent, self.step)

    def error(self, cause: str) -> FormatError:
        """The error to raise about this piece, as in "at record.moves[3]: ..."."""
        place, node = "", self
        while node.parent is not None:
            step = node.step
            is_name = isinstance(step, str) and step.isidentifier() and len(step) <= 80
            place = (f".{step}" if is_name else f"[{show(step)}]") + place
            node = node.parent
        place = place.lstrip(".") if len(place) <= 200 else f"{place[1:100]}...{place[-100:]}"
        return FormatError(f"at {place or 'the top level'}: {cause}")

    def unlike(self, wanted: str) -> FormatError:
        """The error for a piece that is not what belongs here."""
        value = self.value
        found = str(value).lower() if isinstance(value, bool) else show(value)
        return self.error(f"expected {wanted}, not {'null' if value is None else found}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Give this place to whatever the rules refuse, or a user's own code trips on."""
        try:
            yield
        except FormatError:
            raise
        except GameError as error:
            raise self.error(str(error)) from None
        except Exception as error:
            raise self.error(f"the game raised {type(error).__name__}: {error}") from error

    def entries(self) -> dict[str, Node]:
        if not isinstance(self.value, dict):
            raise self.unlike("an object")
        return {name: Node(value, self, name) for name, value in self.value.items()}

    def entry(self, name: str) -> Node:
        if not isinstance(self.value, dict):
            raise self.unlike("an object")
        if name not in self.value:
            raise self.error(f'"{name}" is missing')
        return Node(self.value[name], self, name)

    def has(self, name: str) -> bool:
        return isinstance(self.value, dict) and name in self.value

    def only(self, *names: str) -> dict[str, Node]:
        """The entries of an object, which may have no others than these."""
        entries = self.entries()
        for name, entry in entries.items():
            if name not in names:
                raise entry.error(f"no such entry; there can be {listed(names, most=20) or 'none'}")
        return entries

    def exactly(self, *names: str) -> list[Node]:
        """These entries of an object, which must have them all and no others."""
        self.only(*names)
        return [self.entry(name) for name in names]

    def items(self) -> list[Node]:
        if not isinstance(self.value, list | tuple):
            raise self.unlike("a list")
        return [Node(value, self, index) for index, value in enumerate(self.value)]

    def whole(self) -> int:
        value = self.value
        if self.has("int"):
            return int(self.exactly("int")[0].matching(_DIGITS, f"up to {MAX_DIGITS:,} digits"))
        # JSON has one kind of number, and some programs write 7 as 7.0.
        if isinstance(value, float) and value.is_integer() and abs(value) <= _EXACT_IN_JAVASCRIPT:
            return int(value)
        if type(value) is not int:
            raise self.unlike("a whole number")
        return value

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.unlike("text")
        return self.value

    def matching(self, pattern: str, wanted: str) -> str:
        if not re.fullmatch(pattern, self.text()):
            raise self.unlike(wanted)
        return self.text()

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            raise self.unlike("true or false")
        return self.value

    def one_of(self, choices: Mapping[str, T]) -> T:
        if not isinstance(self.value, str) or self.value not in choices:
            raise self.unlike(listed((f'"{name}"' for name in choices), "or", 20))
        return choices[self.value]

    def player(self) -> Player:
        return self.one_of(_PLAYERS)

    def read(self, schema: Schema) -> Any:
        """The value that a schema describes. Its limits are for the game to check."""
        if "items" in schema:
            return [item.read(schema["items"]) for item in self.items()]
        if schema == PLAYER:
            return self.player()
        if schema == FLAG:
            return self.flag()
        return self.text() if schema.get("type") == "string" else self.whole()
