"""Wikipedia as CirrusSearch, Wikimedia Enterprise and WikiExtractor give it."""

import gzip
import io
import subprocess
import sys
import tarfile

import pytest
from sources.wiki_files import Built, dump_xml, json_lines, saved

from lexgraft.core.errors import InputError
from lexgraft.core.schemas import ARTICLES, CREDITS, ENTRIES, REDIRECTS

LEAD, URL = "An oar is a pole with a blade.", "https://en.wikipedia.org/wiki/Oar"
WIKITEXT = "{{For|the band|Oar (band)}}An '''oar''' is a [[pole]] with a blade."
ACTION = {"index": {"_type": "_doc", "_id": "1"}}
CIRRUS = {"namespace": 0, "title": "Oar", "wiki": "enwiki", "text": f"For the band. {LEAD}"}
CIRRUS |= {"source_text": WIKITEXT}
CIRRUS["redirect"] = [{"namespace": 0, "title": "Oars"}, {"namespace": 4, "title": "OAR"}]
BARE = {"name": "Oar", "url": URL, "is_part_of": {"identifier": "enwiki"}}
ENTERPRISE = BARE | {"article_body": {"html": "<p>Not read.</p>", "wikitext": WIKITEXT}}
ENTERPRISE |= {"namespace": {"identifier": 0}, "redirects": [{"name": "Oars"}]}
CATEGORY = ENTERPRISE | {"name": "Category:Oars", "namespace": {"identifier": 14}}


def archive(*contents):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as tar:
        for number, content in enumerate(contents):
            member = tarfile.TarInfo(f"enwiki_namespace_0_{number}.ndjson")
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return packed.getvalue()


WITH_WIKITEXT = {
    "cirrussearch-content.json.gz": gzip.compress(
        json_lines(ACTION, CIRRUS, ACTION, CIRRUS | {"namespace": 1, "title": "Paddle"})
    ),
    "a.ndjson": json_lines(ENTERPRISE, CATEGORY),
    "enwiki-NS0-ENTERPRISE-HTML.json.tar.gz": archive(json_lines(CATEGORY), json_lines(ENTERPRISE)),
    "enwiki_namespace_0.tar.gz": archive(json_lines(ENTERPRISE)),
}


@pytest.mark.parametrize("name", WITH_WIKITEXT)
def test_records_with_wikitext_give_all_that_a_dump_does(tmp_path, name):
    built = Built(tmp_path / "out", [saved(tmp_path / name, WITH_WIKITEXT[name])])
    assert built.rows(ARTICLES, "title", "lead", "names", "url") == [("Oar", LEAD, ["oar"], URL)]
    assert built.rows(ENTRIES, "title") == [("Oar (band)",)]
    assert built.rows(REDIRECTS, "title", "target") == [("Oars", "Oar")]
    assert built.rows(CREDITS, "licence") != [(None,)]


@pytest.mark.parametrize(
    "record",
    [
        {"namespace": 0, "title": "Oar", "text": LEAD},
        BARE | {"article_body": {"html": f"<table><td>It is a box.</table><p>{LEAD}</p>"}},
        BARE | {"sections": [{"has_parts": [{"type": "paragraph", "value": LEAD}]}]},
        BARE | {"abstract": LEAD},
    ],
)
def test_records_without_wikitext_give_their_prose(tmp_path, record):
    built = Built(tmp_path / "out", [saved(tmp_path / "a.json", json_lines(record))])
    assert built.texts == [("Oar", LEAD)]


def test_an_archive_that_is_cut_off_is_refused(tmp_path):
    whole = archive(json_lines(*(ENTERPRISE | {"name": f"Oar {n**9}"} for n in range(3000))))
    for kept in (len(whole) // 2, len(whole) - 4):
        with pytest.raises(InputError, match="cut off"):
            Built(tmp_path / "out", [saved(tmp_path / "a.json.tar.gz", whole[:kept])])


@pytest.mark.parametrize("options", [[], ["--json"], ["--compress"]], ids=str)
def test_what_wikiextractor_writes_is_read(tmp_path, options):
    title = 'Oar & "paddle"'
    xml = dump_xml({title: WIKITEXT}).replace(b"<ns>", b"<id>1</id><ns>").replace(b"><", b">\n<")
    xml = xml.replace(b'"1">Talk', b'"10">Template')
    command = [sys.executable, "-m", "wikiextractor.WikiExtractor", "-q", "--processes", "1"]
    dump = saved(tmp_path / "a.xml", xml)
    subprocess.run([*command, *options, "-o", tmp_path / "text", dump], check=True, timeout=60)
    built = Built(tmp_path / "out", [tmp_path / "text"])
    assert built.rows(ARTICLES, "title", "lead") == [(title, LEAD)]
    assert built.rows(CREDITS, "url") == [("https://en.wikipedia.org/",)]
