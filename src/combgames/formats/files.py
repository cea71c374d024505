"""What the readers and writers of game files share: their arguments, limits and encodings."""

import codecs
import io
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from itertools import chain, islice
from typing import IO, Any, Protocol, TypeAlias, TypeVar, cast

from combgames.core.errors import ArgumentError, FormatError
from combgames.core.game_line import MAX_NESTING, each_line
from combgames.core.game_tree import GameTree, as_tree
from combgames.core.player import Outcome
from combgames.core.record import Record
from combgames.core.tags import require_tag
from combgames.core.text import show
from combgames.games.saved_form import plain_json

T = TypeVar("T")
PathOrFile: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes] | io.IOBase


class HasTree(Protocol):
    """Such as a `Review` or a `GameNode`."""

    @property
    def tree(self) -> GameTree[Any]: ...


Game: TypeAlias = GameTree[Any] | Record[Any] | HasTree
Games: TypeAlias = Game | Iterable[Game]

MAX_GAME_LENGTH = 1_000_000  # characters
MAX_MOVES = 20_000  # plies, with those of the variations

UNDECODABLE = "\udfff"  # stands for bytes that mean nothing in the encoding; no text contains it
BAD_BYTES = "some bytes here mean nothing in the file's encoding: give the right encoding="
UNKNOWN_START = "the position that this variation starts from is not known"

_WIDTH = 79
_BLOCK = 1 << 16
_SAMPLE = 16  # blocks, from the first that is not UTF-8
_WESTERN = "Windows-1252"
_NOT_UTF8 = re.compile("[\0\udc80-\udcff]")
# A few bytes of a code page may pass for UTF-8, so all that is round a stray one goes with it.
_FOREIGN_PHRASE = re.compile(r'(?<![^\r\n";])[^\r\n";]*?[\udc80-\udcff][^\r\n";]*')

codecs.register_error(__name__, lambda error: (UNDECODABLE, cast(Any, error).end))


def read_games(
    name: str,
    path_or_file: PathOrFile,
    encoding: str | None,
    games_in: Callable[[Iterator[str]], Iterator[T]],
) -> Iterator[T]:
    """Open the file now, and find its games as they are asked for. `name` is the format's."""
    _require_encoding(encoding)
    opened = _opened(name, path_or_file, encoding)

    def games() -> Iterator[T | None]:
        with opened as file:
            yield None
            yield from games_in(_text(file, encoding))

    started = games()
    next(started)  # Only a generator that has begun closes its file when it is dropped.
    return cast("Iterator[T]", started)


def as_file(name: str, text: object) -> io.StringIO:
    """What the `parse_` twin of a reader was given."""
    if not isinstance(text, str):
        advice = f"read_{name.lower()} reads files"
        raise ArgumentError(f"expected {name} as text, not {show(text)}: {advice}")
    return io.StringIO(text)


def each_tree(games: Games, tags: Mapping[str, str] | None) -> Iterator[GameTree[Any]]:
    """What a writer was given, with the tags that it is to add."""
    is_many = isinstance(games, Iterable) and not isinstance(games, str | bytes)
    each: Any = games if is_many else [games]
    return (as_tree(game)._with_tags(tags) for game in each)


def require_readable(name: str, tree: GameTree[Any], text: str = "") -> None:
    """Refuse a game that notes have made too large to be read again."""
    lines = list(each_line(tree.main_line))
    if max(depth for _, depth in lines) > MAX_NESTING:
        raise ArgumentError(f"variations nest at most {MAX_NESTING} deep")
    if len(text) > MAX_GAME_LENGTH or sum(len(line.moves) for line, _ in lines) > MAX_MOVES:
        raise ArgumentError(
            f"with its notes, a game in {name} has at most {MAX_GAME_LENGTH:,} characters "
            f"and {MAX_MOVES:,} plies: save it with to_json"
        )


def write_ending(ending: Outcome) -> dict[str, str]:
    """The tags that, with the Result, keep what `Record.end` was given."""
    tags = {"Termination": ending.reason, "TerminationCode": ending.code}
    if ending.margin is not None:
        tags["TerminationMargin"] = str(ending.margin)
    if ending.values:
        tags["TerminationValues"] = plain_json(ending.values)
    return dict(require_tag(name, value) for name, value in tags.items())


def read_ending(tags: Mapping[str, str], stated: Outcome | None) -> Outcome | None:
    """What `write_ending` kept. Other programs' games have no code, and can be played on."""
    if stated is None or "TerminationCode" not in tags:
        return None
    reason, code = tags.get("Termination", ""), tags["TerminationCode"]
    values: dict[str, object] = {}
    with suppress(ValueError, TypeError, RecursionError):  # A damaged tag stays among the tags.
        values = dict(json.loads(tags.get("TerminationValues", "{}")))
    with suppress(KeyError, ValueError):
        margin = int(tags["TerminationMargin"])
        return Outcome(stated.winner, reason, margin=margin, code=code, values=values)
    return Outcome(stated.winner, reason, code=code, values=values)


def wrapped(words: Iterable[str], space: str) -> str:
    """Words in rows that an editor shows whole. PDN's comment after `%` has a row to itself."""
    rows = [""]
    for word in words:
        if word.startswith("%"):
            rows += [word, ""]  # The empty row keeps two such comments apart.
        elif rows[-1] and len(rows[-1].rpartition("\n")[2]) + len(word) >= _WIDTH:
            rows.append(word)
        else:
            rows[-1] += space + word if rows[-1] else word
    return "\n".join(rows).lstrip("\n")


def _require_encoding(encoding: object) -> None:
    try:
        if encoding is not None:
            io.TextIOWrapper(io.BytesIO(), encoding)  # type: ignore[arg-type]
    except (LookupError, TypeError, ValueError):
        raise ArgumentError(
            f"encoding must name a text encoding, such as 'cp1251', not {show(encoding)}"
        ) from None


def _opened(name: str, path_or_file: Any, encoding: str | None) -> AbstractContextManager[IO[Any]]:
    """The file, which is closed afterwards only if it is opened here."""
    if isinstance(path_or_file, str | os.PathLike):
        if re.search(r'\n|"]|^\(;', str(path_or_file)) and not os.path.exists(path_or_file):
            advice = f"parse_{name.lower()} reads {name} from a string"
            raise ArgumentError(f"{show(path_or_file)} is not a path: {advice}")
        return open(path_or_file, "rb")
    if not callable(getattr(path_or_file, "read", None)):
        advice = ": wrap it in io.BytesIO" if isinstance(path_or_file, bytes) else ""
        raise ArgumentError(f"expected a path or an open file, not {show(path_or_file)}{advice}")
    if isinstance(path_or_file, io.IOBase) and (path_or_file.closed or not path_or_file.readable()):
        raise ArgumentError("the file is not open for reading")
    if encoding is not None and isinstance(path_or_file, io.TextIOBase):
        raise ArgumentError("encoding= needs a path or a binary file, and this one is open as text")
    return nullcontext(cast("IO[Any]", path_or_file))


def _text(file: IO[Any], encoding: str | None) -> Iterator[str]:
    """The text in pieces, whose lines end with line feeds."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    try:
        is_text = isinstance(file.read(0), str)
        for text in _blocks(file) if is_text else _decoded(_blocks(file), encoding):
            yield re.sub("[\x85\u2028\u2029]", "\n", newlines.decode(text))
    except UnicodeError as error:
        raise FormatError(
            f"the file is not in the encoding that was asked for ({error}): "
            "give its path, or open it in binary mode, to have the encoding detected"
        ) from None
    yield newlines.decode("", final=True)


def _blocks(file: IO[Any]) -> Iterator[Any]:
    """Each goes on to the end of its line, unless that is far off."""
    rest_of_line = getattr(file, "readline", file.read)
    while block := file.read(_BLOCK):
        yield block + rest_of_line(_BLOCK)


def _decoded(blocks: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    """With no encoding given, what is UTF-8 stays so: collections are pasted from many files."""
    if encoding is not None:
        yield from codecs.iterdecode(blocks, encoding, __name__)
        return
    pieces = codecs.iterdecode(blocks, "utf-8", "surrogateescape")
    for piece in pieces:
        if not _NOT_UTF8.search(piece):
            yield piece
            continue
        ahead = "".join([piece, *islice(pieces, _SAMPLE)])
        other, rest = _likeliest_encoding(ahead), chain([ahead], pieces)
        if other.lower().startswith(("utf-16", "utf-32")):
            yield from _decoded(map(_as_bytes, rest), other)
        else:
            yield from (_FOREIGN_PHRASE.sub(partial(_reread, other), each) for each in rest)


def _likeliest_encoding(text: str) -> str:
    import chardet

    # The moves say nothing about the language, and would drown the few names that do.
    lines = filter(_NOT_UTF8.search, re.findall("[^\r\n]*[\r\n]*", text))
    sample = _as_bytes("".join(lines))
    guesses = chardet.detect_all(sample, ignore_threshold=True, prefer_superset=True)
    # A few accents fit many code pages, so another must be much likelier than the usual one.
    best = max(guesses, key=lambda g: g["confidence"] * (3 if g["encoding"] == _WESTERN else 1))
    return best["encoding"] or _WESTERN


def _as_bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _reread(encoding: str, phrase: re.Match[str]) -> str:
    return _as_bytes(phrase[0]).decode(encoding, __name__)
