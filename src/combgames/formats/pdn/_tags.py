"""Reading and writing one tag, such as `[White "Ann"]`."""

import re
from typing import NamedTuple

from combgames.core._errors import ArgumentError
from combgames.core._text import show
from combgames.formats.pdn._grammar import QUOTES, STRING, TAG_NAME, pattern
from combgames.formats.pdn._limits import MAX_TAG_LENGTH

_USUAL_SPELLING = {
    name.lower(): name
    for name in ("Event", "Site", "Date", "Round", "White", "Black", "Result", "GameType", "FEN")
} | {"variant": "Variant"}
_LINE_BREAK = r"[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+"


class Tag(NamedTuple):
    name: str
    value: str
    line: int


def read_tag(text: str, line: int) -> Tag | None:
    """The tag in a token, or None if the text in brackets has no name and value."""
    opening = pattern(TAG_NAME).match(text)
    if opening is None:
        return None
    name = opening[0][1:].strip()
    value = text[opening.end() :].rstrip().removesuffix("]").strip().lstrip("=: \t")
    if not value:
        return None
    if pattern(STRING).fullmatch(value):
        value = value[1:-1]
    else:
        value = value[value[0] in QUOTES :]
        value = value[:-1] if value.endswith(tuple(QUOTES)) else value
    value = pattern(r'\\([\\"])').sub(r"\1", value) if "\\" in value else value
    name = _USUAL_SPELLING.get(name.lower(), name[0].upper() + name[1:])
    return Tag(name, pattern(_LINE_BREAK).sub(" ", value), line)


def require_tag(name: object, value: object) -> tuple[str, str]:
    """A caller's tag, as it will be read back."""
    if not isinstance(name, str) or not re.fullmatch("[A-Z][A-Za-z0-9_]{0,99}", name):
        raise ArgumentError(
            "a tag's name is a capital letter and then letters, digits or underscores, "
            f"not {show(name)}"
        )
    if not isinstance(value, str):
        raise ArgumentError(f"the value of the tag {name} must be text, not {show(value)}")
    if len(value) > MAX_TAG_LENGTH:
        raise ArgumentError(f"the value of the tag {name} has over {MAX_TAG_LENGTH:,} characters")
    return _USUAL_SPELLING.get(name.lower(), name), value


def write_tag(name: str, value: str) -> str:
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{pattern(_LINE_BREAK).sub(" ", escaped)}"]'
