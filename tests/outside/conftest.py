"""Checks of the release binary that need other tools. `.ci/run` installs those and runs these."""

import pytest

from harness import service


@pytest.fixture(scope="session")
def server():
    with service() as running:
        yield running
