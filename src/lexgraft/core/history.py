"""The tables of a build whose recipe lists dated snapshots."""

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
