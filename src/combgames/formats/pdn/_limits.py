"""How large a game may be. A file may hold any number of games."""

MAX_GAME_LENGTH = 1_000_000  # characters
MAX_COMMENT_LENGTH = 100_000
MAX_TAG_LENGTH = 10_000  # of a value that is written
MAX_MOVES = 20_000  # plies, with those of the variations
MAX_NESTING = 64  # variations within variations
MAX_READINGS = 32  # ways to read a line's short captures that are open at once
