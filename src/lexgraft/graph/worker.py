"""The process that answers queries. Oxigraph cannot cancel a query, but a process can be ended.

It reads one JSON request from each line of its input, and writes one JSON answer to a line.
"""

import json
import os
import sys
import threading
from collections.abc import Iterable
from functools import lru_cache
from queue import SimpleQueue
from typing import Any, TypeAlias

import pyoxigraph as ox

from lexgraft.core.errors import QueryError
from lexgraft.graph.namespaces import Iris, expand
from lexgraft.graph.sparql import Checked, check

Term: TypeAlias = ox.NamedNode | ox.Literal
Value: TypeAlias = str | int | float | bool | None

MOST_VALUES = 25_000_000  # in one answer; an extended WordNet, listed whole, has about 15 million

_INTEGER, _BOOLEAN = ox.NamedNode(expand("xsd:integer")), ox.NamedNode(expand("xsd:boolean"))
_FRACTIONS = {ox.NamedNode(expand(f"xsd:{name}")) for name in ("decimal", "double", "float")}


def answer(
    store: ox.Store, iris: Iris, query: str, bindings: dict[str, Term]
) -> dict[str, list[Value]]:
    """The columns that a query gives."""
    checked = _checked(query, tuple(bindings), iris)
    result = store.query(
        checked.text,
        prefixes=iris.prefixes,
        use_default_graph_as_union=not checked.names_dataset,  # the flag would override FROM
        substitutions={ox.Variable(name): term for name, term in bindings.items()},
    )
    if isinstance(result, ox.QueryBoolean):
        return {"answer": [bool(result)]}
    if isinstance(result, ox.QueryTriples):
        return _columns(["subject", "predicate", "object"], result)
    columns = _columns([variable.value for variable in result.variables], result)
    names = dict.fromkeys([*(checked.order or ()), *columns])
    return {name: columns[name] for name in names if name in columns.keys() - checked.hidden}


@lru_cache(maxsize=64)  # checking takes about as long as answering a query about one word
def _checked(query: str, bound: tuple[str, ...], iris: Iris) -> Checked:
    return check(query, bound, iris.prefixes)


def _columns(names: list[str], rows: Iterable[Iterable[object]]) -> dict[str, list[Value]]:
    values: list[Value] = []
    for row in rows:
        values.extend(map(_plain, row))
        if len(values) > MOST_VALUES:
            raise QueryError(f"the answer has more than {MOST_VALUES:,} values; add a LIMIT")
    return {name: values[place :: len(names)] for place, name in enumerate(names)}


def _plain(term: object) -> Value:
    if isinstance(term, ox.NamedNode):
        return term.value
    if not isinstance(term, ox.Literal):
        return None if term is None else str(term)
    datatype = term.datatype
    try:
        if datatype == _INTEGER:
            return int(term.value)
        if datatype in _FRACTIONS:
            return float(term.value)
    except ValueError:  # such as "many"^^xsd:integer
        return term.value
    return term.value in ("true", "1") if datatype == _BOOLEAN else term.value


def encode(term: Term) -> list[str | None]:
    if isinstance(term, ox.NamedNode):
        return [term.value]
    return [term.value, None if term.language else term.datatype.value, term.language]


def _decode(parts: list[Any]) -> Term:
    if len(parts) == 1:
        return ox.NamedNode(parts[0])
    value, datatype, language = parts
    return ox.Literal(value, datatype=datatype and ox.NamedNode(datatype), language=language)


def _listen(requests: "SimpleQueue[bytes]") -> None:
    for line in sys.stdin.buffer:
        requests.put(line)
    os._exit(0)  # the input ends when the parent does, however it ended


def serve(folder: str, base: str) -> None:
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    store, iris = ox.Store.read_only(folder), Iris(base)
    print(json.dumps({}), flush=True)  # ready
    while True:
        request = json.loads(requests.get())
        reply: dict[str, object]
        try:
            bindings = {name: _decode(parts) for name, parts in request["bindings"].items()}
            reply = {"columns": answer(store, iris, request["query"], bindings)}
        except (QueryError, OSError, RuntimeError, ValueError) as error:
            reply = {"error": str(error)}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])
