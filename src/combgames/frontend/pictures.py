"""Drawing a state or a record, with whatever a frontend shows on top."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, SupportsFloat

import attrs

from combgames.core.arguments import require_flag, require_player
from combgames.core.errors import ArgumentError
from combgames.core.player import Player
from combgames.core.record import Record
from combgames.core.scene import framed, hint_marks, mark_last_move, panel_width, picture_of
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.text import listed, show
from combgames.drawing import Picture
from combgames.drawing.layout import paragraph
from combgames.drawing.shapes import GREEN, RED
from combgames.frontend.entry import MoveEntry, under_way, with_entry
from combgames.frontend.labels import with_scores, with_verdicts


def to_picture(
    game: State[Any] | Record[Any],
    *,
    entry: MoveEntry[Any] | None = None,
    arrows: Iterable[Any] = (),
    verdicts: Mapping[Any, Any] | None = None,
    scores: Mapping[Any, SupportsFloat] | None = None,
    flipped: bool = False,
    facing: Player | None = None,
    caption: bool = False,
) -> Picture:
    """A state, or a record's state and last move, as drawing data.

    Where badges would touch, each target shows the best move that starts there, or none does, and
    the moves are listed under the board.

    It draws up to 120 matches in `Subtraction`, 40 in a heap of `Nim`, 24 skittles in a row, 12
    heaps, and 8 parts of a sum, or 24 if one is partizan. A box or a button stands for the rest,
    and leads to a keypad. Text is cut at 60 lines of 120 characters.

    Args:
        game: A state or a record.
        entry: Show its live and selected targets. Those that the board has no place for become
            buttons under it.
        arrows: Legal moves to point out, as themselves or as text.
        verdicts: What `analyze` returned for this state. The best 200 are drawn.
        scores: A number for each of some moves, such as a Q-value, in place of verdicts. Higher is
            better for the player who makes the move. They are shown to two decimals, or to two
            figures if all are below 0.1.
        flipped: Turn the board round. Heaps and text are never turned.
        facing: Put this player at the bottom, if the board has sides.
        caption: Write who is to move, or who won, under the board.

    Raises:
        MoveError: A move in `arrows`, `verdicts` or `scores` is not legal here.
        ArgumentError: `entry` belongs to another state, or an option has the wrong type.
    """
    record = game if isinstance(game, Record) else Record(game)
    state = record.state
    board, status = record._scene()
    if entry is not None:
        if not isinstance(entry, MoveEntry) or entry.state != state:
            raise ArgumentError(f"entry must be a MoveEntry of the state drawn, not {show(entry)}")
        board = under_way(board, entry)
    if require_flag("flipped", flipped, ArgumentError) != _sits_opposite(board, state, facing):
        board = board.flipped()
    panels: list[Picture] = []
    if entry is not None:
        board, panels = with_entry(board, entry)
    board, notes = _with_arrows(board, state, arrows)
    panels += notes
    if verdicts is not None and scores is not None:
        raise ArgumentError("a move has room for one label: give verdicts or scores, not both")
    if scores is not None:
        board, notes = with_scores(board, state, scores)
        panels += notes
    if verdicts is not None:
        board, notes = with_verdicts(board, state, verdicts)
        panels += notes
    return framed(board, status, panels, caption=require_flag("caption", caption, ArgumentError))


def to_svg(
    game: State[Any] | Record[Any],
    *,
    entry: MoveEntry[Any] | None = None,
    arrows: Iterable[Any] = (),
    verdicts: Mapping[Any, Any] | None = None,
    scores: Mapping[Any, SupportsFloat] | None = None,
    flipped: bool = False,
    facing: Player | None = None,
    caption: bool = False,
) -> str:
    """A state or a record as an `<svg>` element. The options are those of `to_picture`.

    With an `entry`, each target is an element whose `data-target` attribute is its id, and the
    live ones have `data-live`. Save the text as UTF-8.
    """
    return to_picture(
        game,
        entry=entry,
        arrows=arrows,
        verdicts=verdicts,
        scores=scores,
        flipped=flipped,
        facing=facing,
        caption=caption,
    ).to_svg()


def choice_picture(before: Record[Any], played: Any, better: Any, facing: Player | None) -> Picture:
    """A position with the move that was played in red, and a better one in green."""
    state, past = before.state, before._past()
    board = seam(state).picture_in_game(past, show_last=False) if past else picture_of(state)
    if _sits_opposite(board, state, facing):
        board = board.flipped()
    board, notes = _with_arrows(mark_last_move(board, state, played, RED), state, [better])
    return framed(board, f"Before {state.format_move(played)}", notes, caption=False)


def board_script() -> str:
    """A JavaScript module that makes a picture answer to the mouse and the keyboard.

    It exports `attachBoard(element, onPick)`, which returns `show(svg)`. Give `show` the result of
    `to_svg(..., entry=...)`, and `onPick` is called with the id of each target that is picked.
    `writeNote(element, text)` shows a decision's reason, and keeps the columns of a table in it.
    """
    return read_asset("board.js")


def read_asset(name: str) -> str:
    """The text of a file in this package."""
    from importlib.resources import files  # slow to import, and seldom needed

    return files("combgames.frontend").joinpath(name).read_text(encoding="utf-8")


def _sits_opposite(board: Picture, state: State[Any], player: Player | None) -> bool:
    if player is None:
        return False
    return board.bottom == state.player_name(require_player("facing", player, ArgumentError).other)


def _with_arrows(
    board: Picture, state: State[Any], arrows: Iterable[Any]
) -> tuple[Picture, list[Picture]]:
    if isinstance(arrows, str) or not isinstance(arrows, Iterable):
        raise ArgumentError(f"arrows must be a list of moves, not {show(arrows)}")
    moves = [(move, hint_marks(board, state, move)) for move in map(seam(state).legal, arrows)]
    if not moves:
        return board, []
    marks = [mark for _, own in moves for mark in own]
    names = listed(state.format_move(move) for move, _ in moves)
    description = f"{board.description.rstrip('.')}. Arrows show {names}."
    unplaced = listed(state.format_move(move) for move, own in moves if not own)
    notes = [paragraph(f"→ {unplaced}", panel_width(board), fill=GREEN)] if unplaced else []
    return attrs.evolve(board.adding(*marks), description=description), notes
