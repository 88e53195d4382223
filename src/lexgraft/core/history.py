"""The tables of change: between the dated snapshots of one build, and between two builds."""

from enum import StrEnum

import polars as pl

from lexgraft.core.tables import Table


class Trend(StrEnum):
    """How use changed between two texts."""

    ROSE = "rose"
    FELL = "fell"
    STEADY = "steady"  # it changed by no more than chance could explain


EDGE_HISTORY = Table(  # one row to each edge id and date
    "edge_history",
    {
        "id": pl.String,
        "date": pl.String,
        "weight": pl.Float64,
        "passages": pl.Float64,
        "trend": pl.String,  # from this date to the latest, where it is null
    },
    order=("id", "date"),
)

SENSE_HISTORY = Table(  # one row to each date and sense of a word that has several
    "sense_history",
    {
        "word": pl.String,
        "synset": pl.String,
        "date": pl.String,
        "usage": pl.Float64,
        "trend": pl.String,
    },
    order=("word", "synset", "date"),
)

DIFFERENCES = Table(  # the rows of `diff`
    "differences",
    {
        "kind": pl.String,  # sense or edge
        "change": pl.String,
        "source": pl.String,  # ids are the new build's, but for what was removed
        "source_label": pl.String,
        "relation": pl.String,
        "target": pl.String,
        "target_label": pl.String,
        "old": pl.Float64,  # an edge's weight, or a sense's share of its word
        "new": pl.Float64,
        "old_count": pl.Float64,  # an edge's passages, or a sense's pages
        "new_count": pl.Float64,
        "q": pl.Float64,
        "origin": pl.String,
        "definition": pl.String,  # of a sense
    },
    order=("kind", "source", "source_label", "relation", "target", "target_label", "change"),
)
