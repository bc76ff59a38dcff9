"""Claim a run, advance it, store the slice."""
