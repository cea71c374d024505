"""Portable Draughts Notation: reading games as people write them, and writing the standard.

A file becomes `_tokens`, `_splitting` parts them into games, `_tree` nests each game's variations,
`_replay` plays its moves, and `_lines` joins the two for users. `_tags` has the GameTypes.
"""

from combgames.formats.pdn.game import PdnGame, parse_pdn, read_pdn, to_pdn
from combgames.formats.pdn.lines import PdnError, PdnLine, PdnMove

__all__ = ["PdnError", "PdnGame", "PdnLine", "PdnMove", "parse_pdn", "read_pdn", "to_pdn"]
