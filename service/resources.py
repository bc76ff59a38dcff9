"""Runs and sweeps as clients see them."""

from service.errors import not_found
from service.sweeps import results
from service.sweeps.results import Cell
from storage import runs, sweeps
from storage.runs import Run
from storage.store import Store
from storage.sweeps import Sweep


def link_run(run: Run) -> Run:
    url = f"/v1/runs/{run['id']}"
    run["links"] = {
        "self": url,
        "generations": f"{url}/generations",
        "events": f"{url}/events",
        "history": f"{url}/history.csv",
        "plot": f"{url}/fitness.svg",
        "dashboard": f"/runs/{run['id']}",
    }
    return run


def read_run(store: Store, run_id: str) -> Run:
    with store.read(one_statement=True) as db:
        run = runs.get(db, run_id)
    if run is None:
        raise not_found("run")
    return link_run(run)


def link_sweep(sweep: Sweep) -> Sweep:
    url = f"/v1/sweeps/{sweep['id']}"
    sweep["links"] = {
        "self": url,
        "runs": f"/v1/runs?sweep_id={sweep['id']}",
        "results": f"{url}/results.csv",
        "plot": f"{url}/success.svg",
        "dashboard": f"/sweeps/{sweep['id']}",
    }
    return sweep


def read_ranking(store: Store, sweep_id: str) -> tuple[Sweep, list[Cell]]:
    with store.read() as db:
        sweep, outcomes = sweeps.get(db, sweep_id), sweeps.outcomes(db, sweep_id)
    if sweep is None:
        raise not_found("sweep")
    return sweep, results.ranked(sweep["grid"], outcomes)


def read_sweep(store: Store, sweep_id: str) -> Sweep:
    sweep, ranking = read_ranking(store, sweep_id)
    note = results.doubt(ranking)
    verdict = {"conclusive": note is None, "note": note}
    return link_sweep(sweep | verdict | {"results": [cell.result for cell in ranking]})
