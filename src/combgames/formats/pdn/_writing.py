"""Writing games and records as PDN 3.0."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from combgames.core._errors import ArgumentError, GameError, UnsupportedGameError
from combgames.core._player import Player
from combgames.core._record import Record
from combgames.core._state import State
from combgames.core._text import show
from combgames.formats.pdn._game import PdnGame
from combgames.formats.pdn._game_types import read_game_type, read_variant_name, write_game_type
from combgames.formats.pdn._limits import MAX_MOVES
from combgames.formats.pdn._lines import PdnLine, PdnMove
from combgames.formats.pdn._movetext import write_comment, write_movetext
from combgames.formats.pdn._replay import UNKNOWN_TURN, set_up
from combgames.formats.pdn._results import UNFINISHED, read_outcome, require_result, write_result
from combgames.formats.pdn._tags import require_tag, write_tag
from combgames.formats.pdn._tokens import source_text
from combgames.formats.pdn._tree import comment_text
from combgames.games.checkers._checkers import Checkers

_Tags = list[tuple[str, str]]


def to_pdn(
    games: PdnGame | Record[Any] | Iterable[PdnGame | Record[Any]],
    *,
    tags: Mapping[str, str] | None = None,
) -> str:
    """PDN 3.0 for a game, a record of `Checkers`, or any number of them. Save it as UTF-8.

    GameType, FEN and Result are added where they are needed. A broken game is written with its
    moves as they were found. PDN has no place for `draws=False` or for a start's draw counters.

    Args:
        games: What to write. The texts of separate calls can be joined into one file.
        tags: Tags to add to each game, or to replace its own. A line break in a value is written
            as a space. Give "Result" for a game that was resigned or agreed drawn: a score such
            as "1-0", "0:2" or "½-½", which is written in its standard spelling, or "*".

    Raises:
        UnsupportedGameError: A record is not of `Checkers` in a standard variant.
        ArgumentError: A tag is malformed, a Result is not a win, a draw or "*", or a GameType
            or FEN contradicts the game.
        PdnError: A game was too long to be read, so its text was not kept.
    """
    if tags is not None and not isinstance(tags, Mapping):
        raise ArgumentError(f"tags must map names to text, not {show(tags)}")
    given = dict(require_tag(name, value) for name, value in (tags or {}).items())
    if "Result" in given:
        given["Result"] = require_result(given["Result"])
    is_many = isinstance(games, Iterable) and not isinstance(games, str | bytes)
    each: Any = games if is_many else [games]
    return "".join(_write(game, given) for game in each)


def _write(game: object, given: dict[str, str]) -> str:
    if isinstance(game, Record):
        line = _line_of(game)
        result = write_result(game.outcome(), two_points=game.start.size == 10)
        return _write_line(line, [], given, result)
    if not isinstance(game, PdnGame):
        advice = ": put it in a Record" if isinstance(game, State) else ""
        raise ArgumentError(f"expected a PdnGame or a Record, not {show(game)}{advice}")
    own = [(tag.name, tag.value) for tag in game._source.tags]
    if game.error is not None:
        return _write_broken(game, _replaced(own, given))
    return _write_line(game.main_line, own, given, game.result)


def _line_of(record: Record[Any]) -> PdnLine:
    start = record.start
    if not isinstance(start, Checkers):
        raise UnsupportedGameError(
            f"PDN holds games of Checkers, not of {type(start).__name__}: save it with to_json"
        )
    if record.plies > MAX_MOVES:
        raise ArgumentError(f"a game in PDN has at most {MAX_MOVES:,} plies")
    first_ply = 2 if start.turn is Player.FIRST else 3
    steps = enumerate(zip(record.moves, record.states[1:], strict=True), first_ply)
    moves = (PdnMove("", ply // 2, after.turn.other, move, after) for ply, (move, after) in steps)
    return PdnLine(start, tuple(moves))


def _write_line(line: PdnLine, own: _Tags, given: dict[str, str], result: str) -> str:
    start = line.start
    assert start is not None
    _require_agreement(given, start)
    tags = _replaced(own, given)
    values = dict(tags)
    needed = {}
    if "Result" not in values or ("Result" not in given and _gives_way(values["Result"], result)):
        needed["Result"] = result
    needed["GameType"] = write_game_type(start.variant, values.get("GameType"))
    fen = values.get("FEN", "")
    if fen.strip() or start.fen() != Checkers(start.variant).fen():
        is_open = not line.moves and re.search(UNKNOWN_TURN, fen)
        needed["FEN"] = "?" + start.fen()[1:] if is_open else start.fen()
    return f"{_header(_replaced(tags, needed))}{write_movetext(line)}\n\n"


def _gives_way(tag: str, result: str) -> bool:
    """Whether a game's result says more than its Result tag, or spells a score better."""
    if read_outcome(result):
        return tag != result
    return tag.strip() in ("", "?", UNFINISHED) and result != UNFINISHED


def _require_agreement(given: dict[str, str], start: Checkers) -> None:
    for name in ("GameType", "Variant", "FEN"):
        if name in given and not _describes(name, given[name], start):
            raise ArgumentError(
                f"the tag {name} {show(given[name])} does not describe this game: "
                "leave it out, and the right tags are written for you"
            )


def _describes(name: str, value: str, start: Checkers) -> bool:
    with suppress(GameError):
        if name == "GameType":
            return read_game_type(value) == start.variant
        if name == "Variant":
            return read_variant_name(value) in (None, start.variant)
        fen = re.sub(UNKNOWN_TURN, start.fen()[0], value)
        return not fen.strip() or set_up(start.variant, fen, ()).fen() == start.fen()
    return False


def _write_broken(game: PdnGame, tags: _Tags) -> str:
    """The moves as they were found, so that a person can mend them."""
    source, variant = game._source, game._default_variant
    if not source.is_whole:
        assert game.error is not None
        raise game.error.with_traceback(None)
    if variant is not None and not {"GameType", "Variant"} & dict(tags).keys():
        tags = [*tags, ("GameType", write_game_type(variant, None))]
    preface = "".join(f"{write_comment(comment_text(token))}\n" for token in source.preface)
    ending = "" if any(token.kind == "result" for token in source.body) else "\n*"
    # With no tag at all, it could be taken for more of the game before it.
    header = _header(tags or [("Result", game.result)])
    return f"{preface}{header}{source_text(source.body)}{ending}\n\n"


def _replaced(tags: _Tags, new: dict[str, str]) -> _Tags:
    names = {name for name, _ in tags}
    kept = [(name, new.get(name, value)) for name, value in tags]
    return kept + [(name, value) for name, value in new.items() if name not in names]


def _header(tags: _Tags) -> str:
    return "".join(f"{write_tag(name, value)}\n" for name, value in tags) + "\n"
