"""Getting the compiled kernels ready: from the disk cache, or by compiling them once."""

import fcntl
import threading
import time
from pathlib import Path

import engine
from engine.advance import advance
from engine.limits import Limits
from engine.problems import PROBLEMS
from engine.resolve import resolve
from engine.solution import best_of, evaluate
from engine.spec import Spec
from engine.state import State
from engine.twins import distinct_rows
from service.logs import log
from storage.blocks import pack

_SLOW_SECONDS = 2

_ready: dict[str, tuple[Spec, str]] = {}
_locks = {name: threading.Lock() for name in PROBLEMS}


def prepare(problem_type: str) -> None:
    """Run a problem's example, which loads every kernel that its runs need."""
    with _locks[problem_type]:
        if problem_type in _ready:
            return
        notice = threading.Timer(_SLOW_SECONDS, _say_compiling, [problem_type])
        notice.daemon = True
        notice.start()
        spec = resolve({}, {"problem": PROBLEMS[problem_type].example}, Limits())
        spec.problem.analysis()
        state, made = advance(spec, State.initial(spec), 1)
        letters = made.letters[0]
        pack(letters, made.fitness[0], *distinct_rows(letters), spec.problem.genome.length, 255)
        _ready[problem_type] = spec, best_of(spec.problem, state)["genome"]
        notice.cancel()


def is_ready(problem_type: str) -> bool:
    return problem_type in _ready


def _say_compiling(problem_type: str) -> None:
    detail = "This happens once. Its runs wait until it is done; the archive can be read meanwhile."
    log("compiling", problem=problem_type, detail=detail)


def prepare_all() -> None:
    """Processes take turns here, so that one compiles and the others load what it saved."""
    started = time.monotonic()
    with Path(engine.__file__).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        for problem_type in PROBLEMS:
            prepare(problem_type)
        for spec, genome in _ready.values():
            evaluate(spec.problem, genome)
    log("kernels_ready", seconds=round(time.monotonic() - started, 1))
