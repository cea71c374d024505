"""One game of a PDN file, and the functions that read and write games."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, ClassVar, final

import attrs

from combgames.core.errors import ArgumentError, GameError, MoveError, UnsupportedGameError
from combgames.core.game_line import GameLine, Point
from combgames.core.game_tree import GameTree
from combgames.core.record import Record
from combgames.core.tags import USUAL_TAGS, result_of, standard_result
from combgames.core.text import show
from combgames.formats.files import Games, PathOrFile, as_file, each_tree, read_games
from combgames.formats.pdn.header import (
    read_game_type,
    read_outcome,
    read_variant_name,
    require_result,
    write_result,
    write_variant,
)
from combgames.formats.pdn.movetext import Branch, Movetext, TextReading, unknown_start
from combgames.formats.pdn.replay import (
    UNKNOWN_TURN,
    Replay,
    draw_rules,
    replay,
    replay_game,
    set_up,
    variant_of,
)
from combgames.formats.pdn.splitting import split_games
from combgames.formats.pdn.tokens import CHECKERS_MOVE, CHECKERS_SCORE, Grammar
from combgames.formats.pdn.writing import Notation, write_as_found
from combgames.games.checkers.game import Checkers
from combgames.games.checkers.move import CheckersMove, Square
from combgames.games.checkers.variant import ANTIDRAUGHTS, Variant, with_misere


@final
@attrs.frozen(eq=False, repr=False)
class PdnGame(GameTree[Checkers]):
    """The `GameTree` of a game of checkers, with PDN's tags and results.

    One that was read is replayed when its moves are first needed, so picking games by their tags
    is cheap.
    """

    _is_counted: ClassVar[bool] = False

    @classmethod
    def from_record(  # type: ignore[override]
        cls, record: Record[Checkers], *, tags: Mapping[str, str] | None = None
    ) -> "PdnGame":
        """A record as a game to `annotate`: what `to_pdn(record, tags=tags)` would read as."""
        return parse_pdn(to_pdn(GameTree.from_record(record), tags=tags))[0]


def read_pdn(
    path_or_file: PathOrFile,
    variant: str | Variant | None = None,
    *,
    encoding: str | None = None,
) -> Iterator[PdnGame]:
    """The games of a PDN file, one at a time, in memory that does not grow with the file.

    A broken game is given like any other, with its `error` set. Text that is no move becomes a
    comment, as does the earlier value of a repeated tag, but a word with a digit in it is an error.
    A short capture that fits several moves is settled by the moves after it. A variation replaces
    its move, or goes on from it if only that is legal. An illegal one breaks only itself.

    A game with no variant is tried first as English and International if its squares are numbers,
    and as Russian and Brazilian if they are letters. A set-up that fits both boards is
    International if its result is on the scale of 2-0, and English if the Black tag precedes White.

    Args:
        path_or_file: A path, or a file that is open for reading text or bytes and is left open.
        variant: The variant of the games whose tags name none. By default it is inferred. One of
            give-away also applies to games with its usual GameType.
        encoding: The encoding of a path or a binary file. By default it is detected.

    Raises:
        OSError: The path cannot be opened.
        FormatError: While reading, if a file opened as text fails to decode itself.
    """
    default = variant if variant is None or isinstance(variant, Variant) else Variant.named(variant)
    sources = read_games("PDN", path_or_file, encoding, partial(split_games, _GRAMMAR))
    return (source.tree(PdnGame, _CheckersReading(source, default)) for source in sources)


def parse_pdn(text: str, variant: str | Variant | None = None) -> list[PdnGame]:
    """The games in a string, as `read_pdn` would give them.

    Blank text has none. Other text with no tag or move gives one game, whose `error` says so.
    """
    return list(read_pdn(as_file("PDN", text), variant))


def to_pdn(games: Games, *, tags: Mapping[str, str] | None = None) -> str:
    """PDN 3.0 for a tree, a record or a review of `Checkers`, or many of them. Save it as UTF-8.

    GameType, FEN and Result are added where they are needed. A broken game is written with its
    moves as they were found. A review has its notes after the game's own.

    Args:
        games: What to write. The texts of separate calls can be joined into one file.
        tags: Tags to add to each game, or to replace its own. A line break in a value is written
            as a space. A "Result", which a record's outcome gives by default, is a score such
            as "1-0", "0:2" or "½-½", which is written on the variant's scale, "0-0" or "*".

    Raises:
        UnsupportedGameError: A game is not of `Checkers` in a standard variant.
        ArgumentError: A tag is malformed, a Result is none of these, a Result, GameType or FEN
            contradicts the game, or notes that were added make it too large to read.
        BrokenGameError: A game was too long to be read, so its text was not kept.
    """
    if isinstance(tags, Mapping):
        tags = dict(map(_standard_tag, tags.items()))
    return "".join(_write(tree, tags or {}) for tree in each_tree(games, tags))


@attrs.frozen
class _CheckersReading(TextReading[Replay]):
    """`variant` is for a game that names none."""

    variant: Variant | None

    @property
    def records(self) -> tuple[Record[Checkers], ...]:
        return self._replay.records

    def _play(self, movetext: Movetext) -> Replay:
        return replay_game(self.source, movetext, self.variant)

    def _variation(
        self, branch: Branch, before: Point, after: Point, is_setup: bool
    ) -> GameLine[Checkers]:
        """It replaces its move, or goes on from it if that is the more legal."""
        is_rotated = self._replay.is_rotated
        if before.state is None:
            return self._line(branch, Replay((), is_rotated, unknown_start(branch)), before)
        instead = replay(before.state, branch.steps, is_rotated)
        if instead.fault and after.state is not None:
            onward = replay(after.state, branch.steps, is_rotated)
            if onward.progress > instead.progress:
                return attrs.evolve(self._line(branch, onward, after), onward=True)
        return attrs.evolve(self._line(branch, instead, before), onward=is_setup)


@lru_cache(maxsize=1024)  # Openings are few, and explaining an illegal move is slow.
def _can_open(*moves: str) -> bool:
    """Whether a game can begin with these moves. Brazilian begins as Russian does."""
    for variant in ("english", "international", "russian"):
        with suppress(MoveError):
            Record(Checkers(variant), moves)
            return True
    return False


_GRAMMAR = Grammar("PDN", CHECKERS_MOVE, CHECKERS_SCORE, _can_open)


def _standard_tag(tag: tuple[Any, Any]) -> tuple[Any, Any]:
    name, value = tag
    if isinstance(name, str) and name[:1].isupper():
        name = USUAL_TAGS.get(name.lower(), name)
    return name, require_result(value) if name == "Result" and isinstance(value, str) else value


def _write(tree: GameTree[Any], given: Mapping[str, str]) -> str:
    if tree.error and isinstance(tree._moves, _CheckersReading):
        return _write_broken(tree, tree._moves)
    start, tags = tree.node().state, tree.tags
    if not isinstance(start, Checkers):
        raise UnsupportedGameError(
            f"PDN holds games of Checkers, not of {type(start).__name__}: save it with to_json"
        )
    for name in ("GameType", "Variant", "FEN"):
        if name in given and not _describes(name, given[name], start):
            raise ArgumentError(
                f"the tag {name} {show(given[name])} does not describe this game: "
                "leave it out, and the right tags are written for you"
            )
    # Elsewhere a score such as 4-6 names a winner, but in PDN it would not.
    result = tree.result
    if tree.outcome() and not read_outcome(result):
        result = result_of(tree.outcome())
    needed = {"Result": write_result(result, start.variant), **write_variant(start.variant, tags)}
    fen = tags.get("FEN", "")
    if fen.strip() or start.fen() != Checkers(start.variant).fen():
        is_open = not tree.main_line.moves and re.search(UNKNOWN_TURN, fen)
        needed["FEN"] = "?" + start.fen()[1:] if is_open else start.fen()
    if rules := draw_rules(start):
        needed["DrawRules"] = rules
    elif re.match(r"off$|\{", tags.get("DrawRules", "")):  # It came with another game's tags.
        tree = tree.with_tag("DrawRules", None)
    return Notation("PDN", _write_move, Checkers.fen).write(tree, needed, "*")


def _describes(name: str, value: str, start: Checkers) -> bool:
    with suppress(GameError):
        if name == "GameType":
            return read_game_type(value) in (start.variant, with_misere(start.variant, False))
        if name == "Variant":
            if named := read_variant_name(value, start.variant):
                return (named.name, named.misere) == (start.variant.name, start.misere)
            return not start.misere or start.variant == ANTIDRAUGHTS  # or the tag has a job to do
        fen = re.sub(UNKNOWN_TURN, start.fen()[0], value)
        return not fen.strip() or set_up(start.variant, fen, ()).fen() == start.fen()
    return False


def _write_broken(tree: GameTree[Any], reading: _CheckersReading) -> str:
    needed, tags = {}, tree.tags
    if reading.variant is not None and not {"GameType", "Variant"} & tags.keys():
        needed = write_variant(reading.variant, {})
    with suppress(UnsupportedGameError):
        variant = variant_of(reading.source, reading.variant)
        if variant is not None and "Result" in tags:
            needed["Result"] = write_result(standard_result(tags["Result"]), variant)
    return write_as_found(tree, reading.source, needed)


def _write_move(state: Checkers, move: CheckersMove) -> str:
    """Start and end alone, unless another move shares them."""
    squares: Iterable[Square] = move.start, move.end
    if len(move.route) > 2:
        ends = [(other.start, other.end) for other in state.legal_moves()]
        if ends.count((move.start, move.end)) > 1:
            squares = _standard_route(state, move)
    return move.sign.join(square.name for square in squares)


def _standard_route(state: Checkers, move: CheckersMove) -> Iterator[Square]:
    """Each square on which the piece turns, or if it goes straight on, that behind its victim."""
    rules, route = state._position.rules, move.route
    yield move.start
    for before, here, after, victim in zip(
        route, route[1:], route[2:], move.captured, strict=False
    ):
        down, right = _heading(before, here)
        if (down, right) == _heading(here, after):
            yield rules.square(rules.bit(victim.row + down, victim.column + right))
        else:
            yield here
    yield move.end


def _heading(here: Square, there: Square) -> tuple[int, int]:
    return (1 if there.row > here.row else -1), (1 if there.column > here.column else -1)
