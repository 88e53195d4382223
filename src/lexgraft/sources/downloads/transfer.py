"""Large files over HTTP: retried, resumed, and given their name only once their checksum fits."""

import hashlib
import os
import shutil
import time
from dataclasses import dataclass
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

import requests
from requests.adapters import HTTPAdapter
from tqdm import tqdm
from urllib3 import BaseHTTPResponse, Retry
from urllib3.exceptions import InvalidHeader, MaxRetryError

from lexgraft.core.errors import DownloadError
from lexgraft.core.progress import bar, log

RETRIES = 5
TIMEOUT_SECONDS = 60.0
LONGEST_WAIT_SECONDS = 600
PASSING_FAULTS = (429, 500, 502, 503, 504)  # the statuses that are worth another try
NEEDS_CONTACT = (
    "Wikimedia refuses a program whose user it cannot reach: give your own email address or web "
    "page with --contact"
)
_CHUNK_BYTES = 1 << 16


@dataclass(frozen=True, slots=True)
class RemoteFile:
    """A file to download, and the checksum that was published for it."""

    url: str
    algorithm: str
    digest: str

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]

    @property
    def partial_name(self) -> str:
        """Holds the checksum, so that a file published anew is not joined to its old start."""
        return f"{self.name}.{self.digest[:12]}.partial"


class _PoliteRetry(Retry):
    """Waits as long as Retry-After says, or gives up at once if that is too long."""

    def parse_retry_after(self, retry_after: str) -> float:
        # Wikimedia may send a fraction, which urllib3 rejects.
        if retry_after.replace(".", "", 1).isdecimal():
            return float(retry_after)
        try:
            return super().parse_retry_after(retry_after)
        except InvalidHeader:
            return 0

    def increment(self, *args: Any, **kwargs: Any) -> Self:
        response: BaseHTTPResponse | None = kwargs.get("response")
        wait = self.get_retry_after(response) if response else None
        if wait and wait > LONGEST_WAIT_SECONDS:
            raise MaxRetryError(kwargs["_pool"], "")
        retry = super().increment(*args, **kwargs)
        if wait:
            log.info("The server asks for a pause of %.0f s", wait)
        return retry


def polite_retry(tries: int = RETRIES) -> Retry:
    """A few more tries, after a growing pause or the one that the server asks for."""
    return _PoliteRetry(
        total=tries,
        backoff_factor=1,
        status_forcelist=PASSING_FAULTS,
        allowed_methods=None,  # nothing that lexgraft posts does harm if it is repeated
        raise_on_status=False,
    )


def open_session(contact: str) -> requests.Session:
    """A session that retries, and names lexgraft and its operator's contact to servers."""
    session = requests.Session()
    for scheme in ("http://", "https://"):
        session.mount(scheme, HTTPAdapter(max_retries=polite_retry()))
    comment = contact or "extends WordNet"
    agent = f"lexgraft/{version('lexgraft')} ({comment}) requests/{requests.__version__}"
    session.headers["User-Agent"] = agent.encode()
    return session


def read_text(session: requests.Session, url: str) -> str:
    """The text at a URL, which is empty if the server has no such file."""
    response = _get(session, url)
    if response.status_code == HTTPStatus.NOT_FOUND:
        return ""
    _check_download(response, url)
    return response.text


def save(session: requests.Session, file: RemoteFile, folder: Path) -> Path:
    """Download a file into `folder`, keeping whatever part of it is there already."""
    target, partial = folder / file.name, folder / file.partial_name
    if target.exists() and _is_intact(target, file):
        return target
    # A wrong checksum may be the fault of an earlier run's bytes: then start over, once.
    for _ in range(2 if partial.exists() else 1):
        _complete(session, file, partial)
        if _is_intact(partial, file):
            return partial.replace(target)
        partial.unlink()
    raise DownloadError(
        f"{file.url}: the download does not have the published {file.algorithm} checksum, "
        "so it was deleted. Try again, or try another mirror"
    )


def _complete(session: requests.Session, file: RemoteFile, partial: Path) -> None:
    """Fill `partial`, reconnecting for as long as that gets further into the file."""
    partial.touch()
    furthest, failures = partial.stat().st_size, 0
    while True:
        try:
            return _receive(session, file, partial)
        except requests.RequestException as error:
            size = partial.stat().st_size
            failures = 0 if size > furthest else failures + 1
            furthest = max(furthest, size)
            if failures > RETRIES:
                raise DownloadError(
                    f"{file.url}: the connection keeps breaking after {size:,} bytes "
                    f"({cause_of(error)}). Run again to resume"
                ) from error
            time.sleep(2**failures)


def _receive(session: requests.Session, file: RemoteFile, partial: Path) -> None:
    """Ask once for the bytes that `partial` lacks, and add those that come."""
    start = partial.stat().st_size
    # Offsets must count the file's own bytes, not those of a compressed transfer.
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
    with _get(session, file.url, headers=headers, stream=True) as response:
        if start and response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            return  # Whole already, or too long: the checksum tells which.
        _check_download(response, file.url)
        if response.status_code != HTTPStatus.PARTIAL_CONTENT:
            start = 0
        elif not response.headers.get("Content-Range", "").startswith(f"bytes {start}-"):
            raise DownloadError(f"{file.url}: the server sent another range than was asked for")
        length = response.headers.get("Content-Length", "")
        total = start + int(length) if length.isdecimal() else None
        if total:
            _check_space(file, partial, total)
        progress: tqdm[None] = bar(None, file.name, total, unit="B")
        with progress, partial.open("ab" if start else "wb") as out:
            # Earlier bytes fill the bar, but do not count towards the speed.
            progress.n = progress.last_print_n = progress.initial = start
            for chunk in response.iter_content(_CHUNK_BYTES):
                progress.update(out.write(chunk))
            # Nothing is hashed again once it is verified, so it must survive a power cut.
            out.flush()
            os.fsync(out.fileno())


def _get(session: requests.Session, url: str, **options: Any) -> requests.Response:
    try:
        return session.get(url, timeout=TIMEOUT_SECONDS, **options)
    except requests.RequestException as error:
        raise DownloadError(f"{url}: the request failed ({cause_of(error)})") from error


def cause_of(error: BaseException) -> str:
    """The innermost message, such as "Connection refused", without the libraries' wrapping."""
    while inner := error.__cause__ or error.__context__:
        error = inner
    return str(error)


def check_status(response: requests.Response, url: str, advice: str | None = None) -> None:
    if not response.ok:
        wait = response.headers.get("Retry-After")
        status = f"HTTP {response.status_code} {response.reason}"
        status += f" (Retry-After: {wait})" if wait else ""
        raise DownloadError(f"{url}: {status}. {advice}" if advice else f"{url}: {status}")


def _check_download(response: requests.Response, url: str) -> None:
    check_status(
        response, url, NEEDS_CONTACT if response.status_code == HTTPStatus.FORBIDDEN else None
    )


def _check_space(file: RemoteFile, partial: Path, total: int) -> None:
    needed, free = total - partial.stat().st_size, shutil.disk_usage(partial.parent).free
    if needed > free:
        raise DownloadError(
            f"{file.url}: needs {needed / 1e6:,.1f} MB more, "
            f"but {partial.parent} has only {free / 1e6:,.1f} MB free"
        )


def _is_intact(path: Path, file: RemoteFile) -> bool:
    log.info("Verifying %s", file.name)
    with path.open("rb") as content:
        return hashlib.file_digest(content, file.algorithm).hexdigest() == file.digest
