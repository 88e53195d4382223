"""Definitions whose hypernyms are known for free, and the synsets that no model may see."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from lexgraft.core.schemas import ARTICLES
from lexgraft.lexicon.hierarchy import Hierarchy
from lexgraft.lexicon.inventory import Inventory
from lexgraft.senses.articles.candidates import TopicCandidate
from lexgraft.senses.articles.topics import Topic
from lexgraft.senses.placing.terms import Term
from lexgraft.training.gold import Gold

_CUT_PER_FILE = 200
_GLOSSES_PER_HELD_OUT, _LEADS_PER_HELD_OUT = 40, 8


@dataclass(frozen=True)
class Example:
    term: Term
    right: Sequence[str]  # its hypernyms
    own: str | None = None  # the term's own synset, which is no answer
    is_lead: bool = False
    gold: Gold | None = None
    weight: float = 1.0


def regrowth_rows(gold: Gold, inventory: Inventory, hierarchy: Hierarchy) -> pl.DataFrame:
    """The `synset` and `title` of the leaves that the regrowth benchmark cuts out.

    A small file can spare none.
    """
    titles = inventory.tables.having(ARTICLES, "title", gold.rows["title"])["title"]
    leaves = gold.rows.filter(
        pl.col("title").is_in(titles.implode()),
        ~pl.col("synset").is_in(list(hierarchy.children)),
        pl.col("synset").is_unique() & pl.col("title").is_unique(),
    )
    order = pl.Series([zlib.crc32(title.encode()) for title in leaves["title"]], dtype=pl.UInt32)
    return leaves.sort(order).head(_CUT_PER_FILE if leaves.height > 2 * _CUT_PER_FILE else 0)


def regrowth_synsets(golds: Sequence[Gold], inventory: Inventory, hierarchy: Hierarchy) -> set[str]:
    return {one for gold in golds for one in regrowth_rows(gold, inventory, hierarchy)["synset"]}


def is_for_ranking(synset: str, has_article: bool) -> bool:
    """The rankers are fitted on synsets that the reader never saw, as users' terms are."""
    every = _LEADS_PER_HELD_OUT if has_article else _GLOSSES_PER_HELD_OUT
    return zlib.crc32(synset.encode()) % every == 0


def free_examples(
    inventory: Inventory, hierarchy: Hierarchy, articles: Mapping[str, Topic]
) -> Iterator[Example]:
    """Each synset's own gloss, and the lead of its article if `articles` has one."""
    placed = inventory.synsets.filter(
        pl.col("id").is_in(list(hierarchy.parents)), pl.col("lemmas").list.len() > 0
    ).drop_nulls("definition")
    for row in placed.iter_rows(named=True):
        own, parents = row["id"], hierarchy.parents[row["id"]]
        yield Example(Term(row["lemmas"][0], row["pos"], row["definition"]), parents, own)
        if (topic := articles.get(own)) and topic.gloss:
            yield Example(TopicCandidate(topic, is_name=row["instance"]).term, parents, own, True)
