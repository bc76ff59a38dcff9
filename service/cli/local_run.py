"""One run without a server, through the server's own queue and runners."""

import signal
import threading
from typing import Any, BinaryIO, TextIO

from engine.limits import Limits
from engine.resolve import resolve
from engine.spec import Spec
from schemas.body import TooManyValuesError, UnreadableError, read_json
from schemas.specs import RunSpec
from service.cli.display import Progress
from service.history import History
from service.resources import read_run
from service.runner import kernels
from service.runner.crew import Crew
from service.settings import Settings
from service.submission import submit_run
from service.workspace import Workspace
from storage import queue
from storage.runs import Run


def _read(file: BinaryIO | TextIO, limits: Limits) -> Any:
    try:
        content = file.read(limits.body_bytes + 1)
    except UnicodeError as error:
        raise UnreadableError(f"{file.name} is not UTF-8 text. Save it as UTF-8.") from error
    if len(content) > limits.body_bytes:
        detail = f"{file.name} is over the body_bytes limit of {limits.body_bytes:,}."
        raise TooManyValuesError(detail)
    return content


def read_spec(spec_file: BinaryIO | None, sequence_file: TextIO | None, limits: Limits) -> Spec:
    body = read_json(_read(spec_file, limits), limits) if spec_file else {}
    if sequence_file and isinstance(body, dict):
        problem = body.get("problem") or {}
        if isinstance(problem, dict):
            if problem.get("sequence") is not None:
                raise UnreadableError("The spec has a sequence, so leave out --sequence-file.")
            body["problem"] = {"type": "flib", **problem, "sequence": _read(sequence_file, limits)}
    return resolve({}, RunSpec().load(body), limits)


def carry_out(settings: Settings, spec: Spec) -> tuple[Run, bool]:
    """Return the finished run, and whether a signal cancelled it."""
    workspace, interrupted = Workspace(settings), threading.Event()
    crew, store = Crew(workspace), workspace.store
    with Progress(spec) as progress:
        kernels.prepare(spec.problem.type)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: interrupted.set())
        head = History.of(store, submit_run(workspace, spec)).head
        crew.add_runners(1, (head.lane, head.lane))
        while not (head.finished or interrupted.is_set()):
            workspace.waiters.wait(head.id, 0.1)
            history = History.of(store, head.id)
            progress.update(history, paused=not workspace.has_room())
            head = history.head
    crew.stop()
    with store.write() as db:
        cancelled = queue.cancel(db, head.lane)
    finished = read_run(store, head.id)
    store.close()
    return finished, bool(cancelled)
