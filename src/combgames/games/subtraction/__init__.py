"""Subtraction games, such as matches."""
