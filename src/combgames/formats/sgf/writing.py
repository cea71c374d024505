"""Writing a game of Hex or Othello as SGF, FF[4]."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from combgames.core.errors import ArgumentError, UnsupportedGameError
from combgames.core.game_line import GameLine, GameMove
from combgames.core.game_tree import GameTree
from combgames.core.player import PLAYERS, Outcome
from combgames.core.tags import UNFINISHED, read_result
from combgames.formats.files import Games, each_tree, require_readable, wrapped, write_ending
from combgames.formats.sgf.nodes import (
    BETWEEN_COMMENTS,
    CHANGE_OF_SIDES,
    COLOURS,
    MARKS,
    OF_THE_FILE,
    OTHER_SIDE,
    SET_UP,
    TAGS,
    write_property,
)
from combgames.formats.sgf.reading import SgfReading, given_up
from combgames.games.hex.game import Hex
from combgames.games.othello.game import Othello

_NAMES = {tag: name for name, tag in TAGS.items()}
# These would mean something else beside a move, or in the root.
_IN_OWN_NODE = {*COLOURS, *SET_UP, *OF_THE_FILE, *TAGS, "RE", "TAG"}
_MARKS = {mark: written for written, mark in MARKS.items()}


def to_sgf(games: Games, *, tags: Mapping[str, str] | None = None) -> str:
    """SGF for a tree, a record or a review of `Hex` or `Othello`, or many. Save it as UTF-8.

    A broken game is written as it was found.

    Args:
        games: What to write. The texts of separate calls can be joined into one file.
        tags: Tags to add to each game, or to replace its own, such as "Black" for `PB`.

    Raises:
        UnsupportedGameError: A game is of neither kind.
        ArgumentError: A tag is malformed, a Result contradicts the game, or notes that were added
            make it too large to read.
        BrokenGameError: A broken game's tags were changed, or it was too long to be kept.
    """
    return "".join(map(_write, each_tree(games, tags)))


def _write(tree: GameTree[Any]) -> str:
    if tree.error and isinstance(tree._moves, SgfReading):
        source = tree._moves.source
        if source.text and SgfReading(source).tree().tags == tree.tags:
            return f"{source.aside}\n{source.text}\n".lstrip()
    start = tree.node().state
    if not isinstance(start, Hex | Othello):
        raise UnsupportedGameError(
            f"SGF holds games of Hex and Othello, not of {type(start).__name__}: "
            "save it with to_json"
        )
    require_readable("SGF", tree)
    is_hex = isinstance(start, Hex)
    root = ["(;FF[4]", f"GM[{11 if is_hex else 2}]", "CA[UTF-8]", f"SZ[{start.size}]"]
    root += ["SWAP[]"] if isinstance(start, Hex) and start.swap else []
    usual = Hex(start.size, start.swap) if isinstance(start, Hex) else Othello(start.size)
    root += _game_info(tree)
    root += _set_up(usual, start, is_root=True) if start != usual else []
    # In Hex, to resign is also a move.
    ending, end = tree._ending, tree.record.state
    is_resigned = is_hex and ending == given_up(end.turn, "R")
    last = f";{COLOURS[end.turn.value]}[resign]" if is_resigned else ""
    text = wrapped([*root, *_sequence(tree.main_line, last), ")"], "") + "\n"
    require_readable("SGF", tree, text)
    return text


def _game_info(tree: GameTree[Any]) -> Iterator[str]:
    """The tags and the result, with the players called by the colours that they began with."""
    line = tree.main_line
    holders: list[GameLine[Any] | GameMove[Any]] = [line, *line.moves]
    changes = sum(values == (CHANGE_OF_SIDES,) for held in holders for _, values in held.properties)
    tags, outcome = dict(tree.tags), tree.outcome()
    letter = next((each for each in "RTF" if _is_given_up(tree._ending, each)), "")
    if tree._ending and not letter:
        tags |= write_ending(tree._ending)
    tags.pop("Result", None)
    for tag in [tag for tag in tags if tag in _NAMES]:
        name = _NAMES[tag]
        yield write_property(OTHER_SIDE.get(name, name) if changes % 2 else name, tags.pop(tag))
    if outcome and outcome.winner is not None:
        said = read_result(tree.result, is_count=True)
        margin = outcome.margin or (said and said.margin)
        how = letter or (margin if isinstance(line.start, Othello) and margin else "")
        yield f"RE[{COLOURS[(outcome.winner.value + changes) % 2]}+{how}]"
    elif tree.result != UNFINISHED:
        yield write_property("RE", "0" if outcome else tree.result)
    if tags:
        yield write_property("TAG", *(f"{name}:{value}" for name, value in tags.items()))


def _is_given_up(ending: Outcome | None, letter: str) -> bool:
    """Whether a letter in the result says all that an ending does."""
    if ending is None or ending.winner is None:
        return False
    usual = given_up(ending.winner.other, letter)
    return (ending, ending.code, ending.values) == (usual, usual.code, usual.values)


def _set_up(before: Any, after: Any, *, is_root: bool = False) -> Iterator[str]:
    """What changes one board into another. The root lists every stone, as other programs expect."""
    if before.size != after.size:
        raise ArgumentError("in SGF a set-up cannot change the size of the board")
    cells = [
        (f"{chr(ord('a') + column)}{row + 1}", old, new)
        for row, pair in enumerate(zip(before.board, after.board, strict=True))
        for column, (old, new) in enumerate(zip(*pair, strict=True))
        if old is not new or (is_root and new is not None)
    ]
    for name, owner in zip(SET_UP, (*PLAYERS, None), strict=False):
        if named := [cell for cell, _, new in cells if new is owner]:
            yield write_property(name, *named)
    yield f"PL[{COLOURS[after.turn.value]}]"


def _sequence(line: GameLine[Any], last: str = "") -> Iterator[str]:
    """A line's nodes, from inside the node that has its first notes. `last` is a closing node."""
    yield from _notes(line, None)
    state, forks = line.start, list(line.variations)
    waiting: list[list[GameLine[Any]]] = []
    for move in line.moves:
        forks += [variation for variation in move.variations if not variation.onward]
        if forks:
            waiting.append(forks)
            yield "("
        yield from _node(state, move)
        state, forks = move.state, [variation for variation in move.variations if variation.onward]
    if forks:  # The first child is the line's own, even if it has no more moves.
        waiting.append(forks)
        yield f"({last or ';'}"
    else:
        yield last
    for forks in reversed(waiting):
        yield ")"
        for variation in forks:
            words = list(filter(None, _sequence(variation)))
            yield "(" if words and words[0].startswith(";") and not variation.properties else "(;"
            yield from words
            yield ")"


def _node(before: Any, move: GameMove[Any]) -> Iterator[str]:
    colour = COLOURS[move.player.value]
    change = (colour, (CHANGE_OF_SIDES,))
    if change in move.properties:
        yield f";{colour}[{CHANGE_OF_SIDES}]"
    if move._is_setup:
        yield ";"
        yield from _set_up(before, move.state)
    else:
        text = move.text if move.move is None else before.format_move(move.move)
        yield ";" + write_property(colour, "swap-pieces" if text == "swap" else text)
    if move.mark:
        yield write_property(*_MARKS.get(move.mark, ("MARK", move.mark)))
    yield from _notes(move, change)


def _notes(held: GameLine[Any] | GameMove[Any], written: object) -> Iterator[str]:
    if held.comments:
        parts = (comment.replace(BETWEEN_COMMENTS, "\n\n") for comment in held.comments)
        yield write_property("C", BETWEEN_COMMENTS.join(parts))
    if held.nags:
        yield write_property("NAG", *map(str, held.nags))
    had: set[str] = set()
    for name, values in held.properties:
        if (name, values) == written:
            continue
        is_new_node = name in had or name in _IN_OWN_NODE  # A node has each property once.
        had = {name} if is_new_node else had | {name}
        yield ";" * is_new_node + write_property(name, *values)
