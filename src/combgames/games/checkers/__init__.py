"""Checkers: the standard variants and the 6x6 game."""
