"""Folders of documents as people keep them."""

import pytest
from sources.wiki_files import Built, json_lines, saved

from lexgraft.core.errors import InputError
from lexgraft.sources.notes import LOSSES

STRAYS = {
    "sitemap.xml": b'<?xml version="1.0"?><urlset><url><loc>x</loc></url></urlset>',
    "page.xml": b'<!DOCTYPE page SYSTEM "page.dtd"><page><title>A</title></page>',
    "broken.xml": b"<feed><a></feed>",
    "package.json": b'{\n  "name": "docs"\n}\n',
    "tiny.json": b'{"name": "docs"}',
    "list.json": b"[1, 2]",
    "events.jsonl": json_lines({"event": "click"}),
    "prices.csv": b"item,price\noar,3\n",
}


@pytest.mark.parametrize("name", STRAYS)
def test_a_stray_file_is_skipped_and_counted(tmp_path, name):
    saved(tmp_path / "docs/a.txt", b"Row hard.")
    stray = saved(tmp_path / "docs" / name, STRAYS[name])
    built = Built(tmp_path / "out", corpus=[tmp_path / "docs"])
    assert built.texts == [("a", "Row hard.")]
    assert [count for note, count in built.notes.items() if note in LOSSES] == [1]
    with pytest.raises(InputError, match=name):
        Built(tmp_path / "alone", corpus=[stray])


@pytest.mark.parametrize(
    ("name", "content"),
    [("b.jsonl", b'{"text": "Ro'), ("b.json", json_lines({"text": "Row."}) + b'{"text": "Ro')],
)
def test_a_damaged_file_is_no_stray(tmp_path, name, content):
    saved(tmp_path / "docs/a.txt", b"Row hard.")
    saved(tmp_path / "docs" / name, content)
    with pytest.raises(InputError, match=f"{name}, line"):
        Built(tmp_path / "out", corpus=[tmp_path / "docs"])


@pytest.mark.parametrize(
    ("beside", "titles"),
    [
        ({"faq.csv": b"id,text\n1,Ask.\n"}, ["README", "1", "pump/README"]),
        ({"package.json": b"{}"}, ["README", "pump/README"]),
        ({"a.jsonl": json_lines({"id": 1, "text": "Ask."})}, ["1", "pump/README"]),
    ],
)
def test_a_readme_is_a_document_unless_it_describes_a_data_set(tmp_path, beside, titles):
    for name, content in {"README.md": b"Read me.", "pump/README.md": b"Pump.", **beside}.items():
        saved(tmp_path / "docs" / name, content)
    built = Built(tmp_path / "out", corpus=[tmp_path / "docs"])
    assert [title for title, _ in built.texts] == titles


@pytest.mark.parametrize(
    ("declaration", "encoding"),
    [
        ('<meta charset="iso-8859-1">', "cp1252"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=macintosh">', "mac_roman"),
        ("", "utf-16"),
        ("", "utf-8"),
    ],
)
def test_html_is_decoded_as_it_declares(tmp_path, declaration, encoding):
    page = saved(tmp_path / "a.html", f"{declaration}<p>A “café”.</p>".encode(encoding))
    assert Built(tmp_path / "out", corpus=[page]).texts == [("a", "A “café”.")]


MATHML = r'<math><mi>x</mi><annotation encoding="application/x-tex">\mathit x</annotation></math>'


@pytest.mark.parametrize(
    "formula",
    [
        MATHML,
        f'{MATHML}<span class="katex-html" aria-hidden="true">x</span>',
        f'x<span style="display: none;">{MATHML}</span>',
        r"x<div hidden>\frac12</div>",
    ],
)
def test_hidden_tex_is_no_text_but_a_closed_tab_is(tmp_path, formula):
    page = saved(tmp_path / "a.html", f"<p>Take {formula}</p><div hidden>Then row.</div>".encode())
    assert Built(tmp_path / "out", corpus=[page]).texts == [("a", "Take x\nThen row.")]
