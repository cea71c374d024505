"""Drawing a state or a record, with whatever a frontend shows on top."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from combgames.core._arguments import require_flag, require_player
from combgames.core._errors import ArgumentError
from combgames.core._player import Player
from combgames.core._record import Record
from combgames.core._scene import framed, panel_width, places, route_on
from combgames.core._state import State
from combgames.core._steps import DIGITS, KEYPAD
from combgames.core._text import listed, show
from combgames.drawing import Picture
from combgames.drawing._layout import button, flow, paragraph, shortened
from combgames.drawing._marks import live_mark, pointer, selected_mark, trail
from combgames.drawing._shapes import BLUE, GREEN, RULE
from combgames.frontend._entry import MoveEntry
from combgames.frontend._verdicts import with_verdicts


def to_picture(
    game: State[Any] | Record[Any],
    *,
    entry: MoveEntry[Any] | None = None,
    arrows: Iterable[Any] = (),
    verdicts: Mapping[Any, Any] | None = None,
    flipped: bool = False,
    facing: Player | None = None,
    caption: bool = False,
) -> Picture:
    """A state, or a record's state and last move, as drawing data.

    Args:
        game: A state or a record.
        entry: Show its live and selected targets. Those that the board has no place for become
            buttons under it.
        arrows: Legal moves to point out, as themselves or as text.
        verdicts: What `analyze` returned for this state. The best 200 are drawn.
        flipped: Turn the board round. Heaps and text are never turned.
        facing: Put this player at the bottom, if the board has sides.
        caption: Write who is to move, or who won, under the board.

    Raises:
        MoveError: A move in `arrows` or `verdicts` is not legal here.
        ArgumentError: `entry` belongs to another state, or an option has the wrong type.
    """
    record = game if isinstance(game, Record) else Record(game)
    state = record.state
    board, status = record._scene()
    if require_flag("flipped", flipped, ArgumentError) != _sits_opposite(board, state, facing):
        board = board.flipped()
    panels: list[Picture] = []
    if entry is not None:
        board, panels = _with_entry(board, state, entry)
    board, notes = _with_arrows(board, state, arrows)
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
        flipped=flipped,
        facing=facing,
        caption=caption,
    ).to_svg()


def _sits_opposite(board: Picture, state: State[Any], player: Player | None) -> bool:
    if player is None:
        return False
    return board.bottom == state.player_name(require_player("facing", player, ArgumentError).other)


def _with_entry(
    board: Picture, state: State[Any], entry: MoveEntry[Any]
) -> tuple[Picture, list[Picture]]:
    if not isinstance(entry, MoveEntry) or entry.state != state:
        raise ArgumentError(f"entry must be a MoveEntry of the state drawn, not {show(entry)}")
    live, placed = set(entry.targets()), places(board)
    targets = [
        attrs.evolve(target, live=target.id in live, selected=target.id in entry.selected)
        for target in board.targets
    ]
    marks = trail([placed[id] for id in entry.selected if id in placed])
    marks += [mark for target in targets if target.selected for mark in selected_mark(target)]
    marks += [mark for target in targets if target.live for mark in live_mark(target)]
    buttons = [_button(id, id in live) for id in _on_offer(entry) if id not in placed]
    width = panel_width(board)
    panels = [paragraph(entry.prompt, width)] if entry.prompt else []
    panels += [flow(buttons, width, 4)] if buttons else []
    return attrs.evolve(board.adding(*marks), targets=targets), panels


def _on_offer(entry: MoveEntry[Any]) -> tuple[str, ...]:
    """The live targets. The keypad comes whole, so that its keys stay put during a number."""
    live = entry.targets()
    keying = live and not set(DIGITS).isdisjoint(live + entry.selected[-1:])
    return tuple(dict.fromkeys(KEYPAD + live)) if keying else live


def _button(target: str, live: bool) -> Picture:
    label = target.strip("()") if target in KEYPAD else shortened(target, 40)
    return button(target, label, BLUE if live else RULE, live=live)


def _with_arrows(
    board: Picture, state: State[Any], arrows: Iterable[Any]
) -> tuple[Picture, list[Picture]]:
    if isinstance(arrows, str) or not isinstance(arrows, Iterable):
        raise ArgumentError(f"arrows must be a list of moves, not {show(arrows)}")
    targets = places(board)
    routes = [(move, route_on(targets, state, move)) for move in map(state._legal, arrows)]
    if not routes:
        return board, []
    marks = [mark for _, route in routes if route for mark in pointer(route)]
    names = listed(state.format_move(move) for move, _ in routes)
    description = f"{board.description.rstrip('.')}. Arrows show {names}."
    unplaced = listed(state.format_move(move) for move, route in routes if not route)
    notes = [paragraph(f"→ {unplaced}", panel_width(board), fill=GREEN)] if unplaced else []
    return attrs.evolve(board.adding(*marks), description=description), notes
