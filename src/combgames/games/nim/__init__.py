"""Nim, and the strategy that solves it."""
