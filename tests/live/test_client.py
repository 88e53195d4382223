import re
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from live.stand_ins import Reply, serving

from lexgraft.core.errors import DownloadError, InputError
from lexgraft.evidence.remote.settings import LiveWiki, Web
from lexgraft.sources.downloads import transfer
from lexgraft.sources.live.client import BusyError, Client
from lexgraft.sources.live.interruption import sharing_interrupts
from lexgraft.sources.live.service import Service

THROTTLED = Reply("<html>Too many</html>", 429, [("Retry-After", "7.5")])


@pytest.fixture
def lengths(server, pauses):
    """Ask a new client how long some words are."""
    server.answer = lambda request: {"length": len(request.params["word"])}

    def read(body):
        if "busy" in body:
            raise BusyError("it is busy")
        return body["length"]

    def ask(*words, method="GET", per_minute=10**9):
        client = Client(Service(url=server.url, per_minute=per_minute), "me@example.org")
        return client.each(
            "lengths",
            words,
            lambda word: client.request(method, server.url, read, params={"word": word}),
        )

    return ask


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=15)
@given(st.lists(st.text('ab"é', max_size=2), max_size=6))
def test_answers_keep_their_order_and_no_question_is_sent_twice(lengths, server, words):
    assert lengths(*words) == list(map(len, words))
    assert len({request.path for request in server.requests}) == len(server.requests)


def test_ctrl_c_stops_a_thread_after_the_request_under_way(lengths, server):
    answer, asked, pressed = server.answer, threading.Event(), threading.Event()
    server.answer = lambda request: asked.set() or (pressed.wait() and answer(request))
    with pytest.raises(KeyboardInterrupt), sharing_interrupts(), ThreadPoolExecutor() as pool:
        pool.submit(lengths, *"abcdef")
        asked.wait()
        try:
            signal.raise_signal(signal.SIGINT)
        finally:
            pressed.set()
    assert len(server.requests) == 1
    assert lengths(*"ab") == [1, 1] and len(server.requests) == 2


def test_requests_name_the_operator(lengths, server):
    lengths("a")
    assert re.match(
        r"lexgraft/\S+ \(me@example.org\) requests/", server.requests[0].headers["User-Agent"]
    )


def test_requests_are_counted_beforehand_and_paced(lengths, pauses, caplog):
    lengths("a")
    lengths("a", "b", "c", "d", per_minute=2)
    assert "3 requests, at least 90 s" in caplog.text
    assert [round(pause, -1) for pause in pauses[-3:]] == [30, 30, 30]


@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize("fault", [THROTTLED, Reply({"busy": 1}, 200, [("Retry-After", "7.5")])])
def test_a_pause_that_the_server_asks_for_is_kept(lengths, server, pauses, fault, method):
    server.faults = [fault] * 2
    assert lengths("abc", method=method) == [3]
    assert [pause for pause in pauses if pause > 1] == [7.5, 7.5]


@pytest.mark.parametrize(
    ("fault", "cause", "tries"),
    [
        (THROTTLED, "HTTP 429", transfer.RETRIES + 1),
        (Reply("", 503, [("Retry-After", "86400")]), "Retry-After: 86400", 1),
        (Reply({"busy": 1}), "it is busy", transfer.RETRIES + 1),
        (Reply({"busy": 1}, 200, [("Retry-After", "86400")]), "it is busy", 1),
        (Reply("{", 200, [("Content-Length", 99)]), "IncompleteRead", transfer.RETRIES + 1),
        (Reply("<html>Log in to the hotel</html>"), "Check the address", 1),
        (Reply([]), "Check the address", 1),
        (Reply("", 403), "HTTP 403", 1),
        (Reply("", 404), "HTTP 404.*Check the address", 1),
    ],
)
def test_a_failure_is_named_and_not_kept_but_what_came_before_is(
    lengths, server, fault, cause, tries
):
    server.faults = [None, *[fault] * tries]
    with pytest.raises(DownloadError, match=cause):
        lengths("a", "bb")
    assert len(server.requests) == 1 + tries
    assert lengths("a", "bb") == [1, 2]
    assert len(server.requests) == 2 + tries


def test_infini_gram_is_waited_for_while_it_throttles(server, pauses):
    client = Client(Web(url=server.url, per_minute=10**9))
    server.faults = [Reply("Forbidden", 403)] * 9
    assert client.request("POST", server.url, dict) == {}
    assert sum(pauses) >= 300
    server.answer = lambda request: Reply("Forbidden", 403)
    with pytest.raises(DownloadError, match=r"403.*per_minute"):
        client.request("POST", server.url, dict)


def test_a_wikis_refusal_asks_for_a_contact(server, pauses):
    server.faults = [Reply("Forbidden", 403)]
    with pytest.raises(DownloadError, match=r"403.*--contact"):
        Client(LiveWiki(url=server.url)).request("GET", server.url, dict)


def test_a_wiki_gets_five_seconds_after_a_slow_reply(server, pauses):
    def ask():  # each step of a build has a client of its own
        Client(LiveWiki(url=server.url, per_minute=10**9)).request("GET", server.url, list)

    server.answer = lambda request: [threading.Event().wait(1.1 * (len(server.requests) == 2))]
    for rests in ([], [], [5], [5]):
        ask()
        assert [round(pause) for pause in pauses if pause > 1] == rests


def test_threads_take_turns(server):
    meeting = threading.Barrier(2, timeout=0.2)

    def answer(request):
        try:
            meeting.wait()
        except threading.BrokenBarrierError:
            return ["alone"]
        return ["together"]

    server.answer = answer
    client = Client(Service(url=server.url, per_minute=10**9))
    with ThreadPoolExecutor(2) as pool:
        replies = pool.map(lambda url: client.request("GET", url, list), [server.url] * 2)
    assert list(replies) == [["alone"]] * 2


@pytest.mark.parametrize("status", [301, 307])
def test_a_redirect_is_named_and_not_followed(lengths, server, status):
    with serving(lambda request: {"length": 0}) as other:
        place = other.url.replace("//", "//me:secret@") + "/api?token=secret"
        server.faults = [Reply("", status, [("Location", place)])]
        with pytest.raises(DownloadError, match=rf"redirects to {other.url}/api\. Give"):
            lengths("a", method="POST")
    assert not other.requests


def test_a_server_that_refuses_the_login_is_out_of_reach(server):
    server.faults = [Reply("", 405), Reply("", 401)]
    client = Client(Service(url=server.url, per_minute=10**9))
    client.check_reachable()
    with pytest.raises(DownloadError, match="Check the login"):
        client.check_reachable()


def test_answers_are_dated_and_forgotten_together(lengths, server):
    lengths("a")
    answers = Service(url=server.url).answers()
    began = answers.began()
    assert answers.find(['lengths "a"', 'lengths "b"']) == {'lengths "a"': 1}
    assert datetime.now(UTC).date().isoformat() in answers.dates and answers.began() == began
    answers.forget()
    assert not answers.find(['lengths "a"']) and answers.began() > began


def test_a_damaged_cache_is_named(lengths, server):
    lengths("a")
    (Service(url=server.url).answers().folder / "answers.sqlite").write_text("junk" * 99)
    with pytest.raises(InputError, match=r"answers\.sqlite: .*--refresh"):
        lengths("a")
