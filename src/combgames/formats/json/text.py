"""Between plain data and its text, within the limits of size."""

import json
import re
from collections.abc import Mapping
from typing import Any

from combgames.core.arguments import native
from combgames.core.errors import FormatError
from combgames.core.text import show
from combgames.games.saved_form import MAX_DIGITS, Node

MAX_LENGTH = 10_000_000
MAX_VALUES = 1_000_000
MAX_DEPTH = 100

_WIDTH = 100
_TEXT_OR_BRACKET = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?|[\[\]{}]')
_DEEPER = {"[": 1, "{": 1, "]": -1, "}": -1}


def dump(data: object, indent: str = "") -> str:
    """JSON in ASCII, with each list or object on one line if it fits there."""
    line = json.dumps(data)
    if not isinstance(data, dict | list) or (indent and len(indent + line) <= _WIDTH - 20):
        return line
    inner = indent + "  "
    if isinstance(data, dict):
        entries = [f"{json.dumps(name)}: {dump(value, inner)}" for name, value in data.items()]
    else:
        entries = [dump(item, inner) for item in data]
    return f"{line[0]}\n{inner}" + f",\n{inner}".join(entries) + f"\n{indent}{line[-1]}"


def parse(source: str | bytes | bytearray) -> Any:
    """The data in JSON text, or in its bytes as UTF-8, UTF-16 or UTF-32."""
    require_length(source)
    text = (source if isinstance(source, str) else _decode(source)).lstrip("\ufeff")
    if not text.strip():
        raise FormatError("there is nothing to load: the text is empty")
    try:
        _require_shallow(text)
        return json.loads(text, object_pairs_hook=_each_name_once, parse_int=_whole)
    except json.JSONDecodeError as error:
        raise FormatError(f"line {error.lineno}, column {error.colno}: {_cause(error)}") from None


def require_length(text: str | bytes | bytearray) -> None:
    if len(text) > MAX_LENGTH:
        raise FormatError(f"a saved game has at most {MAX_LENGTH:,} characters, not {len(text):,}")


def require_size(top: Node) -> None:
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


def _decode(source: bytes | bytearray) -> str:
    try:
        return source.decode(json.detect_encoding(source))
    except UnicodeDecodeError as error:
        raise FormatError(f"byte {error.start + 1}: this is not text in UTF-8") from None


def _require_shallow(text: str) -> None:
    """The parser recurses, so the depth is measured before it starts."""
    depth = 0
    for token in _TEXT_OR_BRACKET.finditer(text):
        depth += _DEEPER.get(token[0], 0)
        if depth > MAX_DEPTH:
            cause = f"the data is nested more than {MAX_DEPTH} deep"
            raise json.JSONDecodeError(cause, text, token.start())


def _cause(error: json.JSONDecodeError) -> str:
    if not error.doc.lstrip().startswith(("{", "[[")):
        return f"a saved game is JSON that begins with {{, unlike {show(error.doc.strip()[:40])}"
    unfinished = re.fullmatch(r"[\w.+-]*", error.doc[error.pos :].rstrip())
    if error.msg.startswith("Unterminated") or (unfinished and error.msg != "Extra data"):
        return "the text is cut off before its end"
    if error.msg[0].islower():
        return error.msg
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


def plain_json(values: Mapping[str, object]) -> str:
    """An outcome's values as JSON text."""
    try:
        return json.dumps({name: native(value) for name, value in values.items()}, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise FormatError(f"an outcome's values must be numbers and text: {error}") from None
