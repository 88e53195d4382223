"""Articles with one Wikidata item are about one synset, whatever their titles and texts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from lexgraft.core.schemas import ARTICLES, LINKS, PAGE_ITEMS, SYNSET_ITEMS
from lexgraft.core.tables import Tables
from lexgraft.senses.articles.candidates import TopicCandidate

Link = dict[str, Any]  # a row of LINKS


def match_by_item(
    matches: Sequence[Link],
    candidates: Sequence[TopicCandidate],
    items: Mapping[str, str],
    tables: Tables,
) -> tuple[list[Link], list[TopicCandidate]]:
    """The matches, with every article whose item a synset has; and the candidates that are left.

    `items` has those of both. An item belongs to the synset that the wordnet links to it, or else
    to that of its surest match.
    """
    own = tables.read(SYNSET_ITEMS).filter(pl.col("item").is_unique())
    homes = {item: {"synset": synset, "confidence": 1.0} for synset, item in own.iter_rows()}
    surest_first = sorted(matches, key=lambda one: -one["confidence"])
    for match in surest_first:
        if item := items.get(match["title"]):
            homes.setdefault(item, {name: match[name] for name in ("synset", "confidence")})

    titles = tables.having(PAGE_ITEMS, "item", homes)
    of_title = {**items, **dict(titles.iter_rows())}
    unmatched = set(titles["title"]) - {one["title"] for one in matches}
    articles = tables.having(ARTICLES, "title", unmatched).sort("title", "length", "source")
    joining = LINKS.conform(
        articles.unique("title", keep="last", maintain_order=True).with_columns(description="lead")
    )
    links = [
        one | homes.get(of_title.get(one["title"], ""), {})
        for one in (*surest_first, *joining.to_dicts())
    ]
    counts = Counter[str]()
    for one in sorted(links, key=lambda one: -one["confidence"]):
        counts[one["synset"]] += 1
        one["position"] = counts[one["synset"]]
    return links, [one for one in candidates if items.get(one.topic.title) not in homes]
