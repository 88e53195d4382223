"""Holding out articles and SemCor's files, so that no model is tested on what it has read."""

import zlib
from contextlib import ExitStack
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from lexgraft.sources.wikipedia.dumps import Page, read_dump

PARTS = ("fitting", "testing", "kept")  # for the ranker; for no model; for the build and encoder
_SHORTEST_ARTICLE = 8_000  # characters; disambiguation pages and stubs stay in the build


def part_of_semcor(document: str) -> str:
    """One file in 24 is for fitting, and one for testing."""
    return {0: "fitting", 12: "testing"}.get(zlib.crc32(document.encode()) % 24, "kept")


def _part_of(page: Page) -> str:
    is_article = len(page.text) >= _SHORTEST_ARTICLE and "disambiguation}}" not in page.text.lower()
    return PARTS[min(zlib.crc32(page.title.encode()) % 8, 2)] if is_article else "kept"


def _as_xml(page: Page) -> str:
    redirect = f"<redirect title={quoteattr(page.redirect)}/>" if page.redirect else ""
    revision = f"<revision><text>{escape(page.text)}</text></revision>"
    return f"<page><title>{escape(page.title)}</title><ns>0</ns>{redirect}{revision}</page>\n"


def split_dump(dump: Path, folder: Path) -> None:
    """Write a dump for each of PARTS. The first two have an eighth of the articles each."""
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        files = {
            part: stack.enter_context((folder / f"{part}.xml").open("w", encoding="utf-8"))
            for part in PARTS
        }
        for file in files.values():
            file.write("<mediawiki>\n")
        for page in read_dump(dump):
            if page.in_main_namespace:
                files[_part_of(page)].write(_as_xml(page))
        for file in files.values():
            file.write("</mediawiki>\n")
