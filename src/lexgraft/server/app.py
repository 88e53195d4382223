"""Serving a build: the routes, the headers, and errors as responses."""

import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from lexgraft.core.errors import BuildError, InputError, LexgraftError, NotFoundError
from lexgraft.core.progress import log
from lexgraft.core.spelling import encodable
from lexgraft.graph.querying.formats import FormatError
from lexgraft.graph.querying.limits import LimitError
from lexgraft.server import answers, editor, explorer
from lexgraft.server.access import Guard
from lexgraft.server.exchange import HTML, accepted, page
from lexgraft.server.linked_data import resource
from lexgraft.server.protocol import sparql
from lexgraft.server.service import Service

HEADERS = [
    ("Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "same-origin"),  # under no-referrer, our own POST may have no true Origin
    ("Cache-Control", "no-cache"),  # the next build may come at any time
    ("Vary", "Accept"),
]
# The protocol has 500 for a query that the service will not finish. Other errors are 400.
_STATUSES = {NotFoundError: 404, FormatError: 406, LimitError: 500, BuildError: 503}


def serve(service: Service, host: str, port: int) -> None:
    name = f"[{host}]" if ":" in host else host
    config = uvicorn.Config(
        _application(service, name),
        headers=HEADERS,
        log_level="warning",
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=1,
    )
    with listening(host, port) as listener, suppress(KeyboardInterrupt):
        address = f"http://{name}:{listener.getsockname()[1]}/"
        log.info("Explorer at %s and SPARQL at %ssparql. Ctrl-C stops.", address, address)
        if service.access.private:
            log.info("The build is private: other web sites can read it only with --public.")
        uvicorn.Server(config).run([listener])


def _application(service: Service, host: str) -> Starlette:
    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        yield
        service.close()

    routes = [
        Route("/", explorer.home),
        *(Route(path, sparql, methods=["GET", "POST"]) for path in ("/sparql", "/sparql/")),
        Route("/api/words", explorer.words),
        Route("/api/word", explorer.word),
        Route("/api/edge", explorer.edge),
        Route("/api/text", explorer.text, methods=["POST"]),
        Route("/api/query", editor.query, methods=["POST"]),
        *answers.routes(),
        Mount("/static", StaticFiles(packages=[("lexgraft.server", "static")])),
        Route("/{path:path}", resource),
    ]
    access = [
        Middleware(Guard, host, lambda: bool(service.access.private)),
        Middleware(CORSMiddleware, ["*"], ["GET", "HEAD", "POST"], ["*"]),
    ]
    handlers = dict.fromkeys((HTTPException, LexgraftError, ClientDisconnect), _failure)
    app = Starlette(
        routes=routes, middleware=access, exception_handlers=handlers, lifespan=lifespan
    )
    app.state.service = service
    return app


async def _failure(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers or {}
    else:
        status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 400)
        message, headers = encodable(str(error)), {}
    if accepted(request, ["text/plain", HTML])[:1] == (HTML,):
        response = page("error.html", status, title=HTTPStatus(status).phrase, message=message)
    else:
        response = PlainTextResponse(f"{message}\n", status)
    response.headers.update(headers)
    return response


def listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise InputError(f"{host}, port {port}", f"{cause}; choose another host or port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms
    return listener
