"""Querying and exporting the graph."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from lexgraft.api.opened import Location, Opened
from lexgraft.core.errors import InputError
from lexgraft.core.extras import require_extra
from lexgraft.core.rows import Row
from lexgraft.graph.querying.limits import TIMEOUT

if TYPE_CHECKING:
    import owlready2
    import rdflib

    from lexgraft.apps.synonyms import Synonyms
    from lexgraft.graph.exports.writing import Exported
    from lexgraft.graph.views.slices import Slice

Names = str | Sequence[str] | None  # words or synsets


class LinkedData(Opened):
    def query(
        self,
        query: Location,
        /,
        *,
        timeout: float | None = TIMEOUT,
        endpoint: str | None = None,
        **parameters: object,
    ) -> list[Row]:
        """Answer a named query, a query file or SPARQL text. Parameters are bound as values.

        With `endpoint`, the SPARQL endpoint at that address answers in place of the build.
        """
        return self.query_frame(query, parameters, timeout, endpoint).to_dicts()

    def query_frame(
        self,
        query: Location,
        parameters: Mapping[str, object] | None = None,
        timeout: float | None = TIMEOUT,
        endpoint: str | None = None,
    ) -> pl.DataFrame:
        """The same answer as a Polars frame."""
        source = query if isinstance(query, str) else Path(query)
        built, readers = self._latest()  # another process answers, so a forked one may ask too
        if endpoint is not None:
            from lexgraft.graph.querying.remote import ask

            return ask(endpoint, built.base, source, parameters, timeout, readers.lookup.synset_id)
        return readers.graph.run(source, parameters, timeout)

    def export(
        self,
        path: Location,
        kind: str | None = None,
        *,
        under: Names = None,
        around: Names = None,
        topic: Names = None,
        own_terms: bool = False,
        min_weight: float | None = None,
        min_confidence: float | None = None,
        no_names: bool = False,
        only_new: bool = False,
        boosts: bool = False,
        mined_hypernyms: bool = False,
        quote_own_text: bool = False,
    ) -> "Exported | Synonyms":
        """Write the build, or the slice `under` a synset, `around` a word or of a `topic`.

        Those take one name or several. `boosts` puts Solr's weights into a synonym file. WNDB and
        WN-LMF give the wordnet's own synsets further hypernyms only with `mined_hypernyms`. Private
        sources' sentences and titles, and curators' names and comments, need `quote_own_text`.
        """
        from lexgraft.api.overwriting import check_replaceable
        from lexgraft.graph.exports.writing import export, kind_of

        cut = self._slice(
            under, around, topic, own_terms, min_weight, min_confidence, no_names, only_new
        )
        built, file = self._build, Path(path)
        check_replaceable(file, built)
        tables = built.published_tables(quote_own_text)
        if kind_of(file, kind) == "synonyms":
            from lexgraft.apps.synonyms import write_synonyms

            return write_synonyms(tables, file, boosts, cut)
        if boosts:
            raise InputError(file, "only a synonym file has boosts")
        done = export(tables, built.base, file, kind, cut, mined_hypernyms=mined_hypernyms)
        return replace(done, own_text_left_out=tables is not built.tables)

    def to_rdflib(self) -> "rdflib.Dataset":
        """The store as a read-only rdflib dataset whose default graph is the union."""
        return self._readers.graph.to_rdflib()

    def to_owlready(
        self,
        *,
        under: Names = None,
        around: Names = None,
        topic: Names = None,
        own_terms: bool = False,
        min_weight: float | None = None,
        min_confidence: float | None = None,
        no_names: bool = False,
        only_new: bool = False,
        quote_own_text: bool = False,
    ) -> "owlready2.Ontology":
        """The OWL view, whole or a slice, loaded into an Owlready2 world of its own."""
        require_extra("owl", "to_owlready()")
        from lexgraft.graph.exports.owlready import to_owlready

        cut = self._slice(
            under, around, topic, own_terms, min_weight, min_confidence, no_names, only_new
        )
        built = self._build
        return to_owlready(built.published_tables(quote_own_text), built.base, cut)

    def _slice(
        self,
        under: Names,
        around: Names,
        topics: Names,
        own_terms: bool,
        min_weight: float | None,
        min_confidence: float | None,
        no_names: bool,
        only_new: bool,
    ) -> "Slice":
        from lexgraft.graph.views.slices import Slice

        synsets = self._readers.lookup.synsets
        return Slice(
            tuple(synsets(name)[0] for name in listed(under)),
            tuple(synset for name in listed(around) for synset in synsets(name)),
            tuple(map(synsets, listed(topics))),
            *(own_terms, min_weight, min_confidence, no_names, only_new),
        )


def listed(names: Names) -> Sequence[str]:
    return [names] if isinstance(names, str) else names or ()
