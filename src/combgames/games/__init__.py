"""The built-in games, a folder each. The line that exports a game also lists it."""

from combgames._exports import on_first_use

__getattr__ = on_first_use(__name__)
