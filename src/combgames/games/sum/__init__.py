"""Sums of impartial games."""
