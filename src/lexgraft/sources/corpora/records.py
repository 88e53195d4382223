"""Reading files that hold many titled texts: JSON Lines, Parquet and CSV."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import IO, Any, NamedTuple

import polars as pl

from lexgraft.core.errors import InputError, OtherContentError
from lexgraft.sources.corpora.wiki_records import is_bulk_action, wiki_fields
from lexgraft.sources.decoding import decoded
from lexgraft.sources.listing import shown_name, unpacked
from lexgraft.sources.streams import Progress, opened
from lexgraft.sources.tabular import MissingHeaderError, read_table

MAX_RECORD_BYTES = 100_000_000

ARTICLE_TITLES = ("title",)
DOCUMENT_TITLES = ("title", "id", "_id", "url")  # one with none is named after its line

_OPTIONAL = ("url", "wiki", "id", "page_id", "wikibase_item")
_PARQUET_ROWS = 2000
_HALF_A_PAIR = re.compile(r"\\u[dD][89a-fA-F]")
_AS_LINES = "Save it as JSON Lines, with one whole object on each line"


class Record(NamedTuple):
    title: str
    text: str
    url: str | None = None  # as it is stated, so perhaps no web address
    # What a wiki's own records add:
    wiki: str | None = None  # its database, such as enwiki
    is_wikitext: bool = False
    is_article: bool = True
    redirects: tuple[str, ...] = ()  # the titles that lead here
    page_id: str | None = None
    item: str | None = None  # Wikidata's


def read_json_lines(
    path: Path, title_keys: tuple[str, ...], progress: Progress
) -> Iterator[Record]:
    with opened(path, progress) as stream:
        yield from json_records(numbered_lines(stream, path), title_keys, path)


def numbered_lines(stream: IO[bytes], path: Path) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(iter(lambda: stream.readline(MAX_RECORD_BYTES + 1), b""), 1):
        yield number, one_text(line, path, number)


def json_records(
    lines: Iterable[tuple[int, str]], title_keys: tuple[str, ...], path: Path
) -> Iterator[Record]:
    """One record to a line. Its title is the first of `title_keys` that it has."""
    is_first = True
    for number, line in lines:
        if not (text := line.strip()):
            continue
        fields = None
        try:
            fields = json_object(text, path, number)
            if is_bulk_action(fields):
                continue
            common, more = wiki_fields(fields, path)
            record = _record(common, title_keys, path, number)._replace(**more)
        except InputError as error:
            # Any JSON may be called .json, but broken JSON Lines are just that.
            if is_first and (fields is not None or unpacked(path).suffix.lower() == ".json"):
                raise OtherContentError(*error.args) from None
            raise
        is_first = False
        yield record


def read_parquet(path: Path, title_keys: tuple[str, ...], progress: Progress) -> Iterator[Record]:
    """One record to a row. Other columns are not read."""
    try:
        rows, keys = pl.scan_parquet(path, glob=False), ("text", *_OPTIONAL, *title_keys)
        wanted = [name for name in rows.collect_schema() if name.lower() in keys]
        if "text" not in map(str.lower, wanted):
            raise MissingHeaderError(path, 'there is no "text" column')
        frames = rows.select(pl.selectors.by_name(wanted)).collect_batches(chunk_size=_PARQUET_ROWS)
        for number, fields in enumerate((row for part in frames for row in part.to_dicts()), 1):
            yield _record(fields, title_keys, path, number)
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(path, f"the file is cut off, damaged or not Parquet ({cause})") from None
    progress(path.stat().st_size)


def read_csv(path: Path, title_keys: tuple[str, ...], progress: Progress) -> Iterator[Record]:
    """One record to a row of a user's table."""
    optional = sorted({*_OPTIONAL, *title_keys})
    for fields in read_table(path, ["text"], optional).iter_rows(named=True):
        yield _record(fields, title_keys, path, fields["line"])
    progress(path.stat().st_size)


def one_text(content: bytes, path: Path, line: int = 1) -> str:
    if len(content) > MAX_RECORD_BYTES:
        cause = f"one text is larger than {MAX_RECORD_BYTES // 10**6} MB; split it into documents"
        raise InputError(path, cause, line)
    return decoded(content, path, line)


def json_object(text: str, path: Path, line: int) -> dict[str, Any]:
    try:
        fields = json.loads(text)
        if _HALF_A_PAIR.search(text):  # JSON can spell that, but no table can hold it
            fields = json.loads(json.dumps(fields, ensure_ascii=False).encode(errors="ignore"))
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "it is too deep or too long")
        advice = f". {_AS_LINES}" if line == 1 else ""
        raise InputError(path, f"not one whole JSON object ({cause}){advice}", line) from None
    if not isinstance(fields, dict):
        raise InputError(path, f"this is no JSON object. {_AS_LINES}", line)
    return fields


def _record(
    fields: Mapping[str, Any], title_keys: tuple[str, ...], path: Path, line: int
) -> Record:
    fields = {key.lower(): value for key, value in fields.items()}
    titles = (fields.get(key) for key in title_keys)
    title = next((one for one in titles if isinstance(one, str | int) and one != ""), None)
    if title is None and title_keys == DOCUMENT_TITLES:
        title = f"{shown_name(path, path)}, line {line}"
    text = fields.get("text")
    if title is None:
        wanted = " or ".join(f'"{key}"' for key in title_keys)
        raise InputError(path, f"a record has no {wanted} that is a string", line)
    if "text" not in fields or not isinstance(text, str | None):
        raise InputError(path, 'a record has no "text" that is a string', line)
    url, wiki, id_, page_id, item = (str(fields.get(key) or "") or None for key in _OPTIONAL)
    page_id = (page_id or id_) if url or wiki else None  # else it may just number the rows
    return Record(str(title), text or "", url, wiki, page_id=page_id, item=item)
