"""Move entry, tree pictures and the notebook board."""
