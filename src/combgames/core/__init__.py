"""What every game and algorithm shares: states, records, strategies and errors."""

from combgames._exports import on_first_use

__getattr__ = on_first_use(__name__)
