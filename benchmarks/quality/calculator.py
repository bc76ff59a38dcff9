"""An exact reader of arithmetic that shares no code with the engine."""

import re
from fractions import Fraction


def calculate(expression: str) -> Fraction:
    """The value under the usual precedence. A ValueError means that it is not plain arithmetic."""
    tokens = re.findall(r"0|[1-9][0-9]*|.", expression, re.DOTALL)[::-1]
    value = _sum(tokens)
    if tokens:
        raise ValueError(f"{tokens[-1]!r} is out of place in {expression!r}.")
    return value


def numbers_in(expression: str) -> list[str]:
    return re.findall(r"[0-9]+", expression)


def operators_in(expression: str) -> list[str]:
    return re.findall(r"[-+*/]", expression)


def _sum(tokens: list[str]) -> Fraction:
    value = _product(tokens)
    while tokens and tokens[-1] in "+-":
        value += _product(tokens) if tokens.pop() == "+" else -_product(tokens)
    return value


def _product(tokens: list[str]) -> Fraction:
    value = _operand(tokens)
    while tokens and tokens[-1] in "*/":
        value *= _operand(tokens) if tokens.pop() == "*" else 1 / _operand(tokens)
    return value


def _operand(tokens: list[str]) -> Fraction:
    token = tokens.pop() if tokens else ""
    if token != "(":
        return Fraction(int(token))
    value = _sum(tokens)
    if not tokens or tokens.pop() != ")":
        raise ValueError("A parenthesis is not closed.")
    return value
