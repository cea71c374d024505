"""Move entry, tree pictures and the notebook board."""

from combgames._exports import on_first_use

__getattr__ = on_first_use(__name__)
