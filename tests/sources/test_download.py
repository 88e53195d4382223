"""Fetching dumps from a stand-in mirror on the loopback interface."""

import hashlib
import logging
import random
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lexgraft.core.errors import DownloadError, InputError
from lexgraft.sources.downloads import transfer
from lexgraft.sources.downloads.dumps import fetch_dump

BODY = random.Random(0).randbytes(600_000)
NAME = "testwiki-20260801-pages-articles-multistream.xml.bz2"
DUMP = f"/testwiki/20260801/{NAME}"
LATEST = "/testwiki/latest/testwiki-latest-sha1sums.txt"
SUMS = "/testwiki/20260801/testwiki-20260801-sha1sums.txt"
EXPORTS = "/other/mediawiki_content_current/testwiki/"


class Handler(BaseHTTPRequestHandler):
    """Serves the mirror's files. Each request for a dump suffers the next of its faults."""

    def do_GET(self):
        mirror = self.server
        mirror.requests.append((self.path, self.headers))
        body = mirror.files.get(self.path)
        fault = mirror.faults.pop(0) if mirror.faults and self.path.endswith(".bz2") else {}
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        if body is None:
            self.answer(404, b"<html>Not found</html>")
        elif "status" in fault:
            self.answer(fault["status"], b"<html>Sorry</html>", fault.get("headers"))
        elif not start or fault.get("ignore_range"):
            self.answer(200, body, **fault)
        elif start >= len(body):
            self.answer(416, b"<html>Bad range</html>")
        else:
            content_range = f"bytes {start}-{len(body) - 1}/{len(body)}"
            self.answer(206, body[start:], {"Content-Range": content_range}, **fault)

    def answer(self, status, body, headers=None, cut=None, hold=None, ignore_range=False):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[:cut])
        if hold:
            hold.wait(20)

    def log_message(self, *args):
        pass


class Mirror(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.faults, self.requests = {}, [], []

    def handle_error(self, request, client_address):
        """A client that hangs up is expected."""

    def publish(self, date, body, kinds=("pages-articles", "pages-articles-multistream")):
        lines = [f"{'0' * 40}  testwiki-{date}-pages-articles-multistream1.xml-p1p9.bz2\n"]
        for kind in kinds:
            name = f"testwiki-{date}-{kind}.xml.bz2"
            self.files[f"/testwiki/{date}/{name}"] = body
            lines.append(f"{hashlib.sha1(body).hexdigest()}  {name}\n")
        listing = "".join(lines).encode()
        link = f'<a href="{date}/">{date}/</a>\n'.encode()
        self.files["/testwiki/"] = self.files.get("/testwiki/", b"") + link
        self.files[LATEST] = self.files[f"/testwiki/{date}/testwiki-{date}-sha1sums.txt"] = listing

    def export(self, date, parts):
        """Publish a Content File Export, or only its empty folder."""
        link = f'<a href="{date}/">{date}/</a>\n'
        self.files[EXPORTS] = self.files.get(EXPORTS, b"") + link.encode()
        base = f"{EXPORTS}{date}/xml/bzip2/"
        for pages, body in parts.items():
            name = f"testwiki-{date}-{pages}.xml.bz2"
            line = f"{hashlib.sha256(body).hexdigest()}  {name}\n".encode()
            self.files[base + name] = body
            self.files[base + "SHA256SUMS"] = self.files.get(base + "SHA256SUMS", b"") + line

    def ranges(self):
        """The Range header of each request for a dump."""
        return [headers["Range"] for path, headers in self.requests if path.endswith(".bz2")]


@pytest.fixture
def mirror(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Mirror() as server:
        server.publish("20260801", BODY)
        threading.Thread(target=server.serve_forever, args=(0.005,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def pauses(monkeypatch):
    """The pauses that the code asks for, none of which is taken."""
    asked = []
    monkeypatch.setattr(time, "sleep", asked.append)
    return asked


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "dumps"


@pytest.fixture
def fetch(mirror, folder, pauses):
    return lambda date="latest": fetch_dump("testwiki", date, mirror.url, folder=folder)


@pytest.fixture
def partial(fetch, mirror, folder):
    """What a download that broke off has left behind."""
    mirror.faults = [{"cut": 200_000}, {"status": 403}]
    with pytest.raises(DownloadError):
        fetch()
    mirror.requests.clear()
    [path] = folder.glob("*.partial")
    return path


def contents(paths):
    return [path.read_bytes() for path in paths]


def start_process(mirror, folder):
    code = (
        "import logging, pathlib, sys; from lexgraft.sources.downloads.dumps import fetch_dump;"
        "logging.basicConfig(level='INFO');"
        "[path] = fetch_dump('testwiki', 'latest', sys.argv[1], folder=pathlib.Path(sys.argv[2]));"
        "print(path.name, 'requests' in sys.modules)"
    )
    command = [sys.executable, "-c", code, mirror.url, folder]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_latest_is_fetched_from_its_dated_run(fetch, mirror, folder):
    assert fetch() == [folder / NAME]
    assert (folder / NAME).read_bytes() == BODY
    assert [path for path, _ in mirror.requests] == [LATEST, "/testwiki/", EXPORTS, SUMS, DUMP]
    assert not list(folder.glob("*.partial"))


def test_a_run_without_a_multistream_file_gives_the_plain_one(fetch, mirror):
    mirror.publish("20260901", b"plain", kinds=["pages-articles"])
    assert [path.name for path in fetch()] == ["testwiki-20260901-pages-articles.xml.bz2"]


def test_requests_name_the_program_and_its_operator(mirror, folder):
    fetch_dump("testwiki", "latest", mirror.url, folder=folder, contact="Łódź, me@example.org")
    [agent] = {headers["User-Agent"] for _, headers in mirror.requests}
    assert agent.startswith("lexgraft/") and "me@example.org" in agent


@pytest.mark.parametrize("date", ["latest", "20260801"])
def test_a_verified_dump_needs_no_network_and_no_hashing(fetch, mirror, monkeypatch, caplog, date):
    files = fetch()
    mirror.publish("20260901", b"newer")
    mirror.requests.clear()
    monkeypatch.delattr(hashlib, "file_digest")
    with caplog.at_level(logging.INFO, "lexgraft"):
        assert fetch(date) == files
    assert not mirror.requests
    assert "testwiki-20260801" in caplog.text
    assert ("newer" in caplog.text) == (date == "latest")


def test_a_verified_dump_is_returned_without_importing_requests(fetch, mirror, folder):
    fetch()
    assert start_process(mirror, folder).communicate()[0].split() == [NAME, "False"]


def test_latest_is_the_newest_stored_dump_of_either_series(fetch, mirror):
    mirror.export("2026-09-01", {"p1p9": b"newer"})
    fetch("2026-09-01")
    assert contents(fetch("20260801")) == [BODY]
    assert contents(fetch()) == [b"newer"]


def test_deleting_the_dump_gets_a_newer_one(fetch, mirror):
    fetch()[0].unlink()
    mirror.publish("20260901", b"newer")
    assert contents(fetch()) == [b"newer"]


def test_a_dump_that_was_cut_short_since_is_fetched_again(fetch):
    fetch()[0].write_bytes(BODY[:10])
    assert contents(fetch()) == [BODY]


@pytest.mark.parametrize("receipt", [b"", b"\xff", b"3", b"[]", b'[["../x", 1]]'])
def test_a_damaged_receipt_costs_a_check_but_no_download(fetch, mirror, folder, receipt):
    fetch()
    next(folder.glob("*.json")).write_bytes(receipt)
    assert contents(fetch()) == [BODY]
    assert mirror.ranges() == [None]


def test_a_later_run_resumes(fetch, mirror, partial):
    size = partial.stat().st_size
    assert contents(fetch()) == [BODY]
    assert mirror.ranges() == [f"bytes={size}-"]


def test_a_server_may_ignore_the_range(fetch, mirror, partial):
    mirror.faults = [{"ignore_range": True}]
    assert contents(fetch()) == [BODY]
    assert len(mirror.ranges()) == 1


def test_a_wrong_range_is_refused_and_the_partial_kept(fetch, mirror, partial):
    before = partial.read_bytes()
    mirror.faults = [{"status": 206, "headers": {"Content-Range": "bytes 5-22/600000"}}]
    with pytest.raises(DownloadError, match="another range"):
        fetch()
    assert partial.read_bytes() == before


@pytest.mark.parametrize(
    ("left", "restarts"),
    [(BODY, 0), (BODY + b"more", 1), (b"something else", 1)],
    ids=["whole", "too long", "foreign"],
)
def test_a_partial_is_kept_only_if_the_checksum_agrees(fetch, mirror, partial, left, restarts):
    partial.write_bytes(left)
    assert contents(fetch()) == [BODY]
    assert mirror.ranges() == [f"bytes={len(left)}-"] + [None] * restarts


@pytest.mark.parametrize("date", ["20260801", "20260901"], ids=["published anew", "next run"])
def test_the_partial_of_another_dump_is_dropped(fetch, mirror, partial, date):
    mirror.publish(date, BODY[::-1])
    assert contents(fetch()) == [BODY[::-1]]
    assert mirror.ranges() == [None]
    assert not partial.exists()


def test_cuts_are_survived_for_as_long_as_the_file_grows(fetch, mirror):
    mirror.faults = [{"cut": 70_000}] * (transfer.RETRIES + 3)
    assert contents(fetch()) == [BODY]
    assert not mirror.faults and mirror.ranges().count(None) == 1


@pytest.mark.parametrize("fault", [{"cut": 0}, {"cut": 70_000, "ignore_range": True}])
def test_cuts_that_lead_nowhere_end_in_an_error(fetch, mirror, fault):
    mirror.faults = [fault] * 50
    with pytest.raises(DownloadError, match=f"{DUMP}: the connection keeps breaking"):
        fetch()
    assert len(mirror.ranges()) <= transfer.RETRIES + 2


def test_a_silent_server_times_out_and_is_asked_again(fetch, mirror, monkeypatch):
    monkeypatch.setattr(transfer, "TIMEOUT_SECONDS", 0.3)
    hold = threading.Event()
    mirror.faults = [{"cut": 0, "hold": hold}] * 50
    with pytest.raises(DownloadError, match="timed out"):
        fetch()
    hold.set()
    assert len(mirror.ranges()) > 1


@settings(max_examples=30, suppress_health_check=list(HealthCheck))
@given(
    faults=st.lists(
        st.fixed_dictionaries({"cut": st.integers(0, len(BODY)), "ignore_range": st.booleans()})
        | st.fixed_dictionaries({"status": st.sampled_from([429, 500, 503])}),
        max_size=transfer.RETRIES,
    )
)
def test_any_few_faults_give_the_same_bytes(mirror, pauses, faults):
    mirror.faults = list(faults)
    with tempfile.TemporaryDirectory() as folder:
        assert contents(fetch_dump("testwiki", "latest", mirror.url, folder=Path(folder))) == [BODY]


def test_a_wrong_checksum_leaves_no_dump(fetch, mirror, folder):
    mirror.files[DUMP] = BODY[::-1]
    with pytest.raises(DownloadError, match=f"{DUMP}: .* sha1 checksum"):
        fetch()
    assert not list(folder.glob("testwiki*"))


@pytest.mark.parametrize(("header", "expected"), [("7", [7]), ("1.5", [1.5]), ("soon", [])])
def test_retry_after_is_obeyed(fetch, mirror, pauses, header, expected):
    mirror.faults = [{"status": 429, "headers": {"Retry-After": header}}]
    assert contents(fetch()) == [BODY]
    assert pauses == expected


@pytest.mark.parametrize(("wait", "retries"), [(3, transfer.RETRIES), (86_400, 0)])
def test_lasting_throttling_names_the_status(fetch, mirror, pauses, wait, retries):
    mirror.faults = [{"status": 429, "headers": {"Retry-After": wait}}] * 50
    with pytest.raises(DownloadError, match=f"{DUMP}: HTTP 429 .*Retry-After: {wait}"):
        fetch()
    assert pauses == [wait] * retries


def test_a_mirror_that_is_down_is_named(fetch, mirror):
    mirror.shutdown()
    mirror.server_close()
    with pytest.raises(DownloadError, match=f"{mirror.url}{LATEST}: .*refused"):
        fetch()


def test_a_full_disk_is_noticed_before_writing(fetch, folder, partial, monkeypatch):
    usage, size = shutil.disk_usage(folder), partial.stat().st_size
    missing = len(BODY) - size
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=missing - 1))
    with pytest.raises(DownloadError, match="MB free"):
        fetch()
    assert partial.stat().st_size == size
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=missing))
    assert contents(fetch()) == [BODY]


def test_a_folder_that_cannot_be_made_is_named(fetch, folder):
    folder.write_text("a file")
    with pytest.raises(DownloadError, match="dumps: cannot keep a dump here"):
        fetch()


@pytest.mark.parametrize("date", ["20190101", "2019-01-01"])
def test_a_deleted_run_is_explained(fetch, date):
    with pytest.raises(DownloadError, match=f"{date}.*no finished dump of testwiki"):
        fetch(date)


@pytest.mark.parametrize("listing", [b"<html>Sign in</html>", b"", b"\xff\xfe"])
def test_a_list_that_is_none_is_explained(fetch, mirror, listing):
    mirror.files = {LATEST: listing}
    with pytest.raises(DownloadError, match=f"{LATEST}.*no finished dump"):
        fetch()


def test_the_newest_finished_export_stands_in_for_missing_articles(fetch, mirror):
    mirror.publish("20260901", b"", kinds=[])
    mirror.export("2026-08-01", {"p1p9": b"old"})
    mirror.export("2026-09-01", {"p100p200": b"second", "p20p99": b"first"})
    mirror.export("2026-10-01", {})
    assert contents(fetch()) == [b"first", b"second"]


@pytest.mark.parametrize(
    ("exported", "expected"),
    [("2026-07-01", BODY), ("2026-08-01", BODY), ("2026-09-01", b"export")],
    ids=["older", "of the same day", "newer"],
)
@pytest.mark.parametrize("is_running", [False, True])
def test_latest_is_the_newest_whole_dump_of_either_series(
    fetch, mirror, exported, expected, is_running
):
    mirror.export(exported, {"p1p9": b"export"})
    if is_running:
        mirror.publish("20261001", b"", kinds=[])
    assert contents(fetch()) == [expected]


def test_a_refusal_asks_for_a_contact(fetch, mirror):
    mirror.faults = [{"status": 403}]
    with pytest.raises(DownloadError, match=r"HTTP 403.*--contact"):
        fetch()


def test_an_export_resumes_at_the_part_that_failed(fetch, mirror):
    mirror.export("2026-09-01", {"p1p9": b"first", "p10p19": b"second"})
    mirror.faults = [{}, {"status": 403}]
    with pytest.raises(DownloadError, match="HTTP 403"):
        fetch("2026-09-01")
    mirror.requests.clear()
    assert contents(fetch("2026-09-01")) == [b"first", b"second"]
    assert len(mirror.ranges()) == 1


@pytest.mark.parametrize("prefix", ["../", "/", "..\\", "testwiki-20260801-/../../"])
def test_a_listed_name_cannot_leave_the_folder(fetch, mirror, prefix):
    mirror.files = {LATEST: mirror.files[LATEST].replace(b"  ", f"  {prefix}".encode())}
    with pytest.raises(DownloadError, match="no finished dump"):
        fetch()
    mirror.export("2026-09-01", {"p1p9": b"fine", f"p10p19/{prefix}x": b"stray"})
    with pytest.raises(DownloadError, match="not a part of this export"):
        fetch()
    assert not mirror.ranges()


@pytest.mark.parametrize(("wiki", "date"), [("../x", "latest"), ("", "latest"), ("enwiki", "*")])
def test_a_bad_wiki_or_date_is_refused(mirror, folder, wiki, date):
    with pytest.raises(InputError):
        fetch_dump(wiki, date, mirror.url, folder=folder)
    assert not mirror.requests


def test_a_second_process_waits_and_shares_the_download(mirror, folder):
    hold = threading.Event()
    mirror.faults = [{"cut": 200_000, "hold": hold}]
    first = start_process(mirror, folder)
    assert "Downloading" in first.stderr.readline()
    second = start_process(mirror, folder)
    assert "Waiting" in second.stderr.readline()
    hold.set()
    assert [process.communicate()[0].split()[0] for process in (first, second)] == [NAME, NAME]
    assert (folder / NAME).read_bytes() == BODY
    assert [path for path, _ in mirror.requests] == [
        LATEST,
        "/testwiki/",
        EXPORTS,
        SUMS,
        DUMP,
        DUMP,
    ]


@pytest.mark.parametrize("is_export", [False, True])
def test_the_pages_items_come_with_either_series(mirror, fetch, is_export):
    name = "testwiki-20260801-page_props.sql.gz"
    mirror.files[f"/testwiki/20260801/{name}"] = b"items"
    for listing in (LATEST, SUMS):
        mirror.files[listing] += f"{hashlib.sha1(b'items').hexdigest()}  {name}\n".encode()
    if is_export:
        mirror.export("2026-09-01", {"p1p9": BODY})
    assert contents(fetch()) == [BODY, b"items"]
