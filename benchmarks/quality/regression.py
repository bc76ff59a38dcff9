"""How well regression finds formulas, through HTTP, beside Operon.

    python -m benchmarks.quality.regression --feynman FeynmanEquations.csv [--scale 0.2] [PART ...]

It needs the packages of benchmarks/peers/requirements.txt. The Feynman table is Udrescu and
Tegmark's. Operon always takes its 5 s, so it gets a sample of it. `--kept` saves its results.
"""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import click
import numpy as np

from benchmarks.peers import operon_peer
from benchmarks.quality import regression_cases as cases
from benchmarks.quality.regression_checks import Found, is_finite_in_range
from benchmarks.report import heading, row, scratch, verdict
from tests.server import Server

OPERON_EXACT = 1e-6  # it works in single precision
OPERON_FEYNMAN = 62  # of all 100, in an earlier run with the same settings


class Bench(NamedTuple):
    server: Server
    feynman_path: str
    seed: int
    scale: float
    kept: str | None
    everything: list

    def find(self, case, seconds=operon_peer.SECONDS - 0.1):
        table = {name: values.tolist() for name, values in case.train.items()}
        spec = {"problem": {"type": "regression", "table": table}, "seed": self.seed}
        # A slower machine would need more than Operon's seconds for the default budget.
        spec["stop"] = self.server.post("/v1/check", spec)["spec"]["stop"] | {
            "max_seconds": seconds
        }
        self.everything.append(found := Found(case, self.server.run(spec)))
        return found

    def count(self, usual):
        return max(1, round(usual * self.scale))

    def equations(self):
        every = list(cases.feynman(self.feynman_path, self.seed))
        return [
            every[at] for at in np.unique(np.linspace(0, 99, self.count(100)).round().astype(int))
        ]

    def operon(self, case, powers=False):
        return operon_peer.result(case, self.seed, self.kept, powers)


def feynman(bench):
    found = [bench.find(case) for case in bench.equations()]
    count, total = sum(each.is_recovered for each in found), len(found)
    seconds = statistics.median(each.run["seconds"] for each in found)
    sample = found[2::5]
    peer = sum(bench.operon(each.case)["error"] < OPERON_EXACT for each in sample)
    missed = ", ".join(each.case.name for each in found if not each.is_recovered) or "none"
    ours = f"{count} of {total}, median {seconds:.2f} s; missed: {missed}"
    yield "Feynman, exact", "90%", ours, f"{peer} of {len(sample)}", count >= 0.9 * total
    quick = [bench.find(each.case, 0.5) for each in found]
    count = sum(each.is_recovered for each in quick)
    met = 100 * count > OPERON_FEYNMAN * total
    yield "the same in 0.5 s", "over Operon's 5 s", f"{count} of {total}", f"{OPERON_FEYNMAN}%", met


def generated(bench):
    found = [bench.find(case) for case in cases.generated(bench.count(100), bench.seed)]
    peer = sum(bench.operon(each.case, powers=True)["error"] >= OPERON_EXACT for each in found)
    misses = sum(not each.is_exact for each in found)
    ours, theirs = (f"{count} of {len(found)}" for count in (misses, peer))
    yield "generated formulas, missed", "half of Operon's", ours, theirs, 2 * misses <= peer


def noisy(bench):
    found = [bench.find(cases.with_noise(case, bench.seed)) for case in bench.equations()]
    count = sum(each.has_true_form for each in found)
    met = count >= 0.6 * len(found)
    yield "Feynman with 1% noise, true form", "60%", f"{count} of {len(found)}", "", met


def _line_errors(case):
    """Least squares on every input: each new row's squared error, over the new rows' variance."""
    train, test = (np.column_stack([*table.values()]) for table in (case.train, case.test))
    design, new = (np.column_stack([t[:, :-1], np.ones(len(t))]) for t in (train, test))
    gaps = new @ np.linalg.lstsq(design, train[:, -1])[0] - test[:, -1]
    return gaps**2 / test[:, -1].var()


def _line_r2(case):
    return 1 - _line_errors(case).mean()


def _beside_operon(tables, found, peers):
    r2, size = np.median([(each.r2, each.run["best"]["size"]) for each in found], axis=0)
    their_r2, their_size = np.median([(peer["r2"], peer["size"]) for peer in peers], axis=0)
    medians = f"{r2:.3f}, size {size:.0f}", f"{their_r2:.3f}, size {their_size:.0f}"
    return f"{tables}, median", "Operon's", *medians, r2 >= their_r2 and size <= their_size


def real(bench, tables=cases.REAL):
    found = [bench.find(case) for case in cases.real(bench.seed, tables)]
    peers = [bench.operon(each.case) for each in found]
    for each, peer in zip(found, peers, strict=True):
        best, line = each.run["best"], _line_r2(each.case)
        ours = f"{each.r2:.3f} (expected {best['expected_r2']:.3f}), size {best['size']}"
        theirs = f"{peer['r2']:.3f}, size {peer['size']}"
        yield (
            f"{each.case.name}, new R²",
            f"a line's {line:.3f}",
            ours,
            theirs,
            each.r2 > line - 0.02,
        )
    yield _beside_operon("real tables", found, peers)
    flattery = np.mean([each.run["best"]["expected_r2"] - each.r2 for each in found])
    yield "expected R² less the true one", "at most 0.01", f"{flattery:+.3f}", "", flattery <= 0.01


def more(bench):
    return real(bench, cases.MORE)


def unseen(bench):
    return real(bench, cases.UNSEEN)


def survey(bench):
    """An R² counts as no less than -0.5, or one wild row would decide a mean."""
    tables = list(cases.surveyed(bench.seed))
    with ThreadPoolExecutor(2) as pool:
        found = list(pool.map(bench.find, tables[: bench.count(len(tables))]))
    ours, lines, expected = np.maximum(
        [(each.r2, _line_r2(each.case), each.run["best"]["expected_r2"]) for each in found], -0.5
    ).T
    gains, flattery, of_all = ours - lines, expected - ours, f"{len(found)} tables"
    figures = f"{_middles(gains)}; {_sides(gains)}"
    yield f"{of_all}, new R² less a line's", "over 0", figures, "", gains.mean() > 0
    measure, met = f"{of_all}, expected R² less the true one", flattery.mean() <= 0.01
    yield measure, "at most 0.01", _middles(flattery), "", met
    full = [each for each in found if len(each.case.train["y_"]) == cases.ROWS]
    peers = [bench.operon(each.case) for each in full]
    yield _beside_operon(f"the {len(full)} with {cases.ROWS} rows to fit", full, peers)
    leads = np.maximum([[each.r2 for each in full], [peer["r2"] for peer in peers]], -0.5)
    leads = leads[0] - leads[1]
    figures = f"{_middles(leads)}; {_sides(leads)}"
    yield "the same, new R² less Operon's", "0 or more", figures, "", np.median(leads) >= 0
    behind = [each.case.name for each in found if _is_clearly_behind(each)]
    names = f"{len(behind)}: {', '.join(behind)}"
    yield "below by over 0.02 and two standard errors", "none", names, "", not behind


def _middles(gaps):
    return f"mean {gaps.mean():+.3f}, median {np.median(gaps):+.3f}"


def _sides(gaps):
    return f"{sum(gaps > 0.02)} are over 0.02 above, and {sum(gaps < -0.02)} below"


def _is_clearly_behind(found):
    new = found.case.test
    errors = (cases.values_of(found.formula, new) - new["y_"]) ** 2 / new["y_"].var()
    losses = errors - _line_errors(found.case)
    return not losses.mean() <= max(0.02, 2 * losses.std() / np.sqrt(len(losses)))


def hard(bench):
    """One split of a small table is a lottery, so each table's figure is a mean over three."""
    gains, flattery = {}, []
    for seed in range(bench.seed, bench.seed + bench.count(3)):
        for case in cases.real(seed, cases.HARD):
            found = bench.find(case)
            gains.setdefault(case.name, []).append(found.r2 - _line_r2(case))
            flattery.append(found.run["best"]["expected_r2"] - found.r2)
    for name, own in gains.items():
        ours = f"{np.mean(own):+.3f}, from {min(own):+.3f} to {max(own):+.3f}"
        yield f"{name}, new R² less a line's", "over -0.02", ours, "", np.mean(own) > -0.02
    mean = np.mean(flattery)
    yield "their expected R² less the true one", "at most 0.01", f"{mean:+.3f}", "", mean <= 0.01


def pure_noise(bench):
    rng, found = np.random.default_rng(bench.seed), []
    for rows in np.resize([10, 30, 100, 500], bench.count(8)):
        table = {f"x{at}": rng.uniform(1, 5, rows) for at in range(3)} | {
            "y_": rng.normal(size=rows)
        }
        found.append(bench.find(cases.Case(f"{rows} rows", None, table, table)).run)
    count = sum(run["best"]["size"] == 1 and not run["solved"] for run in found)
    yield "pure noise gives a constant", "all", f"{count} of {len(found)}", "", count == len(found)


def large(bench):
    rng = np.random.default_rng(bench.seed)
    for rows in (10_000, 100_000):
        values = rng.uniform(1, 5, (rows, 30))
        values[:, -1] = values[:, 0] * values[:, 7] / values[:, 20] + rng.normal(0, 0.1, rows)
        text = [
            ",".join(f"x{at}" for at in range(30)),
            *(",".join(map(str, r)) for r in values.tolist()),
        ]
        started = time.perf_counter()
        problem = {"type": "regression", "table": "\n".join(text)}
        run = bench.server.run({"problem": problem, "seed": bench.seed})
        waited = time.perf_counter() - started
        ours = f"{run['best']['formula']}: {run['seconds']:.1f} s, {waited:.0f} s in all"
        met = run["best"]["formula"] == "x0*x7/x20" and run["seconds"] <= 5
        yield f"{rows:,} rows of 30 columns", "x0*x7/x20 in 5 s", ours, "", met


PARTS = {
    part.__name__: part
    for part in (feynman, generated, noisy, real, more, unseen, survey, hard, pure_noise, large)
}


def _of_all(found):
    wrong = [f"; not {each.case.name}: {each.formula}" for each in found if not each.is_as_stated]
    ours = f"{len(found) - len(wrong)} of {len(found)}{''.join(wrong)}"
    yield "Python gives the stated error", "all", ours, "", not wrong
    inexact = [each for each in found if not each.run["solved"]]
    count = sum(is_finite_in_range(each) for each in inexact)
    yield (
        "finite over the inputs' range",
        "all",
        f"{count} of {len(inexact)}",
        "",
        count == len(inexact),
    )
    seconds = max(each.run["seconds"] for each in found)
    yield "the longest run", "5 s", f"{seconds:.1f} s", "5 s", seconds <= 5


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--feynman", "path", type=click.Path(exists=True), required=True)
@click.option("--seed", default=2027, help="Tune on others, and report on this one.")
@click.option("--scale", default=1.0, help="Multiplies the number of instances.")
@click.option("--kept", type=click.Path(), help="A JSON file for Operon's results.")
def main(parts, path, seed, scale, kept):
    heading("case", "goal", "genepool", "Operon", "met")
    with scratch() as folder, Server(folder) as server:
        bench = Bench(server.wait_for_kernels(), path, seed, scale, kept, [])
        for part in parts or PARTS:
            for *cells, met in PARTS[part](bench):
                row(*cells, verdict(met))
        for *cells, met in _of_all(bench.everything) if bench.everything else ():
            row(*cells, verdict(met))


if __name__ == "__main__":
    main()
