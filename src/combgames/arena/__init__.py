"""Strategies at play: single games, tournaments and grading."""
