"""Checks for a game of your own."""
