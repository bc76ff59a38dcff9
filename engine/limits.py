"""The most that one spec may ask for."""

from dataclasses import dataclass

MIB = 2**20


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 16 * MIB
    table_bytes: int = 64 * MIB
    sequence_length: int = 1_000_000
    alphabet_size: int = 256
    states: int = 256
    expression_length: int = 128
    target_digits: int = 18
    population_size: int = 100_000
    population_bytes: int = 16 * MIB
    generation_steps: int = 10**9
    generations: int = 10_000_000
    run_seconds: int = 3600
    history_bytes: int = 1024 * MIB
    free_disk_bytes: int = 512 * MIB
    queued_runs: int = 20_000
    sweep_runs: int = 10_000

    @property
    def largest_body(self) -> int:
        return max(self.body_bytes, self.table_bytes)


# What the kernels can hold: a gene is a byte, a target 64 bits, and the place of a gene 30 bits.
CEILINGS = {
    "alphabet_size": 256,
    "states": 256,
    "expression_length": 128,
    "target_digits": 18,
    "population_bytes": 1024 * MIB,
}
