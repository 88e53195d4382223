"""Putting questions to a service: each only once, no faster than it allows, and politely."""

import re
import time
from collections.abc import Callable, Sequence
from http import HTTPStatus
from threading import RLock
from typing import Any, TypeVar

import requests
from urllib3.exceptions import MaxRetryError

from lexgraft.core.batching import batched
from lexgraft.core.errors import DownloadError
from lexgraft.core.progress import bar, log
from lexgraft.sources.downloads import transfer
from lexgraft.sources.live.answers import question_text
from lexgraft.sources.live.interruption import check_interrupt
from lexgraft.sources.live.service import Service

Question = TypeVar("Question")
Answer = TypeVar("Answer")

_BREAKS = (requests.exceptions.ChunkedEncodingError, requests.exceptions.ContentDecodingError)
_RESUME = "The answers so far are kept: build again to go on"
_ADVICE = {401: "Check the login", 404: "Check the address", 405: "Check the address"}
_SLOW_SECONDS, _REST_SECONDS = 1, 5  # after a reply that slow, a wiki gets this much rest
_RETRIES_WHILE_THROTTLED = 9  # their pauses add up to six minutes
_LOGIN_OR_QUERY = re.compile(r"(?<=//)[^/]*@|[?#].*")

_resting: dict[str, float] = {}  # until when, by address; each step of a build has a new client


class RefusedError(Exception):
    """A reply says that the question has no answer."""


class BusyError(Exception):
    """A reply has no answer, or only part of one, and a later reply may."""


class Client:
    """Questions and answers are anything that JSON can hold; a tuple comes back as a list."""

    def __init__(self, service: Service, contact: str = "") -> None:
        self.service, self.answers = service, service.answers()
        self._session = transfer.open_session(contact)
        if login := service.login:
            self._session.auth = (login[0].encode(), login[1].encode())  # type: ignore[assignment]
        self._last_request = time.monotonic()  # the step before may have only just asked
        self._turn = RLock()  # steps ask from several threads, which share the limit and any pause

    def each(
        self, topic: str, questions: Sequence[Question], ask: Callable[[Question], Answer]
    ) -> list[Answer]:
        """The answer to each question: from the cache, or else from `ask`."""
        return self.in_batches(topic, questions, lambda batch: [ask(batch[0])], size=1)

    def in_batches(
        self,
        topic: str,
        questions: Sequence[Question],
        ask: Callable[[Sequence[Question]], Sequence[Answer]],
        size: int,
    ) -> list[Answer]:
        """The same where one request answers up to `size` questions."""
        texts = [question_text(topic, question) for question in questions]
        by_text = dict(zip(texts, questions, strict=True))
        known = self.answers.find(by_text)
        unknown = [text for text in by_text if text not in known]
        batches = list(batched(unknown, size))
        if len(batches) > max(self.service.per_minute / 30, 1):  # a wait of over two seconds
            cost = f"{len(batches):,} requests, at least {self.service.duration(len(batches))}"
            log.info("      asking %s for %s: %s", self.service.name, topic, cost)
        for batch in bar(batches, topic, unit="request"):
            answers = ask([by_text[text] for text in batch])
            self.answers.keep(dict(zip(batch, answers, strict=True)))
        known |= self.answers.find(unknown)
        return [known[text] for text in texts]

    def request(
        self,
        method: str,
        url: str,
        read: Callable[[Any], Answer],
        *,
        accept: Sequence[int] = (),
        **options: Any,
    ) -> Answer:
        """What `read` makes of a JSON reply. It may raise `RefusedError` or `BusyError`.

        `accept` has the error statuses whose replies it should see. `options` go to requests.
        """
        with self._turn:
            return self._with_retries(method, url, read, accept, options)

    def check_reachable(self) -> None:
        """Raise an error unless the server is up and takes the login. It may refuse all else."""
        response = self._send("HEAD", self.service.address, {})
        if response.status_code in (HTTPStatus.UNAUTHORIZED, *transfer.PASSING_FAULTS):
            self._check_status(response, self.service.address)

    def _with_retries(
        self,
        method: str,
        url: str,
        read: Callable[[Any], Answer],
        accept: Sequence[int],
        options: dict[str, Any],
    ) -> Answer:
        is_throttling = self.service.THROTTLES_WITH_403
        retry = transfer.polite_retry(
            _RETRIES_WHILE_THROTTLED if is_throttling else transfer.RETRIES
        )
        while True:
            response = None
            try:
                response = self._send(method, url, options)
                if is_throttling and response.status_code == HTTPStatus.FORBIDDEN:
                    log.info("      %s asks for fewer requests; waiting", self.service.name)
                    raise BusyError("HTTP 403, with which it throttles. Lower per_minute")
                if response.status_code not in accept:
                    self._check_status(response, url)
                return read(response.json())
            except (BusyError, *_BREAKS) as error:
                raw = None if response is None else response.raw
                try:
                    retry = retry.increment(response=raw, _pool=None)
                except MaxRetryError:
                    raise DownloadError(f"{url}: {transfer.cause_of(error)}. {_RESUME}") from None
                retry.sleep(raw)
            except RefusedError as error:
                raise DownloadError(f"{url}: {error}") from None
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
                cause = "the reply is not what this service should give. Check the address"
                raise DownloadError(f"{url}: {cause}") from error

    def _send(self, method: str, url: str, options: dict[str, Any]) -> requests.Response:
        check_interrupt()
        due = self._last_request + 60 / self.service.per_minute
        if (pause := max(due, _resting.pop(self.service.address, 0)) - time.monotonic()) > 0:
            time.sleep(pause)
        self._last_request = time.monotonic()
        try:
            # A redirect would take the user's words to another host, or turn a POST into a GET.
            return self._session.request(
                method, url, timeout=transfer.TIMEOUT_SECONDS, allow_redirects=False, **options
            )
        except _BREAKS:
            raise
        except requests.RequestException as error:
            cause = f"the request failed ({transfer.cause_of(error)})"
            raise DownloadError(f"{url}: {cause}. {_RESUME}") from None
        finally:
            if self.service.IS_WIKI and time.monotonic() - self._last_request > _SLOW_SECONDS:
                _resting[self.service.address] = time.monotonic() + _REST_SECONDS

    def _check_status(self, response: requests.Response, url: str) -> None:
        if response.is_redirect:
            place = _LOGIN_OR_QUERY.sub("", response.headers["Location"])
            raise DownloadError(f"{url}: it redirects to {place}. Give the service's own address")
        advice = _ADVICE | {403: transfer.NEEDS_CONTACT} if self.service.IS_WIKI else _ADVICE
        transfer.check_status(response, url, advice.get(response.status_code, _RESUME))
