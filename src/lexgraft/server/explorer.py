"""The explorer's page, and the JSON that its scripts fetch."""

import json
from dataclasses import asdict, replace

import polars as pl
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from lexgraft.apps.words.picture import WORDING, draw
from lexgraft.graph.querying.formats import GRAPH_FORMATS
from lexgraft.graph.querying.limits import Limits
from lexgraft.graph.querying.queries import named_queries, parse_query
from lexgraft.graph.store import Graph
from lexgraft.server.exchange import HTML, best_format, body_of, page
from lexgraft.server.linked_data import resource
from lexgraft.server.service import Edition, service_of

_LONGEST_WORD = 500
_NARROWEST, _WIDEST = 300, 900  # of a picture, in pixels
_MOST_SHOWN_MB = 20  # a browser holds the whole answer


async def home(request: Request) -> Response:
    """The base is an IRI too, so a client that asks for RDF gets the ontology's description."""
    if best_format(request, [HTML, *GRAPH_FORMATS]) != HTML:
        return await resource(request)

    def respond(edition: Edition) -> Response:
        summary = edition.ontology.summary
        settings = {
            "base": edition.iris.base,
            "example": summary.example_word,
            "wording": WORDING,
            "queries": [asdict(query) for query in named_queries().values()],
        }
        examples = dict.fromkeys([summary.example_word, *edition.words.grafted()])
        return page("explorer.html", summary=summary, examples=examples, settings=settings)

    return await service_of(request).read(respond)


async def words(request: Request) -> Response:
    typed = _typed(request)
    return JSONResponse(await service_of(request).read(lambda one: one.words.starting(typed)))


async def word(request: Request) -> Response:
    typed, asked = _typed(request), request.query_params.get("width", "")[:5]
    width = min(max(int(asked) if asked.isdecimal() else 0, _NARROWEST), _WIDEST)

    def respond(edition: Edition) -> Response:
        senses = edition.show(typed)
        before, after = (draw(senses, width, after) for after in (False, True))
        return JSONResponse({"senses": senses, "before": before, "after": after})

    return await service_of(request).read(respond)


async def query(request: Request) -> Response:
    """The editor's queries. Unlike the protocol's, they have parameters."""
    try:
        sent = json.loads(await body_of(request))
        # Never `resolve`, which would take the text for the name of a file.
        parsed, parameters = parse_query("the query", sent["query"]), {**sent["parameters"]}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise HTTPException(400, "send JSON with `query` and `parameters`") from None

    def respond(_: Edition, graph: Graph, limits: Limits) -> Response:
        smaller = replace(limits, result_mb=min(limits.result_mb or _MOST_SHOWN_MB, _MOST_SHOWN_MB))
        answer = graph.run(parsed, parameters, smaller)
        # As text, since JSON has no NaN and JavaScript no long integers.
        rows = answer.cast(pl.String).rows()
        numeric = [kind.is_numeric() for kind in answer.dtypes]
        return JSONResponse({"columns": answer.columns, "numeric": numeric, "rows": rows})

    return await service_of(request).ask(request, respond)


def _typed(request: Request) -> str:
    if len(typed := request.query_params.get("q", "")) > _LONGEST_WORD:
        raise HTTPException(400, f"a word has at most {_LONGEST_WORD} characters")
    return typed
