"""A folder of documents, as people keep one."""

import unicodedata
from types import SimpleNamespace

import polars as pl
import pytest
from sources.wiki_files import Built, json_lines, saved

from lexgraft.core.errors import InputError
from lexgraft.core.tables import Tables
from lexgraft.pipeline.steps.step import Work
from lexgraft.sources.notes import LOSSES, Note
from lexgraft.sources.pages import spilling
from lexgraft.sources.pages.spans import own_texts

TEXT = "The café sells oars, and rope."
PAGE = """<!DOCTYPE html><title>Shop</title><style>p {}</style><nav><a>Home</a></nav><h1>Oars</h1>
<P>The caf&eacute; sells <b>oar</b>s,<br>and<!-- no -->
rope.<script>go()</script>"""
SAVED = {
    "A.TXT": TEXT,
    "mac.txt": unicodedata.normalize("NFD", TEXT),
    "a.Markdown": f"# Oars\r\n\r\n{TEXT}\r\n",
    "nested.md": "> " * 30 + TEXT,
    "block.md": f"<div>\n{TEXT}\n</div>",
    "a.HTM": PAGE,
    "headless.html": f"<title>Shop</title><section>{TEXT}</section>",
    "late.html": f"<html><body></body></html><p>{TEXT}",
    "ruled.md": f"---\n\n{TEXT}\n\n---\n",
    "hugo.md": f"+++\ntitle = 'Shop'\n+++\n{TEXT.replace(' and', '<br>and')}",
    "checksums.md": TEXT,
    "mongo.jsonl": json_lines({"_id": {"$oid": "5f"}, "text": TEXT}).decode(),
    "unclosed.html": "<font>" * 1000 + TEXT,
    "a.csv": f'\ufeffID;Text\r\n7;"{TEXT}"\r\n',
    "a.tsv": f"text\n{TEXT}\n",
    "untitled.jsonl": json_lines({"text": TEXT}).decode(),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_format_gives_the_same_text(tmp_path, name):
    saved(tmp_path / "texts" / name, SAVED[name].encode())
    assert [text for _, text in Built(tmp_path / "out", corpus=[tmp_path / "texts"]).texts] == [
        TEXT
    ]


def test_a_heading_parts_the_text_around_it(tmp_path):
    page = saved(tmp_path / "a.html", b"An oar<h2>Ropes</h2>A rope")
    assert Built(tmp_path / "out", corpus=[page]).texts == [("a", "An oar\nA rope")]


def test_a_record_without_a_name_is_called_after_its_place(tmp_path):
    pl.DataFrame({"Text": [TEXT, TEXT]}).write_parquet(file := tmp_path / "a.parquet")
    titles = [title for title, _ in Built(tmp_path / "out", corpus=[file]).texts]
    assert titles == ["a.parquet, line 1", "a.parquet, line 2"]


def test_what_cannot_be_read_is_counted_and_litter_is_not(tmp_path):
    folder = tmp_path / "texts"
    litter = ["~$a.txt", ".~lock.a.txt#", "a.txt~", "#a.txt#", "Thumbs.db", "__MACOSX/a.txt"]
    for name in (*litter, "sub/b.odt", "c.doc", "d.csv.gz", "LICENSE"):
        saved(folder / name, b"\xff")
    saved(folder / "a.txt", TEXT.encode())
    saved(folder / "blank.txt", b"\n")
    saved(folder / "catalogue.csv", b"file,year\na.txt,2020\n")
    (folder / "more").symlink_to(folder)
    built = Built(tmp_path / "out", corpus=[folder])
    assert built.texts == [("a", TEXT)]
    assert {note: built.notes[note] for note in LOSSES if note in built.notes} == {
        Note.FILE_UNREADABLE: 3,
        Note.EMPTY_DOCUMENT: 1,
        Note.FILE_WITHOUT_TEXT: 1,
        Note.FOLDER_LINK: 1,
    }


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.odt", b"PK", "only such as a.odt. Convert"),
        ("a.csv", b"title,body\nOar,A pole.\n", "no header row names the columns text"),
        ("a.json", b'[\n  {"text": "A pole."}\n]', "line 1: .*Save it as JSON Lines"),
        ("a.txt", TEXT.encode("ascii", "ignore").decode().encode("utf-16-le"), "not UTF-8"),
        ("a.html", b"<div>" * 10_000 + b"A pole.", "nested too deeply"),
        ("a.md", b"A pole.\n\n" + b"> " * 10_000 + b"An oar.", "line 3: .*nested too deeply"),
        ("a.html", b"", "no running text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_corpus_that_cannot_be_read_names_the_cause(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=cause):
        Built(tmp_path / "out", corpus=[saved(tmp_path / "texts" / name, content).parent])


def test_the_users_own_documents_leave_out_wikipedias_and_a_wikis_snippets(tmp_path):
    names = ["articles.jsonl", "enwiki-2023.jsonl", "mine.jsonl", "wiki-snippets.jsonl"]
    files = [
        saved(tmp_path / name, json_lines({"title": "A", "text": f"It is {name}."}))
        for name in names
    ]
    Built(tmp_path / "out", files[:1], files[1:])
    work = Work(SimpleNamespace(snippets=files[3:]), {"pages": tmp_path / "out"}, tmp_path)
    assert list(work.own_documents()) == ["It is mine.jsonl."]


def test_a_sources_texts_are_found_again_across_shards(tmp_path, monkeypatch):
    monkeypatch.setattr(spilling, "SHARD_CHARACTERS", 9)
    texts = {name: [f"{name} {number}" for number in range(3)] for name in "abc"}
    files = [
        saved(tmp_path / f"{name}.jsonl", json_lines(*({"text": text} for text in texts[name])))
        for name in texts
    ]
    Built(tmp_path / "out", corpus=files)
    assert (
        list(own_texts(Tables([tmp_path / "out"]), tmp_path / "out", ["b.jsonl"]))
        == texts["a"] + texts["c"]
    )
