"""The Python interface. The command line calls the same functions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import polars as pl

from lexgraft.core.locations import DEFAULT_BUILD
from lexgraft.pipeline.folder import REPORT, Build, open_build
from lexgraft.pipeline.summary import Summary
from lexgraft.server.defaults import HOST, PORT
from lexgraft.sources.tabular import read_table
from lexgraft.uses.lookup import Lookup
from lexgraft.uses.show import describe

if TYPE_CHECKING:
    import owlready2
    import rdflib

    from lexgraft.graph.export import Exported
    from lexgraft.graph.store import Graph
    from lexgraft.uses.answers import Answers

Row = dict[str, Any]
Location = str | PathLike[str]
Locations = Location | Sequence[Location]
Batch = Location | Iterable[Mapping[str, str | None]]


def build(
    recipe: Location = "starter",
    *,
    wordnet: Location | None = None,
    wikipedia: Locations = (),
    corpus: Locations = (),
    words: Location | None = None,
    out: Location = DEFAULT_BUILD,
) -> "Ontology":
    """Build a recipe into `out`, doing only the steps that have changed, and open the result.

    `wikipedia` gives senses and text, and `corpus` text alone. Giving either replaces all of the
    recipe's pages and text.
    """
    from lexgraft.pipeline.recipe import load_recipe
    from lexgraft.pipeline.running import run_build

    chosen = load_recipe(fspath(recipe))
    if wikipedia or corpus:
        chosen = chosen.reading(_paths(wikipedia), _paths(corpus))
    if wordnet:
        chosen = replace(chosen, wordnet=fspath(wordnet))
    if words:
        chosen = replace(chosen, words=Path(words))
    return Ontology(run_build(chosen, Path(out)).folder)


def open(folder: Location = DEFAULT_BUILD) -> "Ontology":
    """Open a finished build."""
    return Ontology(folder)


class Ontology:
    """A finished build. Rows come as lists of dicts, as `--format json` prints them.

    If the folder is built again, the next call answers from the new build.
    """

    def __init__(self, folder: Location) -> None:
        self._opened = _Opened(open_build(Path(folder)))
        self.folder = Path(folder).absolute()

    def __repr__(self) -> str:
        return f"Ontology({str(self.folder)!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the process that answers queries. A later query starts a new one."""
        self._opened.close()

    @property
    def summary(self) -> Summary:
        return Summary.read(self._current.build.step("report"))

    @property
    def report(self) -> Path:
        return self.folder / REPORT

    def show(self, word: str) -> list[Row]:
        """The senses of a word, synset id or sense key, the most used first, with their edges."""
        current = self._current
        return describe(current.build.tables, current.lookup.senses(word))

    def picture(self, word: str, path: Location) -> None:
        """Draw the graph of a word's senses, as SVG or PNG by the suffix of `path`."""
        from lexgraft.uses.picture import write_picture

        write_picture(self.show(word), Path(path))

    def query(
        self,
        query: Location,
        /,
        *,
        timeout: float | None = 60,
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
        timeout: float | None = 60,
        endpoint: str | None = None,
    ) -> pl.DataFrame:
        """The same answer as a Polars frame."""
        source = query if isinstance(query, str) else Path(query)
        if endpoint is not None:
            from lexgraft.graph.remote import ask

            return ask(endpoint, self._current.build.base, source, parameters, timeout)
        return self._current.graph.run(source, parameters, timeout)

    def export(
        self,
        path: Location,
        kind: str | None = None,
        *,
        under: str | None = None,
        around: str | None = None,
        min_weight: float | None = None,
        only_new: bool = False,
    ) -> "Exported":
        """Write the build, the slice `under` a synset or `around` a word, or only what is new."""
        from lexgraft.graph.export import export

        built, cut = self._current.build, self._slice(under, around, min_weight)
        return export(built.tables, built.base, Path(path), kind, only_new=only_new, **cut)

    def serve(self, host: str = HOST, port: int = PORT, **limits: Any) -> None:
        """Serve the explorer, `/sparql` and linked data until Ctrl-C.

        The limits are `timeout`, `memory_mb` and `result_mb`; `private` turns CORS off.
        """
        from lexgraft.server.app import serve

        serve(self.folder, host, port, **limits)

    def place(self, term: str, definition: str, pos: str = "noun") -> Row:
        """Where in the wordnet a new term belongs."""
        return self.place_all([{"lemma": term, "pos": pos, "definition": definition}])[0]

    def place_all(self, terms: Batch) -> list[Row]:
        """The same for a file or rows of `lemma`, `definition` and, if wanted, `pos`."""
        rows = _batch(terms, ["lemma", "definition"], ["pos"]).select("lemma", "pos", "definition")
        return self._current.answers.place(rows).to_dicts()

    def disambiguate(self, word: str, text: str) -> Row:
        """Which sense of `word`, old or new, `text` means."""
        row = self.disambiguate_all([{"word": word, "text": text}])[0]
        if row["id"] is None:
            self._current.lookup.senses(word)  # names an unknown word, and suggests the nearest
        return row

    def disambiguate_all(self, texts: Batch) -> list[Row]:
        """The same for a file or rows of `word` and `text`."""
        rows = _batch(texts, ["word", "text"])
        return self._current.answers.disambiguate(rows).to_dicts()

    def evaluate(self, gold: Locations) -> list[Row]:
        """Score this build and the shipped models against gold files."""
        from lexgraft.evaluation.evaluating import evaluate

        return evaluate(self._current.build, _paths(gold))

    def train(self, gold: Locations, out: Location) -> list[Row]:
        """Fit into `out` the models that the gold files allow, and give cross-validated scores."""
        from lexgraft.evaluation.training import train

        return train(self._current.build, _paths(gold), Path(out))

    def to_rdflib(self) -> "rdflib.Dataset":
        """The store as a read-only rdflib dataset whose default graph is the union."""
        return self._current.graph.to_rdflib()

    def to_owlready(
        self,
        *,
        under: str | None = None,
        around: str | None = None,
        min_weight: float | None = None,
        only_new: bool = False,
    ) -> "owlready2.Ontology":
        """The OWL view, whole or a slice, loaded into an Owlready2 world of its own."""
        from lexgraft.graph.owlready import to_owlready

        built, cut = self._current.build, self._slice(under, around, min_weight)
        return to_owlready(built.tables, built.base, only_new=only_new, **cut)

    def _slice(
        self, under: str | None, around: str | None, min_weight: float | None
    ) -> dict[str, Any]:
        lookup = self._current.lookup
        return {
            "under": None if under is None else lookup.synset(under),
            "around": None if around is None else lookup.senses(around)["synset"].to_list(),
            "min_weight": min_weight,
        }

    @property
    def _current(self) -> "_Opened":
        if (latest := open_build(self.folder)) != self._opened.build:
            self._opened.close()
            self._opened = _Opened(latest)
        return self._opened


class _Opened:
    """One build's readers, each made when first needed."""

    def __init__(self, build: Build) -> None:
        self.build = build
        self.lookup = Lookup(build.tables)

    @cached_property
    def graph(self) -> "Graph":
        from lexgraft.graph.store import Graph

        return Graph(self.build.step("store"), self.build.base)

    @cached_property
    def answers(self) -> "Answers":
        from lexgraft.uses.answers import Answers

        return Answers(self.build.tables, self.build.tables_before_senses)

    def close(self) -> None:
        if "graph" in vars(self):
            self.graph.close()


def _paths(locations: Locations) -> list[Path]:
    return [
        Path(one) for one in ([locations] if isinstance(locations, str | PathLike) else locations)
    ]


def _batch(rows: Batch, required: Sequence[str], optional: Sequence[str] = ()) -> pl.DataFrame:
    columns = [*required, *optional]
    if isinstance(rows, str | PathLike):
        return read_table(Path(rows), required, optional).select(columns)
    return pl.from_dicts(list(rows), schema=dict.fromkeys(columns, pl.String))
