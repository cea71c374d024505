"""Finding the games in what a player pasted or uploaded: JSON, SGF, PDN, PGN or bare moves."""

import io
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Any

import combgames as cg
from gallery import STARTS
from loading import CLASSES, Fields, Game, Refusal, within_limits
from words import plain

Trees = list[cg.GameTree[Any]]

MAX_GAMES = 2_000
MAX_GUESSED = 5_000  # characters of bare moves, which are tried in every game
TELLING_MOVES = 4  # So many legal moves of checkers or Othello are no coincidence.


def games_in(file: bytes, name: str) -> tuple[list[Any], Fields]:
    """The games, and the "extra" that Download put beside one. `name` is in STARTS, or empty."""
    text = file.decode(json.detect_encoding(file), errors="replace")
    if re.search(r'"format"\s*:\s*"combgames"', text):
        return _saved(file)
    if re.search(r"\(\s*;\s*[A-Z]+\s*\[", text):
        return _listed(cg.read_sgf(io.BytesIO(file))), {}
    start = STARTS.get(name)
    variant = start.variant if isinstance(start, cg.Checkers) else None
    pdn = _listed(cg.read_pdn(io.BytesIO(file), variant))
    pgn = _listed(cg.read_pgn(io.BytesIO(file)))
    likelier = max(pdn, pgn, key=_progress)
    if any(tree.tags for tree in likelier):
        return likelier, {}
    if start is None:
        return _guessed(text, likelier), {}
    if isinstance(start, cg.Checkers | cg.Othello):
        return pdn if variant else pgn, {}
    try:
        return [cg.GameTree.from_record(cg.Record(start, text))], {}
    except cg.MoveError as error:
        raise Refusal(f"that is not a game of {name}: {plain(str(error))}") from None


def playable(game: Any) -> Game:
    """One of `games_in`, if the app can show it."""
    if isinstance(game, cg.GameTree):
        if error := game.error:
            place = f"line {error.line}" + (f", at “{error.move}”" if error.move else "")
            raise Refusal(f"that game goes wrong in {place}: {plain(error.cause)}")
        if not game.record.plies and game.record.start in STARTS.values():
            raise Refusal("that game has no moves")
    return within_limits(game)


def _listed(games: Iterable[cg.GameTree[Any]]) -> Trees:
    trees = list(islice(games, MAX_GAMES + 1))
    if len(trees) > MAX_GAMES:
        raise Refusal(f"that file has over {MAX_GAMES:,} games: paste the one that you want", 422)
    return trees


def _saved(file: bytes) -> tuple[list[Any], Fields]:
    try:
        game, extra = cg.from_json(file, games=CLASSES, with_extra=True)
    except cg.FormatError as error:
        cause = re.sub(r"^at \S+: ", "", str(error))  # A player has no use for the place.
        raise Refusal(f"that saved game cannot be opened: {plain(cause)}") from None
    return [game], extra if isinstance(extra, dict) else {}


def _guessed(text: str, likelier: Trees) -> Trees:
    """Bare moves are of the only game in which they can be played."""
    if _progress(likelier) >= TELLING_MOVES:
        return likelier
    fits = [likelier] if _progress(likelier) and not likelier[0].error else []
    for start in STARTS.values() if len(text) <= MAX_GUESSED else ():
        if not isinstance(start, cg.Checkers | cg.Othello):
            with suppress(cg.MoveError, cg.ArgumentError):
                if (record := cg.Record(start, text)).plies:
                    fits.append([cg.GameTree.from_record(record)])
    if len(fits) > 1:
        raise Refusal("those moves fit several games: choose yours under “Which game”")
    if not fits and not _progress(likelier):
        raise Refusal(
            "that is not PDN, PGN, SGF or a saved game. "
            "If it is a list of moves, choose its game under “Which game”"
        )
    return fits[0] if fits else likelier


def _progress(trees: Trees) -> int:
    """How much of its first games a reader could replay. PDN and PGN differ only in their moves."""
    lines = [tree.main_line for tree in trees[:3]]
    set_ups = sum("FEN" in tree.tags and not tree.error for tree in trees[:3])
    return set_ups + sum(move.state is not None for line in lines for move in line.moves)
