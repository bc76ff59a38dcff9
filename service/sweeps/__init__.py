"""Sweeps: from a grid to runs, and from runs to a ranking."""
