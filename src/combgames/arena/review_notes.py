"""A review's notes on its game: written so that the next review can tell them from the player's.

A file keeps only comments, marks and variations, so each of ours says in words that it is ours.
"""

from __future__ import annotations

import re
from typing import Any, TypeVar

import attrs

from combgames.core.game_line import GameLine, GameMove
from combgames.core.game_tree import GameTree
from combgames.core.record import Record
from combgames.core.state import State
from combgames.core.text import counted

S = TypeVar("S", bound=State[Any])

# The mark is named only if the review put it on the move.
_OURS = re.compile(r"Review(?: \((?P<mark>[?!]+)\))?: ")
_MARK_NAGS = range(1, 7)


def with_note(
    tree: GameTree[S], back: int, comment: str, mark: str, better: Record[S]
) -> GameTree[S]:
    """A game with a note on the move that lies `back` from its last. A player's own mark stays."""
    moves = [move for move in tree.main_line.moves if move.move is not None]
    ply, own = len(moves) - back, moves[-1 - back]
    if own.mark or any(nag in _MARK_NAGS for nag in own.nags):
        mark = ""
    line = GameLine.from_record(better).annotate(0, _label(better.plies))
    comment = f"Review ({mark}): {comment}" if mark else f"Review: {comment}"
    return tree.annotate(ply, comment, mark=mark or None, variation=line)


def without_notes(tree: GameTree[S]) -> GameTree[S]:
    """A game as its player annotated it, with nothing of an earlier review."""
    moves = map(_players_own, tree.main_line.moves)
    return attrs.evolve(tree, moves=attrs.evolve(tree.main_line, moves=moves))


def _label(plies: int) -> str:
    return f"Review: the best line, in {counted(plies, 'ply', 'plies')}."


def _players_own(move: GameMove[S]) -> GameMove[S]:
    mark, notes = move.mark, []
    for note in move.notes:
        if isinstance(note, str) and (ours := _OURS.match(note)):
            mark = "" if mark == ours["mark"] else mark
        elif not (isinstance(note, GameLine) and _is_untouched(note)):
            notes.append(note)
    return attrs.evolve(move, mark=mark, notes=tuple(notes))


def _is_untouched(line: GameLine[Any]) -> bool:
    """Whether a variation is a review's, and the player has added nothing to it."""
    is_ours = line.notes == (_label(len(line.moves)),)
    return is_ours and not any(move.notes or move.mark for move in line.moves)
