"""Which sources count as Wikipedia's. All others are private."""

import pytest
from sources.wiki_files import Built, dump_xml, json_lines, saved

from lexgraft.core.schemas import CREDITS

OAR = {"title": "Oar", "text": "An oar is a pole."}
PUBLIC = OAR | {"title": "Paddle", "url": "https://en.wikipedia.org/wiki/Paddle"}
DUMP = dump_xml({"Oar": OAR["text"]})
NO_BASE = b"<base>https://en.wikipedia.org/wiki/Main_Page</base>"


def at(url):
    return json_lines(PUBLIC, OAR | {"url": url})


# A name, its content, and whether it is public as Wikipedia and as a corpus.
SOURCES = [
    ("a.jsonl", json_lines(OAR), True, False),
    ("enwiki-2024/a.jsonl", json_lines(OAR), True, True),
    ("simplewiki-2024.jsonl", json_lines(OAR), True, True),
    ("devwiki-2024/a.jsonl", json_lines(OAR), True, False),
    ("dewiki-20240101.jsonl", json_lines(OAR), True, False),
    ("a.jsonl", at("https://de.wiktionary.org/wiki/Oar"), True, True),
    ("a.jsonl", json_lines(PUBLIC, OAR), False, False),
    ("a.jsonl", json_lines(OAR, PUBLIC), False, False),
    ("enwiki-2024.jsonl", at("https://wiki.example.org/Oar"), False, False),
    ("a.jsonl", at("https://en.wikipedia.org.example.org/Oar"), False, False),
    ("a.jsonl", at("https://en.wikipedia.org@example.org/Oar"), False, False),
    ("a.jsonl", at("https://notwikipedia.org/Oar"), False, False),
    ("enwiki-2024.jsonl", json_lines(OAR | {"url": "file:///share/oar"}), False, False),
    ("enwiki-2024.jsonl", json_lines(OAR | {"wiki": "teamwiki"}), False, False),
    ("a.jsonl", json_lines(OAR | {"wiki": "enwiki"}), True, False),
    ("a.xml", DUMP, True, True),
    ("enwiki-2024.xml", DUMP.replace(b"en.wikipedia.org", b"wiki.example.org"), False, False),
    ("a.xml", DUMP.replace(NO_BASE, b""), True, False),
    ("a.xml", DUMP.replace(NO_BASE, b"<dbname>teamwiki</dbname>"), False, False),
    ("a.xml", dump_xml({"Oar": OAR["text"]}, "Intranet").replace(NO_BASE, b""), False, False),
]


@pytest.mark.parametrize(("name", "content", "as_wikipedia", "as_corpus"), SOURCES, ids=range(20))
def test_only_clear_signs_make_a_source_wikipedias(
    tmp_path, name, content, as_wikipedia, as_corpus
):
    saved(tmp_path / name, content)
    path = tmp_path / name.partition("/")[0]
    for kind, expected in (("wikipedia", as_wikipedia), ("corpus", as_corpus)):
        [terms] = Built(tmp_path / kind, **{kind: [path]}).rows(CREDITS, "licence", "notice")
        assert all(terms) if expected else not any(terms)


def test_one_file_of_wikipedias_does_not_make_a_folder_public(tmp_path):
    saved(tmp_path / "notes/enwiki-2024.xml", DUMP)
    saved(tmp_path / "notes/plan.txt", b"We buy the rival.")
    built = Built(tmp_path / "out", corpus=[tmp_path / "notes"])
    assert built.rows(CREDITS, "url", "licence") == [(None, None)]
