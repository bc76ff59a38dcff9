"""One run without a server, through the server's own queue and runners."""

import signal
import threading
from typing import BinaryIO

from genepool.engine.errors import refuse
from genepool.engine.limits import Limits
from genepool.engine.resolve import resolve
from genepool.engine.spec import Spec
from genepool.schemas.body import TooManyValuesError, read_file, read_json
from genepool.schemas.specs import RunSpec
from genepool.service.cli.display import Progress
from genepool.service.problems.files import spec_with_file
from genepool.service.runner import kernels
from genepool.service.runner.supervisor import Supervisor
from genepool.service.runs.history import History
from genepool.service.runs.resources import read_run
from genepool.service.runs.submission import submit_run
from genepool.service.settings import Settings
from genepool.service.workspace import Workspace
from genepool.storage import queue
from genepool.storage.groups import Scope
from genepool.storage.runs import WholeRun
from genepool.storage.store import Store


def _read(file: BinaryIO, limits: Limits) -> bytes:
    content = file.read(limits.largest_body + 1)
    if len(content) > limits.largest_body:
        detail = f"{file.name} is over the body_bytes and table_bytes limits."
        raise TooManyValuesError(detail)
    return content


def read_spec(spec_file: BinaryIO | None, data_file: BinaryIO | None, limits: Limits) -> Spec:
    body = read_json(_read(spec_file, limits), limits) if spec_file else {}
    if data_file:
        body = spec_with_file(body, read_file(_read(data_file, limits)))
    spec = resolve({}, RunSpec().load(body), limits)
    if spec.problem.scored_outside:
        detail = "It needs workers. Post it to a server, and use `genepool work`; or give formulas."
        raise refuse("/problem", detail)
    return spec


def _suspend(store: Store) -> None:
    with store.lock.kept_free():
        signal.raise_signal(signal.SIGSTOP)


def carry_out(settings: Settings, spec: Spec) -> tuple[WholeRun, bool]:
    """Return the finished run, and whether a signal cancelled it."""
    workspace, interrupted = Workspace(settings, Store(settings.db)), threading.Event()
    supervisor, store = Supervisor(workspace), workspace.store
    with Progress(spec) as progress:
        kernels.prepare(spec.problem.type)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: interrupted.set())
        # Stopping in the middle of a write would lock every other process out.
        signal.signal(
            signal.SIGTSTP, lambda *_: threading.Thread(target=_suspend, args=[store]).start()
        )
        head = History.of(store, submit_run(workspace, spec)).head
        supervisor.add_runners(1, Scope.only(head.group))
        while not (head.status.finished or interrupted.is_set()):
            workspace.waiters.wait(head.id, 0.1)
            history = History.of(store, head.id)
            progress.update(history, paused=not workspace.has_room())
            head = history.head
    supervisor.stop()
    with store.write() as db:
        cancelled = queue.cancel(db, head.group)
    finished = read_run(store, head.id)
    signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    store.close()
    return finished, bool(cancelled)
