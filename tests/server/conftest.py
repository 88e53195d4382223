import pytest
from server.running import publish, serving


@pytest.fixture(scope="session")
def miniature_build(tmp_path_factory):
    return publish(tmp_path_factory.mktemp("miniature"), "one")


@pytest.fixture(scope="session")
def site(miniature_build):
    with serving(miniature_build, "--max-result", "1", "--max-memory", "200") as running:
        yield running
