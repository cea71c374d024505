"""Smart Game Format, for Hex and Othello.

`nodes` finds each game's nodes in a file, `reading` makes a tree of them, and `writing` goes back.
"""

from combgames.formats.sgf.reading import parse_sgf, read_sgf
from combgames.formats.sgf.writing import to_sgf

__all__ = ["parse_sgf", "read_sgf", "to_sgf"]
