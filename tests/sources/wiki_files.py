"""Small dumps and article files, written for one test."""

import json
from xml.sax.saxutils import escape

import polars as pl

from lexgraft.core.schemas import NOTES
from lexgraft.core.tables import Tables
from lexgraft.sources.pages.writing import write_pages

HEADER = (
    "<siteinfo><sitename>{}</sitename><base>https://en.wikipedia.org/wiki/Main_Page</base>"
    '<namespaces><namespace key="0"/><namespace key="1">Talk</namespace></namespaces></siteinfo>'
)


def dump_xml(pages, sitename="Wikipedia"):
    """A dump of these pages, given as a text for each title."""
    body = "\n".join(
        f"<page><title>{escape(title)}</title><ns>0</ns>"
        f"<revision><text>{escape(text)}</text></revision></page>"
        for title, text in pages.items()
    )
    root = '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">'
    return f"{root}\n{HEADER.format(sitename)}\n{body}\n</mediawiki>\n".encode()


def entity_bomb(root):
    """A DOCTYPE whose entity e12 stands for two terabytes."""
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    return f'<!DOCTYPE {root} [<!ENTITY e0 "ha">{entities}]>'


def json_lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def saved(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


class Built:
    """The output of the pages step."""

    def __init__(self, folder, wikipedia=(), corpus=(), markers=()):
        write_pages(wikipedia, corpus, folder, markers)
        self.folder = folder
        self.texts = pl.read_parquet(folder / "text", columns=["title", "text"]).rows()
        self.notes = dict(self.rows(NOTES, "note", "count"))

    def rows(self, table, *columns):
        return Tables([self.folder]).read(table).select(columns).rows()


def built_from(folder, pages, markers=()):
    return Built(folder / "out", [saved(folder / "wiki.xml", dump_xml(pages))], markers=markers)
