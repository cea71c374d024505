"""A board of cells, and all that a game gets from being played on one."""
