"""Which files make up a wiki's article dump on a Wikimedia mirror.

Wikimedia publishes two series: the pages-articles dumps, and their monthly successor, the Content
File Exports. `latest` is the newest whole dump of either.
"""

import re
from contextlib import suppress
from dataclasses import dataclass

from requests import Session

from lexgraft.core.errors import DownloadError
from lexgraft.sources.downloads.dates import recency
from lexgraft.sources.downloads.transfer import RemoteFile, read_text

_EXPORTS = "other/mediawiki_content_current"


@dataclass(frozen=True, slots=True)
class Dump:
    """One dated run, with its files in page order, and last its `page_props`."""

    date: str
    files: list[RemoteFile]


def find_dump(session: Session, mirror: str, wiki: str, date: str) -> Dump:
    """Read a dump's files and checksums from the lists that the mirror publishes."""
    exports = f"{mirror}/{_EXPORTS}/{wiki}/"
    if date == "latest":
        dump, searched = (
            _newest(session, mirror, wiki),
            f"{_sums(mirror, wiki, date)} and {exports}",
        )
    else:
        dump = _dated(session, mirror, wiki, date)
        searched = f"{exports}{date}/" if "-" in date else _sums(mirror, wiki, date)
    if dump is None:
        raise DownloadError(
            f"{searched}: no finished dump of {wiki} is listed. "
            "Check the wiki, date and mirror; Wikimedia deletes old dumps"
        )
    return Dump(dump.date, dump.files + _page_props(session, mirror, wiki, dump.date))


def _page_props(session: Session, mirror: str, wiki: str, date: str) -> list[RemoteFile]:
    """The table of the pages' Wikidata items. Page ids last, so an export takes the latest."""
    run = "latest" if "-" in date else date
    with suppress(DownloadError):  # a mirror need not have the older series
        listing = read_text(session, _sums(mirror, wiki, run))
        for digest, name, dated in _listed(
            listing, 40, rf"{wiki}-([0-9]{{8}})-page_props\.sql\.gz"
        ):
            return [RemoteFile(f"{mirror}/{wiki}/{dated}/{name}", "sha1", digest)]
    return []


def _newest(session: Session, mirror: str, wiki: str) -> Dump | None:
    """latest/ may lead to a run that is under way, and so may the newest folder of a series."""
    known = _dated(session, mirror, wiki, "latest")
    dates: set[str] = set()
    for folder in (f"{mirror}/{wiki}/", f"{mirror}/{_EXPORTS}/{wiki}/"):
        with suppress(DownloadError):  # a mirror need not list its folders
            dates.update(
                re.findall(r"\b([0-9]{8}|[0-9]{4}-[0-9]{2}-[0-9]{2})/", read_text(session, folder))
            )
    for date in sorted(dates, key=recency, reverse=True):
        if known and recency(date) <= recency(known.date):
            break
        if dump := _dated(session, mirror, wiki, date):
            return dump
    return known


def _dated(session: Session, mirror: str, wiki: str, date: str) -> Dump | None:
    return (_export if "-" in date else _pages_articles)(session, mirror, wiki, date)


def _sums(mirror: str, wiki: str, date: str) -> str:
    return f"{mirror}/{wiki}/{date}/{wiki}-{date}-sha1sums.txt"


def _pages_articles(session: Session, mirror: str, wiki: str, run: str) -> Dump | None:
    """The whole dump in one file. Numbered parts do not count: a running dump lists only some."""
    listing = read_text(session, _sums(mirror, wiki, run))
    dates = "[0-9]{8}" if run == "latest" else run
    for kind in ("pages-articles-multistream", "pages-articles"):
        # Even the list in latest/ has dated names. A dated folder cannot change under a download.
        for digest, name, date in _listed(listing, 40, rf"{wiki}-({dates})-{kind}\.xml\.bz2"):
            return Dump(date, [RemoteFile(f"{mirror}/{wiki}/{date}/{name}", "sha1", digest)])
    return None


def _export(session: Session, mirror: str, wiki: str, date: str) -> Dump | None:
    """The checksum list appears only once an export is complete, so every line is a part."""
    base = f"{mirror}/{_EXPORTS}/{wiki}/{date}/xml/bzip2"
    listing = read_text(session, f"{base}/SHA256SUMS")
    parts = _listed(listing, 64, rf"{wiki}-{date}-p([0-9]+)[0-9a-z]*\.xml\.bz2")
    if len(parts) != listing.count(".xml.bz2"):
        raise DownloadError(f"{base}/SHA256SUMS: it lists a file that is not a part of this export")
    parts.sort(key=lambda part: (int(part[2]), part[1]))
    files = [RemoteFile(f"{base}/{name}", "sha256", digest) for digest, name, _ in parts]
    return Dump(date, files) if files else None


def _listed(listing: str, digits: int, name: str) -> list[tuple[str, str, str]]:
    """The checksum, the file name and the group in `name`, for each line whose name matches.

    Only names that match in full are ever used, so a mirror cannot lead outside the folder.

    >>> _listed("0f  a-1.bz2\\n1e  ../a-2.bz2", 2, r"a-([0-9])[.]bz2")
    [('0f', 'a-1.bz2', '1')]
    """
    return re.findall(rf"^([0-9a-f]{{{digits}}}) [ *]({name})\r?$", listing, re.MULTILINE)
