import shutil

import pytest
from curation.drafts import write_drafts
from curation.orchard import build_orchard
from pipeline.projects import Project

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


@pytest.fixture(scope="session")
def _orchard(tmp_path_factory):
    return build_orchard(tmp_path_factory.mktemp("orchard"))


@pytest.fixture
def project(_orchard, tmp_path):
    return Project(shutil.copytree(_orchard.folder, tmp_path / "project"))
