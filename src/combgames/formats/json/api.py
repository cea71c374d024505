"""Saving and loading a state, a record or a tree."""

import json
import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import deepcopy
from functools import partial
from importlib.resources import files
from typing import Any, TypeAlias

from combgames.core.arguments import require_flag
from combgames.core.errors import ArgumentError, FormatError
from combgames.core.game_tree import GameTree
from combgames.core.record import Record
from combgames.core.state import State
from combgames.core.text import show
from combgames.formats.json.trees import read_tree, write_tree
from combgames.formats.json.values import MAX_DEPTH, Reader, Writer
from combgames.games.built_in import built_in_games
from combgames.games.saved_form import MAX_DIGITS, Node, named, object_of

VERSION = 1
MAX_LENGTH = 10_000_000
MAX_VALUES = 1_000_000

Saved: TypeAlias = State[Any] | Record[State[Any]] | GameTree[State[Any]]
Games: TypeAlias = type[State[Any]] | Iterable[type[State[Any]]]


def to_json(x: Saved, *, extra: object = None) -> str:
    """A state, a record or a `GameTree` as JSON text, which every later release can load.

    The text is ASCII, and the same in every process. A record keeps its undone moves. What is
    written is loaded once as a check, so saving costs about as much as loading. A user's field that
    equality ignores comes back just as it was.

    Args:
        x: What to save.
        extra: Plain data of your own to keep beside it, such as who plays which side.

    Raises:
        FormatError: `x` would not load again as it is. The message names the field or the limit.
    """
    text = json.dumps(to_dict(x, extra=extra), indent=2) + "\n"
    _require_length(text)
    return text


def to_dict(x: Saved, *, extra: object = None) -> dict[str, Any]:
    """What `to_json` writes, as dicts, lists, text and numbers, to put inside other JSON.

    Raises:
        FormatError: `x` would not load again as it is.
    """
    writer = Writer()
    content = _content(writer, x)
    data = {"format": "combgames", "version": VERSION, **content}
    if extra is not None:
        data["extra"] = _plain(extra)
    _require_round_trip(x, content, data, writer.games)
    return data


def from_json(text: str | bytes | bytearray, *, games: Games = (), with_extra: bool = False) -> Any:
    """The state, record or tree that `to_json` saved, whichever it was.

    Everything is checked, and a record's moves are replayed through the rules. Nothing that the
    text names is imported. The text may have up to 10,000,000 characters, and may hold up to
    1,000,000 values, nested up to 100 deep.

    Args:
        text: The JSON, or its bytes in UTF-8, UTF-16 or UTF-32.
        games: The class of your own game, or several. Built-in games need none.
        with_extra: Give a pair: the game, and the `extra` that was saved with it, or None.

    Raises:
        FormatError: The text is not a saved game, is damaged or too large, or comes from a later
            version of the format. The message gives the place and the cause.
    """
    if not isinstance(text, str | bytes | bytearray):
        raise ArgumentError(f"expected JSON text, not {show(text)}{_advice(text)}")
    return from_dict(_parse(text), games=games, with_extra=with_extra)


def from_dict(data: object, *, games: Games = (), with_extra: bool = False) -> Any:
    """The state, record or tree that `to_dict` gave, with all the checks of `from_json`.

    Raises:
        FormatError: The data is not a saved game. The message gives the place and the cause.
    """
    reader, top = Reader(_by_name(games)), Node(data)
    if not top.has("format"):
        raise top.unlike('a saved game, an object with "format": "combgames"')
    top.entry("format").matching("combgames", '"combgames"')
    _require_version(top.entry("version"))
    _require_size(top)
    kinds: dict[str, Callable[[Node], object]] = {
        "state": reader.state,
        "record": reader.record,
        "tree": partial(read_tree, reader),
    }
    found = [name for name in top.only("format", "version", *kinds, "extra") if name in kinds]
    if len(found) != 1:
        raise top.error('there must be one of "state", "record" and "tree"')
    game = kinds[found[0]](top.entry(found[0]))
    if require_flag("with_extra", with_extra, ArgumentError):
        return game, deepcopy(top.entry("extra").value) if top.has("extra") else None
    return game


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


def _content(writer: Writer, x: object) -> dict[str, Any]:
    if isinstance(x, GameTree):
        return {"tree": write_tree(writer, x)}
    if isinstance(x, Record):
        return {"record": writer.record(x)}
    if isinstance(x, State):
        return {"state": writer.state(x)}
    advice = ": pass its .tree" if hasattr(type(x), "tree") else ""
    raise ArgumentError(
        f"expected a game state, a Record or a GameTree to save, not {show(x)}{advice}"
    )


def _plain(extra: object) -> object:
    """A copy of a frontend's own data, if JSON keeps it as it is."""
    with suppress(TypeError, ValueError, RecursionError):
        if (copy := json.loads(json.dumps(extra, allow_nan=False))) == extra:
            return copy
    raise FormatError(
        "extra must be made of lists, dicts with text keys, text, finite numbers, flags and None, "
        f"unlike {show(extra)}"
    )


def _parse(text: str | bytes | bytearray) -> Any:
    _require_length(text)
    try:
        unmarked = text.lstrip("\ufeff") if isinstance(text, str) else text
        return json.loads(unmarked, object_pairs_hook=_each_name_once, parse_int=_whole)
    except json.JSONDecodeError as error:
        raise FormatError(f"line {error.lineno}, column {error.colno}: {_cause(error)}") from None
    except UnicodeDecodeError as error:
        raise FormatError(f"byte {error.start + 1}: this is not text in UTF-8") from None
    except RecursionError:
        raise FormatError(f"the data is nested more than {MAX_DEPTH} deep") from None


def _cause(error: json.JSONDecodeError) -> str:
    text = error.doc.strip()
    if not text:
        return "there is nothing to load: the text is empty"
    if not text.startswith("{"):
        return f"a saved game is JSON that begins with {{, unlike {show(text[:40])}"
    unfinished = re.fullmatch(r"[\w.+-]*", error.doc[error.pos :].rstrip())
    if error.msg.startswith("Unterminated") or (unfinished and error.msg != "Extra data"):
        return "the text is cut off before its end"
    return f"this is not JSON: {error.msg[0].lower()}{error.msg[1:].removesuffix(' at')}"


def _each_name_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = {}
    for name, value in pairs:
        if name in data:
            raise FormatError(f"an object has the entry {show(name)} twice")
        data[name] = value
    return data


def _whole(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise FormatError(f"the number that begins {digits[:20]} has over {MAX_DIGITS:,} digits")
    return int(digits)


def _require_length(text: str | bytes | bytearray) -> None:
    if len(text) > MAX_LENGTH:
        raise FormatError(f"a saved game has at most {MAX_LENGTH:,} characters, not {len(text):,}")


def _require_size(top: Node) -> None:
    """Refuse data that is too large or too deep. A list that holds itself is both."""
    level, values = [top], 1
    for _ in range(MAX_DEPTH):
        below: list[Node] = []
        for node in level:
            if isinstance(node.value, dict | list | tuple):
                values += len(node.value)
                if values > MAX_VALUES:
                    raise node.error(f"a saved game holds at most {MAX_VALUES:,} values")
                below += node.entries().values() if isinstance(node.value, dict) else node.items()
        level = below
    if level:
        raise level[0].error(f"the data is nested more than {MAX_DEPTH} deep")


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


def _require_round_trip(x: object, content: object, data: object, games: Games) -> None:
    """Refuse now, while the game is still in hand, what could not be loaded later."""
    try:
        loaded = from_dict(data, games=games)
    except (FormatError, ArgumentError) as error:
        raise FormatError(f"cannot save the game, because it would not load: {error}") from error
    # Equality may ignore a field, or take 1 for True, so the two must be written alike as well.
    if loaded != x or json.dumps(_content(Writer(), loaded)) != json.dumps(content):
        raise FormatError(
            "cannot save the game, because it would load as a different one: make its class "
            "@attrs.frozen, with all that it knows in the constructor's arguments, and with "
            "converters that leave their own results as they are"
        )


def _advice(source: object) -> str:
    if isinstance(source, os.PathLike):
        return ": pass its .read_bytes()"
    if hasattr(source, "read"):
        return ": pass its .read()"
    return ": use from_dict" if isinstance(source, dict) else ""
