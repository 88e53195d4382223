import pytest
from curation.drafts import write_drafts

from lexgraft.core.tables import Tables


@pytest.fixture(scope="session")
def drafts(tmp_path_factory):
    return write_drafts(tmp_path_factory.mktemp("drafts"))


@pytest.fixture(scope="session")
def tables(drafts):
    return Tables(drafts)


@pytest.fixture
def sheet(tmp_path):
    return tmp_path / "review.csv"
