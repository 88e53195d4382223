"""The words that lie in a synset, or one weighted edge away from it."""

from typing import NamedTuple

import polars as pl

from lexgraft.apps.queries.offence import without_unfit
from lexgraft.core.edges import SYNONYM
from lexgraft.core.schemas import EDGES, USAGE, WEIGHTS, Origin
from lexgraft.core.tables import Table, Tables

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


NEIGHBOURS = Table(  # a synset's strongest neighbour comes first
    "neighbours",
    {
        "source": pl.String,
        **dict.fromkeys(("word", "relation", "kind"), pl.String),
        **dict.fromkeys(("weight", "usage"), pl.Float64),
        "mined": pl.Boolean,
        "only_from": pl.String,
    },
    order=("source",),
)


def find_neighbours(tables: Tables, sensitive: pl.DataFrame) -> pl.DataFrame:
    members = (
        without_unfit(tables.scan(USAGE), sensitive)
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
    return (
        pl.concat([synonyms, linked], how="diagonal")
        .with_columns(kind=pl.col("relation").replace_strict(kinds, default=None))
        .drop_nulls(["kind", "weight"])
        .sort("source", -strength, "word", "relation", "only_from", "mined")
        .filter(pl.int_range(pl.len()).over("source") < _MOST_NEIGHBOURS)
        .collect()
    )
