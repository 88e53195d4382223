"""Articles with one Wikidata item are about one synset, whatever their titles and texts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from lexgraft.core.schemas import SYNSET_ITEMS
from lexgraft.core.tables import Tables
from lexgraft.senses.adding.additions import link
from lexgraft.senses.adding.candidates import Candidate

Link = dict[str, Any]  # a row of LINKS


def match_by_item(
    matches: Sequence[Link],
    candidates: Sequence[Candidate],
    items: Mapping[str, str],
    wordnet: Tables,
) -> tuple[list[Link], list[Candidate]]:
    """The matches, with the candidates whose item a synset has; and the other candidates.

    `items` has each title's. An item belongs to the synset that the wordnet links to it, or else
    to that of its surest match.
    """
    own = wordnet.read(SYNSET_ITEMS).filter(pl.col("item").is_unique())
    homes = {item: {"synset": synset, "confidence": 1.0} for synset, item in own.iter_rows()}
    surest_first = sorted(matches, key=lambda one: -one["confidence"])
    for match in surest_first:
        if item := items.get(match["title"]):
            homes.setdefault(item, {name: match[name] for name in ("synset", "confidence")})

    def home_of(title: str) -> Link:
        return homes.get(items.get(title, ""), {})

    joining = [link("", 1, one.topic, 0) for one in candidates if home_of(one.topic.title)]
    links = [one | home_of(one["title"]) for one in (*surest_first, *joining)]
    counts = Counter[str]()
    for one in sorted(links, key=lambda one: -one["confidence"]):
        counts[one["synset"]] += 1
        one["position"] = counts[one["synset"]]
    return links, [one for one in candidates if not home_of(one.topic.title)]
