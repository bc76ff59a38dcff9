"""Evolve arithmetic that equals a number."""

from engine.problems.expression.problem import Expression

__all__ = ["Expression"]
