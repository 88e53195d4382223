import logging
import shutil

import pytest
from pipeline.projects import PAGES, Project
from sources.wiki_files import dump_xml, saved
from wordnet_cutting import cut_wordnet, senses_of


@pytest.fixture(scope="session")
def _built_project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("project"))
    cut_wordnet(
        project.folder / "wordnet",
        senses_of(["apple", "company", "python", "programming language"], "n"),
    )
    saved(project.folder / "wiki.xml", dump_xml(PAGES))
    project.build()
    return project


@pytest.fixture
def project(_built_project, tmp_path, caplog):
    """A copy of a tiny wordnet and dump, with their finished build."""
    caplog.set_level(logging.INFO, "lexgraft")
    return Project(shutil.copytree(_built_project.folder, tmp_path / "project"), caplog)
