"""New synsets and senses, as rows of the lexicon's tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import polars as pl

from lexgraft.core.edges import MAIN_LINKS, with_inverses
from lexgraft.core.schemas import EDGES, FORMS, LINKS, SENSES, SYNSETS, Origin
from lexgraft.core.tables import Table
from lexgraft.lexicon.forms import inflect
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.articles.topics import Topic

Rows = dict[Table, pl.DataFrame]


LIKELY_LINK = 0.35  # the wordnet lacks many true links, so the model that learnt from it is shy


class Link(NamedTuple):
    """An edge from a new synset, other than to its hypernym."""

    relation: str
    target: str
    target_lemma: str | None  # if it joins two senses
    confidence: float

    @property
    def is_likely(self) -> bool:
        return self.confidence >= LIKELY_LINK

    @property
    def is_main(self) -> bool:
        """Whether it may be to an adjective or adverb what a hypernym is to a noun."""
        return self.relation in MAIN_LINKS


@dataclass(frozen=True)
class Addition:
    synset: str
    pos: str
    lemmas: Sequence[str]
    definition: str | None
    confidence: float
    hypernym: str | None = None
    hypernym_confidence: float | None = None
    is_instance: bool = False
    topics: Sequence[Topic] = ()
    origin: Origin = Origin.WIKIPEDIA
    examples: Sequence[str] = ()
    links: Sequence[Link] = ()

    @property
    def is_synset(self) -> bool:
        """Or else the synset exists, and only gains the lemmas."""
        return bool(self.definition or self.hypernym)


def link(synset: str, position: int, topic: Topic, confidence: float) -> dict[str, object]:
    """A row of LINKS."""
    values = (synset, position, topic.title, topic.source, topic.url, topic.description, confidence)
    return dict(zip(LINKS.columns, values, strict=True))


def rows_of(
    additions: Sequence[Addition], matches: Sequence[Mapping[str, object]], inventory: Inventory
) -> Rows:
    lexfiles = dict(inventory.synsets.select("id", "lexfile").iter_rows())
    # A wordnet that is our own export already has the synsets of these titles and terms.
    additions = [one for one in additions if not (one.is_synset and one.synset in lexfiles)]
    parents = {one.synset: one.hypernym for one in additions if one.is_synset}

    def lexfile(synset: str | None) -> str | None:
        while synset in parents:
            synset = parents[synset]
        return lexfiles.get(synset)

    synsets: list[dict[str, Any]] = [
        {
            "id": one.synset,
            "pos": one.pos,
            "definition": one.definition,
            "other_definitions": [],
            "examples": list(one.examples),
            "lexfile": lexfile(one.hypernym) or _lexfile_by_links(one),
            "origin": one.origin,
            "confidence": one.confidence,
        }
        for one in additions
        if one.is_synset
    ]
    edges = [
        {
            "source": one.synset,
            "relation": "instance_hypernym" if one.is_instance else "hypernym",
            "target": one.hypernym,
            "origin": one.origin,
            "confidence": one.hypernym_confidence,
        }
        for one in additions
        if one.hypernym
    ]
    edges += [
        other._asdict()
        | {"source": one.synset, "origin": one.origin}
        | {"source_lemma": other.target_lemma and one.lemmas[0]}
        for one in additions
        for other in one.links
    ]
    links = [
        link(one.synset, position, topic, one.confidence)
        for one in additions
        for position, topic in enumerate(one.topics, start=1)
    ]
    senses = _senses(additions, inventory.senses)
    return {
        SYNSETS: _frame(SYNSETS, synsets),
        SENSES: senses,
        EDGES: with_inverses(_frame(EDGES, edges)),
        LINKS: _frame(LINKS, [*matches, *links]),
        FORMS: _forms(senses, inventory.tables.read(FORMS)),
    }


def _lexfile_by_links(addition: Addition) -> str | None:
    is_relational = any(one.relation == "pertainym" for one in addition.links)
    return {"a": "adj.pert" if is_relational else "adj.all", "r": "adv.all"}.get(addition.pos)


def _senses(additions: Sequence[Addition], old: pl.DataFrame) -> pl.DataFrame:
    """A new sense is numbered after its word's old senses, and after its synset's old members."""
    rows = [
        {
            "synset": one.synset,
            "lemma": lemma,
            "word": lemma.lower(),
            "pos": one.pos,
            "tagged": 0,
            "origin": one.origin,
        }
        for one in additions
        for lemma in one.lemmas
    ]
    senses = _frame(SENSES, rows).unique(["synset", "word"], keep="first", maintain_order=True)
    senses = senses.join(old, on=["synset", "word"], how="anti", maintain_order="left")
    for number, within in (("rank", ["word", "pos"]), ("position", ["synset"])):
        last = old.group_by(within).agg(last=pl.col(number).max())
        following = pl.col("last").fill_null(0) + pl.int_range(1, pl.len() + 1).over(within)
        senses = senses.join(last, on=within, how="left", maintain_order="left")
        senses = senses.with_columns(following.alias(number)).drop("last")
    return senses


def _forms(senses: pl.DataFrame, old: pl.DataFrame) -> pl.DataFrame:
    words = senses.select("word", "pos").unique().join(old, on=["word", "pos"], how="anti")
    return inflect(words)


def _frame(table: Table, rows: Sequence[Mapping[str, Any]]) -> pl.DataFrame:
    return pl.from_dicts(rows, schema=dict(table.columns))
