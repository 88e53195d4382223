"""Running queries at a SPARQL endpoint that an export was loaded into."""

import re
import time
from ast import literal_eval
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http.client import HTTPException
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.error import HTTPError

import polars as pl
import pyoxigraph as ox
from SPARQLWrapper import CONSTRUCT, DESCRIBE, POST, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import SPARQLWrapperException

from lexgraft.core.errors import InputError, QueryError
from lexgraft.core.schemas import Origin
from lexgraft.graph.namespaces import HISTORY_GRAPH, REVIEW_GRAPH, WEIGHTS_GRAPH, Iris, expand
from lexgraft.graph.querying.engine import Engine
from lexgraft.graph.querying.limits import TIMEOUT, Limits
from lexgraft.graph.querying.queries import FindSynset, bind, resolve
from lexgraft.graph.querying.sparql import check, substituted
from lexgraft.graph.querying.values import Term, Value, plain_columns
from lexgraft.lexicon.identifiers import own_id

MOST_BYTES = 2**30  # of one answer

_GRAPHS = (*Origin, WEIGHTS_GRAPH, HISTORY_GRAPH, REVIEW_GRAPH)
_LONGEST_WAIT = 10**8  # seconds; a socket takes no more
_SOURCES = f"""SELECT DISTINCT ?source ?graph WHERE {{
  {{ GRAPH ?graph {{ ?source a <{expand("lg:Source")}> }} }}
  UNION {{ ?source a <{expand("lg:Source")}> }}
}}"""


def ask(
    url: str,
    base: str,
    query: str | Path,
    parameters: Mapping[str, object] | None = None,
    timeout: float | None = TIMEOUT,
    find_synset: FindSynset = own_id,
) -> pl.DataFrame:
    """Answer as `Graph.run` does. `base` gives way to that of the one build that is loaded."""
    resolved = resolve(query)
    # A fault of the user's own is told before any request is made.
    bind(resolved, parameters or {}, Iris(base), find_synset)
    checked = check(resolved.text, (), Iris(base).prefixes)

    endpoint = _Endpoint(url, Limits(timeout))
    iris, graphs = endpoint.build(base)
    if checked.names_dataset or "graph-uri=" in url:
        graphs = []
    return _Loaded(endpoint, iris, graphs, find_synset).run(resolved, parameters)


class _Loaded(Engine):
    """A build at an endpoint. All its queries share the endpoint's one deadline."""

    def __init__(
        self, endpoint: "_Endpoint", iris: Iris, graphs: list[str], find_synset: FindSynset
    ) -> None:
        super().__init__(iris, find_synset)
        self._endpoint, self._graphs = endpoint, graphs

    def _columns(
        self, text: str, bindings: Mapping[str, Term], limits: Limits
    ) -> dict[str, list[Value]]:
        return self._endpoint.answer(substituted(text, bindings, self._iris.prefixes), self._graphs)


class _Endpoint:
    """An endpoint, for as long as the timeout lasts."""

    def __init__(self, url: str, limits: Limits) -> None:
        if not re.match(r"(?i)https?://[^/?#@\s]+([/?#]\S*)?$", url):
            cause = "give an address such as http://localhost:8890/sparql, with no user name"
            raise InputError("endpoint", cause)
        self._url, self._timeout = url, min(limits.seconds or _LONGEST_WAIT, _LONGEST_WAIT)
        self._deadline = time.monotonic() + self._timeout

    def build(self, base: str) -> tuple[Iris, list[str]]:
        """The IRIs of the build that is loaded, and its graphs if it was loaded with them."""
        found = self.answer(_SOURCES, [])
        bases = {str(source).rpartition("source/")[0] for source in found.get("source", ())} - {""}
        if base not in bases and len(bases) > 1:
            listed = ", ".join(sorted(bases))
            raise QueryError(f"{self._url} holds several builds ({listed}); name one with --graph")
        iris = Iris(bases.pop() if len(bases) == 1 else base)
        graphs = [iris.of("graph", name) for name in _GRAPHS]
        return iris, graphs if any(graph in graphs for graph in found.get("graph", ())) else []

    def answer(self, query: str, graphs: list[str]) -> dict[str, list[Value]]:
        client = SPARQLWrapper(self._url, agent=f"lexgraft/{version('lexgraft')}")
        client.setQuery(query)
        client.setMethod(POST)
        client.setOnlyConneg(True)
        is_graph = client.queryType in (CONSTRUCT, DESCRIBE)
        accepted = "text/turtle" if is_graph else "application/sparql-results+json"
        client.addCustomHttpHeader("Accept", accepted)
        # Stores differ in their default graph, and may hold more than this build.
        for graph in graphs:
            client.addParameter("default-graph-uri", graph)
            client.addParameter("named-graph-uri", graph)
        with self._explained():
            client.timeout = self._time_left()  # type: ignore[assignment]  # setTimeout rounds down
            with client.query().response as response:
                self._refuse_partial(response.headers)
                return _parsed(self._read(response), is_graph)

    def _time_left(self) -> float:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise TimeoutError
        return left

    def _read(self, response: Any) -> bytes:
        body = bytearray()
        while self._time_left() and (chunk := response.read1(2**20)):
            body += chunk
            if len(body) > MOST_BYTES:
                raise QueryError(f"the answer is over {MOST_BYTES:,} bytes; add a LIMIT")
        if response.length:
            raise HTTPException("the answer was cut off")
        return bytes(body)

    def _refuse_partial(self, headers: Any) -> None:
        """Virtuoso tells only in a header that it has cut an answer short."""
        if rows := headers["X-SPARQL-MaxRows"]:
            advice = "add a lower LIMIT, or raise its ResultSetMaxRows"
            raise QueryError(f"{self._url} cut the answer at {rows} rows; {advice}")
        if headers["X-SQL-State"] == "S1TAT":
            raise QueryError(f"{self._url} ran out of time, and gave only part of the answer")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (SPARQLWrapperException, HTTPError) as error:
            raise QueryError(f"{self._url} answered {_refusal(error)}") from None
        except SyntaxError:
            cause = "did not answer with SPARQL results; is that the endpoint's address?"
            raise QueryError(f"{self._url} {cause}") from None
        except (OSError, HTTPException, ValueError) as error:
            reason = getattr(error, "reason", error)
            if isinstance(reason, TimeoutError):
                late = f"timeout: {self._url} gave no whole answer in {self._timeout:g} s"
                raise QueryError(late) from None
            raise QueryError(f"{self._url} cannot be queried: {reason}") from None


def _parsed(body: bytes, is_graph: bool) -> dict[str, list[Value]]:
    if is_graph:
        return plain_columns(quad.triple for quad in ox.parse(body, ox.RdfFormat.TURTLE))
    columns = plain_columns(ox.parse_query_results(body, ox.QueryResultsFormat.JSON))
    if "__ASK_RETVAL" in columns:  # Virtuoso answers ASK with a table
        return {"answer": [any(columns["__ASK_RETVAL"])]}
    return columns


def _refusal(error: Exception) -> str:
    """The status and the first line of the body, which SPARQLWrapper keeps only as a repr."""
    response = error if isinstance(error, HTTPError) else error.__context__
    assert isinstance(response, HTTPError)
    if response is error:
        body = response.read(1000)
    else:
        body = literal_eval(str(error).partition("Response:\n")[2] or "b''")
    line = body.decode(errors="replace").strip().partition("\n")[0][:300]
    told = "".join(filter(str.isprintable, line)) if not line.startswith("<") else ""
    return f"{response.code} {response.reason}" + (f": {told}" if told else "")
