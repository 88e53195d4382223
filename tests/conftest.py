"""Fixtures that the whole suite shares."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def need():
    """Return a path that lies outside the project. Without it a test skips, or fails in CI."""

    def found(path, what):
        if not (path and Path(path).exists()):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
        return Path(path)

    return found


@pytest.fixture(scope="session")
def shared_data(need):
    return need(Path(__file__).parents[2] / "shared/data", "the reference data in ../shared/data")
