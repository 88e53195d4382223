"""The process that answers queries. Oxigraph cannot cancel a query, but a process can be ended.

It reads one JSON request from each line of its input. Each reply is a line of JSON that counts
the bytes that follow it.
"""

import io
import json
import math
import os
import re
import sys
import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from queue import SimpleQueue
from typing import Any, TypeAlias

import pyoxigraph as ox

from lexgraft.core.errors import QueryError
from lexgraft.graph.namespaces import Iris
from lexgraft.graph.querying.formats import (
    GRAPH_FORMATS,
    TABLE_FORMATS,
    FormatError,
    well_formed,
    write_csv,
)
from lexgraft.graph.querying.limits import LimitError
from lexgraft.graph.querying.sparql import Checked, check, substituted
from lexgraft.graph.querying.values import Term, Value, decode, plain_columns

_Result: TypeAlias = ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples

_STAR = re.compile(r"^(?:[^#<\n]|<[^>]*>|#.*\n|\n)*?SELECT\s*(?:DISTINCT|REDUCED)?\s*\*", re.I)
ERRORS = {error.__name__: error for error in (QueryError, LimitError, FormatError)}


def respond(store: ox.Store, iris: Iris, request: Mapping[str, Any]) -> tuple[str, bytes]:
    """The media type and the bytes of the answer to a request.

    It holds `query`, `bindings` and `result_mb`, and gets columns of plain values, as JSON. With
    `formats`, `default_graphs` and `named_graphs` it gets a document of the SPARQL Protocol.
    """
    most_bytes = (request["result_mb"] or math.inf) * 1e6
    bindings = {name: decode(parts) for name, parts in request["bindings"].items()}
    if "formats" not in request:
        output = _Capped(most_bytes)
        output.write(json.dumps(answer(store, iris, request["query"], bindings)).encode())
        return "application/json", output.getvalue()
    checked = _in_written_order(request["query"], iris)
    if bindings:  # in the text, since a document has no way to hide the columns that binding adds
        checked = _checked(substituted(checked.text, bindings, iris.prefixes), (), iris)
    graphs = (request["default_graphs"], request["named_graphs"])
    result = _evaluate(store, iris, checked, {}, graphs if any(graphs) else None)
    return _document(result, request["formats"], iris, _Capped(most_bytes))


def answer(
    store: ox.Store, iris: Iris, query: str, bindings: dict[str, Term]
) -> dict[str, list[Value]]:
    """The columns that a query gives."""
    checked = _checked(query, tuple(bindings), iris)
    columns = plain_columns(_evaluate(store, iris, checked, bindings, None))
    names = dict.fromkeys([*(checked.order or ()), *columns])
    return {name: columns[name] for name in names if name in columns.keys() - checked.hidden}


def _evaluate(
    store: ox.Store,
    iris: Iris,
    checked: Checked,
    bindings: dict[str, Term],
    graphs: tuple[list[str], list[str]] | None,
) -> _Result:
    """`graphs`, the default and the named ones, take the place of FROM and FROM NAMED."""
    # The flag would override FROM.
    dataset: dict[str, Any] = {"use_default_graph_as_union": not checked.names_dataset}
    if graphs:
        default, named = ([ox.NamedNode(name) for name in dict.fromkeys(one)] for one in graphs)
        dataset = {"default_graph": default, "named_graphs": named}
    substitutions: Any = {ox.Variable(name): term for name, term in bindings.items()}
    return store.query(checked.text, prefixes=iris.prefixes, substitutions=substitutions, **dataset)


@lru_cache(maxsize=64)  # checking takes about as long as answering a query about one word
def _checked(query: str, bound: tuple[str, ...], iris: Iris) -> Checked:
    try:
        return check(query, bound, iris.prefixes)
    except QueryError as error:
        try:  # Stating the base at once would shift the places that a message names.
            return check(f"BASE <{iris.base}>\n{query}", bound, iris.prefixes)
        except QueryError:
            raise error from None


def _in_written_order(query: str, iris: Iris) -> Checked:
    """Spell out SELECT *, whose columns Oxigraph would sort by name."""
    checked = _checked(query, (), iris)
    if checked.order and (star := _STAR.match(checked.text)):
        result = ox.Store().query(checked.text, prefixes=iris.prefixes)
        selected = [one.value for one in getattr(result, "variables", ())]
        if names := [name for name in dict.fromkeys(checked.order + selected) if name in selected]:
            listed = f"{star[0][:-1]} ?{' ?'.join(names)} {checked.text[star.end() :]}"
            return replace(checked, text=_checked(listed, (), iris).text)
    return checked


class _Capped(io.BytesIO):
    """Stops the work as soon as the answer is too large."""

    def __init__(self, most_bytes: float) -> None:
        super().__init__()
        self._most_bytes = most_bytes

    def write(self, data: Any) -> int:
        if self.tell() + len(data) > self._most_bytes:
            raise LimitError(
                f"the answer is larger than {self._most_bytes / 1e6:g} MB; add a LIMIT"
            )
        return super().write(data)


def _document(
    result: _Result, accepted: Sequence[str], iris: Iris, output: io.BytesIO
) -> tuple[str, bytes]:
    offered = GRAPH_FORMATS if isinstance(result, ox.QueryTriples) else TABLE_FORMATS
    chosen = next((media_type for media_type in accepted if media_type in offered), None)
    if chosen is None:
        raise FormatError(f"this query's answer comes as {', '.join(offered)}")
    if isinstance(result, ox.QueryTriples):
        ox.serialize(result, output, GRAPH_FORMATS[chosen], prefixes=iris.prefixes)
    elif chosen == "text/csv" and isinstance(result, ox.QuerySolutions):
        write_csv(result, output)
    else:
        result.serialize(output, TABLE_FORMATS[chosen])
    return chosen, well_formed(chosen, output.getvalue())


def _listen(requests: "SimpleQueue[bytes]") -> None:
    for line in sys.stdin.buffer:
        requests.put(line)
    os._exit(0)  # the input ends when the parent does, however it ended


def _send(head: dict[str, object], content: bytes) -> None:
    sys.stdout.buffer.write(f"{json.dumps(head | {'bytes': len(content)})}\n".encode())
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()


def serve(folder: str, base: str, niceness: str) -> None:
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    store, iris = ox.Store.read_only(folder), Iris(base)
    _send({"pid": os.getpid()}, b"")  # ready
    if hasattr(os, "nice"):
        os.nice(int(niceness))
    while True:
        request = json.loads(requests.get())
        try:
            media_type, content = respond(store, iris, request)
            _send({"type": media_type}, content)
        except (QueryError, OSError, RuntimeError, ValueError) as error:
            kind = type(error) if type(error) in ERRORS.values() else QueryError
            _send({"error": kind.__name__}, str(error).encode(errors="replace"))


if __name__ == "__main__":
    serve(*sys.argv[1:])
