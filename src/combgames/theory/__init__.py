"""The Sprague-Grundy theory: mex, nim-sequences and their periods."""

from combgames.theory._grundy import grundy
from combgames.theory._nimbers import mex, nim_sum

__all__ = ["grundy", "mex", "nim_sum"]
