import contextlib
import subprocess

import pytest
from hypothesis import settings

from tests.server import GENEPOOL, ROOT, Server

settings.register_profile("quick", deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


def pytest_sessionstart(session):
    """Compile once, before the tests are shared out between processes."""
    if not hasattr(session.config, "workerinput"):
        subprocess.run([*GENEPOOL, "compile"], cwd=ROOT, check=True, capture_output=True)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for the tests that leave it as they found it, apart from finished runs."""
    with Server(tmp_path_factory.mktemp("shared")) as shared:
        yield shared.wait_for_kernels()
    assert shared.events("crash") == []


@pytest.fixture
def start_server(tmp_path):
    """Starts servers of the test's own. They share one database unless told otherwise."""
    with contextlib.ExitStack() as servers:
        yield lambda **options: servers.enter_context(Server(tmp_path, **options))
