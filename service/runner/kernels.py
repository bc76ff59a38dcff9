"""Getting the compiled kernels ready: from the disk cache, or by compiling them once."""

import gc
import threading
import time
from contextlib import suppress

from genepool.engine.advance import advance
from genepool.engine.limits import Limits
from genepool.engine.problems import PROBLEMS
from genepool.engine.resolve import resolve
from genepool.engine.solution import evaluate
from genepool.engine.spec import Spec
from genepool.engine.state import State
from genepool.service import memory
from genepool.service.monitoring.logs import log, log_crash
from genepool.service.runner import compiling
from genepool.service.runner.recording import Recording
from genepool.storage.slices import Slice

_ONCE = "It happens once, and the archive can be read meanwhile."

_ready: dict[str, tuple[Spec, str]] = {}
_compiling: set[str] = set()
_failures: dict[str, Exception] = {}
_locks = {name: threading.Lock() for name in PROBLEMS}


def prepare(problem_type: str) -> None:
    """Run a problem's example, which loads every kernel that its runs need."""
    if is_ready(problem_type):
        return
    memory.end_turn()  # a request that waits here must not keep others waiting
    with _locks[problem_type]:
        if is_ready(problem_type):
            return
        try:
            if not compiling.is_cached(problem_type):
                _await_compilers(problem_type)
            _ready[problem_type] = _run_example(problem_type)
        except Exception as error:
            _failures[problem_type] = error
            raise


def _run_example(problem_type: str) -> tuple[Spec, str]:
    """Return its spec and its worst genome: a perfect one is described without some kernels."""
    spec = resolve({}, {"problem": PROBLEMS[problem_type].example}, Limits())
    spec.problem.analysis()
    recording = Recording(Slice(), spec, State.initial(spec), Limits().history_bytes)
    state, made = advance(spec, recording.before, 1)
    recording.add(made)
    recording.finish(state)
    worst = made.letters[0, made.fitness[0, : made.sizes[0]].argmin()]
    return spec, spec.problem.genome.codec.text(worst)


def trouble() -> str | None:
    """Why some runs cannot start."""
    for problem_type, error in _failures.copy().items():
        if not is_ready(problem_type):
            return f"The {problem_type} kernels cannot be loaded: {type(error).__name__}."
    return None


def is_ready(problem_type: str) -> bool:
    return problem_type in _ready


def being_compiled() -> set[str]:
    """The problems whose runs wait for that now."""
    return _compiling.copy()


def _await_compilers(problem_type: str) -> None:
    log("compiling", problem=problem_type, detail=f"Its runs wait for this. {_ONCE}")
    _compiling.add(problem_type)
    try:
        with suppress(OSError):  # without locks or processes, loading compiles them here
            compiling.await_cache(problem_type)
    finally:
        _compiling.discard(problem_type)


def prepare_all() -> None:
    started = time.monotonic()
    if not all(map(compiling.is_cached, PROBLEMS)):
        log("compiling", detail=f"Compiling the kernels. {_ONCE}")
        with suppress(OSError):
            compiling.fill_cache([*PROBLEMS])
    for problem_type in PROBLEMS:
        prepare(problem_type)
    for spec, genome in _ready.values():
        evaluate(spec.problem, genome)
    # Numba leaves many objects, which every full collection would otherwise walk.
    gc.collect()
    gc.freeze()
    log("kernels_ready", seconds=round(time.monotonic() - started, 1))


def warm_up() -> None:
    try:
        prepare_all()
    except Exception:
        log_crash("kernels")
