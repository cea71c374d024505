"""Portable Draughts Notation: reading games as people write them, and writing the standard."""

from combgames.formats.pdn._errors import PdnError
from combgames.formats.pdn._game import PdnGame
from combgames.formats.pdn._lines import PdnLine, PdnMove
from combgames.formats.pdn._reading import parse_pdn, read_pdn
from combgames.formats.pdn._writing import to_pdn

__all__ = ["PdnError", "PdnGame", "PdnLine", "PdnMove", "parse_pdn", "read_pdn", "to_pdn"]
