"""Othello in PGN. It has PDN's grammar, with cells for moves and a count of discs for a result."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

import attrs

from combgames.core.errors import (
    ArgumentError,
    GameError,
    InvalidStateError,
    MoveError,
    UnsupportedGameError,
)
from combgames.core.game_line import GameLine, Point
from combgames.core.game_tree import GameTree
from combgames.core.move_string import Step, steps_for
from combgames.core.player import PLAYERS, Player
from combgames.core.record import Record, unchecked_record
from combgames.core.tags import read_result
from combgames.core.text import show
from combgames.formats.files import Games, PathOrFile, as_file, each_tree, read_games
from combgames.formats.pdn.movetext import (
    NO_MOVE,
    Branch,
    Movetext,
    TextReading,
    Written,
    unknown_start,
)
from combgames.formats.pdn.splitting import Fault, split_games
from combgames.formats.pdn.tokens import OTHELLO_MOVE, OTHELLO_SCORE, Grammar
from combgames.formats.pdn.writing import Notation, write_as_found
from combgames.games.othello.game import Othello, OthelloMove


def read_pgn(
    path_or_file: PathOrFile, *, encoding: str | None = None
) -> Iterator[GameTree[Othello]]:
    """The Othello games of a PGN file, one at a time, in memory that does not grow with the file.

    A broken game is given like any other, with its `error` set. A game is replayed when its moves
    are first needed.

    Args:
        path_or_file: A path, or a file that is open for reading text or bytes and is left open.
        encoding: The encoding of a path or a binary file. By default it is detected.

    Raises:
        OSError: The path cannot be opened.
        FormatError: While reading, if a file opened as text fails to decode itself.
    """
    sources = read_games("PGN", path_or_file, encoding, partial(split_games, _GRAMMAR))
    return (source.tree(GameTree, _OthelloReading(source)) for source in sources)


def parse_pgn(text: str) -> list[GameTree[Othello]]:
    """The games in a string, as `read_pgn` would give them."""
    return list(read_pgn(as_file("PGN", text)))


def to_pgn(games: Games, *, tags: Mapping[str, str] | None = None) -> str:
    """PGN for a tree, a record or a review of `Othello`, or many of them. Save it as UTF-8.

    A finished game's Result counts the discs, as in "34-30", with the empty cells for the winner.
    A broken game is written with its moves as they were found.

    Args:
        games: What to write. The texts of separate calls can be joined into one file.
        tags: Tags to add to each game, or to replace its own.

    Raises:
        UnsupportedGameError: A game is not of `Othello`.
        ArgumentError: A tag is malformed or contradicts the game, or notes that were added make
            it too large to read.
    """
    return "".join(_write(tree, tags or {}) for tree in each_tree(games, tags))


# Reading


@lru_cache(maxsize=256)
def _can_open(*moves: str) -> bool:
    with suppress(MoveError):
        Record(Othello(), moves)
        return True
    return False


_GRAMMAR = Grammar("PGN", OTHELLO_MOVE, OTHELLO_SCORE, _can_open)


@attrs.frozen
class _Replay:
    """How far a line could be played: what each written move gave, with any pass before it."""

    start: Othello | None
    given: list[list[Step]]
    fault: Fault | None


@attrs.frozen
class _OthelloReading(TextReading[_Replay]):
    @property
    def records(self) -> tuple[Record[Othello], ...]:
        steps = [step for given in self._replay.given for step in given]
        if any(move is None for move, _ in steps):
            return self.line.records
        return (unchecked_record([(None, self._replay.start), *steps]),)  # type: ignore[list-item]

    def _play(self, movetext: Movetext) -> _Replay:
        fen = self.source.tag("FEN")
        try:
            return _replay(Othello.from_diagram(fen.value) if fen else _START, movetext.main)
        except InvalidStateError as error:
            return _Replay(None, [], Fault(fen.line if fen else 1, f"bad FEN: {error}"))

    def _variation(
        self, branch: Branch, before: Point, after: Point, is_setup: bool
    ) -> GameLine[Othello]:
        """A cell may be legal for both sides, so its number can say that a variation goes on."""
        onward = _replay(after.state, branch)
        if not is_setup:
            instead = _replay(before.state, branch)
            written = branch.steps[0].number or "" if branch.steps else ""
            player = Player.SECOND if ".." in written else Player.FIRST
            is_numbered_on = (branch.number_at(0, 0), player) == after[1:] != before[1:]
            if len(onward.given) + (is_numbered_on and not onward.fault) <= len(instead.given):
                return self._line(branch, instead, before)
        return attrs.evolve(self._line(branch, onward, after), onward=True)


_START = Othello()
_MOVES: dict[tuple[int, str], OthelloMove] = {}  # by board size and text: reading one is slow


def _replay(start: Othello | None, branch: Branch) -> _Replay:
    given: list[list[Step]] = []
    if start is None:
        return _Replay(None, given, unknown_start(branch))
    state, size = start, start.size
    for written in branch.steps:
        if move := _MOVES.get((size, written.text)):
            try:
                state = state.play(move)
            except MoveError:
                pass
            else:
                given.append([(move, state)])
                continue
        try:
            given.append(_steps(state, written))
        except GameError as error:
            if written.kind == "setup":
                return _Replay(start, given, Fault(written.line, f"bad FEN: {error}"))
            ply = sum(move is not None for steps in given for move, _ in steps) + 1
            return _Replay(start, given, Fault(written.line, str(error), written.text, ply))
        state = given[-1][-1][1]
        size = state.size
    return _Replay(start, given, None)


def _steps(state: Othello, written: Written) -> list[Step]:
    if written.kind == "setup":
        return [(None, Othello.from_diagram(re.sub('(?i)fen|[/"]', "", written.text)))]
    if written.kind != "move":
        raise GameError(NO_MOVE[written.kind])
    steps = steps_for(state, written.text)
    _MOVES[state.size, written.text] = steps[-1][0]
    return steps


# Writing


def _write(tree: GameTree[Any], given: Mapping[str, str]) -> str:
    if tree.error and isinstance(tree._moves, _OthelloReading):
        return write_as_found(tree, tree._moves.source, {})
    start = tree.node().state
    if not isinstance(start, Othello):
        raise UnsupportedGameError(
            f"PGN holds games of Othello, not of {type(start).__name__}: save it with to_json"
        )
    for name, value in given.items():
        if not _describes(name.lower(), value, tree):
            raise ArgumentError(
                f"the tag {name} {show(value)} does not describe this game: "
                "leave it out, and the right tags are written for you"
            )
    needed = {"Result": _result(tree)}
    if start != _START or "FEN" in tree.tags:
        needed["FEN"] = _write_position(start)
    terminator = needed["Result"] if re.fullmatch(OTHELLO_SCORE, needed["Result"]) else "*"
    return Notation("PGN", _write_move, _write_position).write(tree, needed, terminator)


def _describes(name: str, value: str, tree: GameTree[Othello]) -> bool:
    end = tree.record.state
    if name == "result" and end.is_terminal() and _is_count(tree.result):
        return tree.result in (_count(end), "{}-{}".format(*map(end.discs, PLAYERS)))
    with suppress(InvalidStateError):
        return name != "fen" or Othello.from_diagram(value) == tree.node().state
    return False


def _result(tree: GameTree[Othello]) -> str:
    """The tree's own count, or else the board's, or else one that gives an ending's margin."""
    end, outcome = tree.record.state, tree.outcome()
    if outcome is None or _is_count(tree.result):
        return tree.result
    if outcome == end.outcome():
        return _count(end)
    cells, lead = end.size**2, outcome.margin
    if lead is None or lead % 2 or lead > cells:
        return tree.result
    black = (cells + (lead if outcome.winner is Player.FIRST else -lead)) // 2
    return f"{black}-{cells - black}"


def _is_count(result: str) -> bool:
    said = read_result(result, is_count=True)
    return said is not None and said.margin is not None


def _count(end: Othello) -> str:
    """By the tournament rule, the empty cells go to the winner, or are shared in a draw."""
    cells, (black, white) = end.size**2, map(end.discs, PLAYERS)
    black = cells // 2 if black == white else cells - white if black > white else black
    return f"{black}-{cells - black}"


def _write_move(_: Othello, move: OthelloMove) -> str:
    return "--" if move == OthelloMove.PASS else str(move)


def _write_position(state: Othello) -> str:
    cells = state.grid.diagram().replace("/", "").replace(".", "-")
    return f"{cells} {'XO'[state.turn.value]}"
