import bz2
import gzip
import lzma
import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sources.wiki_files import dump_xml, entity_bomb, saved

from lexgraft.core.errors import InputError
from lexgraft.sources.listing import list_inputs
from lexgraft.sources.streams import opened
from lexgraft.sources.wikipedia.dumps import read_dump
from lexgraft.sources.wikipedia.titles import article_link, normalise_title, split_title

PAGES = {f"Page {number}": f"Text <b>{number}</b> & più" for number in range(300)}
XML = dump_xml(PAGES)
PACKED = {
    "a.xml": XML,
    "a.xml.gz": gzip.compress(XML),
    "a.xml.xz": lzma.compress(XML),
    "a.xml.bz2": bz2.compress(XML),
    "a-multistream1.xml-p1p300.bz2": bz2.compress(XML[:999]) + bz2.compress(XML[999:]),
    "utf-16.xml": XML.decode().encode("utf-16"),
    "marked.XML": XML.decode().encode("utf-8-sig"),
}


@pytest.mark.parametrize("name", PACKED)
def test_every_packing_gives_the_same_pages(tmp_path, name):
    pages = read_dump(saved(tmp_path / name, PACKED[name]))
    assert {page.title: page.text for page in pages} == PAGES


@pytest.mark.parametrize("name", PACKED)
def test_a_cut_off_file_is_refused(tmp_path, name):
    with pytest.raises(InputError, match=f"{name}.*cut off"):
        list(read_dump(saved(tmp_path / name, PACKED[name][:-40])))


@pytest.mark.parametrize("name", PACKED)
def test_progress_adds_up_to_the_size_of_the_file(tmp_path, name):
    steps = []
    list(read_dump(saved(tmp_path / name, PACKED[name]), steps.append))
    assert sum(steps) == len(PACKED[name])


@given(st.integers(0, len(PACKED["a.xml.bz2"]) - 1), st.integers(0, 7))
def test_a_flipped_bit_is_never_misread(tmp_path_factory, position, bit):
    content = bytearray(PACKED["a.xml.bz2"])
    content[position] ^= 1 << bit
    path = saved(tmp_path_factory.getbasetemp() / "flipped.xml.bz2", content)
    with suppress(InputError):
        assert {page.title: page.text for page in read_dump(path)} == PAGES


@pytest.mark.parametrize(("end", "pack"), [("bz2", bz2.compress), ("xz", lzma.compress)])
def test_a_later_stream_whose_start_is_damaged_is_not_passed_over(tmp_path, end, pack):
    more = random.Random(0).randbytes(300_000)
    first, second = pack(b"first\n"), pack(more)
    with opened(saved(tmp_path / f"whole.{end}", first + second)) as stream:
        assert stream.read() == b"first\n" + more
    damaged = saved(tmp_path / f"a.{end}", first + b"?" + second[1:])
    with pytest.raises(InputError, match="damaged"), opened(damaged) as stream:
        stream.read()


BOMB = entity_bomb("mediawiki") + "<mediawiki><page><title>&e12;</title></page></mediawiki>"
BROKEN = {
    "empty.xml": (b"", "empty"),
    "page.xml": (b"<html><body>Not found</body></html>", "no MediaWiki dump"),
    "tags.xml": (XML.replace(b"Page 7</title>", b"Page 7</ns>"), "line 10: the XML is malformed"),
    "untitled.xml": (XML.replace(b"Page 7<", b"<"), "line 10: a page has no title"),
    "plain.xml.bz2": (XML, "damaged or misnamed"),
    "plain.xml.xz": (XML, "damaged or misnamed"),
    "flipped.xml.gz": (PACKED["a.xml.gz"][:99] + bytes(9) + PACKED["a.xml.gz"][108:], "damaged"),
    "entities.xml": (
        XML.replace(b"Text &lt;b&gt;7", b"&nbsp;", 1),
        "line 10: .*'nbsp' not defined",
    ),
    "unescaped.xml": (XML.replace(b"&lt;b&gt;7", b"<br/>", 1), "line 10: .* holds a tag"),
    "logging.xml": (b"<mediawiki>" + b"<logitem>%99d</logitem>" % 1 * 99_000, "no dump of pages"),
    "bomb.xml": (BOMB.encode(), "DOCTYPE|entity"),
    "entity.xml": (b'<!DOCTYPE mediawiki [<!ENTITY e SYSTEM "a.txt">]>' + XML, "DOCTYPE"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_dump_names_its_fault(tmp_path, name):
    content, cause = BROKEN[name]
    with pytest.raises(InputError) as raised:
        list(read_dump(saved(tmp_path / name, content)))
    raised.match(f"{name}.*({cause})")


def test_a_page_of_50_mb_is_refused(tmp_path):
    with pytest.raises(InputError, match="larger than 10 MB"):
        list(read_dump(saved(tmp_path / "a.xml", dump_xml({"A": "word " * 10_000_000}))))


def test_the_newest_revision_counts_wherever_it_stands(tmp_path):
    revisions = "".join(
        f"<revision><timestamp>{year}-01-01T00:00:00Z</timestamp><text>{year}</text></revision>"
        for year in (2004, 2020, 2011)
    )
    xml = f"<mediawiki><page><title>A</title>{revisions}</page></mediawiki>"
    assert [page.text for page in read_dump(saved(tmp_path / "a.xml", xml.encode()))] == ["2020"]


def test_without_ns_the_title_shows_the_namespace(tmp_path):
    xml = dump_xml({"Talk:Bass": "", "Alien: Isolation": ""}).replace(b"<ns>0</ns>", b"")
    pages = read_dump(saved(tmp_path / "a.xml", xml))
    assert [page.title for page in pages if page.in_main_namespace] == ["Alien: Isolation"]


def test_a_folder_stands_for_its_readable_files(tmp_path):
    wanted = ["a.xml.bz2", "b/c.jsonl", "b/d.parquet", "e1.xml-p1p9.bz2", "price-index.txt"]
    indexes = ["x-multistream-index.txt.bz2", "enwiki-latest-index1.txt-p1p9.bz2"]
    beside = [*indexes, "x-sha1sums.txt", "SHA256SUMS", "a.png"]
    hidden = [".a.xml", ".git/a.xml", "dumpstatus.json", "a.xml.bz2-rss.xml"]
    for name in (*reversed(wanted), *beside, *hidden):
        saved(tmp_path / name, b"")
    assert list_inputs(tmp_path) == [tmp_path / name for name in wanted]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("absent", "no such file"),
        ("", "holds no file"),
        ("a.odt", "no format"),
        ("enwiki-latest-index.txt.bz2", "give the dump"),
    ],
)
def test_a_path_with_nothing_to_read_is_refused(tmp_path, name, cause):
    saved(tmp_path / "a.odt", b"")
    saved(tmp_path / "enwiki-latest-index.txt.bz2", b"")
    with pytest.raises(InputError, match=cause):
        list_inputs(tmp_path / name)


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("iPod__touch ", "IPod touch"),
        ("e\u0301clair\u200e", "Éclair"),
        ("AT&amp;T#History", "AT&T"),
        ("Rock&regret", "Rock&regret"),
        ("100% Pure", "100% Pure"),
        ("New\u00a0York", "New York"),
        ("ß", "ß"),
        pytest.param(f"A&#{'9' * 5000};", "A&", id="a number too long for int"),
    ],
)
def test_titles_are_spelled_as_mediawiki_stores_them(written, title):
    assert normalise_title(written) == title


@pytest.mark.parametrize("target", ["File:A.png", ":Category:Fish", "fr:Bar", "a{b", "#Top"])
def test_some_links_lead_to_no_article(target):
    assert article_link(target) is None


@given(st.text("aBé _()#:\u00a0\u200e"))
def test_a_title_is_stable_and_splits_without_loss(text):
    title = normalise_title(text)
    name, qualifier = split_title(title)
    assert normalise_title(title) == title
    assert title == (name if qualifier is None else f"{name} ({qualifier})")
