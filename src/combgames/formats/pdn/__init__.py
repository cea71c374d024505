"""Portable Draughts Notation: reading games as people write them, and writing the standard.

A file becomes `tokens`, `splitting` parts them into games, and `movetext` nests each game's
variations. Those three and `writing` serve Othello's PGN too. For checkers, `replay` plays the
moves, and `lines` makes a tree's lines of them. `header` has the tags and the GameTypes.
"""

from combgames.core.game_line import (
    BrokenGameError as PdnError,
    GameLine as PdnLine,
    GameMove as PdnMove,
)
from combgames.formats.pdn.game import PdnGame, parse_pdn, read_pdn, to_pdn

__all__ = ["PdnError", "PdnGame", "PdnLine", "PdnMove", "parse_pdn", "read_pdn", "to_pdn"]
