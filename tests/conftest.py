import pytest

from tests.everything import every_plugin


@pytest.fixture(scope="session")
def plugins():
    return every_plugin()
