"""Slow, obvious versions of what the kernels do. They share no code with the engine."""

import itertools
import operator
import re
from fractions import Fraction

APPLY = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def state_number(name):
    return sum(26**place * (ord(letter) - 64) for place, letter in enumerate(name[::-1])) - 1


def flib_outputs(genome, alphabet, symbols):
    cells = re.findall(r"(\d+)([A-Z]+)", genome)
    state, outputs = 0, []
    for symbol in symbols:
        output, following = cells[state * len(alphabet) + alphabet.index(symbol)]
        outputs.append(alphabet[int(output)])
        state = state_number(following)
    return outputs


def flib_fitness(problem, genome):
    symbols = list(problem["sequence"]) * problem["repeat"]
    symbols = symbols[: len(symbols) - round(len(symbols) * problem["holdout"])]
    outputs = flib_outputs(genome, problem["alphabet"], symbols)
    return sum(map(operator.eq, outputs, symbols[1:])) / (len(symbols) - 1)


def expression_value(problem, genome):
    """None for an invalid expression."""
    numbers, signs = re.split(r"\D", genome), re.findall(r"\D", genome)
    if not all(0 < len(number) <= problem.get("max_digits", len(genome)) for number in numbers):
        return None
    if len(signs) < problem["min_operators"] or re.search(r"/0+(\D|$)", genome):
        return None
    values = [Fraction(int(number)) for number in numbers]
    for level in ["+-*/"] if problem["evaluation"] == "left_to_right" else ["*/", "+-"]:
        while places := [place for place, sign in enumerate(signs) if sign in level]:
            at = places[0]
            values[at : at + 2] = [APPLY[signs.pop(at)](values[at], values[at + 1])]
    return values[0]


def expression_fitness(problem, genome):
    value = expression_value(problem, genome)
    return 0 if value is None else 1 / (1 + abs(Fraction(problem["target"]) - value))


def assert_true_fitness(problem, genome, stored):
    true = {"flib": flib_fitness, "expression": expression_fitness}[problem["type"]](
        problem, genome
    )
    assert abs(stored - true) <= 1e-12 * true, (genome, stored, float(true))
    assert (stored == 1) == (true == 1), genome


def perfect_flib_exists(sequence, states):
    """A complete search. It chooses each cell when the walk first needs it."""

    def walk(at, state, table, used):
        if at == len(sequence) - 1:
            return True
        cell, wanted = (state, sequence[at]), sequence[at + 1]
        if cell in table:
            return table[cell][0] == wanted and walk(at + 1, table[cell][1], table, used)
        return any(
            walk(at + 1, to, table | {cell: (wanted, to)}, max(used, to + 1))
            for to in range(min(used + 1, states))
        )

    return walk(0, 0, {}, 1)


def fewest_states(sequence):
    return next(states for states in itertools.count(1) if perfect_flib_exists(sequence, states))
