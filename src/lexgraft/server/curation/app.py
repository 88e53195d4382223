"""The review server's routes, and who may use them."""

import asyncio
import json
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import (
    FileResponse,
    JSONResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
)
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from lexgraft.core.errors import BuildError, LexgraftError, NotFoundError
from lexgraft.core.progress import log
from lexgraft.core.spelling import encodable
from lexgraft.curation.review.columns import Marks
from lexgraft.curation.review.queue import StaleError
from lexgraft.curation.review.selection import Selection
from lexgraft.pipeline.folder import Build
from lexgraft.server.access import Guard
from lexgraft.server.app import HEADERS, listening
from lexgraft.server.curation.desk import Desk
from lexgraft.server.defaults import HOST
from lexgraft.server.exchange import body_of

_STATIC = Path(__file__).with_name("static")
_STATUSES = {NotFoundError: 404, StaleError: 409, BuildError: 503, OSError: 503}
_REFUSAL = f"only the review page may ask this server, as {HOST} or localhost\n"
_LONGEST_CELL = 2000  # characters
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u200e\u200f\u2060\ufeff]")


def serve_review(
    latest_build: Callable[[], Build], sheet: Path, start: Selection, port: int
) -> None:
    """Until Ctrl-C. There is no choice of host: whoever reaches the server can write."""
    with listening(HOST, port) as listener, suppress(KeyboardInterrupt):
        desk = Desk(latest_build, sheet, start)
        config = uvicorn.Config(
            _application(desk, start),
            headers=HEADERS,
            log_level="warning",
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=5,
        )
        address = f"http://{HOST}:{listener.getsockname()[1]}/"
        log.info("Review at %s. Each decision is saved to %s. Ctrl-C stops.", address, sheet)
        try:
            uvicorn.Server(config).run([listener])
        finally:
            desk.close()


def _application(desk: Desk, start: Selection) -> Starlette:
    model_turn = asyncio.Lock()

    def home(request: Request) -> Response:
        asked = {"kind": start.kinds, "under": start.under, "topic": start.topics}
        if not request.query_params and any(asked.values()):
            return RedirectResponse(f"/?{urlencode(asked, doseq=True)}")
        return FileResponse(_STATIC / "review.html")

    def view(request: Request) -> Response:
        asked = request.query_params
        kinds, under, topics = (tuple(asked.getlist(name)) for name in ("kind", "under", "topic"))
        selection = Selection(kinds, under, topics, asked.get("word", ""))
        return JSONResponse(desk.view(asked.get("id"), selection, asked.get("show") == "decided"))

    def search(request: Request) -> Response:
        asked = request.query_params
        return JSONResponse(desk.search(asked.get("q", "")[:_LONGEST_CELL], asked.get("pos")))

    async def advice(request: Request) -> Response:
        async with model_turn:
            if await request.is_disconnected():  # the curator has moved on
                raise ClientDisconnect
            id = request.query_params.get("id", "")
            return JSONResponse(await run_in_threadpool(desk.advice, id))

    async def decide(request: Request) -> Response:
        _check_sender(request)
        sent = _decision_in(await body_of(request))
        return JSONResponse(await run_in_threadpool(desk.decide, *sent))

    routes = [
        Route("/", home),
        Route("/api/view", view),
        Route("/api/search", search),
        Route("/api/advice", advice),
        Route("/api/decide", decide, methods=["POST"]),
        Mount("/review", StaticFiles(directory=_STATIC)),
        Mount("/static", StaticFiles(packages=[("lexgraft.server", "static")])),
    ]
    return Starlette(
        routes=routes,
        middleware=[Middleware(Guard, HOST, lambda: True, _REFUSAL)],
        exception_handlers=dict.fromkeys((LexgraftError, OSError, ClientDisconnect), _failure),
    )


def _check_sender(request: Request) -> None:
    """Beside the guard's check of `Origin`: another site's form or beacon cannot send JSON."""
    if request.headers.get("sec-fetch-site", "same-origin") != "same-origin":
        raise HTTPException(403, "only the review page may send a decision")
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise HTTPException(415, "send a decision as application/json")


def _decision_in(body: bytes) -> tuple[str, Marks, str]:
    try:
        sent = json.loads(body)
        marks = {name: _as_cell(text) for name, text in sent["marks"].items()}
        return encodable(sent["id"]), marks, sent["version"]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise HTTPException(400, "send JSON with `id`, `version` and `marks` of text") from None


def _as_cell(text: str | None) -> str | None:
    """As it will read back from the sheet."""
    if len(text or "") > _LONGEST_CELL:
        raise HTTPException(400, f"a text has at most {_LONGEST_CELL:,} characters")
    plain = unicodedata.normalize("NFC", _UNSEEN.sub("", encodable(text or "")))
    return " ".join(plain.split()) or None


def _failure(request: Request, error: Exception) -> Response:
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 400)
    return PlainTextResponse(encodable(str(error)), status)
