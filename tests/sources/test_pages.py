import bz2
import gzip
import lzma
import os
import random
import subprocess
import sys

import polars as pl
import pytest
from sources.wiki_files import Built, built_from, dump_xml, json_lines, saved

from lexgraft.core.errors import InputError
from lexgraft.core.schemas import ANCHORS, ARTICLES, CREDITS, ENTRIES, REDIRECTS
from lexgraft.sources.pages import reading, spilling
from lexgraft.sources.streams import check_ending

OAR = {"title": "Oar", "text": "An oar is a pole."}
BY_SA = "https://creativecommons.org/licenses/by-sa/4.0/"


def test_redirects_keep_their_section(tmp_path):
    pages = {"Oars": "#redirect: [[oar#Use|x]] {{R plural}}", "Help": "#REDIRECT [[Help:Index]]"}
    built = built_from(tmp_path, pages)
    assert built.rows(REDIRECTS, "title", "target", "section") == [("Oars", "Oar", "Use")]
    assert built.texts == []


def test_plain_articles_are_cleaned_of_what_extractors_leave(tmp_path):
    texts = {
        "Java": "Java () is an\u00a0island.[1][a] It is big.[2]:\u200a5\u200a Yes.[who?]",
        "Ada": "See text\nAda (; born 1815) was a [[writer]].<br>\n3||0\n!Total||3\n{'Born': '1'}",
        "Ur": "Ur (/ˈʊər/ OOR; Sumerian: Urim) was a city of \nn\n2\n{\\displaystyle n^2}\n men.",
    }
    records = [{"title": title, "text": text} for title, text in texts.items()]
    built = Built(tmp_path / "out", [saved(tmp_path / "a.jsonl", json_lines(*records))])
    assert built.texts == [
        ("Java", "Java is an island. It is big. Yes."),
        ("Ada", "Ada (born 1815) was a writer."),
        ("Ur", "Ur (Sumerian: Urim) was a city of men."),
    ]
    assert dict(built.rows(ARTICLES, "title", "lead")) == dict(built.texts)


def test_plain_disambiguation_pages_are_no_articles(tmp_path):
    texts = {
        "Bass": "Bass may mean:",
        "Reed": "Reed can refer to",
        "Teal": "Teal is a colour.\nIt can also mean:",
        "Oar (disambiguation)": "An oar is a pole. It has other meanings.",
        "Pun": "A pun is a joke. One word can mean two things.",
        "Surgery": "Surgery is a kind of medicine. Its kinds are:",
    }
    records = [{"title": title, "text": text} for title, text in texts.items()]
    built = Built(tmp_path / "out", [saved(tmp_path / "a.jsonl", json_lines(*records))])
    assert built.rows(ARTICLES, "title") == [("Pun",), ("Surgery",)]
    assert built.rows(ENTRIES, "title", "description", "primary") == [("Oar", "a pole", True)]


def test_records_as_people_save_them_give_the_same_text(tmp_path):
    untidy = b'\xef\xbb\xbf{"Title": "Oar", "TEXT": "An oar is a pole.\\ud800"}\r\n\r\n'
    pl.DataFrame([OAR | {"id": 7}]).write_parquet(tmp_path / "a [1].parquet")
    files = [
        saved(tmp_path / "a.jsonl", untidy),
        saved(tmp_path / "a.ndjson.gz", gzip.compress(json_lines(OAR))),
        tmp_path / "a [1].parquet",
    ]
    assert Built(tmp_path / "out", files).texts == [("Oar", "An oar is a pole.")] * 3


BAD_RECORDS = {
    "cut.jsonl": (json_lines(OAR, OAR)[:-9], "line 2: not one whole JSON object"),
    "deep.jsonl": (b"[" * 100_000, "line 1: not one whole JSON object"),
    "array.json": (b"[1]", "line 1: this is no JSON object. Save it as JSON Lines"),
    "untitled.jsonl": (json_lines({"id": 1, "text": "a"}), 'line 1: a record has no "title"'),
    "textless.jsonl": (json_lines({"title": "A", "text": ["a"]}), 'no "text"'),
    "latin.jsonl": (json_lines(OAR) + b'{"title": "\xe9"}', "line 2: this is not UTF-8"),
    "wide.jsonl": (json_lines(OAR).decode().encode("utf-16"), "not UTF-8"),
    "blank.jsonl": (b"\n\n", "holds no pages"),
    "pageless.xml": (dump_xml({}), "holds no pages"),
    "cut.parquet": (b"PAR1", "not Parquet"),
    "notes.txt": (b"Some text.", "--corpus"),
}


@pytest.mark.parametrize("name", BAD_RECORDS)
def test_bad_articles_name_their_fault(tmp_path, name):
    content, cause = BAD_RECORDS[name]
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        Built(tmp_path / "out", [saved(tmp_path / name, content)])


def test_a_corpus_gives_text_alone_and_keeps_all_of_it(tmp_path):
    markdown = b"---\na: b\n---\n# Oars\nRow *hard*, [now](x).\n```\ncode\n```\n|a|\n|-|\n|b|\n"
    saved(tmp_path / "notes/a/b.md", markdown)
    saved(tmp_path / "notes/c.txt", b"\xef\xbb\xbfOne\r\nParagraph.\r\n\r\n* may mean:\r\n")
    saved(tmp_path / "notes/d.jsonl", json_lines({"id": 7, "text": "ohms law"}) * 2)
    saved(tmp_path / "notes/e.xml", dump_xml({"Oar": "It is a [[pole]].", "B": "*[[C]]{{dab}}"}))
    built = Built(tmp_path / "out", corpus=[tmp_path / "notes"])
    assert built.texts == [
        ("a/b", "Row hard, now."),
        ("c", "One Paragraph.\n* may mean:"),
        ("7", "ohms law"),
        ("7", "ohms law"),
        ("Oar", "It is a pole."),
    ]
    assert not any(built.rows(table, "title") for table in (ARTICLES, ENTRIES, ANCHORS))


def test_a_corpus_of_web_records_is_titled_by_address_and_loses_no_line(tmp_path):
    pages = [("https://en.wikipedia.org/wiki/Oar", OAR["text"]), ("https://a.example/", "ohms law")]
    records = json_lines(*({"url": url, "text": text} for url, text in pages * 2))
    built = Built(tmp_path / "out", corpus=[saved(tmp_path / "web.jsonl", records)])
    assert built.texts == pages * 2


def test_sources_are_credited_and_addressed(tmp_path):
    sample = dump_xml({"Oar": "An oar is a pole."}, "lexgraft sample")
    linked = OAR | {"url": "https://de.wikipedia.org/wiki/Riemen"}
    saved(tmp_path / "simplewiki-2017/a.jsonl", json_lines(OAR))
    wikipedia = [
        tmp_path / "simplewiki-2017",
        saved(tmp_path / "sample.xml", sample),
        saved(tmp_path / "a/own.jsonl", json_lines(OAR)),
        saved(tmp_path / "b/own.jsonl", json_lines(linked)),
    ]
    corpus = [
        saved(tmp_path / name, json_lines(OAR)) for name in ("enwiki-x.jsonl", "mywiki-x.jsonl")
    ]
    built = Built(tmp_path / "out", wikipedia, corpus)
    assert built.rows(ARTICLES, "source", "url") == [
        ("own.jsonl", None),
        ("own.jsonl (2)", linked["url"]),
        ("sample.xml", None),
        ("simplewiki-2017", "https://simple.wikipedia.org/wiki/Oar"),
    ]
    assert built.rows(CREDITS, "name", "kind", "licence") == [
        ("enwiki-x.jsonl", "corpus", BY_SA),
        ("mywiki-x.jsonl", "corpus", None),
        ("own.jsonl", "wikipedia", BY_SA),
        ("own.jsonl (2)", "wikipedia", BY_SA),
        ("sample.xml", "wikipedia", "https://opensource.org/license/mit"),
        ("simplewiki-2017", "wikipedia", BY_SA),
    ]


def test_a_file_or_title_given_twice_is_read_once(tmp_path):
    first = saved(tmp_path / "parts/1.xml", dump_xml({"Oar": "It is the first."}))
    saved(tmp_path / "parts/2.jsonl", json_lines(OAR))
    built = Built(tmp_path / "out", [tmp_path / "parts", first], [first.parent / "../parts/1.xml"])
    assert built.texts == [("Oar", "It is the first.")]
    assert built.notes["files skipped: given twice"] == 2
    assert built.notes["pages skipped: the source had this title already"] == 1


def test_shards_keep_the_order_and_replace_older_ones(tmp_path, monkeypatch):
    monkeypatch.setattr(spilling, "SHARD_CHARACTERS", 30)
    titles = [f"Page {number}" for number in range(10, 0, -1)]
    built = built_from(tmp_path, dict.fromkeys(titles, "It is so!!"))
    assert [title for title, _ in built.texts] == titles
    assert [len(pl.read_parquet(shard)) for shard in sorted(tmp_path.glob("out/text/*"))] == [
        3,
        3,
        3,
        1,
    ]
    assert len(built_from(tmp_path, {"Oar": "It is so."}).texts) == 1


def test_a_spilled_table_equals_one_held_in_memory(tmp_path):
    draw = random.Random(1).choices
    rows = pl.DataFrame({"text": draw("abcdéfgZ中 ", k=3000), "title": draw("XYZ", k=3000)})
    rows = rows.with_columns(pl.col("text") + pl.col("text").shift(1, fill_value=""), links=1)
    table = spilling.SortedTable(
        ANCHORS, tmp_path, 400, lambda r: r.group_by("text", "title").sum()
    )
    for part in rows.iter_slices(250):
        table.add(part)
    table.write(tmp_path)
    assert len(table.runs) > 3
    expected = rows.group_by("text", "title").sum().sort("text", "title")
    assert pl.read_parquet(ANCHORS.path(tmp_path)).rows() == expected.rows()


SCRIPT = """
import sys
from pathlib import Path
from lexgraft.core import workers
from lexgraft.sources.pages import reading, writing
from lexgraft.sources.pages.spilling import SortedTable
reading.BATCH_CHARACTERS = 100_000
writing.SortedTable = lambda table, scratch, _, *more: SortedTable(table, scratch, 500, *more)
workers.cores = lambda: int(sys.argv[3])
writing.write_pages([Path(sys.argv[1])], [], Path(sys.argv[2]))
"""


@pytest.mark.slow
def test_a_plain_script_writes_the_same_bytes_on_any_number_of_cores(tmp_path, shared_data):
    dump = shared_data / "wikipedia/dumps/enwiki-2015-schema-0.10.xml"
    outputs = []
    for cores in "13":
        out = tmp_path / cores
        environment = os.environ | {"POLARS_MAX_THREADS": cores, "PYTHONHASHSEED": cores}
        subprocess.run(
            [sys.executable, "-c", SCRIPT, dump, out, cores], env=environment, check=True
        )
        outputs.append({file.name: file.read_bytes() for file in out.rglob("*.parquet")})
    assert len(outputs[0]) == 9
    assert outputs[0] == outputs[1]


# Pages, articles, redirects and disambiguation pages.
REAL_DUMPS = {
    "aawiki-2026-schema-0.11.xml.bz2": (507, 0, 1, 0),
    "bgwiki-schema-0.10.xml.bz2": (3, 1, 0, 0),
    "enwiki-2009-schema-0.3.xml": (4, 2, 2, 0),
    "enwiki-2010-schema-0.4.xml": (1, 1, 0, 0),
    "enwiki-2013-schema-0.5.xml": (1, 1, 0, 0),
    "enwiki-2014-schema-0.9-redirects.xml.bz2": (3, 2, 1, 0),
    "enwiki-2014-schema-0.9.xml": (4, 3, 0, 1),
    "enwiki-2015-schema-0.10.xml": (84, 18, 65, 1),
    "enwiki-2016-schema-0.10.xml.bz2": (205, 97, 99, 7),
    "enwiki-2017-schema-0.10-tables.xml.bz2": (5, 5, 0, 0),
    "enwiki-history-schema-0.10.xml": (2, 0, 0, 1),
    "simplewiki-2023-schema-0.11.xml": (2, 0, 0, 0),
}


@pytest.mark.parametrize("name", REAL_DUMPS)
def test_every_page_of_a_real_dump_is_accounted_for(tmp_path, shared_data, name):
    built = Built(tmp_path, [shared_data / "wikipedia/dumps" / name])
    read = [f"{kind} read" for kind in ("articles", "redirects", "disambiguation pages")]
    counts = (sum(built.notes.values()), *(built.notes.get(note, 0) for note in read))
    assert counts == REAL_DUMPS[name]
    leads = [lead for (lead,) in built.rows(ARTICLES, "lead")]
    assert not [lead for lead in leads if any(sign in lead for sign in ("[[", "{{", "''", "<ref"))]


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.txt", b""), ("a.md", b"# Heading\n"), ("a.jsonl", json_lines({"id": 1, "text": " "}))],
)
def test_a_corpus_without_text_is_refused(tmp_path, name, content):
    good = saved(tmp_path / "good.jsonl", json_lines(OAR))
    with pytest.raises(InputError, match=f"{name}: this corpus holds no running text"):
        Built(tmp_path / "out", corpus=[good, saved(tmp_path / name, content)])


WHOLE = dump_xml({"Oar": OAR["text"]})
SEEN_AT_A_GLANCE = {
    "b.xml": (WHOLE[:-9], "cut off"),
    "b.xml.bz2": (bz2.compress(WHOLE)[:-1], "cut off"),
    "b.jsonl.xz": (lzma.compress(json_lines(OAR) * 99_999, preset=0)[:-1], "cut off"),
    "b.jsonl": (json_lines({"body": "An oar."}), 'no "text"'),
    "b.parquet": (b"PAR1", "cut off"),
    "b.txt": ("Rowing.\nCafé".encode("cp1252"), "line 2: this is not UTF-8"),
}


@pytest.mark.parametrize("name", SEEN_AT_A_GLANCE)
def test_a_bad_file_is_refused_before_earlier_ones_are_read(tmp_path, name):
    content, cause = SEEN_AT_A_GLANCE[name]
    first = saved(tmp_path / "a.jsonl", json_lines(OAR) + b"This fault would be met first.")
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        Built(tmp_path / "out", [first], [saved(tmp_path / name, content)])


def test_no_whole_bzip2_file_is_taken_for_a_cut_off_one(tmp_path):
    for number in range(600):  # all eight alignments, and checksums that end in zeros
        padding = bytes(number % 3 * 100)
        check_ending(saved(tmp_path / "a.bz2", bz2.compress(b"oar %d" % number**3) + padding))


def test_a_title_is_known_again_however_long_ago_it_was_read(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "BATCH_CHARACTERS", 5000)
    monkeypatch.setattr(reading, "_RECENT_TITLES", 30)
    monkeypatch.setattr("lexgraft.core.workers.cores", lambda: 1)
    titles = [f"Oar {number}" for number in random.Random(0).choices(range(90), k=200)]
    file = saved(tmp_path / "a.jsonl", json_lines(*(OAR | {"title": title} for title in titles)))
    assert [title for title, _ in Built(tmp_path / "out", [file]).texts] == [*dict.fromkeys(titles)]
