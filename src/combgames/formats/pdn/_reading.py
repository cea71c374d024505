"""Reading games from a file or a string."""

import io
import os
from collections.abc import Iterator
from typing import IO, Any, cast

from combgames.core._errors import ArgumentError
from combgames.core._text import show
from combgames.formats.pdn._decoding import read_text, require_encoding
from combgames.formats.pdn._game import PdnGame
from combgames.formats.pdn._splitting import split_games
from combgames.games.checkers._variant import Variant


def read_pdn(
    path_or_file: str | os.PathLike[str] | IO[str] | IO[bytes] | io.IOBase,
    variant: str | Variant | None = None,
    *,
    encoding: str | None = None,
) -> Iterator[PdnGame]:
    """The games of a PDN file, one at a time, in memory that does not grow with the file.

    A broken game is given like any other, with its `error` set.

    Args:
        path_or_file: A path, or a file that is open for reading text or bytes and is left open.
        variant: The variant of the games whose tags name none. By default it is inferred.
        encoding: The encoding of a path or a binary file. By default UTF-8, UTF-16 and Latin-1
            are told apart.

    Raises:
        OSError: The path cannot be opened.
        FormatError: While reading, if a file opened as text fails to decode itself.
    """
    default = _default_variant(variant)
    require_encoding(encoding)
    if isinstance(path_or_file, str | os.PathLike):
        games = _games_at(path_or_file, default, encoding)
        next(games)
        return cast("Iterator[PdnGame]", games)
    if not callable(getattr(path_or_file, "read", None)):
        advice = ": wrap it in io.BytesIO" if isinstance(path_or_file, bytes) else ""
        raise ArgumentError(f"expected a path or an open file, not {show(path_or_file)}{advice}")
    if isinstance(path_or_file, io.IOBase) and (path_or_file.closed or not path_or_file.readable()):
        raise ArgumentError("the file is not open for reading")
    if encoding is not None and isinstance(path_or_file, io.TextIOBase):
        raise ArgumentError("encoding= needs a path or a binary file, and this one is open as text")
    return _games(cast("IO[Any]", path_or_file), default, encoding)


def parse_pdn(text: str, variant: str | Variant | None = None) -> list[PdnGame]:
    """The games in a string, as `read_pdn` would give them.

    Blank text has none. Other text with no tag or move gives one game, whose `error` says so.
    """
    if not isinstance(text, str):
        raise ArgumentError(f"expected PDN as text, not {show(text)}: read_pdn reads files")
    return list(_games(io.StringIO(text), _default_variant(variant), None))


def _default_variant(variant: str | Variant | None) -> Variant | None:
    return variant if variant is None or isinstance(variant, Variant) else Variant.named(variant)


def _games(file: IO[Any], variant: Variant | None, encoding: str | None) -> Iterator[PdnGame]:
    return (PdnGame(source, variant) for source in split_games(read_text(file, encoding)))


def _games_at(
    path: str | os.PathLike[str], variant: Variant | None, encoding: str | None
) -> Iterator[PdnGame | None]:
    """None once the file is open, and then its games. So a bad path fails at the call."""
    if isinstance(path, str) and ("\n" in path or '"]' in path) and not os.path.exists(path):
        raise ArgumentError(f"{show(path)} is not a path: parse_pdn reads PDN from a string")
    with open(path, "rb") as file:
        yield None
        yield from _games(file, variant, encoding)
