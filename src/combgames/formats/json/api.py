"""Saving and loading a state or a record."""

import json
import os
from collections.abc import Iterable
from copy import deepcopy
from importlib.resources import files
from typing import Any, TypeAlias

from combgames.core.errors import ArgumentError, FormatError
from combgames.core.record import Record
from combgames.core.state import State
from combgames.core.text import show
from combgames.formats.json.reader import Reader
from combgames.formats.json.text import dump, parse, require_length, require_size
from combgames.formats.json.writer import Writer
from combgames.games.built_in import built_in_games
from combgames.games.saved_form import Node, named, object_of

VERSION = 1

Games: TypeAlias = type[State[Any]] | Iterable[type[State[Any]]]


def to_json(x: State[Any] | Record[State[Any]]) -> str:
    """A state or a record as JSON text, which every later release can load.

    The text is ASCII, and the same in every process. A record keeps its undone moves. What is
    written is loaded once as a check, so saving costs about as much as loading.

    Raises:
        FormatError: `x` would not load again as it is. The message names the field or the limit.
    """
    text = dump(to_dict(x)) + "\n"
    require_length(text)
    return text


def to_dict(x: State[Any] | Record[State[Any]]) -> dict[str, Any]:
    """What `to_json` writes, as dicts, lists, text and numbers, to put inside other JSON.

    Raises:
        FormatError: `x` would not load again as it is.
    """
    writer = Writer()
    if isinstance(x, Record):
        content = {"record": writer.record(x)}
    elif isinstance(x, State):
        content = {"state": writer.state(x)}
    else:
        raise ArgumentError(f"expected a game state or a Record to save, not {show(x)}")
    data = {"format": "combgames", "version": VERSION, **content}
    _require_round_trip(x, data, writer.games)
    return data


def from_json(text: str | bytes | bytearray, *, games: Games = ()) -> Any:
    """The state or the record that `to_json` saved, whichever it was.

    Everything is checked, and a record's moves are replayed through the rules. Nothing that the
    text names is imported. The text may have up to 10,000,000 characters, and may hold up to
    1,000,000 values, nested up to 100 deep.

    Args:
        text: The JSON, or its bytes in UTF-8, UTF-16 or UTF-32.
        games: The class of your own game, or several. Built-in games need none.

    Raises:
        FormatError: The text is not a saved game, is damaged or too large, or comes from a later
            version of the format. The message gives the place and the cause.
    """
    if not isinstance(text, str | bytes | bytearray):
        raise ArgumentError(f"expected JSON text, not {show(text)}{_advice(text)}")
    return from_dict(parse(text), games=games)


def from_dict(data: object, *, games: Games = ()) -> Any:
    """The state or the record that `to_dict` gave, with all the checks of `from_json`.

    Raises:
        FormatError: The data is not a saved game. The message gives the place and the cause.
    """
    reader, top = Reader(_by_name(games)), Node(data)
    if not top.has("format"):
        raise top.unlike('a saved game, an object with "format": "combgames"')
    top.entry("format").matching("combgames", '"combgames"')
    _require_version(top.entry("version"))
    require_size(top)
    top.only("format", "version", "state", "record", "extra")
    if top.has("state") == top.has("record"):
        raise top.error('there must be either "state" or "record"')
    if top.has("state"):
        return reader.state(top.entry("state"))
    return reader.record(top.entry("record"))


def json_schema() -> dict[str, Any]:
    """The JSON Schema of a saved game. It describes the shape: only loading checks the rules."""
    schema: dict[str, Any] = json.loads((files(__package__) / "schema.json").read_bytes())
    definitions = schema["$defs"]
    for game in built_in_games().values():
        entries = {"game": {"const": game.saved_as}, **game.saved_entries}
        definitions |= {game.saved_as: object_of(entries, game.optional_entries)}
        definitions |= game.schema_parts
        definitions["state"]["oneOf"].insert(-1, named(game.saved_as))
    return deepcopy(schema)


def _require_version(version: Node) -> None:
    if version.whole() > VERSION:
        raise version.error(
            f"the game was saved in version {show(version.whole())} of the format, and this "
            f"release reads up to version {VERSION}: upgrade combgames"
        )
    if version.whole() < 1:
        raise version.unlike("a version from 1 up")


def _by_name(games: Games) -> dict[str, type]:
    classes: dict[str, type] = {}
    several = isinstance(games, Iterable) and not isinstance(games, str)
    given: Any = games if several else [games]
    for game in given:
        if not (isinstance(game, type) and issubclass(game, State)):
            raise ArgumentError(f"games must be a game's class or several, not {show(game)}")
        if game in built_in_games():  # It needs no name, and a user's game may have it.
            continue
        if classes.setdefault(game.__name__, game) is not game:
            raise ArgumentError(f"two different games are both called {game.__name__}")
    return classes


def _require_round_trip(x: object, data: dict[str, Any], games: Games) -> None:
    """Refuse now, while the game is still in hand, what could not be loaded later."""
    try:
        loaded = from_dict(data, games=games)
    except (FormatError, ArgumentError) as error:
        raise FormatError(f"cannot save the game, because it would not load: {error}") from error
    if loaded != x or (isinstance(x, Record) and loaded.undone != x.undone):
        raise FormatError(
            "cannot save the game, because it would load as a different one: make its class "
            "@attrs.frozen, with all that it knows in the constructor's arguments"
        )


def _advice(source: object) -> str:
    if isinstance(source, os.PathLike):
        return ": pass its .read_bytes()"
    if hasattr(source, "read"):
        return ": pass its .read()"
    return ": use from_dict" if isinstance(source, dict) else ""
