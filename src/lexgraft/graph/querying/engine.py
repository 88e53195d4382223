"""What the build's own store and a remote endpoint have in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path

import polars as pl
import pyoxigraph as ox

from lexgraft.core.errors import NotFoundError
from lexgraft.graph.namespaces import Iris
from lexgraft.graph.querying.limits import TIMEOUT, Limits
from lexgraft.graph.querying.queries import FindSynset, NamedQuery, bind, resolve
from lexgraft.graph.querying.values import Term, Value


class Engine(ABC):
    """Answers SPARQL with rows of plain values.

    SELECT gives its variables, ASK gives `answer`, and CONSTRUCT and DESCRIBE give `subject`,
    `predicate` and `object`.
    """

    def __init__(self, iris: Iris, find_synset: FindSynset) -> None:
        self._iris, self._find_synset = iris, find_synset

    def run(
        self,
        query: str | Path | NamedQuery,
        parameters: Mapping[str, object] | None = None,
        timeout: float | Limits | None = TIMEOUT,
    ) -> pl.DataFrame:
        """Answer a named query, a query file or a query's text, with plain values as parameters."""
        resolved = query if isinstance(query, NamedQuery) else resolve(query)
        return self.query(resolved.text, self.bound(resolved, parameters or {}), timeout)

    def bound(self, query: NamedQuery, parameters: Mapping[str, object]) -> dict[str, Term]:
        terms = bind(query, parameters, self._iris, self._find_synset)
        return {name: self._spelt(term) for name, term in terms.items()}

    def query(
        self,
        text: str,
        bindings: Mapping[str, Term] | None = None,
        timeout: float | Limits | None = TIMEOUT,
    ) -> pl.DataFrame:
        """Answer a query's text, with RDF terms as parameters."""
        limits = timeout if isinstance(timeout, Limits) else Limits(timeout)
        columns = self._columns(text, bindings or {}, limits)
        return pl.DataFrame([_typed(name, values) for name, values in columns.items()])

    @abstractmethod
    def _columns(
        self, text: str, bindings: Mapping[str, Term], limits: Limits
    ) -> dict[str, list[Value]]: ...

    def _spelt(self, term: Term) -> Term:
        """An adjective's id may end in -a where the synset is a satellite, which ends in -s."""
        synsets = self._iris.of("synset")
        if isinstance(term, ox.NamedNode) and term.value.startswith(synsets):
            for spelling in (term.value, term.value.removesuffix("-a") + "-s"):
                node = ox.NamedNode(spelling)
                if self.query("ASK { ?synset rdfs:label [] }", {"synset": node}).item():
                    return node
            raise NotFoundError(f"there is no synset {term.value.removeprefix(synsets)}")
        return term


def _typed(name: str, values: list[Value]) -> pl.Series:
    """Numbers and truth values keep their type, unless they share a column with something else."""
    kinds = set(map(type, values)) - {type(None)}
    if kinds == {bool}:
        return pl.Series(name, values, pl.Boolean)
    if kinds and kinds <= {int, float} and all(abs(v) < 2**63 for v in values if type(v) is int):
        return pl.Series(name, values, pl.Float64 if float in kinds else pl.Int64, strict=False)
    if kinds - {str}:
        values = [v if v is None or isinstance(v, str) else str(v).lower() for v in values]
    return pl.Series(name, values, pl.String)
