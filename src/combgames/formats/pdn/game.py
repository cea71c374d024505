"""One game of a PDN file, and the functions that read and write games."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any, final

import attrs

from combgames.arena.review_report import Review
from combgames.core.errors import ArgumentError
from combgames.core.player import Outcome
from combgames.core.record import Record
from combgames.core.state import State
from combgames.core.text import show
from combgames.formats.files import PathOrFile, as_file, read_games
from combgames.formats.pdn.lines import Annotator, PdnError, PdnLine
from combgames.formats.pdn.replay import Replay, replay_game
from combgames.formats.pdn.splitting import Source, split_games
from combgames.formats.pdn.tags import (
    read_ending,
    read_outcome,
    require_result,
    require_tag,
    result_of,
    write_ending,
)
from combgames.formats.pdn.tree import Tree, grow_tree
from combgames.formats.pdn.writing import require_readable, write_broken, write_game
from combgames.games.checkers.checkers import Checkers
from combgames.games.checkers.move import CheckersMove
from combgames.games.checkers.variant import Variant

_MARK_NAGS = range(1, 7)  # $1 to $6 stand for !, ?, !!, ??, !? and ?!


@final
@attrs.frozen(repr=False)
class PdnGame:
    """A game that was read, or made with `from_record`. It may be broken: see `error`.

    The moves are replayed when they are first needed, so picking games by their tags is cheap.
    """

    _source: Source
    _default_variant: Variant | None
    _annotated: PdnLine | None = None  # the main line, once notes have been added

    @classmethod
    def from_record(
        cls, record: Record[Checkers], *, tags: Mapping[str, str] | None = None
    ) -> "PdnGame":
        """A record as a game to `annotate`: what `to_pdn(record, tags=tags)` would read as."""
        if not isinstance(record, Record):
            raise ArgumentError(f"expected a Record, not {show(record)}")
        return parse_pdn(to_pdn(record, tags=tags))[0]

    @property
    def number(self) -> int:
        """The game's place in its file, from 1."""
        return self._source.number

    @cached_property
    def tags(self) -> Mapping[str, str]:
        """The tags, in the file's order. A name that comes twice has its last value."""
        return MappingProxyType({tag.name: tag.value for tag in self._source.tags})

    @cached_property
    def error(self) -> PdnError | None:
        """Why the main line cannot be replayed, or None. A variation has an `error` of its own."""
        fault = self._replay.fault
        return PdnError(self.number, *fault) if fault else None

    @property
    def record(self) -> Record[Checkers]:
        """The main line. If a position is set up in the middle of it, the part from there on.

        It has `draws=False` if play went on past a draw that nobody claimed.

        Raises:
            PdnError: The game's `error`.
        """
        return self.records[-1]

    @property
    def records(self) -> tuple[Record[Checkers], ...]:
        """The main line in parts: one from the start, and one from each set-up after that.

        Raises:
            PdnError: The game's `error`.
        """
        if self.error is not None:
            raise self.error.with_traceback(None)
        *earlier, last = self._replay.records
        if (ending := read_ending(self.tags, self.result)) and not last.outcome():
            last = last.end(ending)
        first, *rest = *earlier, last
        return tuple(rest) if rest and not first.plies else (first, *rest)

    @cached_property
    def main_line(self) -> PdnLine:
        """The moves with their comments, marks and variations. A broken game has them too."""
        if self._annotated is not None:
            return self._annotated
        annotator = Annotator(self.number, self._replay.view)
        return annotator.main_line(self._tree.main, self._replay, "FEN" in self.tags)

    @property
    def result(self) -> str:
        """The Result tag or else the score after the moves, as in "1-0". "*" if there is none."""
        return self._tree.result

    def outcome(self) -> Outcome | None:
        """Who won by `result`, whatever the board shows. None unless it is a win or a draw.

        The first score is the first player's, so in English and Pool "1-0" means that Black won.
        """
        return read_ending(self.tags, self.result) or read_outcome(self.result)

    def annotate(
        self,
        ply: int,
        comment: str | None = None,
        *,
        mark: str | None = None,
        variation: Iterable[CheckersMove | str] | Record[Checkers] | PdnLine | None = None,
    ) -> "PdnGame":
        """A new game with more notes on one move of the main line, after those that it has.

        Args:
            ply: Which move, from 1. A set-up is not counted. 0 is for a comment before the first.
            comment: Any text. White space at its ends is dropped.
            mark: Such as "!" or "?!", in place of the move's own. "" takes that away.
            variation: What could have been played instead of the move: a list of moves, or a
                `Record` or a `PdnLine` that starts from the position before it.

        Raises:
            MoveError: A move of the variation cannot be played.
            ArgumentError: There is no such ply, or a note is malformed.
            PdnError: The `error` of the game, or of a line given as the variation.
        """
        line = self.main_line.annotate(ply, comment, mark=mark, variation=variation)
        return attrs.evolve(self, annotated=line)

    @cached_property
    def _tree(self) -> Tree:
        return grow_tree(self._source)

    @cached_property
    def _replay(self) -> Replay:
        played = replay_game(self._source, self._tree, self._default_variant)
        fault = self._tree.fault or played.fault
        return attrs.evolve(played, fault=fault)

    def __repr__(self) -> str:
        return f"<PdnGame {self.number}: {dict(self.tags)!r}>"


def read_pdn(
    path_or_file: PathOrFile,
    variant: str | Variant | None = None,
    *,
    encoding: str | None = None,
) -> Iterator[PdnGame]:
    """The games of a PDN file, one at a time, in memory that does not grow with the file.

    A broken game is given like any other, with its `error` set.

    Args:
        path_or_file: A path, or a file that is open for reading text or bytes and is left open.
        variant: The variant of the games whose tags name none. By default it is inferred.
        encoding: The encoding of a path or a binary file. By default it is detected.

    Raises:
        OSError: The path cannot be opened.
        FormatError: While reading, if a file opened as text fails to decode itself.
    """
    default = variant if variant is None or isinstance(variant, Variant) else Variant.named(variant)
    sources = read_games("PDN", path_or_file, encoding, split_games)
    return (PdnGame(source, default) for source in sources)


def parse_pdn(text: str, variant: str | Variant | None = None) -> list[PdnGame]:
    """The games in a string, as `read_pdn` would give them.

    Blank text has none. Other text with no tag or move gives one game, whose `error` says so.
    """
    return list(read_pdn(as_file("PDN", text), variant))


def to_pdn(
    games: PdnGame | Record[Any] | Review[Any] | Iterable[PdnGame | Record[Any] | Review[Any]],
    *,
    tags: Mapping[str, str] | None = None,
) -> str:
    """PDN 3.0 for a game, a record of `Checkers`, a review, or many of them. Save it as UTF-8.

    GameType, FEN and Result are added where they are needed. A broken game is written with its
    moves as they were found. PDN has no place for `draws=False` or for a start's draw counters.
    A review adds a mark, a comment and the better line to each fault, after the game's own notes.

    Args:
        games: What to write. The texts of separate calls can be joined into one file.
        tags: Tags to add to each game, or to replace its own. A line break in a value is written
            as a space. A "Result", which a record's outcome gives by default, is a score such
            as "1-0", "0:2" or "½-½", which is written on the variant's scale, "0-0" or "*".

    Raises:
        UnsupportedGameError: A record is not of `Checkers` in a standard variant.
        ArgumentError: A tag is malformed, a Result is none of these, a GameType or FEN
            contradicts the game, or notes that were added make it too large to read.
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


def _with_faults_noted(review: Review[Any]) -> PdnGame:
    game = review.game if isinstance(review.game, PdnGame) else PdnGame.from_record(review.record)
    written = [move for move in game.main_line.moves if move.move is not None]
    before = len(written) - review.record.plies  # The record starts at the last set-up.
    for reviewed, own in zip(review.moves, written[before:], strict=True):
        if reviewed.mark and reviewed.comment not in own.comments:
            is_marked = own.mark or any(nag in _MARK_NAGS for nag in own.nags)
            game = game.annotate(
                before + reviewed.ply,
                reviewed.comment,
                mark=None if is_marked else reviewed.mark,
                variation=reviewed.line,
            )
    return game


def _write(game: object, given: dict[str, str]) -> str:
    if isinstance(game, Review):
        game = _with_faults_noted(game)
    if isinstance(game, Record):
        own = [*write_ending(game._ending).items()] if game._ending and game._is_ended else []
        return write_game(PdnLine.from_record(game), own, given, result_of(game.outcome()))
    if not isinstance(game, PdnGame):
        advice = ": put it in a Record" if isinstance(game, State) else ""
        raise ArgumentError(f"expected a PdnGame or a Record, not {show(game)}{advice}")
    source = game._source
    if game.error is None:
        own = [(tag.name, tag.value) for tag in source.tags]
        text = write_game(game.main_line, own, given, game.result)
        if game._annotated is not None:
            require_readable(game.main_line, text)
        return text
    if not source.is_whole:
        raise game.error.with_traceback(None)
    return write_broken(source, game._default_variant, given, game.result)
