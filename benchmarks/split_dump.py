"""Part a dump in three, so that links can test a build that has not read them.

    python benchmarks/split_dump.py DUMP FOLDER

`kept.xml` is for the build, `fitting.xml` for `lexgraft train` and `testing.xml` for
`lexgraft evaluate`. The last two have an eighth of the articles each, chosen by title.
"""

import sys
import zlib
from contextlib import ExitStack
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from lexgraft.sources.wikipedia.dumps import Page, read_dump

PARTS = ("fitting", "testing", "kept")
SHORTEST_ARTICLE = 8_000  # characters; disambiguation pages and stubs stay in the build


def part_of(page: Page) -> str:
    is_article = len(page.text) >= SHORTEST_ARTICLE and "disambiguation}}" not in page.text.lower()
    return PARTS[min(zlib.crc32(page.title.encode()) % 8, 2)] if is_article else "kept"


def as_xml(page: Page) -> str:
    redirect = f"<redirect title={quoteattr(page.redirect)}/>" if page.redirect else ""
    revision = f"<revision><text>{escape(page.text)}</text></revision>"
    return f"<page><title>{escape(page.title)}</title><ns>0</ns>{redirect}{revision}</page>\n"


def split(dump: Path, folder: Path) -> None:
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
                files[part_of(page)].write(as_xml(page))
        for file in files.values():
            file.write("</mediawiki>\n")


if __name__ == "__main__":
    split(*map(Path, sys.argv[1:]))
