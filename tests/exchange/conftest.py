import pytest

from tests.support.laptops import opening


@pytest.fixture
def laptop(tmp_path, plugins):
    with opening(tmp_path, plugins) as open_bench:
        yield open_bench


@pytest.fixture
def other(laptop):
    return laptop("other")
