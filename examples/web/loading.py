"""Reading a game that the page sends, or a file that the player chose. Neither is trusted."""

import json
import re
from typing import Any

import combgames as cg
from gallery import GAMES

# A request replays one game, and thinks for less than a second.
MAX_BYTES = 50_000
MAX_START_BYTES = 2_000
MAX_LEGAL_MOVES = 600
LARGE_NUMBER = re.compile(r"\d{5}")  # the picture and the theory of a small heap are quick


class Refusal(Exception):
    """A request that cannot be met, with its HTTP status."""

    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status


def load(saved: str | bytes) -> cg.Record[Any]:
    game = cg.from_json(saved, games=[type(game.start) for game in GAMES.values()])
    record = game if isinstance(game, cg.Record) else cg.Record(game)
    start = cg.to_json(record.start)
    if LARGE_NUMBER.search(start):
        limit = "numbers of up to 4 digits"
    elif len(start) > MAX_START_BYTES:
        limit = f"a starting position of up to {MAX_START_BYTES:,} bytes, not {len(start):,}"
    elif record.start.legal_moves()[MAX_LEGAL_MOVES:]:
        limit = f"up to {MAX_LEGAL_MOVES} legal moves at the start"
    else:
        return record
    raise Refusal(f"that game is too large for this app, which takes {limit}", 422)


def load_file(file: bytes) -> tuple[cg.Record[Any], dict[str, Any]]:
    """The game in a file, and the "extra" that Download put beside it."""
    text = file.decode(json.detect_encoding(file), errors="replace")
    if not re.search(r'"format"\s*:\s*"combgames"', text):
        raise Refusal("that file is not a saved game: choose one that was made with Download")
    try:
        extra = json.loads(text).get("extra")
    except (ValueError, RecursionError, AttributeError):
        raise Refusal("that saved game is damaged: part of it is missing or garbled") from None
    try:
        return load(text), extra if isinstance(extra, dict) else {}
    except cg.FormatError as error:
        cause = re.sub(r"^at \S+: ", "", str(error))  # A player has no use for the place.
        raise Refusal(f"that saved game cannot be opened: {cause}") from None
