import subprocess
import sys

import pytest

from genepool.engine.signatures import numba_type
from tests.server import ROOT


def test_an_annotation_must_say_what_to_compile_for():
    with pytest.raises(TypeError, match="does not say"):
        numba_type(list[int])


def test_runs_use_what_was_compiled_ahead_and_nothing_else():
    """An entry whose annotations are wrong would be compiled again, while a run waits."""
    use = """if True:
        from numba.core import event
        from genepool.engine.advance import advance
        from genepool.engine.state import State
        from genepool.service.runner import kernels
        with event.install_recorder("numba:run_pass") as passes:
            kernels.prepare_all()
        names = {step.data["qualname"] for _, step in passes.buffer}
        print(sorted(name for name in names if "_entry_" in name or "_part_" in name))
        """
    command = [sys.executable, "-c", use]
    assert subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout == b"[]\n"
