"""The titled texts in a file of any format but a dump."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lexgraft.core.errors import OtherContentError
from lexgraft.core.progress import log
from lexgraft.core.spelling import encodable
from lexgraft.sources.corpora.crawls import read_wet
from lexgraft.sources.corpora.documents import is_plain_text, read_document, text_as_saved
from lexgraft.sources.corpora.records import (
    DOCUMENT_TITLES,
    Record,
    read_csv,
    read_json_lines,
    read_parquet,
)
from lexgraft.sources.corpora.wiki_files import read_enterprise, read_wikiextractor
from lexgraft.sources.listing import Format, format_of, list_inputs
from lexgraft.sources.notes import Tally
from lexgraft.sources.streams import Progress, unwatched

_RECORD_READERS = {
    Format.JSON_LINES: read_json_lines,
    Format.PARQUET: read_parquet,
    Format.CSV: read_csv,
    Format.WIKIEXTRACTOR: read_wikiextractor,
    Format.ENTERPRISE: read_enterprise,
}


def read_records(
    file: Path, root: Path, titles: tuple[str, ...], tally: Tally, progress: Progress
) -> Iterator[Record]:
    if (kind := format_of(file)) in _RECORD_READERS:
        yield from _RECORD_READERS[kind](file, titles, progress)
    elif kind is Format.WET:
        yield from read_wet(file, tally, progress)
    else:
        yield read_document(file, root, progress)


def read_as_saved(paths: Sequence[Path]) -> Iterator[tuple[str, str]]:
    """The name and text of each document in some files and folders.

    Plain text and Markdown are not cleaned, so that an offset in the text is one in the file.
    """
    listed = [(path, file) for path in paths for file in list_inputs(path)]
    for path, file in listed:
        try:
            yield from _as_saved(file)
        except OtherContentError as error:
            if file == path:
                raise
            log.warning("Skipped %s", error)


def _as_saved(file: Path) -> Iterator[tuple[str, str]]:
    kind = format_of(file)
    if kind is Format.DUMP:
        raise OtherContentError(file, "XML is not annotated. Give text, HTML, JSON Lines or CSV")
    if kind is Format.DOCUMENT:
        name = encodable(str(file))
        yield (
            name,
            text_as_saved(file)
            if is_plain_text(file)
            else read_document(file, file, unwatched).text,
        )
        return
    for record in read_records(file, file, DOCUMENT_TITLES, Tally(), unwatched):
        yield record.title, record.text
