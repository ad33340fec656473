import signal
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from gridwright.journal.journal import Journal
from gridwright.playtest.bench.bench import Bench
from gridwright_api.rest import create_app
from tests.support.everything import every_plugin

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A shell starts a background job deaf to Ctrl-C, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def plugins():
    return every_plugin()


@pytest.fixture(autouse=True)
def _own_journal(tmp_path, monkeypatch):
    """No test can reach the real journal, or the plugins, of whoever runs it."""
    monkeypatch.setenv("GRIDWRIGHT_DB", str(tmp_path / "journal.db"))
    monkeypatch.delenv("GRIDWRIGHT_PLUGINS_DIR", raising=False)


@pytest.fixture
def bench(tmp_path, plugins):
    with closing(Bench(Journal(tmp_path / "journal.db"), plugins)) as bench:
        yield bench


@pytest.fixture
def client(bench):
    return create_app(bench).test_client()
