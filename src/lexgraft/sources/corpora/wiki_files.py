"""Files of articles that hold more than JSON Lines: WikiExtractor's, and Enterprise's archives."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from lexgraft.core.errors import InputError, OtherContentError
from lexgraft.sources.corpora.records import Record, json_records, numbered_lines
from lexgraft.sources.streams import CUT_OFF, Progress, archived_files, opened
from lexgraft.sources.wikipedia.titles import unescaped

_OPENING = re.compile(r'<doc id="([^"]*)" url="([^"]*)" title="(.*?)"(?: \w+="[^"]*")*>\s*')


def read_enterprise(
    path: Path, title_keys: tuple[str, ...], progress: Progress
) -> Iterator[Record]:
    for name, stream in archived_files(path, progress):
        inner = path / name
        yield from json_records(numbered_lines(stream, inner), title_keys, inner)


def read_wikiextractor(
    path: Path, title_keys: tuple[str, ...], progress: Progress
) -> Iterator[Record]:
    """It writes `<doc>` elements, or JSON Lines if it was given --json."""
    with opened(path, progress) as stream:
        lines = numbered_lines(stream, path)
        if first := next(lines, None):
            lines = chain([first], lines)
            is_json = first[1].startswith("{")
            yield from json_records(lines, title_keys, path) if is_json else _docs(lines, path)


def _docs(lines: Iterable[tuple[int, str]], path: Path) -> Iterator[Record]:
    """They are no XML: there is no root, and a title may hold quotation marks."""
    opening, text = None, list[str]()
    for number, line in lines:
        if opening and line.rstrip() == "</doc>":
            title = unescaped(opening[3])
            repeats_title = bool(text) and unescaped(text[0].strip()) == title
            yield Record(
                title, "".join(text[repeats_title:]), opening[2] or None, page_id=opening[1]
            )
            opening, text = None, []
        elif opening:
            text.append(line)
        elif line.strip() and not (opening := _OPENING.fullmatch(line)):
            error = OtherContentError if number == 1 else InputError
            raise error(path, "this is no <doc> of WikiExtractor's; run that with --json", number)
    if opening:
        raise InputError(path, CUT_OFF)
