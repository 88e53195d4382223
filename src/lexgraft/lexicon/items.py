"""The Wikidata item of each synset."""

from collections.abc import Collection

import polars as pl

from lexgraft.core.schemas import LINKS, PAGE_ITEMS, SYNSET_ITEMS, Origin
from lexgraft.core.tables import Tables


def synset_items(tables: Tables) -> pl.LazyFrame:
    """Each `synset` with the `item` that the wordnet gives it, or else with its articles' first.

    `origin` says which, and `confidence` is that of the article's link.
    """
    own = tables.scan(SYNSET_ITEMS).with_columns(origin=pl.lit(Origin.WORDNET.value))
    linked = (
        tables.scan(LINKS)
        .join(tables.scan(PAGE_ITEMS), "title")
        .sort("synset", "position")
        .select("synset", "item", "confidence", origin=pl.lit(Origin.WIKIPEDIA.value))
    )
    both = pl.concat([own, linked], how="diagonal")
    return both.unique("synset", keep="first", maintain_order=True)


def items_of(synsets: Collection[str], tables: Tables) -> dict[str, str]:
    """The same for a few synsets, without a pass over whole tables."""
    links = tables.rows(LINKS, "synset", synsets, ["synset", "title"])
    items = dict(tables.rows(PAGE_ITEMS, "title", [title for _, title in links], ["title", "item"]))
    linked = [(synset, items[title]) for synset, title in links if title in items]
    return dict(reversed(tables.rows(SYNSET_ITEMS, "synset", synsets, ["synset", "item"]) + linked))
