"""Saving and loading: JSON, PDN, PGN and SGF."""
