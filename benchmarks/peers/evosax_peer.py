"""The workloads on evosax. It answers each line `NAME SEED SECONDS` with individuals a second.

evosax's own GAs are real-valued, so the discrete operators replace `SimpleGA._ask`. The set-up is
the fastest that we know: a hundred generations in each compiled scan, and 16 random bits a choice.
"""

import sys
import time
from functools import cache

import jax
import jax.numpy as jnp
import numpy as np
from evosax.algorithms import SimpleGA

from benchmarks.workloads import CROSSOVER_RATE, TOURNAMENT, WORKLOADS

jax.config.update("jax_enable_x64", True)  # 123456789 needs more than a float32

GENERATIONS_A_CALL = 100
PLUS, TIMES, MINUS, OVER = range(10, 14)


def flib_scorer(problem):
    bits = np.array([*map(int, problem["sequence"])], np.uint8)

    def score(genome):
        cells = 2 * genome[1::2] + genome[::2]  # the next row and the output together

        def step(carry, symbols):
            (row, right), (seen, following) = carry, symbols
            cell = cells.at[row + seen].get(mode="promise_in_bounds")
            return (cell & 254, right + (cell & 1 == following)), None

        (_, right), _ = jax.lax.scan(step, (jnp.uint8(0), jnp.int32(0)), (bits[:-1], bits[1:]))
        return right.astype(float) / (len(bits) - 1)

    return score, np.tile([2, problem["states"]], 2 * problem["states"])


def expression_scorer(problem):
    def step(carry, symbol):
        value, number, has_digit, pending, invalid = carry
        is_sign = symbol >= PLUS
        grown = jnp.where(pending == PLUS, value + number, value * number)
        shrunk = jnp.where(pending == MINUS, value - number, value / number)
        invalid |= is_sign & (~has_digit | ((pending == OVER) & (number == 0)))
        value = jnp.where(is_sign, jnp.where(pending < MINUS, grown, shrunk), value)
        number = jnp.where(is_sign, 0.0, 10 * number + symbol)
        return (value, number, ~is_sign, jnp.where(is_sign, symbol, pending), invalid), None

    def score(genome):
        closed = jnp.append(genome, jnp.uint8(PLUS))
        (value, *_, invalid), _ = jax.lax.scan(
            step, (0.0, 0.0, False, jnp.uint8(PLUS), False), closed
        )
        return jnp.where(invalid, 0.0, 1 / (1 + abs(problem["target"] - value)))

    return score, np.full(problem["length"], 14)


def under(limit, noise):
    return noise * jnp.uint32(limit) >> 16


def discrete_ga(alleles, size):
    genes = len(alleles)

    def winners(state, noise):
        rivals = under(size, noise)
        best = jnp.argmin(state.fitness[rivals], axis=1)
        return state.population[rivals[jnp.arange(size), best]]

    class DiscreteGA(SimpleGA):
        def _ask(self, key, state, params):
            noise = jax.random.bits(key, (size, genes + TOURNAMENT + 1), jnp.uint32)
            (chances, hers, crossing), (values, his, place) = (
                jnp.split(half, [genes, genes + TOURNAMENT], axis=1)
                for half in (noise & 0xFFFF, noise >> 16)
            )
            cut = jnp.where(
                crossing < int(CROSSOVER_RATE * 2**16), 1 + under(genes - 1, place), genes
            )
            bred = jnp.where(jnp.arange(genes) < cut, winners(state, hers), winners(state, his))
            bred = jnp.where(
                chances < 2**16 // genes, under(alleles, values).astype(jnp.uint8), bred
            )
            return bred.at[0].set(state.population[jnp.argmin(state.fitness)]), state

    return DiscreteGA(size, jnp.zeros(genes, jnp.uint8), metrics_fn=lambda *_: {})


@cache
def compiled(name):
    problem, genes, size = WORKLOADS[name]
    scorer, alleles = {"flib": flib_scorer, "expression": expression_scorer}[problem["type"]](
        problem
    )
    ga, score = discrete_ga(alleles, size), jax.vmap(scorer)

    @jax.jit
    def begin(key):
        population = jax.random.randint(key, (size, genes), 0, alleles, jnp.uint8)
        return ga.init(key, population, -score(population), ga.default_params)

    def generation(state, key):
        population, state = ga.ask(key, state, ga.default_params)
        return ga.tell(key, population, -score(population), state, ga.default_params)[0], None

    @jax.jit
    def go_on(key, state):
        keys = jax.random.split(key, GENERATIONS_A_CALL + 1)
        return keys[0], jax.lax.scan(generation, state, keys[1:])[0]

    return begin, go_on, size


def rate(name, seed, seconds):
    begin, go_on, size = compiled(name)
    key = jax.random.key(seed)
    key, state = jax.block_until_ready(go_on(*go_on(key, begin(key))))  # compiles, untimed
    started, calls = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - started) < seconds:
        key, state = jax.block_until_ready(go_on(key, state))
        calls += 1
    return calls * GENERATIONS_A_CALL * size / elapsed


if __name__ == "__main__":
    for line in sys.stdin:
        name, seed, seconds = line.split()
        print(rate(name, int(seed), float(seconds)), flush=True)
