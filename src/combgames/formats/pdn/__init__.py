"""Portable Draughts Notation: reading games as people write them, and writing the standard.

A file becomes `tokens`, `splitting` parts them into games, and `movetext` nests each game's
variations and makes a tree's lines of them, once `replay` has played the moves. `header` has the
tags and the GameTypes. Othello's PGN has a replay of its own, and shares the rest, `writing` too.
"""

from combgames.core.game_line import (
    BrokenGameError as PdnError,
    GameLine as PdnLine,
    GameMove as PdnMove,
)
from combgames.formats.pdn.game import PdnGame, parse_pdn, read_pdn, to_pdn

__all__ = ["PdnError", "PdnGame", "PdnLine", "PdnMove", "parse_pdn", "read_pdn", "to_pdn"]
