"""The words that lie in a synset, or one weighted edge away from it."""

from typing import NamedTuple

import polars as pl

from lexgraft.core.schemas import EDGES, SENSES, USAGE, WEIGHTS, Origin
from lexgraft.uses.readers import Readers

SYNONYM = "synonym"
KINDS = {  # the relations that are followed, by what they do to a search
    SYNONYM: (SYNONYM, "eq_synonym"),
    "derived": ("derivation", "pertainym", "participle"),
    "broader": ("hypernym", "instance_hypernym"),
    "narrower": ("hyponym",),
    "associated": (
        *("related", "similar", "also", "attribute", "entails", "causes", "domain_topic"),
        *("meronym", "mero_substance"),
        *("holonym", "holo_part", "holo_member", "holo_substance"),
    ),
}

_LEAST_USAGE = 0.3  # below it, a word would mostly find its other senses
_MOST_NEIGHBOURS = 12


class Neighbour(NamedTuple):
    word: str
    relation: str
    kind: str
    weight: float  # of the edge, times its confidence; 1 for a synonym
    usage: float  # how much of the word's use has the sense that was reached
    mined: bool
    only_from: str | None  # the word that the edge starts at, where it joins senses


class Neighbours:
    def __init__(self, readers: Readers) -> None:
        tables = readers.tables
        members = (
            tables.scan(SENSES)
            .select("synset", "word")
            .unique()
            .join(tables.scan(USAGE), on=["word", "synset"])
            .filter(pl.col("usage") >= _LEAST_USAGE)
            .select("word", "usage", "pages", target="synset")
        )
        synonyms = members.with_columns(
            source="target", relation=pl.lit(SYNONYM), weight=1.0, mined=False
        )
        linked = (
            tables.scan(EDGES)
            .join(tables.scan(WEIGHTS).select("id", "weight"), on="id")
            .join(members, on="target")
            .filter((pl.col("target_lemma").str.to_lowercase() == pl.col("word")).fill_null(True))
            .select(
                *("source", "relation", "word", "usage", "pages"),
                weight=pl.col("weight") * pl.col("confidence").fill_null(1),
                mined=pl.col("origin") == Origin.MINED,
                only_from=pl.col("source_lemma").str.to_lowercase(),
            )
        )
        kinds = {relation: kind for kind, relations in KINDS.items() for relation in relations}
        # Of a synset's many hyponyms, those that the text uses come first.
        strength = pl.col("weight") * pl.col("usage") * (pl.col("pages").log1p() + 1)
        rows = (
            pl.concat([synonyms, linked], how="diagonal")
            .with_columns(kind=pl.col("relation").replace_strict(kinds, default=None))
            .drop_nulls(["kind", "weight"])
            .sort("source", -strength, "word", "relation", "only_from", "mined")
            .collect()
        )
        self._rows = rows.select(Neighbour._fields)
        runs = rows["source"].rle().struct.unnest()
        spans = runs.select(
            start=pl.col("len").cum_sum() - pl.col("len"),
            len=pl.col("len").clip(0, _MOST_NEIGHBOURS),
        )
        self._spans = dict(zip(runs["value"].to_list(), spans.iter_rows(), strict=True))

    def __call__(self, synset: str) -> list[Neighbour]:
        """The strongest first."""
        if synset not in self._spans:
            return []
        return [Neighbour(*row) for row in self._rows.slice(*self._spans[synset]).rows()]
