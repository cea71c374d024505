"""Saving and loading: JSON and PDN."""
