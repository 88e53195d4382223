"""Asking a build's RDF store."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lexgraft.core.errors import BuildError
from lexgraft.graph.namespaces import Iris
from lexgraft.graph.querying.engine import Engine
from lexgraft.graph.querying.limits import Limits
from lexgraft.graph.querying.queries import FindSynset
from lexgraft.graph.querying.runner import Reply, Runner
from lexgraft.graph.querying.values import Term, Value, encode
from lexgraft.lexicon.identifiers import own_id

if TYPE_CHECKING:
    import rdflib


class Graph(Engine):
    """A store, opened read-only. Threads may share it, and processes may share its folder."""

    def __init__(
        self, folder: Path, base: str, niceness: int = 0, find_synset: FindSynset = own_id
    ) -> None:
        if not (folder / "CURRENT").is_file():
            raise BuildError(f"{folder}: there is no store here")
        super().__init__(Iris(base), find_synset)
        self._folder = folder.resolve()
        self._runner = Runner(self._folder, base, niceness)

    def document(
        self,
        text: str,
        formats: Sequence[str],
        limits: Limits,
        default_graphs: Sequence[str] = (),
        named_graphs: Sequence[str] = (),
        bindings: Mapping[str, Term] | None = None,
    ) -> Reply:
        """Answer as the SPARQL Protocol does, in the first of the media types that suits."""
        graphs = {"default_graphs": default_graphs, "named_graphs": named_graphs}
        encoded = {name: encode(term) for name, term in (bindings or {}).items()}
        return self._runner.ask(
            {"query": text, "bindings": encoded, "formats": formats, **graphs}, limits
        )

    def to_rdflib(self) -> "rdflib.Dataset":
        """The store itself, not a copy, as a read-only dataset whose default graph is the union."""
        from lexgraft.graph.querying.dataset import open_dataset

        return open_dataset(self._folder, self._iris)

    def close(self) -> None:
        """End the processes that answer queries. A later query starts a new one."""
        self._runner.close()

    def _columns(
        self, text: str, bindings: Mapping[str, Term], limits: Limits
    ) -> dict[str, list[Value]]:
        encoded = {name: encode(term) for name, term in bindings.items()}
        reply = self._runner.ask({"query": text, "bindings": encoded}, limits)
        columns: dict[str, list[Value]] = json.loads(reply.content)
        return columns
