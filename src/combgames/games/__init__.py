"""The built-in games, a folder each. The line that exports a game also lists it."""
