"""Building and opening an `Ontology`."""

from dataclasses import replace
from os import fspath
from pathlib import Path

from lexgraft.api.changes import Changes
from lexgraft.api.evaluation import Evaluation
from lexgraft.api.graph import LinkedData
from lexgraft.api.opened import Location, Locations, paths
from lexgraft.api.relations import Relations
from lexgraft.api.review import Review
from lexgraft.api.search import Search
from lexgraft.api.senses import Senses
from lexgraft.api.similarity import Similarities
from lexgraft.api.suggestions import Suggestions
from lexgraft.api.wordnets import Wordnets
from lexgraft.api.words import Words
from lexgraft.core.errors import InputError
from lexgraft.core.forking import check_not_forked
from lexgraft.core.locations import DEFAULT_BUILD
from lexgraft.graph.querying.limits import Limits
from lexgraft.pipeline.folder import REPORT
from lexgraft.pipeline.summary import Summary
from lexgraft.server.defaults import HOST, MEMORY_MB, PORT, RESULT_MB, TIMEOUT


def build(
    recipe: Location | None = None,
    *,
    wordnet: Location | None = None,
    wikipedia: Locations = (),
    corpus: Locations = (),
    wikidata: Locations = (),
    dictionary: Locations = (),
    words: Location | None = None,
    out: Location = DEFAULT_BUILD,
    scheduler: str | None = None,
    contact: str | None = None,
    refresh: bool = False,
) -> "Ontology":
    """Build a recipe into `out`, doing only the steps that have changed, and open the result.

    The default is the starter, which replaces another build only if it is asked for by name.
    `wikipedia` gives senses and text, and `corpus` text and its own terms. Giving either replaces
    all of the recipe's pages and text. `wikidata` gives the articles' items, as a `page_props` dump
    or a table. `dictionary` gives the words that the text uses, from Wiktextract's JSON Lines or a
    table. With `scheduler`, a Dask cluster at that address does the shards.

    A recipe's services are told `contact`. `refresh` asks them anew, where their answers would
    otherwise come from the cache.
    """
    from lexgraft.api.overwriting import check_sample_may_replace
    from lexgraft.core.workers import working_on
    from lexgraft.pipeline.recipe import load_recipe
    from lexgraft.pipeline.running import run_build
    from lexgraft.pipeline.services import forget_answers
    from lexgraft.sources.terms import Dictionary

    check_not_forked()
    chosen = load_recipe("starter" if recipe is None else fspath(recipe))
    if wikipedia or corpus:
        chosen = chosen.reading(paths(wikipedia), paths(corpus))
    if wordnet:
        chosen = replace(chosen, wordnet=fspath(wordnet))
    if wikidata:
        chosen = replace(chosen, wikidata=(*paths(wikidata), *chosen.wikidata))
    if dictionary:
        given = (Dictionary(path) for path in paths(dictionary))
        chosen = replace(chosen, dictionary=(*chosen.dictionary, *given))
    if words:
        chosen = replace(chosen, words=Path(words))
    if contact:
        chosen = replace(chosen, contact=contact)
    if recipe is None and not (wikipedia or corpus):
        check_sample_may_replace(Path(out), chosen)
    if refresh:
        forget_answers(chosen)
    with working_on(scheduler):
        return Ontology(run_build(chosen, Path(out)).folder)


def open(folder: Location = DEFAULT_BUILD, *, base: str | None = None) -> "Ontology":
    """Open a finished build. With `base`, its IRIs start with that in place of the recipe's."""
    return Ontology(folder, base)


class Ontology(
    Words,
    LinkedData,
    Wordnets,
    Senses,
    Similarities,
    Relations,
    Search,
    Suggestions,
    Changes,
    Review,
    Evaluation,
):
    """A finished build. Rows come as lists of dicts, as `--format json` prints them.

    If the folder is built again, the next call answers from the new build.
    """

    def __repr__(self) -> str:
        return f"Ontology({str(self.folder)!r})"

    @property
    def summary(self) -> Summary:
        return Summary.read(self._build.step("report"))

    @property
    def report(self) -> Path:
        return self.folder / REPORT

    def serve(
        self,
        host: str = HOST,
        port: int = PORT,
        *,
        timeout: float = TIMEOUT,
        memory_mb: float = MEMORY_MB,
        result_mb: float = RESULT_MB,
        private: bool | None = None,
        quote_own_text: bool = False,
    ) -> None:
        """Serve the explorer, `/sparql` and linked data until Ctrl-C.

        The limits are each query's, and port 0 is any free port. Other web sites' pages cannot
        read a `private` build. By default, that is one that holds the user's own text. Where
        other sites or machines can read it, that text is quoted only with `quote_own_text`.
        """
        from lexgraft.server.access import Access
        from lexgraft.server.app import serve
        from lexgraft.server.service import Service

        for name, limit in {"timeout": timeout, "memory": memory_mb, "result": result_mb}.items():
            if not limit > 0:
                raise InputError(f"the {name} limit {limit}", "it must be above 0")
        limits = Limits(timeout, memory_mb=memory_mb, result_mb=result_mb)
        access = Access(host, private, quote_own_text)
        serve(Service(self, lambda: self._build, limits, access), host, port)
