"""The SPARQL editor's queries. Unlike the protocol's, their answers are made to be read."""

import json
from dataclasses import replace

import polars as pl
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from lexgraft.graph.querying.limits import Limits
from lexgraft.graph.querying.queries import parse_query
from lexgraft.graph.store import Graph
from lexgraft.server.empty_answers import EmptyAnswer
from lexgraft.server.exchange import body_of
from lexgraft.server.service import Edition, service_of

_MOST_SHOWN_MB = 20  # a browser holds the whole answer


async def query(request: Request) -> Response:
    try:
        sent = json.loads(await body_of(request))
        # Never `resolve`, which would take the text for the name of a file.
        parsed, parameters = parse_query("the query", sent["query"]), {**sent["parameters"]}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise HTTPException(400, "send JSON with `query` and `parameters`") from None

    def respond(edition: Edition, graph: Graph, limits: Limits) -> Response:
        smaller = replace(limits, result_mb=min(limits.result_mb or _MOST_SHOWN_MB, _MOST_SHOWN_MB))
        answer = graph.run(parsed, parameters, smaller)
        empty = EmptyAnswer(parsed, parameters, edition.lookup, graph, smaller)
        return JSONResponse(
            {
                "columns": answer.columns,
                "kinds": list(map(_kind, answer.dtypes)),
                # As text, since JSON has no NaN and JavaScript no long integers.
                "rows": answer.cast(pl.String).rows(),
                "reasons": [] if answer.height else empty.reasons(),
            }
        )

    return await service_of(request).ask(request, respond)


def _kind(column: pl.DataType) -> str:
    return "number" if column.is_numeric() else "truth" if column == pl.Boolean else "text"
