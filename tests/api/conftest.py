import json

import pytest
from click.testing import CliRunner

from gridwright_api.cli import main


@pytest.fixture
def run():
    """Run a command; with `--json`, give what it printed as data."""

    def run(*arguments, ok=True, input=None):
        result = CliRunner().invoke(main, [str(it) for it in arguments], input=input, catch_exceptions=False)
        assert (result.exit_code == 0) == ok, result.output
        return json.loads(result.stdout) if ok and "--json" in arguments else result

    return run
