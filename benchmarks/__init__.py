"""Measurements of speed, memory and strength. docs/benchmarks.md gives the results."""
