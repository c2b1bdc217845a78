"""Checks of the release binary that need other tools. `.ci/run` installs those and runs these."""

import pytest

from browser import downloads, driver, page  # noqa: F401 (fixtures)
from harness import service


@pytest.fixture(scope="session")
def server():
    with service() as running:
        yield running


def pytest_configure(config):
    config.addinivalue_line("markers", "chromium: it needs the DevTools protocol, or one browser is enough")


def pytest_collection_modifyitems(items):
    items[:] = [
        item for item in items if not (item.get_closest_marker("chromium") and "firefox" in item.name)
    ]
