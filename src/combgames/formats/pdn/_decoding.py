"""From a file to pieces of text in which every line ends with a line feed."""

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import IO, Any

from combgames.core._errors import ArgumentError, FormatError
from combgames.core._text import show

CHUNK = 1 << 16
UNDECODABLE = "\udfff"  # stands for bytes that mean nothing in the encoding; no text contains it

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # It begins like the mark of UTF-16, so it goes first.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 256


def require_encoding(encoding: object) -> None:
    try:
        if encoding is not None:
            io.TextIOWrapper(io.BytesIO(), encoding)  # type: ignore[arg-type]
    except (LookupError, TypeError, ValueError):
        raise ArgumentError(
            f"encoding must name a text encoding, such as 'cp1251', not {show(encoding)}"
        ) from None


def read_text(file: IO[Any], encoding: str | None) -> Iterator[str]:
    """The text of an open file, text or binary, a piece at a time."""
    try:
        head = file.read(CHUNK)
        chunks = chain([head], iter(lambda: file.read(CHUNK), head[:0]))
        yield from with_line_feeds(chunks if isinstance(head, str) else _decode(chunks, encoding))
    except UnicodeError as error:
        raise FormatError(
            f"the file is not in the encoding that was asked for ({error}): "
            "give its path, or open it in binary mode, to have the encoding detected"
        ) from None


def with_line_feeds(chunks: Iterable[str]) -> Iterator[str]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for chunk in chunks:
        yield re.sub("[\x85\u2028\u2029]", "\n", newlines.decode(chunk))
    yield newlines.decode("", final=True)


def _decode(chunks: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    head = b""
    while len(head) < _SAMPLE and (chunk := next(chunks, b"")):  # A pipe may give very little.
        head += chunk
    encoding = encoding or _wide_encoding(head)
    decode = _decoder(encoding) if encoding else _utf8_or_latin1()
    for chunk in chain([head], chunks):
        yield decode(chunk, False)
    yield decode(b"", True)


def _wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, if the first bytes show it."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    # With no mark, the zero half of each ASCII character gives UTF-16 away.
    sample = head[:_SAMPLE]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) // 16:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decoder(encoding: str) -> Callable[[bytes, bool], str]:
    decoder = codecs.getincrementaldecoder(encoding)()

    def decode(chunk: bytes, final: bool) -> str:
        before = decoder.getstate()
        decoder.errors = "strict"
        try:
            return decoder.decode(chunk, final)
        except UnicodeDecodeError:
            decoder.setstate(before)
            decoder.errors = "replace"
            return decoder.decode(chunk, final).replace("\ufffd", UNDECODABLE)

    return decode


def _utf8_or_latin1() -> Callable[[bytes, bool], str]:
    """Decide byte by byte, because collections are pasted together from files of both kinds."""
    decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
    return lambda chunk, final: re.sub("[\udc80-\udcff]", _as_latin1, decoder.decode(chunk, final))


def _as_latin1(escaped: re.Match[str]) -> str:
    byte = ord(escaped[0]) - 0xDC00
    # Windows puts its quotes and dashes where Latin-1 has unused control codes.
    return bytes([byte]).decode("cp1252", "ignore") or chr(byte)
