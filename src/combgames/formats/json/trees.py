"""A `GameTree` as plain data, and back.

The lines lie in one flat list, so deep variations do not nest the data. A move with nothing
but its text is just that text.
"""

from __future__ import annotations

from typing import Any

import attrs

from combgames.core.arguments import require_whole
from combgames.core.errors import FormatError
from combgames.core.game_line import (
    MAX_NAG,
    MAX_NESTING,
    BrokenGameError,
    GameLine,
    GameMove,
    Point,
    require_comment,
    require_mark,
)
from combgames.core.game_tree import GameTree
from combgames.core.tags import UNFINISHED
from combgames.formats.json.values import Reader, Writer, with_heaps_of
from combgames.games.saved_form import Node, save_player

_NOWHERE = Point.first(None)
_ERROR = "game", "line", "cause", "move", "ply"
_TEXT = "[^\ud800-\udfff]*"


def write_tree(writer: Writer, tree: GameTree[Any]) -> dict[str, Any]:
    tree.main_line._require_whole()
    lines: list[dict[str, Any]] = []

    def notes_of(
        held: GameLine[Any] | GameMove[Any], before: Point, after: Point, depth: int
    ) -> Any:
        notes = [
            {"line": add(note, after if note.onward else before, depth + 1)}
            if isinstance(note, GameLine)
            else note
            for note in held.notes
        ]
        properties = [[name, *values] for name, values in held.properties]
        return _stated(notes=notes, properties=properties)

    def add(line: GameLine[Any], fork: Point, depth: int) -> int:
        if depth > MAX_NESTING:
            raise FormatError(f"cannot save the game: variations nest at most {MAX_NESTING} deep")
        index, saved = len(lines), _stated(onward=line.onward)
        lines.append(saved)
        if line.start is not None and line.start != fork.state:
            saved["start"] = writer.state(line.start)
        point = _starting(fork, line.start)
        saved |= notes_of(line, point, point, depth) | {"moves": []}
        for move in line.moves:
            entry = _move(writer, move, point)
            before, point = Point(point.state, move.number, move.player), move._after()
            entry |= notes_of(move, before, point, depth)
            saved["moves"].append(entry["move"] if entry.keys() == {"move"} else entry)
        if line.error:
            saved["error"] = {name: getattr(line.error, name) for name in _ERROR}
        return index

    add(tree.main_line, _NOWHERE, 0)
    return {"tags": dict(tree.tags), "lines": lines} | _stated(
        score=tree._score != UNFINISHED and tree._score,
        ending=tree._ending and writer.outcome(tree._ending),
        number=tree.number != 1 and tree.number,
        pdn=not tree._is_counted,
    )


def _move(writer: Writer, move: GameMove[Any], point: Point) -> dict[str, Any]:
    saved: dict[str, Any]
    if move.state is None:
        saved = {"unplayed": move.text}
    elif move.move is None:
        saved = {"setup": writer.state(move.state)}
    else:
        saved = {"move": point.state.format_move(move.move)}
    if move.number != point.number:
        saved["number"] = move.number
    if move.state is None and move.player is not point.player:
        saved["player"] = save_player(move.player)
    return saved | _stated(mark=move.mark)


def _stated(**entries: object) -> dict[str, Any]:
    return {name: value for name, value in entries.items() if value}


def _starting(fork: Point, start: Any) -> Point:
    return fork if start is None else Point.first(start, fork.number)


def read_tree(reader: Reader, saved: Node) -> GameTree[Any]:
    saved.only("tags", "lines", "score", "ending", "number", "pdn")
    tags = []
    for name, value in saved.entry("tags").entries().items():
        value.holding(name).matching(r"[^\W\d_][\w-]*", "a tag's name")
        tags.append((name, value.matching(_TEXT, "text")))
    kind: type[GameTree[Any]] = GameTree
    if saved.has("pdn") and saved.entry("pdn").flag():
        from combgames.formats.pdn import PdnGame  # Its grammar is slow to load.

        kind = PdnGame
    return kind(
        tuple(tags),
        _Lines(reader, saved.entry("lines")).main_line(),
        saved.entry("score").matching(r"[\d/+ -]+", "a score") if saved.has("score") else "*",
        reader.outcome(saved.entry("ending")) if saved.has("ending") else None,
        _whole(saved.entry("number"), 1) if saved.has("number") else 1,
    )


class _Lines:
    """Reads each line once, when a note calls for it."""

    def __init__(self, reader: Reader, saved: Node) -> None:
        self._reader, self._saved = reader, saved
        self._unread = dict(enumerate(saved.items()))
        self._heaps = 0

    def main_line(self) -> GameLine[Any]:
        if not self._unread:
            raise self._saved.error("the main line is missing")
        saved = self._unread.pop(0)
        saved.only("start", "moves", "notes", "properties")
        saved.entry("start")
        line = self._line(saved, _NOWHERE, 0)
        for left in self._unread.values():
            raise left.error("no move has this variation")
        return line

    def _line(self, saved: Node, fork: Point, depth: int) -> GameLine[Any]:
        saved.only("start", "onward", "moves", "notes", "properties", "error")
        if depth > MAX_NESTING:
            raise saved.error(f"variations nest at most {MAX_NESTING} deep")
        start = self._reader.state(saved.entry("start")) if saved.has("start") else fork.state
        first = point = _starting(fork, start)
        moves = []
        for entry in saved.entry("moves").items():
            if isinstance(entry.value, str):
                entry = entry.holding({"move": entry.value})
            move = self._move(entry, point)
            if move.state is None and not saved.has("error"):
                raise entry.error("only a line with an error has moves that cannot be played")
            before, point = Point(point.state, move.number, move.player), move._after()
            moves.append(self._with_notes(move, entry, before, point, depth))
        error = _error(saved.entry("error")) if saved.has("error") else None
        line = GameLine(start, moves, error, onward=_is_onward(saved))
        annotated: GameLine[Any] = self._with_notes(line, saved, first, first, depth)
        return annotated

    def _move(self, saved: Node, point: Point) -> GameMove[Any]:
        kind = next((name for name in ("setup", "unplayed") if saved.has(name)), "move")
        saved.only(kind, "number", "player", "mark", "notes", "properties")
        entry = saved.entry(kind)
        if saved.has("number"):
            point = point._replace(number=_whole(saved.entry("number"), 0))
        if kind == "unplayed":
            player = saved.entry("player").player() if saved.has("player") else point.player
            text = entry.matching(r"[^\n(){}\[\]\ud800-\udfff]*", "the text of a move")
            move: GameMove[Any] = GameMove(text, point.number, player, None, None)
        elif point.state is None:
            raise entry.error("the position before this move is not known")
        elif kind == "setup":
            state = self._reader.state(entry)
            if type(state) is not type(point.state):
                raise entry.error(f"a set-up must be of {type(point.state).__name__}")
            move = GameMove("set-up", point.number, state.turn, None, state)
        else:
            with entry.blamed():
                move = point.play(point.state.parse_move(entry.text()))
        if move.state is not None:
            self._heaps = with_heaps_of(move.state, self._heaps, entry)
        if not saved.has("mark"):
            return move
        with saved.entry("mark").blamed():
            return attrs.evolve(move, mark=require_mark(saved.entry("mark").value))

    def _with_notes(self, held: Any, saved: Node, before: Point, after: Point, depth: int) -> Any:
        if saved.has("notes"):
            notes = saved.entry("notes").items()
            held = held._adding(*[self._note(note, before, after, depth) for note in notes])
        if saved.has("properties"):
            properties = tuple(map(_property, saved.entry("properties").items()))
            held = attrs.evolve(held, properties=properties)
        return held

    def _note(self, saved: Node, before: Point, after: Point, depth: int) -> object:
        if isinstance(saved.value, str):
            with saved.blamed():
                return require_comment(saved.value)
        if not saved.has("line"):
            return _whole(saved, 0)
        line = self._unread.pop(saved.exactly("line")[0].whole(), None)
        if line is None:
            raise saved.error("there is no such line, or it is a variation elsewhere")
        return self._line(line, after if _is_onward(line) else before, depth + 1)


def _is_onward(line: Node) -> bool:
    return line.has("onward") and line.entry("onward").flag()


def _whole(saved: Node, least: int) -> int:
    with saved.blamed():
        return require_whole("the number", saved.whole(), least, MAX_NAG)


def _property(saved: Node) -> tuple[str, tuple[str, ...]]:
    if len(saved.items()) < 2:
        raise saved.unlike("a name and then its values")
    name, *values = saved.items()
    return name.matching("[A-Z]+", "a name"), tuple(v.matching(_TEXT, "text") for v in values)


def _error(saved: Node) -> BrokenGameError:
    game, line, cause, move, ply = saved.exactly(*_ERROR)
    return BrokenGameError(
        _whole(game, 0),
        _whole(line, 0),
        cause.text(),
        None if move.value is None else move.text(),
        None if ply.value is None else _whole(ply, 0),
    )
