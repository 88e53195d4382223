"""The prose of PDF and Word files, a paragraph to a line."""

import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from statistics import median_high
from typing import Any
from zipfile import BadZipFile, ZipFile

from lexgraft.core.errors import OtherContentError

_MOST_UNPACKED_MB = 500
_BROKEN_WORD = re.compile(
    "[\x02\ufffe\xad](?:\r\n)?"
)  # PDFium's marks for a hyphen that ends a line
_ENDS_SENTENCE = re.compile(r"""[.!?:]["”’)]?$""")
_SHORT_LINE = 0.7  # of the usual length


class UnreadableDocumentError(OtherContentError):
    """A file that is damaged or locked."""


def pdf_prose(content: bytes, path: Path) -> str:
    """A scanned page has none."""
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(content) as document:
            pages = [page.get_textpage().get_text_range() for page in document]
    except pypdfium2.PdfiumError as error:
        cause = "it needs a password" if "password" in str(error) else "it is damaged, or no PDF"
        raise UnreadableDocumentError(path, cause) from None
    return _unwrapped([_BROKEN_WORD.sub("", page).splitlines() for page in pages])


def _unwrapped(pages: list[list[str]]) -> str:
    """A PDF has only lines. A paragraph ends with a short one, unless a small letter follows."""
    lines = [line for page in pages for line in map(str.strip, page) if line and not line.isdigit()]
    usual = median_high(map(len, lines)) if lines else 0
    parts = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        is_last = len(line) < _SHORT_LINE * usual or _ENDS_SENTENCE.search(line)
        parts += [line, "\n" if is_last and not following[:1].islower() else " "]
    return "".join(parts).strip()


def word_prose(content: bytes, path: Path) -> str:
    import docx
    from lxml.etree import XMLSyntaxError

    try:
        with ZipFile(BytesIO(content)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size > _MOST_UNPACKED_MB * 10**6:
            raise UnreadableDocumentError(path, f"it unpacks to over {_MOST_UNPACKED_MB} MB")
        return "\n".join(filter(None, _paragraphs(docx.Document(BytesIO(content)).element.body)))
    except (BadZipFile, KeyError, ValueError, XMLSyntaxError, EOFError, zlib.error, RuntimeError):
        raise UnreadableDocumentError(path, "it is damaged, locked, or no Word file") from None


def _paragraphs(body: Any) -> Iterator[str]:
    """Those in tables and text boxes too, with tracked changes as if they were accepted."""
    for paragraph in body.xpath(".//w:p[not(ancestor::*[local-name()='Fallback'])]"):
        runs = paragraph.xpath("./w:r | ./*[not(self::w:del or self::w:moveFrom)]/w:r")
        yield " ".join("".join(run.text for run in runs).split())
