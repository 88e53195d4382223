"""Reading Common Crawl's WET files: the text of web pages, as WARC records."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed

from lexgraft.core.errors import InputError
from lexgraft.sources.corpora.records import Record
from lexgraft.sources.notes import Note, Tally
from lexgraft.sources.streams import CUT_OFF, Progress, opened

MAX_PAGE_BYTES = 10_000_000


class _Records(WARCIterator):  # type: ignore[misc]
    INC_RECORD = ""  # the warning that it would print. Its count of errors says as much


def read_wet(path: Path, tally: Tally, progress: Progress) -> Iterator[Record]:
    """The pages that may be English, each titled by its address."""
    with opened(path, progress) as stream:
        records = _Records(stream, no_record_parse=True)
        whole = 0
        try:
            for record in records:
                # warcio takes a record as far as it goes, so its length is checked here.
                if not record.rec_headers.get_header("Content-Length", "").isdigit():
                    raise ArchiveLoadFailed("no length")
                page = _page(record, tally)
                records.read_to_end()
                if record.raw_stream.limit:
                    raise InputError(path, CUT_OFF)
                if records.err_count:
                    raise ArchiveLoadFailed("wrong length")
                whole += 1
                if page:
                    yield page
        except ArchiveLoadFailed:
            cause = f"it is cut off or damaged after record {whole}"
            raise InputError(path, cause if whole else "it is cut off, or no WET file") from None


def _page(record: Any, tally: Tally) -> Record | None:
    if record.rec_type != "conversion":
        return None
    address = record.rec_headers.get_header("WARC-Target-URI", "")
    # The language with the most text comes first. Older crawls name none.
    languages = record.rec_headers.get_header("WARC-Identified-Content-Language") or "eng"
    if languages.partition(",")[0].strip() != "eng":
        tally.add(Note.OTHER_LANGUAGE, [address])
    elif record.length > MAX_PAGE_BYTES:
        tally.add(Note.WEB_PAGE_TOO_LONG, [address])
    else:
        return Record(address, record.raw_stream.read().decode(errors="replace"), address)
    return None
