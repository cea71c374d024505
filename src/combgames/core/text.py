"""Reading what people type, and wording what they are told."""

import re
import reprlib
import unicodedata
from collections.abc import Iterable
from itertools import groupby, islice

from combgames.core.errors import UnreadableMoveError, printable

MAX_MOVE_LENGTH = 1000

# Word processors swap the hyphen for other dashes, and pasted text hides zero-width marks.
_LOOKALIKES = str.maketrans("‐‑‒–—―−×", "-------x", "\ufeff\u200b\u200e\u200f\u2060")
# A dash between two digits, or with a space on both sides, separates. Any other is a minus sign.
_SEPARATOR = re.compile(r"(?<=\d)-(?=\d)|\s-\s|[\s,;]")
_NUMBER = re.compile(r"[+-]?\d+")
_THOUSANDS = re.compile(r"\d{1,3}(,\d{3})+")
_PLURALS = {"ply": "plies", "match": "matches", "inaccuracy": "inaccuracies"}


def plain(text: str) -> str:
    """Text with each character that only looks like a plain one replaced by it."""
    if text.isascii():
        return text
    runs = ["".join(run) for _, run in groupby(text.translate(_LOOKALIKES), str.isnumeric)]
    return "".join(map(_plain_run, runs)).translate(_LOOKALIKES)


def _plain_run(run: str) -> str:
    # Only true digits join into a number: "1²" is not 12.
    is_formula = len(run) > 1 and run.isnumeric() and not run.isdecimal()
    return run if is_formula else unicodedata.normalize("NFKC", run)


def tidy(text: str) -> str:
    """Put typed text in a standard form: lower case, plain dashes and single spaces."""
    return " ".join(plain(text).casefold().split())


def require_move_text(text: object) -> str:
    """Refuse what cannot be a typed move in any game."""
    if not isinstance(text, str):
        message = f"a typed move must be text, not {show(text)}"
        raise UnreadableMoveError(message, code="not_a_move", values={"move": as_value(text)})
    if len(text) > MAX_MOVE_LENGTH:
        message = f"a typed move has at most {MAX_MOVE_LENGTH} characters"
        raise UnreadableMoveError(message, code="too_long", values={"most": MAX_MOVE_LENGTH})
    return text


def read_numbers(text: str, count: int | None, form: str, example: str = "") -> list[int]:
    """Read `count` whole numbers, or at least one if None. `form` says what to type instead."""
    body = tidy(text).strip("()[]. ")
    words = _SEPARATOR.sub(" ", body).split()
    if count is not None and len(words) > count:
        spaced = [word.strip(",") for word in body.split()]
        words = [w.replace(",", "") if _THOUSANDS.fullmatch(w) else w for w in spaced]
    if not words or count not in (None, len(words)) or not all(map(_NUMBER.fullmatch, words)):
        raise unreadable(text, form, example)
    return [int(word) for word in words]


def unreadable(text: str, form: str, example: str = "") -> UnreadableMoveError:
    """The error for text that is no move. By default the example ends `form`, after "such as"."""
    values = {"text": text, "example": example or form.partition("such as ")[2]}
    message = f"cannot read {show(text)}: type {form}"
    return UnreadableMoveError(message, code="unreadable", values=values)


class _Brief(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxstring = self.maxother = 80

    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to print a number with thousands of digits.
        return repr(x) if abs(x) < 10**40 else "an enormous number"


def show(value: object) -> str:
    """A short repr for an error message, whatever the value's size."""
    return _Brief().repr(value).replace("\n", " ")


class _Wordless(_Brief):
    def repr_int(self, x: int, level: int) -> str:
        return str(printable(x))


def as_value(given: object) -> str:
    """Whatever was given as a move, as text for an error's values: `show` without its English."""
    return given if isinstance(given, str) else _Wordless().repr(given).replace("\n", " ")


def counted(count: int, noun: str) -> str:
    """A number with its noun, as in "1 ply" and "1,200 plies"."""
    return f"{count:,} {noun if count == 1 else _PLURALS.get(noun, noun + 's')}"


def listed(items: Iterable[object], last: str = "and", most: int = 8) -> str:
    """Items as a person lists them, as in "a, b and c". Past `most`, the rest are left out."""
    words = [str(item) for item in islice(items, most + 1)]
    if len(words) > most:
        return ", ".join(words[:most]) + ", ..."
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
