"""Histories, exports, plots and searches, through HTTP."""

from benchmarks.features.inputs import STORED, stored, sweep

INDIVIDUALS = ("history.csv?individuals=true", "history.ndjson?individuals=true")
OF_RUNS = {
    "flib": (
        *("history.csv", "history.ndjson", *INDIVIDUALS, "events", "curve"),
        *("fitness.svg", "fitness.png", "generations?every=20&limit=10000"),
        *("generations?improved=true", "generations/99/population"),
    ),
    "lineage": (*INDIVIDUALS, "generations/99/population", "ancestry?limit=200", "ancestry.svg"),
    "machine": ("machine.svg", "machine.dot"),
    "custom": (*INDIVIDUALS, "front", "front.csv", "front.svg"),
    "regression": ("front", "front.svg", "fit.svg", "residuals.png"),
}
OF_SWEEPS = (
    *("runs?limit=10000&sweep_id={id}", "runs.csv?sweep_id={id}", "history.csv?sweep_id={id}"),
    *("runs?q={words}", "runs?limit=10000&q={words}"),
    *("sweeps/{id}", "sweeps/{id}/results.csv", "sweeps/{id}/success.svg"),
)


def rows(server):
    def get(path):
        assert server.request("GET", path).status == 200

    for name, paths in OF_RUNS.items():
        for path in paths:

            def of_run(times, name=name, path=path):
                return f"{stored(server, name, times)['links']['self']}/{path}"

            yield f"{path}: {STORED[name][0]}", get, of_run

    for path in OF_SWEEPS:

        def of_sweep(times, path=path):
            found = sweep(server, times)
            return "/v1/" + path.format(id=found["id"], words=found["name"].replace(" ", "+"))

        yield f"{path.format(id='ID', words='WORDS')}: 200 runs", get, of_sweep
