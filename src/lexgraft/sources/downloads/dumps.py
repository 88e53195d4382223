"""Wikipedia dumps in a local folder: fetched once, verified, and from then on used offline."""

import json
import re
from pathlib import Path

from lexgraft.core.errors import DownloadError, InputError
from lexgraft.core.files import replacing
from lexgraft.core.progress import log
from lexgraft.sources.downloads.dates import recency

_WIKI = re.compile(r"[a-z][a-z0-9_]*")
_DATE = re.compile(r"[0-9]{8}|[0-9]{4}-[0-9]{2}-[0-9]{2}")


def fetch_dump(wiki: str, date: str, mirror: str, *, folder: Path, contact: str = "") -> list[Path]:
    """Return the files of a wiki's article dump and its `page_props`, fetched unless in `folder`.

    A date written `20261101` names a pages-articles dump, and one written `2026-11-01` a Content
    File Export. `latest` is the newest dump in `folder`, or else the newest on the mirror.
    A download that was interrupted goes on where it stopped.
    """
    if not _WIKI.fullmatch(wiki):
        raise InputError(repr(wiki), "a wiki is named like enwiki or simplewiki")
    if date != "latest" and not _DATE.fullmatch(date):
        raise InputError(repr(date), "a dump's date is latest, YYYYMMDD or YYYY-MM-DD")
    try:
        return _stored(wiki, date, folder) or _download(wiki, date, mirror, folder, contact)
    except OSError as error:
        raise DownloadError(f"{folder}: cannot keep a dump here: {error}") from error


def _stored(wiki: str, date: str, folder: Path) -> list[Path]:
    """The files of the newest fitting dump that was verified earlier, if there is one."""
    receipts = folder.glob(_receipt_name(wiki, "*" if date == "latest" else date))
    dates = [path.name.partition(".")[0].removeprefix(f"{wiki}-") for path in receipts]
    for stored in sorted(dates, key=recency, reverse=True):
        if files := _vouched_for(folder / _receipt_name(wiki, stored)):
            log.info("Using the dump %s-%s in %s", wiki, stored, folder)
            if date == "latest":
                log.info("For a newer one, give its date or delete this one's files")
            return files
    return []


def _receipt_name(wiki: str, date: str) -> str:
    return f"{wiki}-{date}.verified.json"


def _vouched_for(receipt: Path) -> list[Path]:
    """The files that a receipt lists, if all still have the size at which they were verified."""
    try:
        sizes = {receipt.with_name(name): size for name, size in json.loads(receipt.read_bytes())}
        intact = all(path.stat().st_size == size for path, size in sizes.items())
    except (FileNotFoundError, ValueError, TypeError):
        return []
    return list(sizes) if intact else []


def _download(wiki: str, date: str, mirror: str, folder: Path, contact: str) -> list[Path]:
    # Imported here, so that a stored dump is returned without loading requests.
    from filelock import FileLock, Timeout

    from lexgraft.sources.downloads.mirror import find_dump
    from lexgraft.sources.downloads.transfer import open_session, save

    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / f".{wiki}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        log.info("Waiting for another process that is downloading %s", wiki)
        lock.acquire()
    try:
        if stored := _stored(wiki, date, folder):
            return stored
        with open_session(contact) as session:
            dump = find_dump(session, mirror.rstrip("/"), wiki, date)
            log.info("Downloading the dump %s-%s to %s", wiki, dump.date, folder)
            # What is left of another dump cannot be resumed, and may hold many gigabytes.
            resumable = {file.partial_name for file in dump.files}
            for partial in folder.glob(f"{wiki}-*.partial"):
                if partial.name not in resumable:
                    partial.unlink()
            files = [save(session, file, folder) for file in dump.files]
        with replacing(folder / _receipt_name(wiki, dump.date)) as receipt:
            receipt.write_text(json.dumps([[path.name, path.stat().st_size] for path in files]))
        return files
    finally:
        lock.release()
