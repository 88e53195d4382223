"""Fixtures that the whole suite shares."""

import os
import re
import shutil
import signal
from pathlib import Path

import pytest
from command import run
from filelock import FileLock
from hypothesis import HealthCheck, settings
from wordnet_cutting import cut_wordnet, senses_of

import lexgraft
from lexgraft.core.locations import BUILDERS
from lexgraft.core.sentence_model import sentence_model
from lexgraft.core.tables import Tables
from lexgraft.core.vectors import Encoder
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.placing.taxonomy import Taxonomy
from lexgraft.sources.wordnet.locate import locate_wordnet
from lexgraft.sources.wordnet.reading import read_wordnet

pytest_plugins = ["opensearch_server"]

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")

# A shell's background job ignores Ctrl-C, and so would every program that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)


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


@pytest.fixture(scope="session")
def _session_folder(tmp_path_factory):
    """A folder that pytest-xdist's workers share."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session", autouse=True)
def _private_cache(_session_folder):
    """The suite starts from a cold cache unless LEXGRAFT_CACHE names one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXGRAFT_CACHE", os.environ.get("LEXGRAFT_CACHE", f"{_session_folder}/cache"))
        yield


@pytest.fixture(scope="session")
def _once(_session_folder, _private_cache):
    """Have `fill` make a folder, unless another worker has done so."""

    def made(name, fill):
        folder, done = _session_folder / name, _session_folder / f"{name}.done"
        with FileLock(_session_folder / f"{name}.lock"):
            if not done.exists():
                folder.mkdir(exist_ok=True)
                fill(folder)
                done.touch()
        return folder

    return made


@pytest.fixture(scope="session")
def small_wordnet(_once):
    """A WNDB folder of real synsets, enough for the words of the starter's sample."""

    def fill(folder):
        sample = (BUILDERS / "starter-sample.xml").read_text(encoding="utf-8")
        titles = re.findall(r"<title>([^<(]+?)(?: \(|<)", sample)
        words = set(re.findall(r"[a-z]{3,}", sample))
        cut_wordnet(folder, senses_of([*titles, "dog", "warm"]) | senses_of(words, "n", most=2))

    return _once("small-wordnet", fill)


@pytest.fixture(scope="session")
def encoder(_private_cache):
    return Encoder(sentence_model())


@pytest.fixture(scope="session")
def wordnet(_once, encoder):
    """The inventory of all of WordNet 3.0, stored as a build stores it."""

    def fill(folder):
        read_wordnet(locate_wordnet(None)).write(folder)
        Taxonomy(Inventory(Tables([folder]), encoder)).store(folder)

    folder = _once("lexicon", fill)
    return Inventory(Tables([folder]), encoder, folder)


@pytest.fixture(scope="session")
def small_build(_once, small_wordnet):
    """The folder of the starter recipe, built on `small_wordnet`. Copy it before changing it."""
    return _once("small-build", lambda folder: lexgraft.build(wordnet=small_wordnet, out=folder))


@pytest.fixture(scope="session")
def starter_build(_once):
    """The folder that plain `lexgraft build` makes. `printed.txt` beside it has its summary.

    If LEXGRAFT_STARTER names such a build, only the steps that differ from it are run.
    """

    def fill(folder):
        if earlier := os.environ.get("LEXGRAFT_STARTER"):
            shutil.copytree(earlier, folder / "output/current")
        printed = run("build", cwd=folder).stdout
        (folder / "output/printed.txt").write_text(printed, encoding="utf-8")

    return _once("starter", fill) / "output/current"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "starter_build" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.slow)


def pytest_sessionfinish(session):
    """pytest keeps its temporary folders, and the starter build is too big for that."""
    if not hasattr(session.config, "workerinput"):
        shutil.rmtree(session.config._tmp_path_factory.getbasetemp() / "starter", True)
