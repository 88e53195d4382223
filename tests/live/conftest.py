import logging
import shutil
import time

import pytest
from live.mediawiki import HOME, mediawiki
from live.stand_ins import serving
from live.texts import PAGES
from wordnet_cutting import cut_wordnet, senses_of

from lexgraft.sources.wikipedia.dumps import read_dump

_ADDRESSES = [f"LEXGRAFT_{one}" for one in ("WIKI", "VIEWS", "INFINIGRAM", "OPENSEARCH", "MIRROR")]


@pytest.fixture(scope="session")
def _nowhere():
    with serving(lambda request: "no test set this address") as server:
        yield server.url


@pytest.fixture(autouse=True)
def _on_loopback(_nowhere, monkeypatch, tmp_path, caplog):
    """No test can reach a real service by default, and each starts with no answers."""
    for variable in _ADDRESSES:
        monkeypatch.setenv(variable, _nowhere)
    for variable in ("LEXGRAFT_CONTACT", "LEXGRAFT_OPENSEARCH_LOGIN"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / "answers").mkdir()
    monkeypatch.setattr("lexgraft.sources.live.service.cache_folder", tmp_path.joinpath)
    caplog.set_level(logging.INFO, "lexgraft")


@pytest.fixture
def pauses(monkeypatch):
    """The seconds of each pause, which is then skipped."""
    monkeypatch.setattr(time, "sleep", (asked := []).append)
    return asked


@pytest.fixture
def server():
    """A stand-in that a test gives its `answer` or `faults`."""
    with serving(lambda request: {}) as stand_in:
        yield stand_in


@pytest.fixture(scope="session")
def wordnet(tmp_path_factory):
    folder = tmp_path_factory.mktemp("live") / "wordnet"
    words = ["apple", "eating apple", "company", "orchard", "cider", "mercury", "planet"]
    cut_wordnet(folder, senses_of(words, "n"))
    return folder


@pytest.fixture(scope="session")
def wiki(need, shared_data, tmp_path_factory):
    """The api.php of a real MediaWiki with our own pages, and Wikipedia's on Mercury."""
    need(shutil.which("php") and HOME, "Debian's mediawiki, php-cli and php-sqlite3")
    dump = read_dump(shared_data / "wikipedia/assembled/enwiki-disambiguation.xml.bz2")
    mercury = next(page for page in dump if page.title == "Mercury")
    with mediawiki(tmp_path_factory.mktemp("wiki"), PAGES | {"Mercury": mercury.text}) as address:
        yield address
