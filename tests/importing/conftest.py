from functools import partial

import pytest

from tests.support.samples import import_log


@pytest.fixture
def bring(bench):
    return partial(import_log, bench)
