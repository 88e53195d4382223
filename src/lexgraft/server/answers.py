"""`/api/COMMAND`: the commands as JSON. GET asks one question, and POST a list of them.

Only the parameters listed here are passed on. None names a file.
"""

import json
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from lexgraft.core.errors import did_you_mean
from lexgraft.core.rows import Row
from lexgraft.server.exchange import body_of
from lexgraft.server.service import Edition, service_of

MOST_ROWS = 1_000  # of a batch; other requests wait while it is answered
LONGEST_VALUE = 10_000  # characters


class _Command(NamedTuple):
    method: str  # of an Ontology
    required: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()


QUESTIONS = {
    "show": _Command("show", ("word",)),
    "place": _Command("place", ("term", "definition"), ("pos",)),
    "disambiguate": _Command("disambiguate", ("word", "text"), ("pos", "start")),
    "annotate": _Command("annotate", ("text",)),
    "similarity": _Command("similarity", ("word1", "word2"), ("method",)),
    "relate": _Command("relate", ("word1", "word2"), ("text",)),
    "expand": _Command("expand", ("query",)),
    "search-query": _Command("search_query", ("query", "syntax"), ("field",)),
    "suggest": _Command("suggest", ("query",)),
}
BATCHES = {
    "place": _Command("place_all", optional=("pos",)),
    "disambiguate": _Command("disambiguate_all", optional=("pos",)),
    "annotate": _Command("annotate_all"),
    "similarity": _Command("similarity_all", optional=("method",)),
    "relate": _Command("relate_all"),
    "expand": _Command("expand_all"),
    "search-query": _Command("search_queries", ("syntax",), ("field",)),
    "communities": _Command("communities"),
}


def routes() -> list[Route]:
    return [
        *(Route(f"/api/{name}", _answer_one) for name in QUESTIONS),
        *(Route(f"/api/{name}", _answer_all, methods=["POST"]) for name in BATCHES),
    ]


async def _answer_one(request: Request) -> Response:
    method, required, optional = _call_of(request, QUESTIONS)

    def respond(edition: Edition) -> Response:
        return JSONResponse(edition.ask(method, *required, **optional))

    return await service_of(request).answer(respond)


async def _answer_all(request: Request) -> Response:
    method, required, optional = _call_of(request, BATCHES)
    rows = _rows_in(await body_of(request))

    def respond(edition: Edition) -> Response:
        return JSONResponse(edition.ask(method, rows, *required, **optional))

    return await service_of(request).answer(respond)


def _call_of(
    request: Request, commands: dict[str, _Command]
) -> tuple[str, list[str], dict[str, str]]:
    """The method that a request names, and its required and optional arguments."""
    command, given = commands[request.url.path.rpartition("/")[2]], dict(request.query_params)
    known = (*command.required, *command.optional)
    for name, value in given.items():
        if name not in known:
            raise HTTPException(400, f"there is no parameter {name!r}.{did_you_mean(name, known)}")
        _check_length(name, value)
    if missing := [name for name in command.required if name not in given]:
        raise HTTPException(400, f"give {' and '.join(missing)}")
    return command.method, [given.pop(name) for name in command.required], given


def _rows_in(body: bytes) -> list[Row]:
    try:
        rows = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, f"the body is not JSON: {error}") from None
    # A mere string would be taken for the name of a file.
    if not (isinstance(rows, list) and all(isinstance(row, dict) for row in rows)):
        raise HTTPException(400, "the body must be a JSON list of objects")
    if len(rows) > MOST_ROWS:
        raise HTTPException(
            413, f"a request may have {MOST_ROWS:,} rows, and this has {len(rows):,}"
        )
    for number, row in enumerate(rows, start=1):
        for name, value in row.items():
            _check_length(f"row {number}: {name!r}", value)
    return rows


def _check_length(name: str, value: object) -> None:
    if isinstance(value, str) and len(value) > LONGEST_VALUE:
        raise HTTPException(400, f"{name} has more than {LONGEST_VALUE:,} characters")
