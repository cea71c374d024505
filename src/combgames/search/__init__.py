"""Perft, the solver, alpha-beta and MCTS, for any game."""
