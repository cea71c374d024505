"""Counting, solving and searching any game."""
