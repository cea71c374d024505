"""Octal games."""
