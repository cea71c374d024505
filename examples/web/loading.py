"""A game as the page holds it: saved JSON, which is not trusted."""

import json
import re
from collections.abc import Collection
from typing import Any

import combgames as cg
from gallery import GAMES

Fields = dict[str, Any]
# A record is played on. A tree came from a file with its names and notes, and stays as it is.
Game = cg.Record[Any] | cg.GameTree[Any]

# A request replays one game, and thinks for less than a second.
MAX_FILE_BYTES = 500_000
MAX_GAME_BYTES = 100_000
MAX_START_BYTES = 2_000
MAX_LEGAL_MOVES = 600
LARGE_NUMBER = re.compile(r"\d{5}")  # the picture and the theory of a small heap are quick

CLASSES = [type(game.start) for game in GAMES.values()]


class Refusal(Exception):
    """A request that cannot be met, with its HTTP status."""

    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status


def choice(fields: Fields, name: str, options: Collection[str]) -> str:
    if fields.get(name) not in options:
        raise Refusal(f"{name} must be one of: {', '.join(options)}")
    return str(fields[name])


def number(fields: Fields, name: str, least: int, most: int) -> int:
    if str(fields.get(name)) not in map(str, range(least, most + 1)):
        raise Refusal(f"{name} must be from {least} to {most}")
    return int(fields[name])


def record_of(game: Game) -> cg.Record[Any]:
    return game.record if isinstance(game, cg.GameTree) else game


def save(game: Game) -> str:
    return _within_length(json.dumps(cg.to_dict(game), separators=(",", ":")))


def load(fields: Fields) -> Game:
    return within_limits(cg.from_json(_within_length(fields.get("game", "")), games=CLASSES))


def within_limits(found: Game | cg.State[Any]) -> Game:
    game = cg.Record(found) if isinstance(found, cg.State) else found
    start = record_of(game).start
    saved = cg.to_json(start)
    if LARGE_NUMBER.search(saved):
        raise _too_large("numbers of up to 4 digits")
    if len(saved) > MAX_START_BYTES:
        raise _too_large(f"a start of up to {MAX_START_BYTES:,} bytes, not {len(saved):,}")
    if start.legal_moves()[MAX_LEGAL_MOVES:]:
        raise _too_large(f"up to {MAX_LEGAL_MOVES} legal moves at the start")
    return game


def _within_length(saved: str) -> str:
    if len(saved) > MAX_GAME_BYTES:
        raise _too_large(f"up to {MAX_GAME_BYTES:,} bytes of moves and notes")
    return saved


def _too_large(limit: str) -> Refusal:
    return Refusal(f"that game is too large for this app, which takes {limit}", 422)
