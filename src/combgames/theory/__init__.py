"""The Sprague-Grundy theory: mex, nim-sequences and their periods."""

from combgames.theory._grundy import grundy
from combgames.theory._nimbers import mex, nim_sum
from combgames.theory._sequence import NimSequence, nim_sequence

__all__ = ["NimSequence", "grundy", "mex", "nim_sequence", "nim_sum"]
