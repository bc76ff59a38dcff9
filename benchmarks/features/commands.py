"""The command line, and a script. Each time includes starting Python."""

import json
import subprocess
import sys

from benchmarks.features.inputs import BOWL, flib, reals, table
from tests.server import GENEPOOL
from tests.specs import formulas, lasting, own

SCRIPT = """import sys, genepool
db, evaluations = sys.argv[1], int(sys.argv[2])
space = {"x": genepool.Real(-5, 5)}
print(genepool.minimize(lambda v: abs(v["x"]), space, max_evaluations=evaluations, db=db))
"""


def call(*words, given=None):
    """`genepool run` ends with 1 if the run is unsolved, as Python does after a traceback."""
    done = subprocess.run(words, input=given, capture_output=True, text=True)
    assert done.returncode in (0, 1) and "Traceback" not in done.stderr, done.stderr


def rows(server):
    db, copy = server.db.with_name("commands.db"), server.db.with_name("copy.db")

    def run(spec, *options):
        call(*GENEPOOL, "run", "--db", db, *options, "-", given=json.dumps(spec))

    def table_file(times):
        path = db.with_name("table.csv")
        path.write_text(table(2000 * times))
        return path

    def work(spec):
        run_id = server.submit(spec).rpartition("/")[2]
        call(*GENEPOOL, "work", run_id, "--url", server.url, "--", "echo", "1")

    def database(times):
        path = db.with_name(f"history-{times}.db")
        spec = lasting(500 * times, flib(100, states=32), size=200)
        call(*GENEPOOL, "run", "--db", path, "-", given=json.dumps(spec))
        return path

    def back_up(path):
        call(*GENEPOOL, "backup", "--db", path, copy)
        copy.unlink()

    yield "run: 20,000 generations of 100", run, lambda times: lasting(20_000 * times, size=100)
    yield (
        "run, custom: 10,000 evaluations",
        run,
        lambda times: own(reals(10), 10_000 * times, objectives=formulas(BOWL)),
    )
    regression = {"problem": {"type": "regression"}, "seed": 1, "stop": {"max_generations": 5}}
    yield "run --file: 2,000 rows", lambda path: run(regression, "--file", path), table_file
    yield "work: 50 evaluations", work, lambda times: own(reals(10), 50 * times)
    yield "backup: 100,000 individuals", back_up, database
    yield (
        "a script that calls minimize, with no server: 200 evaluations",
        lambda evaluations: call(sys.executable, "-c", SCRIPT, db, str(evaluations)),
        lambda times: 200 * times,
    )
