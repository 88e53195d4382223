"""The steps of a build, in order. Each reads the tables of earlier steps and writes its own.

A step imports its stage only when it runs, so that an unchanged build loads next to nothing.
"""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from lexgraft.core.locations import ONTOLOGY
from lexgraft.core.schemas import EDGES, FORMS, NOTES, REDIRECTS, TEXTS, USAGE, WEIGHTS
from lexgraft.core.tables import Tables
from lexgraft.pipeline.inputs import Inputs
from lexgraft.pipeline.recipe import Recipe

if TYPE_CHECKING:
    from lexgraft.core.vectors import Encoder
    from lexgraft.evidence.protocol import Evidence


@dataclass(frozen=True)
class Work:
    """What a running step is given: the inputs, the folders of the steps it needs, and its own."""

    inputs: Inputs
    earlier: Mapping[str, Path]
    folder: Path

    @property
    def tables(self) -> Tables:
        return Tables(list(self.earlier.values()))

    def evidence(self) -> "Evidence":
        from lexgraft.evidence.local import LocalIndex

        return LocalIndex(self.earlier["index"], self.tables.read(FORMS))

    def encoder(self) -> "Encoder":
        from lexgraft.core.vectors import Encoder

        return Encoder(self.inputs.model)


@dataclass(frozen=True)
class Step:
    """A step runs again when a step that it needs, its settings, code or libraries change."""

    name: str
    does: str
    run: Callable[[Work], None]
    needs: tuple[str, ...]
    settings: Callable[[Inputs], object]
    code: tuple[str | Path, ...]
    libraries: tuple[str, ...] = ()


def _read_wordnet(work: Work) -> None:
    from lexgraft.sources.wordnet.reading import read_wordnet

    read_wordnet(work.inputs.wordnet).write(work.folder)


def _read_pages(work: Work) -> None:
    from lexgraft.sources.wikipedia.pages import write_pages

    recipe = work.inputs.recipe
    write_pages(work.inputs.wikipedia, recipe.corpus, work.folder, recipe.disambiguation_templates)


def _index_text(work: Work) -> None:
    from lexgraft.evidence.glosses import gloss_pages
    from lexgraft.evidence.indexing import write_index

    shards = sorted((work.earlier["pages"] / "text").glob("*.parquet"))
    if work.inputs.recipe.glosses:
        TEXTS.write(gloss_pages(work.tables), work.folder)
        shards.append(TEXTS.path(work.folder))
    write_index(shards, work.folder)


def _graft_senses(work: Work) -> None:
    from lexgraft.senses.grafting import Wishes, graft_senses

    recipe, earlier_links = work.inputs.recipe, work.inputs.earlier_links
    wishes = Wishes(
        recipe.sense_settings,
        words=work.inputs.words,
        terms=work.inputs.terms,
        earlier_links=_with_new_titles(earlier_links, work.tables) if earlier_links else None,
    )
    for table, rows in graft_senses(work.tables, work.evidence(), work.encoder(), wishes).items():
        table.write(rows, work.folder)


def _with_new_titles(earlier_links: Path, tables: Tables) -> pl.DataFrame:
    """An earlier build's titles and synsets. A renamed article has left a redirect behind."""
    links = pl.read_parquet(earlier_links, glob=False).select("title", "synset")
    redirects = tables.scan(REDIRECTS).filter(pl.col("section").is_null())
    moved = links.lazy().join(redirects, on="title", maintain_order="left_right").collect()
    both = pl.concat([links, moved.select(title="target", synset="synset")])
    return both.unique("title", keep="first", maintain_order=True)


def _measure_usage(work: Work) -> None:
    from lexgraft.senses.usage import measure_usage

    USAGE.write(measure_usage(work.tables, work.evidence(), work.encoder()), work.folder)


def _mine_relations(work: Work) -> None:
    from lexgraft.relations.mining import mine_relations

    settings = work.inputs.recipe.relations
    edges, notes = mine_relations(work.tables, work.evidence(), work.encoder(), settings)
    EDGES.write(edges, work.folder)
    NOTES.write(notes, work.folder)


def _weigh_edges(work: Work) -> None:
    from lexgraft.relations.weights import weigh_edges

    WEIGHTS.write(weigh_edges(work.tables, work.evidence()), work.folder)


def _load_store(work: Work) -> None:
    from lexgraft.graph.store import write_store

    write_store(work.tables, work.inputs.recipe.base, work.folder)


def _write_report(work: Work) -> None:
    from lexgraft.pipeline.report import write_report
    from lexgraft.pipeline.summary import summarise

    summary = summarise(work.tables, sample=work.inputs.recipe.sample)
    summary.write(work.folder)
    write_report(summary, work.inputs.sources, work.tables, work.folder)


_TEXT = ("lexicon", "pages", "index")
_GRAPH = (*_TEXT, "senses", "usage", "relations", "weights")

_STEPS = (
    Step(
        "lexicon",
        "Reading the wordnet",
        _read_wordnet,
        needs=(),
        settings=lambda inputs: inputs.of("wordnet"),
        code=("sources/wordnet",),
        libraries=("wn", "lemminflect"),
    ),
    Step(
        "pages",
        "Reading pages",
        _read_pages,
        needs=(),
        settings=lambda inputs: [
            inputs.of("wikipedia", "corpus"),
            inputs.wiki_addresses,
            inputs.recipe.disambiguation_templates,
        ],
        code=("sources/wikipedia",),
        libraries=("lxml", "markdown-it-py", "mwparserfromhell"),
    ),
    Step(
        "index",
        "Indexing the text",
        _index_text,
        needs=("lexicon", "pages"),
        settings=lambda inputs: inputs.recipe.glosses,
        code=("evidence",),
        libraries=("numba",),
    ),
    Step(
        "senses",
        "Matching and placing senses",
        _graft_senses,
        needs=_TEXT,
        settings=lambda inputs: [
            asdict(inputs.recipe.sense_settings),
            inputs.of("words", "terms", "ids"),
            inputs.model.checksum,
        ],
        code=("senses", "sources/tabular.py", "sources/terms.py"),
        libraries=("onnxruntime", "tokenizers", "PyStemmer"),
    ),
    Step(
        "usage",
        "Measuring each sense's use",
        _measure_usage,
        needs=(*_TEXT, "senses"),
        settings=lambda inputs: None,
        code=("senses",),
    ),
    Step(
        "relations",
        "Mining relations",
        _mine_relations,
        needs=(*_TEXT, "senses", "usage"),
        settings=lambda inputs: asdict(inputs.recipe.relations),
        code=("relations",),
        libraries=("scikit-learn", "PyStemmer"),
    ),
    Step(
        "weights",
        "Weighing edges",
        _weigh_edges,
        needs=(*_TEXT, "senses", "usage", "relations"),
        settings=lambda inputs: None,
        code=("relations",),
    ),
    Step(
        "store",
        "Loading the RDF store",
        _load_store,
        needs=_GRAPH,
        settings=lambda inputs: inputs.recipe.base,
        code=("graph", ONTOLOGY),
        libraries=("pyoxigraph",),
    ),
    Step(
        "report",
        "Writing the report",
        _write_report,
        needs=_GRAPH,
        settings=lambda inputs: inputs.recipe.sample,
        code=("pipeline/summary.py", "pipeline/report.py"),
    ),
)


def steps_of(recipe: Recipe) -> list[Step]:
    """Unless the glosses count as text, one index serves every wordnet."""
    return [
        replace(step, needs=("pages",)) if step.name == "index" and not recipe.glosses else step
        for step in _STEPS
    ]
