"""Checkers: the standard variants, and a 6x6 race on the same kernel."""
