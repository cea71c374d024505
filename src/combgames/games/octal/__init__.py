"""Octal games, such as Kayles and Dawson's chess."""
