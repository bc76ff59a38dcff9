"""What `genepool run` shows. Users' text never passes through rich's markup."""

import sys
from pathlib import Path
from typing import Any

import click
import orjson
import rich.progress
from rich.console import Console

from genepool.engine.spec import Spec
from genepool.queries import GenerationChoice
from genepool.service.exports.labels import printable
from genepool.service.problems import VIEWS
from genepool.service.runs.history import History
from genepool.service.runs.resources import dump, read_run
from genepool.storage.runs import WholeRun


class Progress:
    """A bar and each new best, on standard error if that is a terminal."""

    def __init__(self, spec: Spec) -> None:
        self.stop, self.shown = spec.stop, -1
        self.bar = rich.progress.Progress(
            rich.progress.BarColumn(),
            rich.progress.TaskProgressColumn(),
            rich.progress.TextColumn("{task.description}"),
            rich.progress.TimeElapsedColumn(),
            console=Console(stderr=True, markup=False, highlight=False),
            transient=True,
            disable=not sys.stderr.isatty(),
        )
        self.task = self.bar.add_task("loading the kernels (compiled on first use)", total=None)

    def __enter__(self) -> "Progress":
        if not self.bar.disable:
            self.bar.start()
        return self

    def __exit__(self, *_error: Any) -> None:
        if not self.bar.disable:
            self.bar.stop()

    def update(self, history: History, paused: bool) -> None:
        if self.bar.disable:
            return
        for rows in history.batches(GenerationChoice(after=self.shown, improved=True)):
            for generation, fitness, *_, genome in rows:
                line = f"generation {generation:>7,}  fitness {fitness:<#11.6g}  {genome[:300]}"
                self.bar.console.print(line, no_wrap=True, overflow="ellipsis")
                self.shown = generation
        run = read_run(history.store, history.head.id)
        spent = max(
            run.generations / (self.stop.max_generations + 1),
            run.evaluations / (self.stop.max_evaluations or float("inf")),
            run.seconds / self.stop.max_seconds,
        )
        doing = "paused: the disk is full" if paused else f"{run.generations:,} generations"
        self.bar.update(self.task, total=1, completed=spent, description=doing)


def show_result(run: WholeRun, db: Path) -> None:
    if not sys.stdout.isatty():
        click.echo(orjson.dumps(dump(run)))
        return
    outcome = "Solved" if run.solved else f"Stopped ({run.stop_reason or run.error})"
    click.secho(outcome, fg="green" if run.solved else "yellow", bold=True)
    best = {name: value for name, value in (run.best or {}).items() if name != "type"}
    facts = best | {"generations": run.generations, "evaluations": run.evaluations}
    facts |= {"seconds": f"{run.seconds:.3g}", "seed": run.spec["seed"]}
    facts |= VIEWS[run.problem_type].remarks(run)
    for name, value in (facts | {"id": run.id, "database": db}).items():
        if value is not None and not isinstance(value, list | dict):
            click.echo(f"  {name:<17}{printable(str(value), 200)}")
